//! Distances from one source.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::length;
use crate::graph::{Adjacency, NodeId};

/// Dijkstra's search. A new run clears only the nodes that the last one reached.
pub struct Dijkstra<'g> {
    arcs: &'g Adjacency,
    distances: Vec<f64>,
    settled: Vec<NodeId>,
    /// Keyed by the bits of the distance, which sort as non-negative floats do.
    queue: BinaryHeap<Reverse<(u64, NodeId)>>,
}

impl<'g> Dijkstra<'g> {
    pub fn new(arcs: &'g Adjacency) -> Self {
        Self { arcs, distances: vec![f64::INFINITY; arcs.node_count()], settled: Vec::new(), queue: BinaryHeap::new() }
    }

    /// By node, its distance from the last source: infinite if there is no path.
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    /// The nodes that the last source reaches, itself first, by rising distance.
    pub fn settled(&self) -> &[NodeId] {
        &self.settled
    }

    pub fn run(&mut self, source: NodeId) {
        for node in self.settled.drain(..) {
            self.distances[node as usize] = f64::INFINITY;
        }
        self.distances[source as usize] = 0.0;
        self.queue.push(Reverse((0, source)));
        while let Some(Reverse((bits, node))) = self.queue.pop() {
            let distance = f64::from_bits(bits);
            if distance > self.distances[node as usize] {
                continue;
            }
            self.settled.push(node);
            for (to, weight) in self.arcs.weighted(node) {
                let through_node = distance + length(weight);
                if through_node < self.distances[to as usize] {
                    self.distances[to as usize] = through_node;
                    self.queue.push(Reverse((through_node.to_bits(), to)));
                }
            }
        }
    }
}
