//! Compact, immutable graphs. They know nothing of law.

mod adjacency;
pub(crate) mod exchange;
mod multilayer;
mod petgraph;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub use adjacency::Adjacency;
pub use multilayer::{Layer, Multilayer};

pub use self::petgraph::{EdgeRef, Edges, Visited};

/// A node's position, from 0 to the number of nodes.
pub type NodeId = u32;

/// Whether edges have a direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// An edge runs from its source to its target.
    Directed,
    /// An edge runs both ways.
    Undirected,
}

/// A simple graph: no self-loops, and at most one edge per ordered pair.
///
/// Weights are strengths, and callers see to it that they are positive and finite.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let graph = Graph::from_edges(3, Direction::Directed, [(0, 1), (2, 1), (0, 1)]);
/// assert_eq!(graph.edge_count(), 2);
/// assert_eq!(graph.incoming().neighbours(1), [0, 2]);
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Graph {
    direction: Direction,
    /// Shared, so that a copy of a graph costs nothing.
    #[serde(serialize_with = "Adjacency::serialize", deserialize_with = "Adjacency::deserialize_shared")]
    outgoing: Arc<Adjacency>,
    /// Built on first use: many jobs read one direction only.
    #[serde(skip)]
    incoming: OnceLock<Adjacency>,
}

impl Graph {
    /// An unweighted graph. Self-loops are dropped and a repeated edge counts once.
    ///
    /// # Panics
    /// If an edge names a node at or past `node_count`.
    pub fn from_edges<I>(node_count: usize, direction: Direction, edges: I) -> Self
    where
        I: IntoIterator<Item = (NodeId, NodeId), IntoIter: Clone>,
    {
        Self::build(node_count, direction, edges.into_iter().map(|(from, to)| (from, to, 1.0)), false)
    }

    /// A weighted graph. Self-loops are dropped and the weights of a repeated edge are added.
    ///
    /// # Panics
    /// If an edge names a node at or past `node_count`.
    pub fn from_weighted_edges<I>(node_count: usize, direction: Direction, edges: I) -> Self
    where
        I: IntoIterator<Item = (NodeId, NodeId, f64), IntoIter: Clone>,
    {
        Self::build(node_count, direction, edges.into_iter(), true)
    }

    fn build(
        node_count: usize,
        direction: Direction,
        edges: impl Iterator<Item = (NodeId, NodeId, f64)> + Clone,
        weighted: bool,
    ) -> Self {
        let edges = edges.filter(|&(from, to, _)| {
            assert!((from.max(to) as usize) < node_count, "an edge names a node that the graph does not have");
            from != to
        });
        let outgoing = match direction {
            Direction::Directed => Adjacency::from_arcs(node_count, edges, weighted),
            Direction::Undirected => {
                Adjacency::from_arcs(node_count, edges.clone().map(reversed).chain(edges), weighted)
            }
        };
        Self { direction, outgoing: Arc::new(outgoing), incoming: OnceLock::new() }
    }

    /// The number of nodes, isolated ones included.
    pub fn node_count(&self) -> usize {
        self.outgoing.node_count()
    }

    /// Every node.
    pub fn nodes(&self) -> std::ops::Range<NodeId> {
        0..self.node_count() as NodeId
    }

    /// The number of edges; an undirected edge counts once.
    pub fn edge_count(&self) -> usize {
        self.outgoing.arc_count() / if self.is_directed() { 1 } else { 2 }
    }

    /// Whether edges have a direction.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether [`direction`](Self::direction) is [`Direction::Directed`].
    pub fn is_directed(&self) -> bool {
        self.direction == Direction::Directed
    }

    /// Whether edges carry weights.
    pub fn is_weighted(&self) -> bool {
        self.outgoing.is_weighted()
    }

    /// Where each node's edges lead.
    pub fn outgoing(&self) -> &Adjacency {
        &self.outgoing
    }

    /// Where each node's edges come from: the same as [`outgoing`](Self::outgoing) in an undirected graph.
    pub fn incoming(&self) -> &Adjacency {
        if !self.is_directed() {
            return &self.outgoing;
        }
        self.incoming.get_or_init(|| {
            Adjacency::from_arcs(self.node_count(), self.outgoing.arcs().map(reversed), self.is_weighted())
        })
    }

    /// Whether an edge leads from `from` to `to`.
    pub fn has_edge(&self, from: NodeId, to: NodeId) -> bool {
        self.outgoing.neighbours(from).binary_search(&to).is_ok()
    }

    /// The weight of the edge from `from` to `to`, if there is one. It is 1 in an unweighted graph.
    pub fn weight(&self, from: NodeId, to: NodeId) -> Option<f64> {
        let place = self.outgoing.neighbours(from).binary_search(&to).ok()?;
        Some(self.outgoing.weights(from).map_or(1.0, |weights| weights[place]))
    }

    /// The other end of each edge at `node`, in either direction. A reciprocal pair of edges gives its node twice.
    pub fn adjacent(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let sources = if self.is_directed() { self.incoming().neighbours(node) } else { &[] };
        self.outgoing.neighbours(node).iter().chain(sources).copied()
    }

    /// Every edge as `(source, target, weight)`, in order. An undirected edge comes once, lower node first.
    pub fn edges(&self) -> impl Iterator<Item = (NodeId, NodeId, f64)> + Clone + '_ {
        self.outgoing.arcs().filter(|&(from, to, _)| self.is_directed() || from < to)
    }

    /// The graph without direction. Reciprocal edges merge, and their weights are added.
    pub fn to_undirected(&self) -> Self {
        Self::build(self.node_count(), Direction::Undirected, self.edges(), self.is_weighted())
    }

    /// The graph without weights.
    pub fn to_unweighted(&self) -> Self {
        Self {
            direction: self.direction,
            outgoing: Arc::new(self.outgoing.without_weights()),
            incoming: OnceLock::new(),
        }
    }

    /// The graph with isolated nodes added, up to `node_count`.
    pub fn with_node_count(&self, node_count: usize) -> Self {
        Self::build(node_count, self.direction, self.edges(), self.is_weighted())
    }

    /// The graph with only the edges that are `wanted`, which is asked as [`edges`](Self::edges) lists them.
    pub fn filter_edges(&self, wanted: impl Fn(NodeId, NodeId) -> bool) -> Self {
        let edges = self.edges().filter(|&(from, to, _)| wanted(from, to));
        Self::build(self.node_count(), self.direction, edges, self.is_weighted())
    }

    /// The graph on `nodes`, which are distinct and are numbered by their place in it, and the edges among them.
    pub fn subgraph(&self, nodes: &[NodeId]) -> Self {
        let mut place = vec![None; self.node_count()];
        for (new, &old) in (0..).zip(nodes) {
            place[old as usize] = Some(new);
        }
        let edges =
            self.edges().filter_map(|(from, to, weight)| Some((place[from as usize]?, place[to as usize]?, weight)));
        Self::build(nodes.len(), self.direction, edges, self.is_weighted())
    }

    /// The nodes within `depth` edges of `centre`, in either direction, in ascending order.
    pub fn around(&self, centre: NodeId, depth: usize) -> Vec<NodeId> {
        let mut seen = vec![false; self.node_count()];
        seen[centre as usize] = true;
        let mut frontier = vec![centre];
        for _ in 0..depth {
            frontier = frontier
                .iter()
                .flat_map(|&node| self.adjacent(node))
                .filter(|&next| !std::mem::replace(&mut seen[next as usize], true))
                .collect();
            if frontier.is_empty() {
                break;
            }
        }
        self.nodes().filter(|&node| seen[node as usize]).collect()
    }
}

#[inline]
fn reversed((from, to, weight): (NodeId, NodeId, f64)) -> (NodeId, NodeId, f64) {
    (to, from, weight)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edges(graph: &Graph) -> Vec<(NodeId, NodeId, f64)> {
        graph.edges().collect()
    }

    #[test]
    fn loops_go_and_repeats_merge() {
        let given = [(2, 0, 1.0), (1, 1, 9.0), (0, 2, 2.0), (0, 1, 4.0), (0, 2, 0.5)];
        let graph = Graph::from_weighted_edges(4, Direction::Directed, given);
        assert_eq!(edges(&graph), [(0, 1, 4.0), (0, 2, 2.5), (2, 0, 1.0)]);
        assert_eq!(edges(&graph.to_undirected()), [(0, 1, 4.0), (0, 2, 3.5)]);
        assert_eq!(edges(&graph.to_unweighted().to_undirected()), [(0, 1, 1.0), (0, 2, 1.0)]);
        assert_eq!(graph.incoming().weighted(2).collect::<Vec<_>>(), [(0, 2.5)]);
    }

    #[test]
    fn a_subgraph_numbers_its_nodes_as_listed() {
        let graph = Graph::from_edges(4, Direction::Directed, [(0, 1), (1, 2), (2, 3)]);
        assert_eq!(edges(&graph.subgraph(&[3, 2, 0])), [(1, 0, 1.0)]);
    }

    #[test]
    fn a_neighbourhood_follows_edges_both_ways() {
        let graph = Graph::from_edges(5, Direction::Directed, [(0, 1), (1, 2), (3, 2), (3, 4)]);
        assert_eq!(graph.around(1, 1), [0, 1, 2]);
        assert_eq!(graph.around(1, 2), [0, 1, 2, 3]);
        assert_eq!(graph.around(1, usize::MAX), [0, 1, 2, 3, 4]);
    }
}
