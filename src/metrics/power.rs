//! The steps of a power iteration, in parallel and with the same rounding at any thread count.

use rayon::prelude::*;

use super::sampling::shares;
use crate::graph::{Adjacency, NodeId};

/// An iteration is over when its scores, which sum to 1, change by less than this in total.
pub(super) const TOLERANCE: f64 = 1e-10;

/// The nodes in one unit of work.
const CHUNK: usize = 4096;

/// Sets `product[v]` to the sum over row `v` of weight × `vector[neighbour]`.
pub(super) fn multiply(rows: &Adjacency, vector: &[f64], product: &mut [f64]) {
    product.par_chunks_mut(CHUNK).enumerate().for_each(|(index, chunk)| {
        for (node, entry) in ((index * CHUNK) as NodeId..).zip(chunk) {
            let values = rows.neighbours(node).iter().map(|&neighbour| vector[neighbour as usize]);
            // `sum` starts from -0, which an empty row would then show to users.
            *entry = match rows.weights(node) {
                Some(weights) => values.zip(weights).fold(0.0, |sum, (value, weight)| sum + value * weight),
                None => values.fold(0.0, |sum, value| sum + value),
            };
        }
    });
}

/// The sum of `values`.
pub(super) fn total(values: &[f64]) -> f64 {
    sum_in_order(values.par_chunks(CHUNK).map(|chunk| chunk.iter().sum()))
}

/// Replaces each score by `finish` of its entry in `product`, and returns the sum of the absolute changes.
pub(super) fn update(scores: &mut [f64], product: &[f64], finish: impl Fn(f64) -> f64 + Sync) -> f64 {
    sum_in_order(scores.par_chunks_mut(CHUNK).zip(product.par_chunks(CHUNK)).map(|(scores, product)| {
        let mut change = 0.0;
        for (score, &entry) in scores.iter_mut().zip(product) {
            let next = finish(entry);
            change += (next - *score).abs();
            *score = next;
        }
        change
    }))
}

/// Moves `scores`, which sum to 1, towards the leading eigenvector of `rows`, and returns the total change.
///
/// They go only half way to their product with the matrix, or a bipartite graph would swing them for ever.
pub(super) fn damped_step(rows: &Adjacency, scores: &mut [f64], product: &mut [f64]) -> f64 {
    multiply(rows, scores, product);
    let sum = total(product);
    product.iter_mut().zip(&*scores).for_each(|(entry, score)| *entry = *entry / sum + score);
    update(scores, product, |entry| entry / 2.0)
}

/// Positive `scores`, scaled so that their squares sum to 1.
pub(super) fn to_unit_length(scores: &[f64]) -> Vec<f64> {
    let scaled = shares(scores.iter().copied());
    let length = scaled.clone().map(|score| score * score).sum::<f64>().sqrt();
    scaled.map(|score| score / length).collect()
}

fn sum_in_order(parts: impl IndexedParallelIterator<Item = f64>) -> f64 {
    parts.collect::<Vec<_>>().iter().sum()
}
