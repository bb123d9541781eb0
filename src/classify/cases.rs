//! The cases to classify, with their edges and their words.

use foldhash::HashMap;

use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::network::{Network, Node};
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

    /// The row of each id, document id, and citation or name that fits one case.
    pub fn rows_by_name(&self) -> HashMap<&'a str, usize> {
        let names = |row| {
            let node = self.node(row);
            node.citations.iter().chain(&node.name).map(move |name| (name.as_str(), row))
        };
        let mut rows = unambiguous((0..self.count()).flat_map(names));
        if let Some(corpus) = self.collection.corpus() {
            let row = |case| self.nodes.binary_search(&self.collection.node_of(case)?).ok();
            rows.extend(corpus.entries().iter().filter_map(|entry| Some((&*entry.metadata.id, row(entry.case)?))));
        }
        // A table's cells are trimmed, and a file's name may end in a space.
        rows.extend((0..self.count()).map(|row| (self.node(row).id.trim(), row)));
        rows.extend((0..self.count()).map(|row| (self.node(row).id.as_str(), row)));
        rows
    }
}

/// The names that have only one value.
pub(super) fn unambiguous<'n, T: Copy + PartialEq>(names: impl Iterator<Item = (&'n str, T)>) -> HashMap<&'n str, T> {
    let mut all: HashMap<&str, Option<T>> = HashMap::default();
    for (name, value) in names {
        all.entry(name).and_modify(|entry| *entry = entry.filter(|&earlier| earlier == value)).or_insert(Some(value));
    }
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
