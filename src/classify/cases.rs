//! The cases to classify, with their edges and their words.

use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::network::{NamedRows, Network, Node};
use crate::similar::Collection;
use crate::text::Prose;

/// A case's row is its index among the cases or parts that were read, or among all nodes if there are no documents.
pub(super) struct Cases<'a> {
    pub network: &'a Network,
    /// The node of each row.
    pub nodes: Vec<NodeId>,
    collection: Collection<'a>,
}

impl<'a> Cases<'a> {
    pub fn new(network: &'a Network, corpus: Option<&'a Corpus>) -> Self {
        let collection = Collection::new(network, corpus, &[]);
        let is_row = |&node: &NodeId| {
            collection.corpus().is_none()
                || network.node(node).part.is_some()
                || collection.authority_of(node).is_some() && !network.node(node).is_only_cited
        };
        Self { network, nodes: collection.graph().nodes().filter(is_row).collect(), collection }
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, row: usize) -> &'a Node {
        self.network.node(self.nodes[row])
    }

    pub fn graph(&self) -> &Graph {
        self.collection.graph()
    }

    pub fn has_text(&self) -> bool {
        self.collection.corpus().is_some()
    }

    pub fn prose(&self, row: usize) -> Result<Vec<Prose<'a>>> {
        self.collection.prose(self.nodes[row])
    }

    /// Whether at least half of the rows have an edge.
    pub fn are_linked(&self) -> bool {
        2 * self.nodes.iter().filter(|&&node| self.graph().adjacent(node).next().is_some()).count() >= self.count()
    }

    pub fn names(&self) -> NamedRows<'a> {
        NamedRows::new(self.network, self.collection.corpus(), &self.nodes)
    }
}
