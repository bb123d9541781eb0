//! The cosines between two judgments' concepts, and the ordered weighted average of the best.

use std::cmp::Ordering;

use super::judgment::{Concept, Judgment};
use crate::util::lists::shared;

/// How two judgments' concepts match. Each matrix has a row for each of the first's concepts, one after another.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    /// The cosine of each pair of concepts.
    pub cosines: Vec<f64>,
    /// Each pair's weight in the score: 0 unless one concept is the other's best match. They sum to 1.
    pub weights: Vec<f64>,
    /// The likeness of the judgments, from 0 to 1.
    pub score: f64,
}

impl Comparison {
    /// Compares two judgments. One without concepts scores 0.
    pub fn new(a: &Judgment, b: &Judgment) -> Self {
        let cosines: Vec<f64> = a.concepts.iter().flat_map(|a| b.concepts.iter().map(|b| cosine(a, b))).collect();
        let best = best_matches(a, b, |row, column| cosines[row * b.concepts.len() + column]);
        let mut weights = vec![0.0; cosines.len()];
        best.iter().for_each(|found| weights[found.row * b.concepts.len() + found.column] += found.weight);
        Self { score: average(&best), cosines, weights }
    }
}

/// The score of two judgments whose cosines are known.
pub(super) fn score(a: &Judgment, b: &Judgment, cosine: impl Fn(usize, usize) -> f64) -> f64 {
    average(&best_matches(a, b, cosine))
}

fn cosine(a: &Concept, b: &Concept) -> f64 {
    shared(&a.vector, &b.vector).fold(0.0, |dot, (_, x, y)| dot + f64::from(x) * f64::from(y)).min(1.0)
}

/// A concept and the one most like it in the other judgment.
struct BestMatch {
    row: usize,
    column: usize,
    cosine: f64,
    weight: f64,
}

fn best_first(a: &BestMatch, b: &BestMatch) -> Ordering {
    b.cosine.total_cmp(&a.cosine).then(b.weight.total_cmp(&a.weight))
}

/// The best match of each concept of either judgment, by falling cosine, with Yager's weights.
///
/// The matches are laid along 0..1, each as wide as half its concept's share, and weight falls in a straight line from
/// one end to the other. So judgments that agree on one issue of several are alike, and a small concept counts little.
fn best_matches(a: &Judgment, b: &Judgment, cosine: impl Fn(usize, usize) -> f64) -> Vec<BestMatch> {
    let cell =
        |row, column, share: f64| BestMatch { row, column, cosine: cosine(row, column).min(1.0), weight: share / 2.0 };
    let (rows, columns) = (0..a.concepts.len(), 0..b.concepts.len());
    let of_row = |row: usize| columns.clone().map(|column| cell(row, column, a.concepts[row].share)).min_by(best_first);
    let of_column = |at: usize| rows.clone().map(|row| cell(row, at, b.concepts[at].share)).min_by(best_first);
    let mut best: Vec<_> = rows.clone().filter_map(of_row).chain(columns.clone().filter_map(of_column)).collect();
    best.sort_by(best_first);
    let mut left = 1.0;
    for found in &mut best {
        let before = left;
        left = f64::max(before - found.weight, 0.0);
        found.weight = before * before - left * left;
    }
    best
}

fn average(best: &[BestMatch]) -> f64 {
    best.iter().fold(0.0, |sum, found| sum + found.weight * found.cosine).min(1.0)
}
