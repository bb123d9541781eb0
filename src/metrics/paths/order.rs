//! Orders of nodes that make searches cheap.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::graph::{Graph, NodeId};
use crate::metrics::degree;

/// The nodes that have an edge, by falling degree.
///
/// Numbered this way, the most used nodes stay in the cache, and loops over neighbours have predictable lengths.
pub fn hubs_first(graph: &Graph) -> Vec<NodeId> {
    let degrees = degree(graph);
    let mut nodes: Vec<NodeId> = graph.nodes().filter(|&node| degrees[node as usize] > 0).collect();
    nodes.par_sort_by_key(|&node| Reverse(degrees[node as usize]));
    nodes
}

/// The nodes that have an outgoing edge, grouped by their lowest neighbours: the greatest hubs, after [`hubs_first`].
///
/// Sources that lead to the same hubs reach most nodes at the same distance, so a batch of them shares its work.
pub fn sources_by_neighbourhood(graph: &Graph) -> Vec<NodeId> {
    let outgoing = graph.outgoing();
    let mut sources: Vec<NodeId> = graph.nodes().filter(|&node| outgoing.degree(node) > 0).collect();
    sources.par_sort_by_key(|&node| outgoing.neighbours(node));
    sources
}
