//! Places a small connected graph so that distances on the page match those along its edges.
//!
//! It is the stochastic descent of Zheng, Pawar and Goodman (2019): one pair at a time is moved towards its distance.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Point, between, moved};
use crate::metrics::sampling::generator;

const ROUNDS: usize = 60;

/// `edges` are two nodes and a length. Nodes that no path joins are put far apart.
pub(super) fn fit(count: usize, edges: impl Iterator<Item = (usize, usize, f64)>, seed: u64) -> Vec<Point> {
    let mut pairs = distances(count, edges);
    let finite = || pairs.iter().map(|pair| pair.2).filter(|distance| distance.is_finite());
    let (shortest, longest) = (finite().fold(f64::INFINITY, f64::min), finite().fold(1.0, f64::max));
    let mut random = generator(seed, "stress", 0);
    let mut points: Vec<Point> = (0..count).map(|_| [random.random(), random.random()]).collect();
    // The step decays exponentially: at first it corrects any pair fully, and at last the nearest by a twentieth.
    let mut step = longest * longest;
    let decay = (0.05 * shortest.min(longest).powi(2) / step).powf(1.0 / ROUNDS as f64);
    for _ in 0..ROUNDS {
        pairs.shuffle(&mut random);
        for &(a, b, wanted) in &pairs {
            let (wanted, (offset, length)) = (wanted.min(longest), between(points[a], points[b]));
            let share = (step / (wanted * wanted)).min(1.0) * (length - wanted) / (2.0 * length.max(1e-9));
            (points[a], points[b]) = (moved(points[a], offset, share), moved(points[b], offset, -share));
        }
        step *= decay;
    }
    points
}

/// Each pair with the length of its shortest path, by Floyd and Warshall.
fn distances(count: usize, edges: impl Iterator<Item = (usize, usize, f64)>) -> Vec<(usize, usize, f64)> {
    let mut rows = vec![vec![f64::INFINITY; count]; count];
    edges.for_each(|(a, b, length)| (rows[a][b], rows[b][a]) = (length, length));
    for middle in 0..count {
        let onwards = rows[middle].clone();
        for row in &mut rows {
            let so_far = row[middle];
            row.iter_mut().zip(&onwards).for_each(|(known, rest)| *known = known.min(so_far + rest));
        }
    }
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| (a, b, rows[a][b])).collect()
}
