//! Brandes's algorithm for a batch of sources in a weighted graph.
//!
//! No one order of the nodes suits every source, so both passes sweep the edges on shortest paths until nothing
//! changes. Each source's edges form no cycle, so that point is reached exactly, not approached.

use fearless_simd::Simd;

use super::{BatchKernel, MAX_COUNT, Scored, add_to_arc, source_masses};
use crate::graph::{Graph, NodeId};
use crate::metrics::paths::{LaneSet, Lanes, MAX_SWEEPS, Sweeps, TIE, length};

/// An edge as seen from `node`, and the lanes in which it lies on a shortest path.
#[derive(Clone, Copy)]
struct NodeEdge {
    node: NodeId,
    neighbour: NodeId,
    lanes: LaneSet,
}

pub struct Weighted<'g, S: Simd> {
    simd: S,
    graph: &'g Graph,
    masses: &'g [f64],
    search: Sweeps<'g, S>,
    /// Grouped by node: the edges to its predecessors in the first pass, and to its successors in the second.
    links: Vec<NodeEdge>,
    /// By node, the part of its count or credit that does not come from a neighbour.
    base: Vec<Lanes<S>>,
    counts: Vec<Lanes<S>>,
    credits: Vec<Lanes<S>>,
}

impl<S: Simd> BatchKernel for Weighted<'_, S> {
    fn try_add(&mut self, sources: &[NodeId], scored: Scored, scores: &mut [f64]) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let solved = self.search.try_run(sources) && self.try_count_paths(sources) && self.try_find_credits();
                match scored {
                    Scored::Nodes if solved => self.add_dependencies(sources, scores),
                    Scored::Arcs if solved => self.add_to_arcs(scores),
                    _ => {}
                }
                solved
            },
        )
    }
}

impl<'g, S: Simd> Weighted<'g, S> {
    pub fn new(simd: S, graph: &'g Graph, masses: &'g [f64]) -> Self {
        let zeros = || vec![Lanes::splat(simd, 0.0); graph.node_count()];
        let search = Sweeps::new(simd, graph);
        Self { simd, graph, masses, search, links: Vec::new(), base: zeros(), counts: zeros(), credits: zeros() }
    }

    #[inline(always)]
    fn try_count_paths(&mut self, sources: &[NodeId]) -> bool {
        let (simd, distances) = (self.simd, self.search.distances());
        self.links.clear();
        for &node in self.search.reached() {
            self.base[node as usize] = Lanes::splat(simd, 0.0);
            self.counts[node as usize] = Lanes::splat(simd, 0.0);
            let distance = distances[node as usize];
            let limit = distance * Lanes::splat(simd, 1.0 + TIE);
            for (neighbour, weight) in self.graph.incoming().weighted(node) {
                let before = distances[neighbour as usize];
                let lanes = before.below(distance) & (before + Lanes::splat(simd, length(weight))).below(limit);
                if lanes != 0 {
                    self.links.push(NodeEdge { node, neighbour, lanes });
                }
            }
        }
        for (lane, &source) in sources.iter().enumerate() {
            self.base[source as usize].set(lane, 1.0);
            self.counts[source as usize].set(lane, 1.0);
        }
        let mut sound = try_solve(simd, &self.links, &self.base, &mut self.counts);
        for &node in self.search.reached() {
            // A count stays zero behind an edge too short to add anything to the distance.
            let count = self.counts[node as usize];
            let counted = Lanes::splat(simd, 0.0).below(count) & count.below(Lanes::splat(simd, MAX_COUNT));
            sound &= counted == distances[node as usize].below(Lanes::splat(simd, f64::INFINITY));
        }
        sound
    }

    #[inline(always)]
    fn try_find_credits(&mut self) -> bool {
        for &node in self.search.reached() {
            let node = node as usize;
            self.base[node] = Lanes::splat(self.simd, self.masses[node]) / self.counts[node];
            self.credits[node] = self.base[node];
        }
        for link in &mut self.links {
            std::mem::swap(&mut link.node, &mut link.neighbour);
        }
        // Credit flows towards the hubs, so they now come last.
        self.links.sort_by_key(|link| std::cmp::Reverse(link.node));
        try_solve(self.simd, &self.links, &self.base, &mut self.credits)
    }

    #[inline(always)]
    fn add_to_arcs(&self, scores: &mut [f64]) {
        for &NodeEdge { node, neighbour, lanes } in &self.links {
            let paths = (self.counts[node as usize] * self.credits[neighbour as usize]).keep(lanes).sum();
            add_to_arc(self.graph, (node, neighbour), paths, scores);
        }
    }

    #[inline(always)]
    fn add_dependencies(&self, sources: &[NodeId], scores: &mut [f64]) {
        let source_masses = source_masses(self.simd, sources, self.masses);
        for links in self.links.chunk_by(|a, b| a.node == b.node) {
            let node = links[0].node as usize;
            let not_source = Lanes::splat(self.simd, 0.0).below(self.search.distances()[node]);
            let onward = sum_over(self.simd, links, &self.credits);
            scores[node] += (self.counts[node] * onward * source_masses).keep(not_source).sum();
        }
    }
}

/// Raises each node's value to its `base` plus those of its linked neighbours, or gives up after [`MAX_SWEEPS`].
#[inline(always)]
fn try_solve<S: Simd>(simd: S, links: &[NodeEdge], base: &[Lanes<S>], values: &mut [Lanes<S>]) -> bool {
    for _ in 0..MAX_SWEEPS {
        let mut raised = 0;
        for links in links.chunk_by(|a, b| a.node == b.node) {
            let node = links[0].node as usize;
            let value = base[node] + sum_over(simd, links, values);
            raised |= values[node].below(value);
            values[node] = value;
        }
        if raised == 0 {
            return true;
        }
    }
    false
}

#[inline(always)]
fn sum_over<S: Simd>(simd: S, links: &[NodeEdge], values: &[Lanes<S>]) -> Lanes<S> {
    let mut sum = Lanes::splat(simd, 0.0);
    for link in links {
        sum = sum + values[link.neighbour as usize].keep(link.lanes);
    }
    sum
}
