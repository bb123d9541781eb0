//! Packs words around a centre.

use super::{Rect, Size};

/// The ratio of the cloud's width to its height.
const ASPECT: f64 = 2.2;

/// Gives each rectangle, in order, the first free place on a spiral.
pub fn cloud(sizes: &[Size]) -> Vec<Rect> {
    let mut placed: Vec<Rect> = Vec::new();
    for &size in sizes {
        // The golden angle spreads the places evenly over the disc.
        let (mut offset, turn) = ([1.0, 0.0], [-0.737_368_878_078_32, 0.675_490_294_261_52]);
        let spiral = (0..).map(|step: u32| {
            offset = [offset[0] * turn[0] - offset[1] * turn[1], offset[0] * turn[1] + offset[1] * turn[0]];
            let radius = 1.5 * f64::from(step).sqrt();
            Rect::centred([ASPECT * radius * offset[0], radius * offset[1]], size)
        });
        let free = spiral.into_iter().find(|rect| !placed.iter().any(|other| rect.overlaps(other)));
        placed.extend(free);
    }
    placed
}
