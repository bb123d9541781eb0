//! Where to draw nodes, labels and words. The same input and seed give the same places.

mod apart;
mod cloud;
mod force;
mod labels;
mod page;
mod rect;
mod sampled;
mod stress;
#[cfg(test)]
mod tests;
mod timeline;

pub use cloud::cloud;
pub use force::force;
pub use labels::labels;
pub use page::fill_square;
pub use rect::Rect;
pub use timeline::{YearScale, stacked};

/// Coordinates: x to the right, and y downwards.
pub type Point = [f64; 2];

/// A width and a height.
pub type Size = [f64; 2];

/// The vector from `from` to `to`, and its length.
pub fn between(from: Point, to: Point) -> (Point, f64) {
    let offset = [to[0] - from[0], to[1] - from[1]];
    (offset, (offset[0] * offset[0] + offset[1] * offset[1]).sqrt())
}

/// `point + times * offset`.
pub fn moved(point: Point, offset: Point, times: f64) -> Point {
    [point[0] + times * offset[0], point[1] + times * offset[1]]
}
