//! Centres vectors, which removes what all judgments have in common.

use crate::metrics::linear::add_scaled;

/// Subtracts the mean of the first `known` vectors from all that are not empty.
///
/// The mean counts one zero vector more, so that a lone text, or a few copies of one, keep a direction.
pub(super) fn centred(mut vectors: Vec<Vec<f32>>, known: usize) -> Vec<Vec<f32>> {
    let filled: Vec<_> = vectors[..known].iter().filter(|vector| !vector.is_empty()).collect();
    let mut mean = vec![0.0; filled.first().map_or(0, |vector| vector.len())];
    filled.iter().for_each(|vector| add_scaled(&mut mean, 1.0 / (filled.len() + 1) as f32, vector));
    vectors.iter_mut().for_each(|vector| add_scaled(vector, -1.0, &mean));
    vectors
}
