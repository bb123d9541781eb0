//! Ranks.

/// Each score's place from the greatest, from 1. Equals share a place.
///
/// ```
/// assert_eq!(lexgraph::metrics::places(&[0.2, 0.7, 0.2, 0.1]), [2, 1, 2, 4]);
/// ```
pub fn places(scores: &[f64]) -> Vec<u32> {
    let mut falling = scores.to_vec();
    falling.sort_unstable_by(|a, b| b.total_cmp(a));
    scores.iter().map(|&score| 1 + falling.partition_point(|&other| other > score) as u32).collect()
}
