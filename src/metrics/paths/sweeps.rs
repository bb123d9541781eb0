//! Weighted distances from a batch of sources, one vector lane each.
//!
//! Sources disagree on which node is nearest, so they cannot share Dijkstra's queue. They can share Bellman and Ford's
//! sweeps over all nodes, and with hubs numbered first a few sweeps settle a network whose paths run through hubs.

use fearless_simd::Simd;

use super::{BreadthFirst, LaneSet, Lanes, length};
use crate::graph::{Graph, NodeId};

/// Past this many sweeps, searching from each source alone is cheaper.
pub const MAX_SWEEPS: usize = 48;

/// Bellman–Ford for a batch of sources. A new run clears only the nodes that the last one reached.
pub struct Sweeps<'g, S: Simd> {
    simd: S,
    graph: &'g Graph,
    bfs: BreadthFirst<'g, LaneSet>,
    reached: Vec<NodeId>,
    distances: Vec<Lanes<S>>,
    /// By node, whether a node that leads to it has come nearer since it was last looked at.
    stale: Vec<bool>,
}

impl<'g, S: Simd> Sweeps<'g, S> {
    pub fn new(simd: S, graph: &'g Graph) -> Self {
        Self {
            simd,
            graph,
            bfs: BreadthFirst::new(graph),
            reached: Vec::new(),
            distances: vec![Lanes::splat(simd, f64::INFINITY); graph.node_count()],
            stale: vec![false; graph.node_count()],
        }
    }

    /// The nodes that some source reaches, in ascending order.
    pub fn reached(&self) -> &[NodeId] {
        &self.reached
    }

    /// By node, its distance from each source: infinite if there is no path, and in unused lanes.
    pub fn distances(&self) -> &[Lanes<S>] {
        &self.distances
    }

    /// Finds the distances from `sources`, or returns false if paths have too many edges for sweeps to pay.
    #[inline(always)]
    pub fn try_run(&mut self, sources: &[NodeId]) -> bool {
        for node in self.reached.drain(..) {
            self.distances[node as usize] = Lanes::splat(self.simd, f64::INFINITY);
        }
        if !self.try_list_reached(sources) {
            return false;
        }
        for (lane, &source) in sources.iter().enumerate() {
            self.distances[source as usize].set(lane, 0.0);
        }
        for &node in &self.reached {
            self.stale[node as usize] = true;
        }
        for _ in 0..MAX_SWEEPS {
            if !self.sweep() {
                return true;
            }
        }
        false
    }

    /// Sweeping only what can be reached keeps a graph of many small components from taking quadratic time.
    #[inline(always)]
    fn try_list_reached(&mut self, sources: &[NodeId]) -> bool {
        self.bfs.start(sources);
        for _ in 0..MAX_SWEEPS {
            if !self.bfs.advance() {
                self.reached.extend(self.bfs.reached());
                self.reached.sort();
                return true;
            }
        }
        false
    }

    /// Tells whether any node came nearer.
    #[inline(always)]
    fn sweep(&mut self) -> bool {
        let (outgoing, incoming) = (self.graph.outgoing(), self.graph.incoming());
        let (distances, stale) = (&mut self.distances[..], &mut self.stale[..]);
        let mut changed = false;
        for &node in &self.reached {
            if !std::mem::take(&mut stale[node as usize]) {
                continue;
            }
            let mut nearest = distances[node as usize];
            for (from, weight) in incoming.weighted(node) {
                nearest = nearest.min(distances[from as usize] + Lanes::splat(self.simd, length(weight)));
            }
            if nearest.below(distances[node as usize]) != 0 {
                distances[node as usize] = nearest;
                outgoing.neighbours(node).iter().for_each(|&to| stale[to as usize] = true);
                changed = true;
            }
        }
        changed
    }
}
