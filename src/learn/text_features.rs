//! Features of the words: the body, and the heading as a field of its own.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::learn::{Cell, Matrix, Vocabulary, Weighting, unit};
use crate::progress::Progress;
use crate::text::{Prose, Stemmed, TermRules, reach_back};

/// No format marks a heading reliably, so it is the first stems, and a stem counts once for each window that holds it.
const HEADING_WINDOWS: [usize; 5] = [10, 20, 40, 80, 160];
/// The bytes that are read to find them.
const HEADING_BYTES: usize = 10_000;
const HEADING_NGRAMS: RangeInclusive<usize> = 1..=2;
/// A term that is in only one text cannot help to classify another.
const MIN_TEXTS: usize = 2;

/// The stems of each row.
pub(crate) struct StemmedRows {
    bodies: Stemmed,
    /// With the header that a body leaves out.
    openings: Stemmed,
}

impl StemmedRows {
    pub fn new<'t>(
        rules: &TermRules,
        count: usize,
        prose: impl Fn(usize) -> Result<Vec<Prose<'t>>> + Sync,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let prose: Vec<_> = (0..count).into_par_iter().map(&prose).collect::<Result<_>>()?;
        let opening = |row: usize| {
            let start = |&Prose { document, ref text, language, ref sentences, .. }| {
                // A part of an act starts in the middle of its document.
                let (first, last) = (sentences.first()?.start, sentences.last()?.end);
                let span = first..reach_back(text, last, (last - first).saturating_sub(HEADING_BYTES));
                Some(Prose {
                    document,
                    text: text.clone(),
                    language,
                    sentences: vec![span],
                    masked: Vec::new(),
                    with_provisions: false,
                })
            };
            Ok(prose[row].iter().take(1).filter_map(start).collect())
        };
        let openings = Stemmed::by_rules(rules, count, opening, progress)?;
        Ok(Self { bodies: Stemmed::by_rules(rules, count, |row| Ok(prose[row].clone()), progress)?, openings })
    }

    /// The stems that [`body`](Self::body) numbers.
    pub fn stemmed(&self) -> &Stemmed {
        &self.bodies
    }

    /// A row's stems, less the first `masked`, or less half of them if that is fewer.
    pub fn body(&self, row: usize, masked: usize) -> &[u32] {
        let stems = self.bodies.stems(row);
        &stems[masked.min(stems.len() / 2)..]
    }

    fn heading(&self, row: usize, window: usize) -> &[u32] {
        let stems = self.openings.stems(row);
        &stems[..window.min(stems.len())]
    }
}

/// The stems to leave out at the start of a body.
pub(crate) fn masked_stems(no_headings: bool) -> usize {
    if no_headings { HEADING_WINDOWS[HEADING_WINDOWS.len() - 1] } else { 0 }
}

/// The text settings, and the terms that have columns: first those of the body, then those of the heading.
#[derive(Serialize, Deserialize)]
pub(crate) struct TextFeatures {
    weighting: Weighting,
    masked_stems: usize,
    heading_windows: Vec<usize>,
    body: Vocabulary,
    heading: Vocabulary,
}

impl TextFeatures {
    /// Takes its terms from the `known` rows. Without `ngrams`, the body has no columns.
    pub fn new(texts: &StemmedRows, known: &[usize], ngrams: Option<RangeInclusive<usize>>, no_headings: bool) -> Self {
        let masked_stems = masked_stems(no_headings);
        let heading_windows = if no_headings { Vec::new() } else { HEADING_WINDOWS.to_vec() };
        let widest = heading_windows.last().copied().unwrap_or(0);
        let bodies: Vec<_> =
            known.iter().filter(|_| ngrams.is_some()).map(|&row| texts.body(row, masked_stems)).collect();
        let headings: Vec<_> = known.iter().map(|&row| texts.heading(row, widest)).collect();
        Self {
            body: Vocabulary::new(&texts.bodies, &bodies, ngrams.unwrap_or(1..=1), MIN_TEXTS),
            heading: Vocabulary::new(&texts.openings, &headings, HEADING_NGRAMS, MIN_TEXTS),
            weighting: Weighting::Sublinear,
            masked_stems,
            heading_windows,
        }
    }

    pub fn features(&self, texts: &StemmedRows) -> Matrix {
        let bodies: Vec<_> = (0..texts.bodies.count()).map(|row| texts.body(row, self.masked_stems)).collect();
        self.body.features(&texts.bodies, &bodies, self.weighting).beside(&self.heading_features(texts))
    }

    pub fn heading_features(&self, texts: &StemmedRows) -> Matrix {
        let rows = || 0..texts.bodies.count();
        let within = |&window: &usize| {
            let headings: Vec<_> = rows().map(|row| texts.heading(row, window)).collect();
            self.heading.features(&texts.openings, &headings, self.weighting)
        };
        let windows: Vec<Matrix> = self.heading_windows.iter().map(within).collect();
        let heading = |row| -> Vec<Cell> {
            let mut sums = BTreeMap::new();
            for &(column, value) in windows.iter().flat_map(|window| window.row(row)) {
                *sums.entry(column).or_default() += value;
            }
            unit(sums.into_iter().collect())
        };
        Matrix::new(self.heading.terms().len(), rows().map(heading))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.body.terms().map(str::to_owned).chain(self.heading_names())
    }

    pub fn heading_names(&self) -> impl Iterator<Item = String> {
        self.heading.terms().map(|term| format!("heading:{term}"))
    }
}
