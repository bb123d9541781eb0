//! Graph features for documents that cite nothing: the measures of their stems in the term network.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::cases::Cases;
use crate::error::Result;
use crate::features::FeatureOptions;
use crate::features::stems::{OF_STEMS, stem_measures};
use crate::learn::text_features::StemmedRows;
use crate::learn::{Matrix, mean};
use crate::progress::Progress;
use crate::text::Stemmed;

const WIDTH: usize = 2 * OF_STEMS.len();

/// The mean and the maximum of each measure over a document's distinct stems.
#[derive(Serialize, Deserialize)]
pub(super) struct TermFeatures {
    masked_stems: usize,
    of_stem: BTreeMap<String, [f32; 3]>,
    /// Each column's mean, and the divisor that gives a typical row length 1.
    scales: [(f64, f64); WIDTH],
}

impl TermFeatures {
    /// Measures the term network of the `known` rows.
    pub fn new(
        cases: &Cases<'_>,
        texts: &StemmedRows,
        known: &[usize],
        masked_stems: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let stemmed = Stemmed::new(known.len(), |place| cases.prose(known[place]), progress)?;
        let measures = stem_measures(&stemmed, &FeatureOptions { seed, ..FeatureOptions::default() }, progress)?;
        let measured = stemmed.terms().iter().zip(measures);
        let of_stem = measured
            .filter_map(|(term, values)| Some((term.stem.clone(), values?.map(|value| value as f32))))
            .collect();
        let unscaled = Self { masked_stems, of_stem, scales: Default::default() };
        let rows = unscaled.summaries(texts);
        let scale = |column: usize| {
            let over_known = |value: &dyn Fn(f64) -> f64| {
                mean(&known.iter().map(|&row| value(rows[row][column])).collect::<Vec<_>>()).unwrap_or(0.0)
            };
            let centre = over_known(&|value| value);
            let spread = (over_known(&|value| (value - centre).powi(2)) * WIDTH as f64).sqrt();
            (centre, if spread > 1e-9 * centre { spread } else { 1.0 })
        };
        Ok(Self { scales: std::array::from_fn(scale), ..unscaled })
    }

    fn summaries(&self, texts: &StemmedRows) -> Vec<[f64; WIDTH]> {
        let by_number: Vec<_> = texts.stemmed().terms().iter().map(|term| self.of_stem.get(&term.stem)).collect();
        let summary = |row| {
            let stems: BTreeSet<u32> = texts.body(row, self.masked_stems).iter().copied().collect();
            std::array::from_fn(|column| {
                let measured = stems.iter().filter_map(|&stem| by_number[stem as usize]);
                let values: Vec<f64> = measured.map(|measures| f64::from(measures[column / 2])).collect();
                if column % 2 == 0 { mean(&values).unwrap_or(0.0) } else { values.into_iter().fold(0.0, f64::max) }
            })
        };
        (0..texts.stemmed().count()).map(summary).collect()
    }

    pub fn features(&self, texts: &StemmedRows) -> Matrix {
        let scaled = |row: [f64; WIDTH]| -> Vec<f32> {
            row.iter().zip(self.scales).map(|(value, (centre, spread))| ((value - centre) / spread) as f32).collect()
        };
        Matrix::from_dense(WIDTH, self.summaries(texts).into_iter().map(scaled))
    }

    pub fn names() -> impl Iterator<Item = String> {
        OF_STEMS.iter().flat_map(|measure| ["mean", "max"].map(|summary| format!("terms:{summary} {}", measure.name())))
    }
}
