//! Finds room for labels beside their circles.

use super::{Point, Rect, Size};

const GAP: f64 = 2.0;

/// The sides of a circle, the best first: above, below, right, left, and the corners.
const SIDES: [Point; 8] =
    [[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0], [1.0, -1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

/// A place for each `wanted` label, given as its circle and its size, if one is free. Earlier labels have priority.
///
/// No label overlaps another or one of the `circles`, and each takes the side that the fewest `lines` cross.
pub fn labels(circles: &[Rect], wanted: &[(usize, Size)], lines: &[[Point; 2]]) -> Vec<Option<Rect>> {
    let mut taken = circles.to_vec();
    let place = |&(circle, size): &(usize, Size)| {
        let (centre, radius) = (circles[circle].centre(), circles[circle].size()[0] / 2.0);
        let beside = |side: Point| {
            Rect::centred([0, 1].map(|axis| centre[axis] + side[axis] * (radius + GAP + size[axis] / 2.0)), size)
        };
        let free =
            SIDES.map(beside).into_iter().zip(0..).filter(|(rect, _)| !taken.iter().any(|other| rect.overlaps(other)));
        let cost =
            |(rect, side): &(Rect, usize)| lines.iter().filter(|&&line| rect.is_crossed(line)).count() + side / 4 * 2;
        let best = free.min_by_key(cost)?.0;
        taken.push(best);
        Some(best)
    };
    wanted.iter().map(place).collect()
}
