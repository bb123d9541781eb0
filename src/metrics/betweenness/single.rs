//! Brandes's algorithm for one source: slower than the batched kernels, but good for any graph.

use crate::graph::{Graph, NodeId};
use crate::metrics::paths::{Dijkstra, TIE, length};

/// A number of paths, `digits` × 2^`exponent`. A grid of 520 × 520 already has more than an `f64` can count.
#[derive(Clone, Copy)]
struct PathCount {
    digits: f64,
    exponent: i32,
}

impl PathCount {
    const ZERO: Self = Self { digits: 0.0, exponent: 0 };
    const ONE: Self = Self { digits: 1.0, exponent: 0 };
    const EXPONENT_STEP: i32 = 512;

    /// The digits that go with a greater or equal `exponent`.
    fn digits_at(self, exponent: i32) -> f64 {
        if exponent == self.exponent { self.digits } else { self.digits * 0.5_f64.powi(exponent - self.exponent) }
    }

    fn plus(self, other: Self) -> Self {
        let mut exponent = self.exponent.max(other.exponent);
        let sum = Self { digits: self.digits_at(exponent) + other.digits_at(exponent), exponent };
        if sum.digits > 2.0_f64.powi(Self::EXPONENT_STEP) {
            exponent += Self::EXPONENT_STEP;
        }
        Self { digits: sum.digits_at(exponent), exponent }
    }

    fn share_of(self, whole: Self) -> f64 {
        self.digits_at(whole.exponent) / whole.digits
    }
}

pub struct SingleSource<'g> {
    graph: &'g Graph,
    masses: &'g [f64],
    search: Dijkstra<'g>,
    counts: Vec<PathCount>,
    dependencies: Vec<f64>,
}

impl<'g> SingleSource<'g> {
    pub fn new(graph: &'g Graph, masses: &'g [f64]) -> Self {
        let counts = vec![PathCount::ZERO; graph.node_count()];
        let dependencies = vec![0.0; graph.node_count()];
        Self { graph, masses, search: Dijkstra::new(graph.outgoing()), counts, dependencies }
    }

    /// Adds the dependencies of `source` to `scores`.
    pub fn add(&mut self, source: NodeId, scores: &mut [f64]) {
        self.search.run(source);
        let (distances, targets) = (self.search.distances(), &self.search.settled()[1..]);
        let predecessors = |node: NodeId| {
            let limit = distances[node as usize] * (1.0 + TIE);
            let arcs = self.graph.incoming().weighted(node).map(|(from, weight)| (from as usize, weight));
            arcs.filter(move |&(from, weight)| distances[from] + length(weight) <= limit).map(|(from, _)| from)
        };
        // An edge so short that it ties both ways must count one way only. In both passes, therefore, the count of a
        // node that was settled later than the current one is zero.
        let counts = &mut self.counts;
        counts[source as usize] = PathCount::ONE;
        for &node in targets {
            counts[node as usize] = predecessors(node).fold(PathCount::ZERO, |sum, from| sum.plus(counts[from]));
        }
        for &node in targets.iter().rev() {
            let count = std::mem::replace(&mut counts[node as usize], PathCount::ZERO);
            let dependency = std::mem::take(&mut self.dependencies[node as usize]);
            scores[node as usize] += self.masses[source as usize] * dependency;
            for from in predecessors(node) {
                self.dependencies[from] += counts[from].share_of(count) * (self.masses[node as usize] + dependency);
            }
        }
        counts[source as usize] = PathCount::ZERO;
        self.dependencies[source as usize] = 0.0;
    }
}
