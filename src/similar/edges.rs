//! The edges that the network's methods work on.

use std::borrow::Cow;

use super::Collection;
use super::profiles::Profile;
use super::statutes::{Provisions, sum_by_node};
use crate::graph::{Direction, Graph, NodeId};
use crate::store::Cache;

/// A graph, and the edges by which drafts point into it.
pub(super) struct Edges<'a> {
    pub graph: Cow<'a, Graph>,
    /// For each draft, the nodes that it cites, in order, each with a weight.
    pub drafts: Vec<Profile>,
    /// The nodes of the collection come first. Any after them only carry walks.
    pub cases: usize,
    /// Keyed by the graph.
    pub cache: Cache,
}

impl<'a> Edges<'a> {
    pub fn of_citations(collection: &'a Collection<'_>) -> Self {
        let graph = collection.graph();
        let cited = |draft| {
            let mut weights = sum_by_node(collection.cited_by_draft(draft).map(|node| (node, 1.0)));
            weights.iter_mut().filter(|_| !graph.is_weighted()).for_each(|entry| entry.1 = 1.0);
            weights
        };
        let drafts = collection.drafts().iter().map(cited).collect();
        Self { graph: Cow::Borrowed(graph), drafts, cases: graph.node_count(), cache: collection.graph_cache().clone() }
    }

    /// Adds an edge of weight 1 to each provision that a case or a draft cites, and from there to its act.
    pub fn with_provisions(mut self, provisions: &Provisions) -> Self {
        let (statutes, first) = (provisions.network.layers.flatten(), self.cases as NodeId);
        let mut edges: Vec<_> = self.graph.edges().collect();
        for (item, cited) in (0..).zip(&provisions.cited) {
            let cited = cited.iter().map(|&(provision, _)| (first + provision, 1.0));
            match (item as usize).checked_sub(self.cases) {
                Some(draft) => self.drafts[draft].extend(cited),
                None => edges.extend(cited.map(|(provision, weight)| (item, provision, weight))),
            }
        }
        let part_of = statutes.edges().filter(|&(from, ..)| provisions.is_provision(from));
        edges.extend(part_of.map(|(provision, act, _)| (first + provision, first + act, 1.0)));
        let graph = Graph::from_weighted_edges(self.cases + statutes.node_count(), Direction::Undirected, edges);
        Self { graph: Cow::Owned(graph), cache: self.cache.keyed_by("with provisions"), ..self }
    }
}
