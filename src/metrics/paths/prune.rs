//! Drops edges that lie on no shortest path. In a term network that is nearly all of them.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{Dijkstra, MANY_NODES, TIE, length};
use crate::graph::{Adjacency, Graph, NodeId};
use crate::metrics::strength;

/// The number of hubs through which detours are tried.
const HUBS: usize = 16;

/// The graph without the edges that a path through one of its strongest nodes beats. Shortest paths stay the same.
pub fn without_detoured_edges(graph: &Graph) -> Cow<'_, Graph> {
    if !graph.is_weighted() || graph.node_count() > MANY_NODES {
        return Cow::Borrowed(graph);
    }
    let strengths = strength(graph);
    let mut hubs: Vec<NodeId> = graph.nodes().collect();
    hubs.sort_by(|&a, &b| strengths[b as usize].total_cmp(&strengths[a as usize]));
    hubs.truncate(HUBS);
    let from_hubs = distances_by_node(graph.outgoing(), &hubs);
    let reversed = graph.is_directed().then(|| distances_by_node(graph.incoming(), &hubs));
    let to_hubs = reversed.as_ref().unwrap_or(&from_hubs);

    // Ties are judged on whole paths, so a detour must win by enough to tell even on the longest.
    let margin = 2.0 * TIE * longest_path_bound(graph.outgoing());
    let is_beaten = |from: NodeId, to: NodeId, weight| {
        let to_beat = length(weight) - margin;
        to_hubs[from as usize].iter().zip(&from_hubs[to as usize]).any(|(there, back)| there + back < to_beat)
    };
    let kept: Vec<_> = graph.edges().filter(|&(from, to, weight)| !is_beaten(from, to, weight)).collect();
    Cow::Owned(Graph::from_weighted_edges(graph.node_count(), graph.direction(), kept.iter().copied()))
}

/// By node, its distance along `arcs` from each hub.
fn distances_by_node(arcs: &Adjacency, hubs: &[NodeId]) -> Vec<[f64; HUBS]> {
    let mut searches: Vec<_> = hubs.iter().map(|_| Dijkstra::new(arcs)).collect();
    searches.par_iter_mut().zip(hubs).for_each(|(search, &hub)| search.run(hub));
    let distance = |hub: usize, node: usize| searches.get(hub).map_or(f64::INFINITY, |search| search.distances()[node]);
    (0..arcs.node_count()).map(|node| std::array::from_fn(|hub| distance(hub, node))).collect()
}

/// A path leaves each node at most once, at worst by its longest edge.
fn longest_path_bound(arcs: &Adjacency) -> f64 {
    let weakest = |node| arcs.weighted(node).map(|(_, weight)| weight).fold(f64::INFINITY, f64::min);
    (0..).take(arcs.node_count()).map(|node| length(weakest(node))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::Undirected;

    #[test]
    fn a_beaten_edge_goes_and_a_tied_one_stays() {
        let triangle = |weight| Graph::from_weighted_edges(3, Undirected, [(0, 1, 6.0), (1, 2, 3.0), (0, 2, weight)]);
        assert!(!without_detoured_edges(&triangle(1.99)).has_edge(0, 2));
        assert!(without_detoured_edges(&triangle(2.0 - 1e-11)).has_edge(0, 2));
    }
}
