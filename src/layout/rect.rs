//! Axis-aligned rectangles.

use super::{Point, Size};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn centred([x, y]: Point, [width, height]: Size) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, right: x + width / 2.0, bottom: y + height / 2.0 }
    }

    /// The bounding box of a circle.
    pub fn of_circle(centre: Point, radius: f64) -> Self {
        Self::centred(centre, [2.0 * radius; 2])
    }

    /// The bounding box of several rectangles.
    pub fn around(all: impl IntoIterator<Item = Self>) -> Self {
        let join = |a: Self, b: Self| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        };
        all.into_iter().reduce(join).unwrap_or_default()
    }

    pub fn size(&self) -> Size {
        [self.right - self.left, self.bottom - self.top]
    }

    pub fn centre(&self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    /// Whether the straight line between two points passes through it.
    pub fn is_crossed(&self, [from, to]: [Point; 2]) -> bool {
        let side = |[x, y]: Point| (to[0] - from[0]) * (y - from[1]) > (to[1] - from[1]) * (x - from[0]);
        let corners =
            [[self.left, self.top], [self.right, self.top], [self.left, self.bottom], [self.right, self.bottom]];
        self.overlaps(&Self::around([from, to].map(|end| Self::of_circle(end, 0.0))))
            && corners.iter().any(|&corner| side(corner) != side(corners[0]))
    }
}
