//! Cuts a network to some of its nodes.

use super::{Network, Node, NodeKind};
use crate::graph::NodeId;

impl Network {
    fn is_held_case(&self, node: NodeId) -> bool {
        self.node(node).kind == NodeKind::Case && !self.node(node).is_only_cited
    }

    /// The held cases that are `wanted`, and whatever else their edges lead to: cases that are only cited, provisions,
    /// and the acts of those.
    pub(super) fn of_held(&self, wanted: impl Fn(&Node) -> bool) -> Self {
        self.reached_from(|node| self.is_held_case(node) && wanted(self.node(node)), |node| !self.is_held_case(node))
    }

    /// The edges of the cases that are `wanted`, with the nodes at their ends.
    pub(super) fn cited_by(mut self, wanted: impl Fn(&Node) -> bool) -> Self {
        let is_citing = Vec::from_iter(self.nodes.iter().map(|node| node.kind == NodeKind::Case && wanted(node)));
        let keeps_edges =
            Vec::from_iter(self.nodes.iter().zip(&is_citing).map(|it| *it.1 || it.0.kind != NodeKind::Case));
        self.map_layers(|graph| {
            graph.filter_edges(|a, b| keeps_edges[a as usize] || !graph.is_directed() && keeps_edges[b as usize])
        });
        self.reached_from(|node| is_citing[node as usize], |_| true)
    }

    fn reached_from(&self, is_start: impl Fn(NodeId) -> bool, may_enter: impl Fn(NodeId) -> bool) -> Self {
        let mut is_kept = Vec::from_iter((0..self.nodes.len() as NodeId).map(is_start));
        // Provisions come after the cases and before their acts, so one pass reaches all.
        for node in 0..self.nodes.len() {
            let layers = self.layers.layers().iter().filter(|_| is_kept[node]);
            let targets = layers.flat_map(|layer| layer.graph.outgoing().neighbours(node as NodeId));
            Vec::from_iter(targets.filter(|&&it| may_enter(it)))
                .into_iter()
                .for_each(|&it| is_kept[it as usize] = true);
        }
        self.among(&Vec::from_iter((0..).zip(is_kept).filter(|node| node.1).map(|node| node.0)))
    }

    /// The largest set of nodes that the edges of [`graph`](Self::graph) connect, in either direction.
    pub fn largest_component(&self) -> Self {
        let (components, mut sizes) = (self.graph().components(), vec![0_usize; self.nodes.len()]);
        components.iter().for_each(|&component| sizes[component as usize] += 1);
        let largest = components.iter().rev().max_by_key(|&&component| sizes[component as usize]);
        self.among(&Vec::from_iter((0..).zip(&components).filter(|node| Some(node.1) == largest).map(|node| node.0)))
    }
}
