//! What a gram weighs in a TF-IDF vector.

use crate::text::GramIndex;

/// 1 + ln(count), from a table for the counts that are common.
pub(super) struct LogFrequency([f64; 64]);

impl LogFrequency {
    pub fn new() -> Self {
        Self(std::array::from_fn(|count| 1.0 + (count as f64).ln()))
    }

    #[inline]
    pub fn of(&self, count: u32) -> f64 {
        self.0.get(count as usize).copied().unwrap_or_else(|| 1.0 + f64::from(count).ln())
    }
}

/// One over the length of a vector with this sum of squares.
pub(super) fn scale(squares: f64) -> f64 {
    if squares > 0.0 { squares.sqrt().recip() } else { 0.0 }
}

/// The [`scale`] of each of `count` texts. `idfs` is indexed by document frequency.
pub(super) fn scales(index: &GramIndex, count: usize, idfs: &[f64]) -> Vec<f64> {
    let (frequency, mut squares) = (LogFrequency::new(), vec![0.0; count]);
    for postings in (0..index.gram_count() as u32).map(|gram| index.postings(gram)) {
        for &(text, uses) in postings {
            squares[text as usize] += (frequency.of(uses) * idfs[postings.len()]).powi(2);
        }
    }
    squares.into_iter().map(scale).collect()
}
