//! Brandes's algorithm for a batch of sources in an unweighted graph.
//!
//! The search lists the edges on shortest paths, nearest first. Counts then flow down that list and credit back up
//! it, in loops without a branch, which lets the processor wait for many cache misses at once.

use fearless_simd::Simd;

use super::topological::{Order, Topological};
use super::{BatchKernel, MAX_COUNT, PathEdge, Scored, add_to_arc, source_masses};
use crate::graph::{Graph, NodeId};
use crate::metrics::paths::{BreadthFirst, LaneSet, Lanes};

enum Search<'g, S: Simd> {
    ByLevel(BreadthFirst<'g, LaneSet>),
    InOrder(Topological<'g, S>),
}

impl<S: Simd> Search<'_, S> {
    fn reached(&self) -> &[NodeId] {
        match self {
            Self::ByLevel(search) => search.reached(),
            Self::InOrder(search) => search.reached(),
        }
    }
}

pub struct Unweighted<'g, S: Simd> {
    simd: S,
    graph: &'g Graph,
    masses: &'g [f64],
    search: Search<'g, S>,
    /// Only the first `link_count` belong to this batch.
    links: Vec<PathEdge>,
    link_count: usize,
    /// Zero between batches.
    counts: Vec<Lanes<S>>,
    credits: Vec<Lanes<S>>,
}

impl<S: Simd> BatchKernel for Unweighted<'_, S> {
    fn try_add(&mut self, sources: &[NodeId], scored: Scored, scores: &mut [f64]) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.link_count = match &mut self.search {
                    Search::ByLevel(search) => find_links(search, sources, &mut self.links),
                    Search::InOrder(search) => search.find_links(sources, &mut self.links),
                };
                let counted = self.try_count_paths(sources);
                if counted {
                    self.add_dependencies(sources, scored, scores);
                } else {
                    self.counts.fill(Lanes::splat(self.simd, 0.0));
                }
                counted
            },
        )
    }
}

impl<'g, S: Simd> Unweighted<'g, S> {
    /// The graph is numbered by its `order`, if it has one.
    pub fn new(simd: S, graph: &'g Graph, order: Option<&'g Order>, masses: &'g [f64]) -> Self {
        let zeros = || vec![Lanes::splat(simd, 0.0); graph.node_count()];
        let search = match order {
            Some(order) => Search::InOrder(Topological::new(simd, graph, order)),
            None => Search::ByLevel(BreadthFirst::new(graph)),
        };
        Self { simd, graph, masses, search, links: Vec::new(), link_count: 0, counts: zeros(), credits: zeros() }
    }

    #[inline(always)]
    fn try_count_paths(&mut self, sources: &[NodeId]) -> bool {
        let counts = &mut self.counts[..];
        for (lane, &source) in sources.iter().enumerate() {
            counts[source as usize].set(lane, 1.0);
        }
        for &PathEdge { from, to, lanes } in &self.links[..self.link_count] {
            counts[to as usize] = counts[to as usize] + counts[from as usize].keep(lanes);
        }
        let mut too_many = 0;
        for &node in self.search.reached() {
            let node = node as usize;
            too_many |= Lanes::splat(self.simd, MAX_COUNT).below(counts[node]);
            self.credits[node] = Lanes::splat(self.simd, self.masses[node]) / counts[node];
        }
        too_many == 0
    }

    #[inline(always)]
    fn add_dependencies(&mut self, sources: &[NodeId], scored: Scored, scores: &mut [f64]) {
        let credits = &mut self.credits[..];
        for &PathEdge { from, to, lanes } in self.links[..self.link_count].iter().rev() {
            credits[from as usize] = credits[from as usize] + credits[to as usize].keep(lanes);
        }
        if scored == Scored::Arcs {
            for &PathEdge { from, to, lanes } in &self.links[..self.link_count] {
                let paths = (self.counts[from as usize] * credits[to as usize]).keep(lanes).sum();
                add_to_arc(self.graph, (from, to), paths, scores);
            }
            self.search.reached().iter().for_each(|&node| self.counts[node as usize] = Lanes::splat(self.simd, 0.0));
            return;
        }
        for (lane, &source) in sources.iter().enumerate() {
            self.counts[source as usize].set(lane, 0.0);
        }
        let source_masses = source_masses(self.simd, sources, self.masses);
        for &node in self.search.reached() {
            let node = node as usize;
            let count = std::mem::replace(&mut self.counts[node], Lanes::splat(self.simd, 0.0));
            let onward = credits[node] - Lanes::splat(self.simd, self.masses[node]) / count;
            scores[node] += (count * onward * source_masses).keep(Lanes::splat(self.simd, 0.0).below(count)).sum();
        }
    }
}

/// As [`Topological::find_links`], in any graph.
fn find_links(search: &mut BreadthFirst<'_, LaneSet>, sources: &[NodeId], links: &mut Vec<PathEdge>) -> usize {
    search.start(sources);
    let mut count = 0;
    while !search.level().is_empty() {
        links.resize(links.len().max(count + search.max_arcs_in_step()), PathEdge::default());
        let links = &mut links[..];
        // Whether an edge is wanted is hard to predict, so each is written, and overwritten if it was not.
        search.advance_tracing(|from, to, lanes| {
            links[count] = PathEdge { from, to, lanes };
            count += usize::from(lanes != 0);
        });
    }
    count
}
