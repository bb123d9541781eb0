//! Brandes's algorithm for one source in an unweighted graph, in a thirtieth of the batched kernel's memory.

use super::MAX_COUNT;
use crate::graph::{Graph, NodeId};

pub struct Lean<'g> {
    graph: &'g Graph,
    masses: &'g [f64],
    /// A bit for each node of the levels so far. Most edges need only this, and it fits the cache.
    closed: Vec<u64>,
    /// By node, its count, and on the way back its credit. Zero between sources.
    values: Vec<f64>,
    /// The nodes that were reached, nearest first, and where the successors of each start.
    reached: Vec<NodeId>,
    starts: Vec<usize>,
    successors: Vec<NodeId>,
}

impl<'g> Lean<'g> {
    pub fn new(graph: &'g Graph, masses: &'g [f64]) -> Self {
        let (closed, values) = (vec![0; graph.node_count().div_ceil(64)], vec![0.0; graph.node_count()]);
        Self { graph, masses, closed, values, reached: Vec::new(), starts: Vec::new(), successors: Vec::new() }
    }

    /// Adds the dependencies of `source` to `scores`, or adds nothing and returns false if it has too many paths.
    pub fn try_add(&mut self, source: NodeId, scores: &mut [f64]) -> bool {
        self.count_paths(source);
        let is_counted = self.reached.iter().all(|&node| self.values[node as usize] <= MAX_COUNT);
        if is_counted {
            for place in (1..self.reached.len()).rev() {
                let node = self.reached[place] as usize;
                let successors = &self.successors[self.starts[place]..self.starts[place + 1]];
                let onward = successors.iter().fold(0.0, |sum, &next| sum + self.values[next as usize]);
                let count = self.values[node];
                scores[node] += count * onward * self.masses[source as usize];
                self.values[node] = self.masses[node] / count + onward;
            }
        }
        for node in self.reached.drain(..) {
            (self.values[node as usize], self.closed[node as usize / 64]) = (0.0, 0);
        }
        is_counted
    }

    fn count_paths(&mut self, source: NodeId) {
        let Self { graph, closed, values, reached, starts, successors, .. } = self;
        let close = |node: NodeId, closed: &mut [u64]| {
            let (word, bit) = (&mut closed[node as usize / 64], 1 << (node % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        close(source, closed);
        values[source as usize] = 1.0;
        reached.push(source);
        successors.clear();
        starts.clear();
        starts.push(0);
        let mut level = 0..1;
        while !level.is_empty() {
            for &node in &reached[level.clone()] {
                let is_open = |next: &&NodeId| closed[**next as usize / 64] >> (**next % 64) & 1 == 0;
                successors.extend(graph.outgoing().neighbours(node).iter().filter(is_open));
                starts.push(successors.len());
            }
            for place in level.clone() {
                let count = values[reached[place] as usize];
                successors[starts[place]..starts[place + 1]].iter().for_each(|&next| values[next as usize] += count);
            }
            reached.extend(successors[starts[level.start]..].iter().filter(|&&next| close(next, closed)));
            level = level.end..reached.len();
            // In order, the next level's rows are read in one sweep through memory.
            reached[level.clone()].sort_unstable();
        }
    }
}
