//! The edges that the network's methods work on.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Collection;
use crate::graph::{Graph, NodeId};

/// A graph, and the edges by which drafts point into it.
pub(super) struct Edges<'a> {
    pub graph: Cow<'a, Graph>,
    /// For each draft, the nodes that it cites, in order, each with a weight.
    pub drafts: Vec<Vec<(NodeId, f64)>>,
    /// The nodes from this one on are never results.
    pub cases: usize,
}

impl<'a> Edges<'a> {
    pub fn of_citations(collection: &'a Collection<'_>) -> Self {
        let graph = collection.graph();
        let cited = |draft| {
            let mut weights: BTreeMap<NodeId, f64> = BTreeMap::new();
            for node in collection.cited_by_draft(draft) {
                let weight = weights.entry(node).or_default();
                *weight = if graph.is_weighted() { *weight + 1.0 } else { 1.0 };
            }
            weights.into_iter().collect()
        };
        Self {
            graph: Cow::Borrowed(graph),
            drafts: collection.drafts().iter().map(cited).collect(),
            cases: graph.node_count(),
        }
    }
}
