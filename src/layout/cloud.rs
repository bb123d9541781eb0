//! Packs words around a centre.

use super::{Rect, Size};

/// The cloud is so many times as wide as it is high.
const ASPECT: f64 = 2.2;

/// Gives each rectangle, in order, the first free place on a spiral.
pub fn cloud(sizes: &[Size]) -> Vec<Rect> {
    let mut placed: Vec<Rect> = Vec::new();
    for &size in sizes {
        // The golden angle spreads the places evenly over the disc.
        let (mut way, turn) = ([1.0, 0.0], [-0.737_368_878_078_32, 0.675_490_294_261_52]);
        let spiral = (0..).map(|step: u32| {
            way = [way[0] * turn[0] - way[1] * turn[1], way[0] * turn[1] + way[1] * turn[0]];
            let radius = 1.5 * f64::from(step).sqrt();
            Rect::centred([ASPECT * radius * way[0], radius * way[1]], size)
        });
        let free = spiral.into_iter().find(|own| !placed.iter().any(|other| own.overlaps(other)));
        placed.extend(free);
    }
    placed
}
