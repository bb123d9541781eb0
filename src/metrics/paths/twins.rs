//! Twins have the same neighbours at the same lengths, so one search serves them all. Most cases that are cited once
//! have a twin.

use rayon::prelude::*;

use crate::graph::{Graph, NodeId};

/// Some `nodes` of an undirected graph in groups of twins, in the order in which they came.
pub fn twins(graph: &Graph, nodes: &[NodeId]) -> Vec<Vec<NodeId>> {
    let row = |&place: &usize| graph.outgoing().weighted(nodes[place]).map(|(to, weight)| (to, weight.to_bits()));
    let mut places = Vec::from_iter(0..nodes.len());
    places.par_sort_by(|a, b| row(a).cmp(row(b)));
    let mut groups = Vec::from_iter(places.chunk_by(|a, b| row(a).eq(row(b))));
    groups.sort_unstable_by_key(|group| group[0]);
    groups.into_iter().map(|group| group.iter().map(|&place| nodes[place]).collect()).collect()
}
