//! Brandes's algorithm for one source: slower than the batched kernels, but good for any graph.

use super::{Scored, add_to_arc};
use crate::graph::{Graph, NodeId};
use crate::metrics::paths::{Dijkstra, PathCount, TIE, length};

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
    pub fn add(&mut self, source: NodeId, scored: Scored, scores: &mut [f64]) {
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
            if scored == Scored::Nodes {
                scores[node as usize] += self.masses[source as usize] * dependency;
            }
            for from in predecessors(node) {
                let share = counts[from].share_of(count) * (self.masses[node as usize] + dependency);
                self.dependencies[from] += share;
                if scored == Scored::Arcs {
                    add_to_arc(self.graph, (from as NodeId, node), share, scores);
                }
            }
        }
        counts[source as usize] = PathCount::ZERO;
        self.dependencies[source as usize] = 0.0;
    }
}
