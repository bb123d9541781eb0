//! Spreads a layout evenly over a square.

use super::Point;
use super::apart::push_apart;

/// The share of a place that comes from the node's rank along an axis, and not from its distance.
const BY_RANK: f64 = 0.7;

/// The square's area, over that of the circles' own squares.
const ROOM: f64 = 1.25;

/// Opens up crowded spots and closes empty ones, keeping the order of the points along each axis.
pub fn fill_square(points: &mut [Point], radii: &[f64]) {
    let side = (ROOM * radii.iter().map(|radius| 4.0 * radius * radius).sum::<f64>()).sqrt();
    for axis in 0..2 {
        let mut sorted = Vec::from_iter(points.iter().map(|point| point[axis]));
        sorted.sort_by(f64::total_cmp);
        let (least, length) = (sorted[0], (sorted[sorted.len() - 1] - sorted[0]).max(f64::MIN_POSITIVE));
        for point in points.iter_mut() {
            let rank = sorted.partition_point(|&other| other < point[axis]) as f64 / sorted.len() as f64;
            point[axis] = side * (BY_RANK * rank + (1.0 - BY_RANK) * (point[axis] - least) / length);
        }
    }
    push_apart(points, radii);
}
