//! What the nodes of a search are called, and what else its results say of them.

use std::borrow::Cow;

use crate::corpus::totals::Count;
use crate::corpus::{Library, StoredCorpus};
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::neighbours::Neighbours;
use crate::network::{self, Network, Node, Overruling, columns};
use crate::table::Table;

pub(in crate::similar) trait Names: Sync {
    fn node(&self, node: NodeId) -> Result<Cow<'_, Node>>;

    fn overruling(&self, node: NodeId) -> Result<Option<Overruling>>;

    /// The columns that say which nodes these are, and those with their details.
    fn columns(&self, nodes: &[NodeId]) -> Result<[Table; 2]>;

    /// The court of each node that has one, in any order.
    fn courts(&self) -> Vec<&str>;
}

/// A network, and any sign that each node was overruled.
pub(in crate::similar) struct InNetwork<'n>(pub &'n Network, pub Vec<Option<Overruling>>);

impl Names for InNetwork<'_> {
    fn node(&self, node: NodeId) -> Result<Cow<'_, Node>> {
        Ok(Cow::Borrowed(self.0.node(node)))
    }

    fn overruling(&self, node: NodeId) -> Result<Option<Overruling>> {
        Ok(self.1.get(node as usize).copied().flatten())
    }

    fn columns(&self, nodes: &[NodeId]) -> Result<[Table; 2]> {
        Ok([columns::identity(self.0, nodes), columns::details(self.0, nodes)])
    }

    fn courts(&self) -> Vec<&str> {
        self.0.nodes.iter().filter_map(|node| node.court.as_deref()).collect()
    }
}

impl Names for StoredCorpus {
    fn node(&self, node: NodeId) -> Result<Cow<'_, Node>> {
        Ok(Cow::Owned(network::case_node(&*self.case(node)?)))
    }

    fn overruling(&self, node: NodeId) -> Result<Option<Overruling>> {
        let [mut by, reporting] = self.overruling(node)?;
        self.sort(&mut by)?;
        Ok(by.first().map(|&case| Overruling::By(case)).or((!reporting.is_empty()).then_some(Overruling::Reported)))
    }

    fn columns(&self, nodes: &[NodeId]) -> Result<[Table; 2]> {
        let nodes: Vec<Node> = nodes.iter().map(|&node| self.node(node).map(Cow::into_owned)).collect::<Result<_>>()?;
        let rows = Vec::from_iter(0..nodes.len() as NodeId);
        InNetwork(&network::of_cases(nodes, &[]), Vec::new()).columns(&rows)
    }

    fn courts(&self) -> Vec<&str> {
        self.totals()
            .counts()
            .filter_map(|(count, _)| if let Count::Court(name) = count { Some(&**name) } else { None })
            .collect()
    }
}
