//! A timeline: the year decides how far right a node is, and its edges how high.

use super::{Rect, Size};
use crate::graph::Graph;

const ROUNDS: usize = 8;

/// Turns years into distances. Half of its length goes by years and half by nodes, so busy times get more room.
#[derive(Debug)]
pub struct YearScale {
    /// The year of each node, in order.
    years: Vec<i16>,
    length: f64,
}

impl YearScale {
    /// The scale of these years, unless there is none.
    pub fn new(mut years: Vec<i16>, length: f64) -> Option<Self> {
        years.sort_unstable();
        (!years.is_empty()).then_some(Self { years, length })
    }

    pub fn span(&self) -> std::ops::RangeInclusive<i16> {
        self.years[0]..=self.years[self.years.len() - 1]
    }

    /// The distance of a year from the first.
    pub fn place(&self, year: i16) -> f64 {
        let (first, last) = self.span().into_inner();
        let nodes = |year: i16| {
            (self.years.partition_point(|&other| other < year) + self.years.partition_point(|&other| other <= year))
                as f64
        };
        if first == last {
            return 0.0;
        }
        let by_years = (f64::from(year) - f64::from(first)) / (f64::from(last) - f64::from(first));
        self.length * by_years.midpoint((nodes(year) - nodes(first)) / (nodes(last) - nodes(first)))
    }
}

/// A box for each node, of its size and centred on its column, near the height of its neighbours and overlapping no
/// other. Nodes are placed in this `order`, starting from these `heights`.
pub fn stacked(graph: &Graph, columns: &[f64], sizes: &[Size], order: &[usize], mut heights: Vec<f64>) -> Vec<Rect> {
    let rect = |node: usize, height: f64| Rect::centred([columns[node], height], sizes[node]);
    for _ in 0..ROUNDS {
        for (count, &node) in order.iter().enumerate() {
            let (sum, weight) = graph
                .adjacent(node as u32)
                .fold((0.0, 0.0), |(sum, weight), other| (sum + heights[other as usize], weight + 1.0));
            let wanted = heights[node].midpoint(if weight > 0.0 { sum / weight } else { 0.0 });
            let (this, half) = (rect(node, 0.0), sizes[node][1] / 2.0);
            let placed = order[..count].iter().map(|&other| rect(other, heights[other]));
            let in_the_way = placed.filter(|other| other.left < this.right && this.left < other.right);
            heights[node] =
                nearest_free(wanted, in_the_way.map(|other| (other.top - half, other.bottom + half)).collect());
        }
    }
    heights.into_iter().enumerate().map(|(node, height)| rect(node, height)).collect()
}

/// The height nearest to `wanted` that lies in none of the ranges.
fn nearest_free(wanted: f64, mut taken: Vec<(f64, f64)>) -> f64 {
    const MARGIN: f64 = 0.01;
    taken.sort_by(|a, b| a.0.total_cmp(&b.0));
    taken.dedup_by(|next, run| {
        let is_joined = next.0 <= run.1 + 2.0 * MARGIN;
        run.1 = if is_joined { run.1.max(next.1) } else { run.1 };
        is_joined
    });
    match taken.into_iter().find(|&(top, bottom)| (top..=bottom).contains(&wanted)) {
        Some((top, bottom)) if wanted - top < bottom - wanted => top - MARGIN,
        Some((_, bottom)) => bottom + MARGIN,
        None => wanted,
    }
}
