//! Breadth-first search from many sources at once, one bit each.

use super::LaneSet;
use crate::graph::{Graph, NodeId};

/// A subset of a batch of sources.
pub trait SourceSet: Copy + PartialEq {
    const EMPTY: Self;
    /// The set of just the source at `index` in the batch.
    fn only(index: usize) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
}

impl SourceSet for LaneSet {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn only(index: usize) -> Self {
        1 << index
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
}

/// A set as wide as a cache line, for searches that keep nothing else per source.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct WideSet([u64; 8]);

impl WideSet {
    pub const CAPACITY: usize = 512;

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = operation(*word, other);
        }
        self
    }
}

impl PartialEq for WideSet {
    // The derived comparison can become a call to `memcmp`.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.combine(*other, |a, b| a ^ b).0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl SourceSet for WideSet {
    const EMPTY: Self = Self([0; 8]);

    #[inline(always)]
    fn only(index: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[index / 64] = 1 << (index % 64);
        set
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

/// A search that goes one level at a time. A restart clears only the nodes that it reached.
pub struct BreadthFirst<'g, Set> {
    graph: &'g Graph,
    all_sources: Set,
    /// By node, the sources that have reached it.
    seen: Vec<Set>,
    /// By node, the sources that are one edge away. Empty between steps.
    arriving: Vec<Set>,
    /// The nodes to which something may be arriving.
    candidates: Vec<NodeId>,
    level: Vec<(NodeId, Set)>,
    reached: Vec<NodeId>,
    /// The number of edges that leave the level.
    level_arcs: usize,
    /// The number of edges into nodes that some source has yet to reach.
    open_arcs: usize,
}

impl<'g, Set: SourceSet> BreadthFirst<'g, Set> {
    pub fn new(graph: &'g Graph) -> Self {
        Self {
            graph,
            all_sources: Set::EMPTY,
            seen: vec![Set::EMPTY; graph.node_count()],
            arriving: vec![Set::EMPTY; graph.node_count()],
            candidates: Vec::new(),
            level: Vec::new(),
            reached: Vec::new(),
            level_arcs: 0,
            open_arcs: 0,
        }
    }

    /// The nodes at the current distance from some source, each with the sources for which that holds.
    pub fn level(&self) -> &[(NodeId, Set)] {
        &self.level
    }

    /// The next step tries no more edges than this.
    pub fn max_arcs_in_step(&self) -> usize {
        self.level_arcs
    }

    /// Every node of every level so far, once.
    pub fn reached(&self) -> &[NodeId] {
        &self.reached
    }

    /// Makes `sources`, which are distinct and fit in a `Set`, the level at distance 0.
    #[inline(always)]
    pub fn start(&mut self, sources: &[NodeId]) {
        for node in self.reached.drain(..) {
            self.seen[node as usize] = Set::EMPTY;
        }
        self.all_sources = Set::EMPTY;
        self.open_arcs = self.graph.outgoing().arc_count();
        for (index, &source) in sources.iter().enumerate() {
            self.all_sources = self.all_sources.or(Set::only(index));
            self.arriving[source as usize] = Set::only(index);
        }
        self.candidates.extend(sources);
        self.admit_arrivals();
    }

    /// Moves to the next level, and tells whether it has any node.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.advance_tracing(|_, _, _| {})
    }

    /// Like [`advance`](Self::advance), and shows `trace` every edge that it tries, as `(from, to, sources)`.
    /// The edge is the last of a shortest path from those sources, which may be none.
    #[inline(always)]
    pub fn advance_tracing(&mut self, trace: impl FnMut(NodeId, NodeId, Set)) -> bool {
        if self.level_arcs > self.open_arcs + self.graph.node_count() {
            self.pull_into_open_nodes(trace);
        } else {
            self.push_from_level(trace);
        }
        self.admit_arrivals();
        !self.level.is_empty()
    }

    #[inline(always)]
    fn pull_into_open_nodes(&mut self, mut trace: impl FnMut(NodeId, NodeId, Set)) {
        let (incoming, seen) = (self.graph.incoming(), &self.seen[..]);
        for node in self.graph.nodes() {
            let here = seen[node as usize];
            if here != self.all_sources {
                let mut sources = Set::EMPTY;
                for &from in incoming.neighbours(node) {
                    sources = sources.or(seen[from as usize]);
                    trace(from, node, seen[from as usize].without(here));
                }
                self.arriving[node as usize] = sources;
                self.candidates.push(node);
            }
        }
    }

    #[inline(always)]
    fn push_from_level(&mut self, mut trace: impl FnMut(NodeId, NodeId, Set)) {
        // After a wide level it is cheaper to look at every node than to list those that were written to.
        let wide = 4 * self.level_arcs > self.graph.node_count();
        if wide {
            self.candidates.extend(self.graph.nodes());
        }
        let arriving = &mut self.arriving[..];
        let seen = &self.seen[..arriving.len()];
        for &(node, sources) in &self.level {
            let targets = self.graph.outgoing().neighbours(node);
            for &to in targets {
                arriving[to as usize] = arriving[to as usize].or(sources);
                trace(node, to, sources.without(seen[to as usize]));
            }
            if !wide {
                self.candidates.extend(targets.iter().copied());
            }
        }
    }

    #[inline(always)]
    fn admit_arrivals(&mut self) {
        let (outgoing, incoming) = (self.graph.outgoing(), self.graph.incoming());
        self.level.clear();
        self.level_arcs = 0;
        for node in self.candidates.drain(..) {
            let seen = &mut self.seen[node as usize];
            let new = std::mem::replace(&mut self.arriving[node as usize], Set::EMPTY).without(*seen);
            if new == Set::EMPTY {
                continue;
            }
            if *seen == Set::EMPTY {
                self.reached.push(node);
            }
            *seen = seen.or(new);
            self.level.push((node, new));
            self.level_arcs += outgoing.degree(node);
            self.open_arcs -= usize::from(*seen == self.all_sources) * incoming.degree(node);
        }
    }
}
