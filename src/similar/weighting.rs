//! What a gram weighs in a TF-IDF vector.

use crate::corpus::indexing::log_count;
use crate::text::GramIndex;

/// One over the length of a vector with this sum of squares.
pub(super) fn scale(squares: f64) -> f64 {
    if squares > 0.0 { squares.sqrt().recip() } else { 0.0 }
}

/// The [`scale`] of each of `count` texts. `idfs` is indexed by document frequency.
pub(super) fn scales(index: &GramIndex, count: usize, idfs: &[f64]) -> Vec<f64> {
    let mut squares = vec![0.0; count];
    for postings in (0..index.gram_count() as u32).map(|gram| index.postings(gram)) {
        for &(text, uses) in postings {
            squares[text as usize] += (log_count(uses) * idfs[postings.len()]).powi(2);
        }
    }
    squares.into_iter().map(scale).collect()
}
