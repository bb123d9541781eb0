//! Lets petgraph's algorithms run on a [`Graph`], and converts between the two.
//!
//! petgraph fixes direction in the type, so through its traits every `Graph` is directed: an undirected edge is two
//! edges, one each way. For an algorithm that needs an undirected type, convert to an `UnGraph`.

use std::iter::Copied;
use std::ops::Range;
use std::slice;

use petgraph::graph::IndexType;
use petgraph::unionfind::UnionFind;
use petgraph::{EdgeType, Incoming, Outgoing, visit};

use super::{Direction, Graph, NodeId};

impl Graph {
    /// By node, the lowest node of its component, with direction ignored. Takes close to O(n + m) time.
    ///
    /// ```
    /// use lexgraph::graph::{Direction, Graph};
    ///
    /// let graph = Graph::from_edges(4, Direction::Directed, [(3, 0), (3, 2)]);
    /// assert_eq!(graph.components(), [0, 1, 0, 0]);
    /// ```
    pub fn components(&self) -> Vec<NodeId> {
        self.components_by(|_, _| true)
    }

    /// The [`components`](Self::components) that the `wanted` edges make.
    pub(crate) fn components_by(&self, wanted: impl Fn(NodeId, NodeId) -> bool) -> Vec<NodeId> {
        let mut sets = UnionFind::new(self.node_count());
        for (from, to, _) in self.edges().filter(|&(from, to, _)| wanted(from, to)) {
            sets.union(from, to);
        }
        let mut lowest = vec![None; self.node_count()];
        self.nodes().map(|node| *lowest[sets.find_mut(node) as usize].get_or_insert(node)).collect()
    }

    /// By node, the lowest node of its strong component: those that it reaches and that reach it. Takes O(n + m) time.
    ///
    /// ```
    /// use lexgraph::graph::{Direction, Graph};
    ///
    /// let graph = Graph::from_edges(3, Direction::Directed, [(0, 1), (1, 2), (2, 1)]);
    /// assert_eq!(graph.strong_components(), [0, 1, 1]);
    /// ```
    pub fn strong_components(&self) -> Vec<NodeId> {
        let mut lowest = vec![0; self.node_count()];
        // Unlike petgraph's Tarjan, this does not recurse, so a long chain cannot overflow the stack.
        for mut component in petgraph::algo::kosaraju_scc(self) {
            component.sort_unstable();
            component.iter().for_each(|&node| lowest[node as usize] = component[0]);
        }
        lowest
    }
}

/// Keeps node numbers; an edge without a weight gets 1. An undirected edge becomes two directed ones, and reciprocal
/// edges become one undirected edge as in [`Graph::to_undirected`].
impl<Ty: EdgeType> From<&Graph> for petgraph::Graph<(), f64, Ty> {
    fn from(graph: &Graph) -> Self {
        let mut converted = Self::with_capacity(graph.node_count(), graph.edge_count());
        for _ in graph.nodes() {
            converted.add_node(());
        }
        if Ty::is_directed() {
            converted.extend_with_edges(graph.outgoing().arcs());
        } else {
            converted.extend_with_edges(graph.to_undirected().edges());
        }
        converted
    }
}

/// A weighted graph, as [`Graph::from_weighted_edges`] makes it.
impl<N, Ty: EdgeType, Ix: IndexType> From<&petgraph::Graph<N, f64, Ty, Ix>> for Graph {
    fn from(graph: &petgraph::Graph<N, f64, Ty, Ix>) -> Self {
        let edges = edges_of(graph).map(|(from, to, &weight)| (from, to, weight));
        Self::from_weighted_edges(graph.node_count(), direction_of::<Ty>(), edges)
    }
}

/// An unweighted graph, as [`Graph::from_edges`] makes it.
impl<N, Ty: EdgeType, Ix: IndexType> From<&petgraph::Graph<N, (), Ty, Ix>> for Graph {
    fn from(graph: &petgraph::Graph<N, (), Ty, Ix>) -> Self {
        Self::from_edges(graph.node_count(), direction_of::<Ty>(), edges_of(graph).map(|(from, to, ())| (from, to)))
    }
}

fn edges_of<N, E, Ty: EdgeType, Ix: IndexType>(
    graph: &petgraph::Graph<N, E, Ty, Ix>,
) -> impl Iterator<Item = (NodeId, NodeId, &E)> + Clone {
    graph
        .raw_edges()
        .iter()
        .map(|edge| (edge.source().index() as NodeId, edge.target().index() as NodeId, &edge.weight))
}

fn direction_of<Ty: EdgeType>() -> Direction {
    if Ty::is_directed() { Direction::Directed } else { Direction::Undirected }
}

/// An edge, as petgraph's algorithms see it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EdgeRef {
    source: NodeId,
    target: NodeId,
    weight: f64,
}

impl visit::EdgeRef for EdgeRef {
    type NodeId = NodeId;
    type EdgeId = (NodeId, NodeId);
    type Weight = f64;

    fn source(&self) -> NodeId {
        self.source
    }

    fn target(&self) -> NodeId {
        self.target
    }

    fn weight(&self) -> &f64 {
        &self.weight
    }

    fn id(&self) -> Self::EdgeId {
        (self.source, self.target)
    }
}

/// The edges that leave, or lead to, each of a range of nodes.
#[derive(Debug, Clone)]
pub struct Edges<'g> {
    graph: &'g Graph,
    side: petgraph::Direction,
    nodes: Range<NodeId>,
    /// How many edges of the first of `nodes` have been given.
    position: usize,
}

impl Iterator for Edges<'_> {
    type Item = EdgeRef;

    fn next(&mut self) -> Option<EdgeRef> {
        let rows = if self.side == Outgoing { self.graph.outgoing() } else { self.graph.incoming() };
        while !self.nodes.is_empty() {
            let node = self.nodes.start;
            if let Some(&other) = rows.neighbours(node).get(self.position) {
                let weight = rows.weights(node).map_or(1.0, |weights| weights[self.position]);
                let (source, target) = if self.side == Outgoing { (node, other) } else { (other, node) };
                self.position += 1;
                return Some(EdgeRef { source, target, weight });
            }
            self.nodes.start += 1;
            self.position = 0;
        }
        None
    }
}

/// The nodes that one of petgraph's traversals has visited.
#[derive(Debug, Clone, Default)]
pub struct Visited(Vec<bool>);

impl visit::VisitMap<NodeId> for Visited {
    fn visit(&mut self, node: NodeId) -> bool {
        !std::mem::replace(&mut self.0[node as usize], true)
    }

    fn is_visited(&self, node: &NodeId) -> bool {
        self.0[*node as usize]
    }

    fn unvisit(&mut self, node: NodeId) -> bool {
        std::mem::take(&mut self.0[node as usize])
    }
}

impl visit::Visitable for Graph {
    type Map = Visited;

    fn visit_map(&self) -> Visited {
        Visited(vec![false; self.node_count()])
    }

    fn reset_map(&self, map: &mut Visited) {
        map.0.clear();
        map.0.resize(self.node_count(), false);
    }
}

impl visit::GraphBase for Graph {
    type NodeId = NodeId;
    type EdgeId = (NodeId, NodeId);
}

impl visit::GraphProp for Graph {
    type EdgeType = petgraph::Directed;
}

impl visit::Data for Graph {
    type NodeWeight = ();
    type EdgeWeight = f64;
}

impl visit::NodeCount for Graph {
    fn node_count(&self) -> usize {
        self.outgoing().node_count()
    }
}

impl visit::EdgeCount for Graph {
    fn edge_count(&self) -> usize {
        self.outgoing().arc_count()
    }
}

impl visit::NodeIndexable for Graph {
    fn node_bound(&self) -> usize {
        self.node_count()
    }

    fn to_index(&self, node: NodeId) -> usize {
        node as usize
    }

    fn from_index(&self, index: usize) -> NodeId {
        index as NodeId
    }
}

impl visit::NodeCompactIndexable for Graph {}

impl visit::IntoNodeIdentifiers for &Graph {
    type NodeIdentifiers = Range<NodeId>;

    fn node_identifiers(self) -> Range<NodeId> {
        self.nodes()
    }
}

impl visit::IntoNodeReferences for &Graph {
    type NodeRef = (NodeId, ());
    type NodeReferences = std::iter::Map<Range<NodeId>, fn(NodeId) -> (NodeId, ())>;

    fn node_references(self) -> Self::NodeReferences {
        self.nodes().map(|node| (node, ()))
    }
}

impl<'g> visit::IntoNeighbors for &'g Graph {
    type Neighbors = Copied<slice::Iter<'g, NodeId>>;

    fn neighbors(self, node: NodeId) -> Self::Neighbors {
        self.outgoing().neighbours(node).iter().copied()
    }
}

impl visit::IntoNeighborsDirected for &Graph {
    type NeighborsDirected = Self::Neighbors;

    fn neighbors_directed(self, node: NodeId, side: petgraph::Direction) -> Self::Neighbors {
        let rows = if side == Incoming { self.incoming() } else { self.outgoing() };
        rows.neighbours(node).iter().copied()
    }
}

impl<'g> visit::IntoEdgeReferences for &'g Graph {
    type EdgeRef = EdgeRef;
    type EdgeReferences = Edges<'g>;

    fn edge_references(self) -> Edges<'g> {
        Edges { graph: self, side: Outgoing, nodes: self.nodes(), position: 0 }
    }
}

impl<'g> visit::IntoEdges for &'g Graph {
    type Edges = Edges<'g>;

    fn edges(self, node: NodeId) -> Edges<'g> {
        visit::IntoEdgesDirected::edges_directed(self, node, Outgoing)
    }
}

impl<'g> visit::IntoEdgesDirected for &'g Graph {
    type EdgesDirected = Edges<'g>;

    fn edges_directed(self, node: NodeId, side: petgraph::Direction) -> Edges<'g> {
        Edges { graph: self, side, nodes: node..node + 1, position: 0 }
    }
}

#[cfg(test)]
mod tests {
    use petgraph::algo::{connected_components, dijkstra, min_spanning_tree, toposort};
    use petgraph::data::FromElements;
    use petgraph::graph::{DiGraph, UnGraph};
    use petgraph::visit::{EdgeRef as _, Reversed};

    use super::*;

    fn triangle_and_loner(direction: Direction) -> Graph {
        Graph::from_weighted_edges(4, direction, [(2, 1, 1.0), (1, 0, 2.0), (2, 0, 5.0)])
    }

    #[test]
    fn petgraph_finds_paths_both_ways_and_an_order() {
        let graph = triangle_and_loner(Direction::Directed);
        assert_eq!(dijkstra(&graph, 2, None, |edge| *edge.weight())[&0], 3.0);
        assert_eq!(dijkstra(Reversed(&graph), 0, None, |edge| *edge.weight())[&2], 3.0);
        let order: Vec<_> = toposort(&graph, None).unwrap().into_iter().filter(|&node| node != 3).collect();
        assert_eq!(order, [2, 1, 0]);
    }

    #[test]
    fn petgraph_finds_components_and_a_spanning_forest() {
        let graph = triangle_and_loner(Direction::Undirected);
        assert_eq!(connected_components(&graph), 2);
        assert_eq!(graph.components(), [0, 0, 0, 3]);
        let forest = UnGraph::<(), f64>::from_elements(min_spanning_tree(&graph));
        assert_eq!(forest.edge_weights().sum::<f64>(), 3.0);
    }

    #[test]
    fn converting_there_and_back_changes_nothing() {
        let (directed, undirected) =
            (triangle_and_loner(Direction::Directed), triangle_and_loner(Direction::Undirected));
        assert_eq!(Graph::from(&DiGraph::from(&directed)).outgoing(), directed.outgoing());
        assert_eq!(Graph::from(&UnGraph::from(&undirected)).outgoing(), undirected.outgoing());
        assert_eq!(Graph::from(&UnGraph::from(&directed)).outgoing(), undirected.outgoing());
        assert_eq!(DiGraph::from(&undirected).edge_count(), 6);
        assert!(!Graph::from(&DiGraph::<(), ()>::from_edges([(0, 1)])).is_weighted());
    }
}
