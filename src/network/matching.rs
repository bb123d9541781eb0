//! Cuts a network to the cases that match a query.

use foldhash::HashSet;

use super::{Network, NodeKind};
use crate::graph::NodeId;

impl Network {
    /// The held cases with these ids, and whatever else their edges lead to: cases that are only cited, provisions,
    /// and the acts of those.
    pub(super) fn of_held(&self, ids: &HashSet<String>) -> Self {
        let is_held = |node: NodeId| self.node(node).kind == NodeKind::Case && !self.node(node).is_only_cited;
        let mut is_kept =
            Vec::from_iter((0..).zip(&self.nodes).map(|(node, it)| is_held(node) && ids.contains(&it.id)));
        // Provisions come after the cases and before their acts, so one pass reaches all.
        for node in 0..self.nodes.len() {
            let layers = self.layers.layers().iter().filter(|_| is_kept[node]);
            let targets = layers.flat_map(|layer| layer.graph.outgoing().neighbours(node as NodeId));
            Vec::from_iter(targets.filter(|&&it| !is_held(it))).into_iter().for_each(|&it| is_kept[it as usize] = true);
        }
        self.among(&Vec::from_iter((0..).zip(is_kept).filter(|node| node.1).map(|node| node.0)))
    }
}
