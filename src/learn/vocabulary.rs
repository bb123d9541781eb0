//! Words and phrases as features.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Cell, Matrix};
use crate::text::{Gram, GramIndex, Stemmed};

/// What a term's feature is, where it occurs tf times in the text, and in df of the n texts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Weighting {
    /// tf
    Count,
    /// 1
    Binary,
    /// tf × ln(n / df)
    Tfidf,
    /// (1 + ln tf) × (1 + ln((1 + n) / (1 + df))), with each row scaled to length 1
    #[default]
    Sublinear,
}

/// The terms that have a column: stems, and runs of stems parted by spaces.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    /// In order, each with the number of texts that hold it.
    terms: Vec<(String, u32)>,
    texts: u32,
    longest: usize,
}

impl Vocabulary {
    /// The runs of stems, of some `lengths`, that at least `min_texts` of `rows` hold. The stems are those of `texts`.
    pub fn new(texts: &Stemmed, rows: &[&[u32]], lengths: RangeInclusive<usize>, min_texts: usize) -> Self {
        let index = GramIndex::new(rows.len(), |row| [rows[row]], &lengths);
        // Each term is spelt out by the first row that holds it.
        let first_held = |(number, row): (usize, &&[u32])| {
            let mut spelt: HashMap<Gram, (String, u32)> = HashMap::default();
            for run in lengths.clone().flat_map(|len| row.windows(len)) {
                let postings = index.number(Gram::of(run)).map_or(&[][..], |gram| index.postings(gram));
                if postings.len() >= min_texts.max(1) && postings[0].0 as usize == number {
                    let stems = || run.iter().map(|&stem| &*texts.terms()[stem as usize].stem).collect::<Vec<_>>();
                    spelt.entry(Gram::of(run)).or_insert_with(|| (stems().join(" "), postings.len() as u32));
                }
            }
            spelt.into_values()
        };
        let mut terms: Vec<(String, u32)> = rows.par_iter().enumerate().flat_map_iter(first_held).collect();
        terms.par_sort_unstable();
        Self { terms, texts: rows.iter().filter(|row| !row.is_empty()).count() as u32, longest: *lengths.end() }
    }

    /// The term of each column.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = &str> {
        self.terms.iter().map(|term| term.0.as_str())
    }

    /// The features of `rows`, whose stems are those of `texts`, which need not be the texts that it was made of.
    pub fn features(&self, texts: &Stemmed, rows: &[&[u32]], weighting: Weighting) -> Matrix {
        let numbers: HashMap<&str, u32> = texts.terms().iter().map(|term| &*term.stem).zip(0..).collect();
        let gram = |(column, (term, _)): (usize, &(String, u32))| {
            let stems: Option<Vec<u32>> = term.split(' ').map(|stem| numbers.get(stem).copied()).collect();
            Some((Gram::of(&stems?), column as u32))
        };
        let columns: HashMap<Gram, u32> = self.terms.par_iter().enumerate().filter_map(gram).collect();
        let row = |&row: &&[u32]| {
            let counted = Gram::counted([row], self.longest).into_iter();
            let mut counts: Vec<_> = counted.filter_map(|(gram, count)| Some((*columns.get(&gram)?, count))).collect();
            counts.sort_unstable();
            self.weighed(&counts, weighting)
        };
        Matrix::new(self.terms.len(), rows.par_iter().map(row).collect::<Vec<_>>())
    }

    fn weighed(&self, counts: &[(u32, u32)], weighting: Weighting) -> Vec<Cell> {
        let weigh = |&(column, count): &(u32, u32)| {
            let (tf, df, n) = (f64::from(count), f64::from(self.terms[column as usize].1), f64::from(self.texts));
            match weighting {
                Weighting::Count => tf,
                Weighting::Binary => 1.0,
                Weighting::Tfidf => tf * (n / df).ln(),
                Weighting::Sublinear => (1.0 + tf.ln()) * (1.0 + ((1.0 + n) / (1.0 + df)).ln()),
            }
        };
        let values: Vec<f64> = counts.iter().map(weigh).collect();
        let is_scaled = weighting == Weighting::Sublinear;
        let length = if is_scaled { values.iter().map(|value| value * value).sum::<f64>().sqrt() } else { 1.0 };
        let cells = counts.iter().zip(values).map(|(&(column, _), value)| (column, (value / length) as f32));
        cells.filter(|cell| cell.1 != 0.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    #[test]
    fn tfidf_has_its_known_values_and_new_texts_get_the_same_columns() {
        let texts = Stemmed::plain(&["tax land tax", "tax land", "writ tax"], &Silent);
        let rows = [0, 1, 2].map(|text| texts.stems(text));
        let vocabulary = Vocabulary::new(&texts, &rows, 1..=2, 2);
        assert_eq!(Vec::from_iter(Vocabulary::new(&texts, &rows, 2..=3, 2).terms()), ["tax land"]);
        assert_eq!(vocabulary.terms().collect::<Vec<_>>(), ["land", "tax", "tax land"]);
        assert_eq!(vocabulary.features(&texts, &rows, Weighting::Count).row(0), [(0, 1.0), (1, 2.0), (2, 1.0)]);
        assert_eq!(vocabulary.features(&texts, &rows, Weighting::Tfidf).row(0), [(0, 0.4054651), (2, 0.4054651)]);

        let other = Stemmed::plain(&["A bond for taxes"], &Silent);
        assert_eq!(vocabulary.features(&other, &[other.stems(0)], Weighting::Sublinear).row(0), [(1, 1.0)]);
    }
}
