//! The edges on shortest paths in a directed graph that has only small cycles, as citations do.
//!
//! Breadth-first search meets an edge once for each distance at which some source reaches it. In topological order an
//! edge is met once for all sources, and only within a cycle do the distances decide the order.

use fearless_simd::{prelude::*, u16x16};

use super::PathEdge;
use crate::graph::{Graph, NodeId};
use crate::metrics::paths::LaneSet;

/// The most nodes in a strong component. Its distances take up to so many sweeps.
const MAX_COMPONENT: usize = 64;

/// The distance of a node that a source does not reach. One more still fits.
const FAR: u16 = u16::MAX - 1;

/// The strong components of a graph, numbered so that every other edge leads to a later one.
pub struct Order {
    /// The nodes in that order.
    pub nodes: Vec<NodeId>,
    /// By place in the order, the places of its component.
    components: Vec<(NodeId, NodeId)>,
}

impl Order {
    /// Nothing, unless the graph suits [`Topological`].
    pub fn of(graph: &Graph) -> Option<Self> {
        if !graph.is_directed() || graph.is_weighted() {
            return None;
        }
        let (mut order, mut depths) = (Self { nodes: Vec::new(), components: Vec::new() }, vec![0; graph.node_count()]);
        for component in petgraph::algo::kosaraju_scc(graph).into_iter().rev() {
            let before = component.iter().flat_map(|&node| graph.incoming().neighbours(node));
            let depth = component.len() + before.map(|&node| depths[node as usize]).max().unwrap_or(0);
            if component.len() > MAX_COMPONENT || depth >= FAR.into() {
                return None;
            }
            let places = (order.nodes.len() as NodeId, (order.nodes.len() + component.len()) as NodeId);
            component.iter().for_each(|&node| depths[node as usize] = depth);
            order.components.extend(component.iter().map(|_| places));
            order.nodes.extend(component);
        }
        Some(order)
    }
}

/// A search of a graph whose nodes are numbered by their place in an [`Order`].
pub struct Topological<'g, S: Simd> {
    simd: S,
    graph: &'g Graph,
    order: &'g Order,
    /// By node, its distance from each source; [`FAR`] between searches.
    distances: Vec<u16x16<S>>,
    /// By node, whether it was reached and not yet left; a byte, since bits would make each write wait for the last.
    is_waiting: Vec<u8>,
    reached: Vec<NodeId>,
}

impl<'g, S: Simd> Topological<'g, S> {
    pub fn new(simd: S, graph: &'g Graph, order: &'g Order) -> Self {
        let (distances, is_waiting) = (vec![u16x16::splat(simd, FAR); graph.node_count()], vec![0; graph.node_count()]);
        Self { simd, graph, order, distances, is_waiting, reached: Vec::new() }
    }

    /// Every node that the last search reached.
    pub fn reached(&self) -> &[NodeId] {
        &self.reached
    }

    /// Writes the edges on shortest paths to the start of `links`, each after those that lead to it, and counts them.
    #[inline(always)]
    pub fn find_links(&mut self, sources: &[NodeId], links: &mut Vec<PathEdge>) -> usize {
        self.find_distances(sources);
        let (outgoing, mut count) = (self.graph.outgoing(), 0);
        for members in self.reached.chunk_by(|&a, &b| b < self.order.components[a as usize].1) {
            let last = members[members.len() - 1];
            if members.len() > 1 {
                let within = self.links_within(members);
                links.resize(links.len().max(count + within.len()), PathEdge::default());
                links[count..][..within.len()].copy_from_slice(&within);
                count += within.len();
            }
            for &from in members {
                let (targets, onward) = (outgoing.neighbours(from), self.distances[from as usize] + 1);
                links.resize(links.len().max(count + targets.len()), PathEdge::default());
                // Whether an edge is wanted is hard to predict, so each is written, and overwritten if it was not.
                for &to in targets {
                    let lanes = self.distances[to as usize].simd_eq(onward).to_bitmask() as LaneSet;
                    links[count] = PathEdge { from, to, lanes };
                    count += usize::from((lanes != 0) & (to > last));
                }
            }
        }
        for &node in &self.reached {
            self.distances[node as usize] = u16x16::splat(self.simd, FAR);
        }
        count
    }

    #[inline(always)]
    fn find_distances(&mut self, sources: &[NodeId]) {
        let (distances, is_waiting) = (&mut self.distances[..], &mut self.is_waiting[..]);
        for (lane, &source) in sources.iter().enumerate() {
            (distances[source as usize][lane], is_waiting[source as usize]) = (0, 1);
        }
        self.reached.clear();
        let mut next = sources.iter().min().map_or(0, |&first| first as usize);
        while let Some(skipped) = memchr::memchr(1, &is_waiting[next..]) {
            let (start, end) = self.order.components[next + skipped];
            // A path within a component has fewer edges than that has nodes, and one more sweep leaves it.
            for _ in start..end {
                for from in start..end {
                    let onward = distances[from as usize] + 1;
                    for &to in self.graph.outgoing().neighbours(from) {
                        (distances[to as usize], is_waiting[to as usize]) = (distances[to as usize].min(onward), 1);
                    }
                }
            }
            self.reached.extend(start..end);
            is_waiting[start as usize..end as usize].fill(0);
            next = end as usize;
        }
    }

    /// The links among the members of one component, nearest first: an edge has one for each distance.
    fn links_within(&self, members: &[NodeId]) -> Vec<PathEdge> {
        let mut found = Vec::new();
        for &from in members {
            for &to in self.graph.outgoing().neighbours(from).iter().take_while(|&&to| to <= members[members.len() - 1])
            {
                let (before, after) = (*self.distances[from as usize], *self.distances[to as usize]);
                let on_paths = (0..before.len()).filter(|&lane| before[lane] + 1 == after[lane]);
                found.extend(on_paths.map(|lane| (after[lane], from, to, 1 << lane)));
            }
        }
        found.sort_unstable();
        let link = |same: &[(u16, NodeId, NodeId, LaneSet)]| PathEdge {
            from: same[0].1,
            to: same[0].2,
            lanes: same.iter().map(|it| it.3).sum(),
        };
        found.chunk_by(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)).map(link).collect()
    }
}
