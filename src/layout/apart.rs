//! Pushes circles apart.

use foldhash::HashMap;

use super::{Point, between, moved};

/// The budget of visits to circles, which sets the number of rounds within the limits of `ROUNDS`.
const VISITS: usize = 1_000_000;
const ROUNDS: (usize, usize) = (30, 500);

/// Circles are pushed a little further than they need, or a crowd would never settle.
const SLACK: f64 = 1.04;

/// Moves the centres until no circles overlap, or the rounds run out. Small circles give way to large ones.
pub(super) fn push_apart(points: &mut [Point], radii: &[f64]) {
    let side = 3.0 * radii.iter().sum::<f64>() / radii.len() as f64;
    let cell = |place: f64| (place / side).floor() as i64;
    for _ in 0..(VISITS / points.len().max(1)).clamp(ROUNDS.0, ROUNDS.1) {
        let mut grid: HashMap<[i64; 2], Vec<usize>> = HashMap::default();
        points.iter().enumerate().for_each(|(circle, point)| grid.entry(point.map(cell)).or_default().push(circle));
        let mut has_moved = false;
        for a in 0..points.len() {
            // The larger circle of a pair looks for the smaller, so it need look no further than its own diameter.
            let [columns, rows] = points[a].map(|at| cell(at - 2.0 * radii[a])..=cell(at + 2.0 * radii[a]));
            let cells = columns.flat_map(|column| rows.clone().map(move |row| [column, row]));
            for &b in cells.filter_map(|cell| grid.get(&cell)).flatten().filter(|&&b| (radii[b], b) < (radii[a], a)) {
                let (wanted, (offset, length)) = (radii[a] + radii[b], between(points[a], points[b]));
                if length < wanted {
                    let offset = if length > 0.0 { offset.map(|delta| delta / length) } else { [0.6, 0.8] };
                    let push = (SLACK * wanted - length) / wanted;
                    points[a] = moved(points[a], offset, -push * radii[b]);
                    points[b] = moved(points[b], offset, push * radii[a]);
                    has_moved = true;
                }
            }
        }
        if !has_moved {
            return;
        }
    }
}
