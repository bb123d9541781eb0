//! The edges of one node at a time, from a graph or from a corpus file.

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::corpus::{Library, StoredCorpus};
use crate::error::Result;
use crate::graph::{Graph, NodeId};

/// Edges into a node are counted up to so many, so that a much-cited case costs no more than others.
pub(crate) const HUB: usize = 400;

/// In a corpus file the numbers of nodes depend on the order of adding, so no result may depend on them.
pub(crate) trait Neighbours: Sync {
    fn is_directed(&self) -> bool;

    /// In order of number.
    fn targets(&self, node: NodeId) -> Result<Cow<'_, [NodeId]>>;

    /// In order of number.
    fn sources(&self, node: NodeId) -> Result<Cow<'_, [NodeId]>>;

    /// The edges out of a node and, up to [`HUB`], into it.
    fn capped_degree(&self, node: NodeId) -> Result<usize>;

    /// Puts nodes into the order that they have in a network.
    fn sort(&self, nodes: &mut [NodeId]) -> Result<()>;

    /// The nodes at the other end of its edges, either way, each with the edge's weight.
    fn weighted_around(&self, node: NodeId) -> Result<Vec<(NodeId, f64)>> {
        Ok(self.targets(node)?.iter().chain(&*self.sources(node)?).map(|&other| (other, 1.0)).collect())
    }

    /// The first `count` of some nodes by a key, and then in their own order.
    fn first_by(&self, mut nodes: Vec<(NodeId, f64)>, count: usize) -> Result<Vec<NodeId>> {
        let mut first = Vec::new();
        nodes.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        for tied in nodes.chunk_by(|a, b| a.1.total_cmp(&b.1) == Ordering::Equal) {
            let start = first.len();
            if start >= count {
                break;
            }
            first.extend(tied.iter().map(|node| node.0));
            self.sort(&mut first[start..])?;
        }
        first.truncate(count);
        Ok(first)
    }
}

impl Neighbours for Graph {
    fn is_directed(&self) -> bool {
        self.is_directed()
    }

    fn targets(&self, node: NodeId) -> Result<Cow<'_, [NodeId]>> {
        Ok(self.outgoing().neighbours(node).into())
    }

    fn sources(&self, node: NodeId) -> Result<Cow<'_, [NodeId]>> {
        Ok(self.incoming().neighbours(node).into())
    }

    fn capped_degree(&self, node: NodeId) -> Result<usize> {
        Ok(self.outgoing().degree(node) + if self.is_directed() { self.incoming().degree(node).min(HUB) } else { 0 })
    }

    fn sort(&self, nodes: &mut [NodeId]) -> Result<()> {
        nodes.sort_unstable();
        Ok(())
    }

    fn weighted_around(&self, node: NodeId) -> Result<Vec<(NodeId, f64)>> {
        let incoming = self.is_directed().then(|| self.incoming().weighted(node));
        Ok(self.outgoing().weighted(node).chain(incoming.into_iter().flatten()).collect())
    }
}

/// The citations that measures count.
impl Neighbours for StoredCorpus {
    fn is_directed(&self) -> bool {
        true
    }

    fn targets(&self, node: NodeId) -> Result<Cow<'_, [NodeId]>> {
        self.cited_by(node, false).map(Cow::Owned)
    }

    fn sources(&self, node: NodeId) -> Result<Cow<'_, [NodeId]>> {
        self.citing(node, false).map(Cow::Owned)
    }

    fn capped_degree(&self, node: NodeId) -> Result<usize> {
        Ok(self.cited_by(node, false)?.len() + self.citing_count(node, HUB)?)
    }

    fn sort(&self, nodes: &mut [NodeId]) -> Result<()> {
        if nodes.len() > 1 {
            let mut cases: Vec<_> = nodes.iter().map(|&node| Ok((self.case(node)?, node))).collect::<Result<_>>()?;
            cases.sort_unstable_by(|a, b| a.0.order(&b.0));
            nodes.iter_mut().zip(cases).for_each(|(node, case)| *node = case.1);
        }
        Ok(())
    }
}
