//! Networks from and to a program's own data: named edges, and petgraph's graphs.

use foldhash::{HashMap, HashSet};
use petgraph::EdgeType;
use petgraph::graph::{IndexType, NodeIndex};

use super::{Network, Node, Subject};
use crate::error::{Error, Result};
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};
use crate::input::Input;
use crate::read::LabelledGraph;

/// An edge of a network, with its nodes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge<'n> {
    /// The citing case, or the first node of an undirected edge.
    pub source: &'n Node,
    /// The cited case, or the other node.
    pub target: &'n Node,
    /// The name of its layer.
    pub layer: &'n str,
    /// Its weight, which is 1 in an unweighted layer.
    pub weight: f64,
}

/// A node that has only this id.
impl From<&str> for Node {
    fn from(id: &str) -> Self {
        id.to_owned().into()
    }
}

impl From<String> for Node {
    fn from(id: String) -> Self {
        Self { id, ..Self::default() }
    }
}

impl Network {
    /// A network of edges, each as the id of its source, that of its target, and the name of its layer.
    ///
    /// Nodes and layers are in the order of their first use. Self-loops are dropped, and a repeated edge counts once.
    pub fn from_edges<S: AsRef<str>>(direction: Direction, edges: impl IntoIterator<Item = (S, S, S)>) -> Self {
        let mut network =
            Self::of_named(direction, edges.into_iter().map(|(source, target, layer)| (source, target, layer, 1.0)));
        network.map_layers(Graph::to_unweighted);
        network
    }

    /// As [`from_edges`](Self::from_edges), with a weight after each layer. The weights of a repeated edge add up.
    ///
    /// # Errors
    /// If a weight is not a positive number.
    pub fn from_weighted_edges<S: AsRef<str>>(
        direction: Direction,
        edges: impl IntoIterator<Item = (S, S, S, f64)>,
    ) -> Result<Self> {
        let edges: Vec<_> = edges.into_iter().collect();
        edges
            .iter()
            .try_for_each(|(source, target, _, weight)| check_weight(source.as_ref(), target.as_ref(), *weight))?;
        Ok(Self::of_named(direction, edges))
    }

    fn of_named<S: AsRef<str>>(direction: Direction, edges: impl IntoIterator<Item = (S, S, S, f64)>) -> Self {
        let (mut ids, mut names, mut layers) = (Numbering::default(), Numbering::default(), Vec::new());
        for (source, target, layer, weight) in edges {
            let layer = names.number(layer.as_ref()) as usize;
            layers.resize_with(names.names.len(), Vec::new);
            layers[layer].push((ids.number(source.as_ref()), ids.number(target.as_ref()), weight));
        }
        let layer = |(name, edges)| Layer {
            name,
            graph: Graph::from_weighted_edges::<Vec<_>>(ids.names.len(), direction, edges),
        };
        let layers = Multilayer::new(ids.names.len(), names.names.into_iter().zip(layers).map(layer).collect());
        Self {
            subject: Subject::Listed,
            nodes: ids.names.into_iter().map(Node::from).collect(),
            layers,
            measures_use_weights: true,
        }
    }

    /// Every edge of every layer. An undirected edge comes once.
    pub fn edges(&self) -> impl Iterator<Item = Edge<'_>> {
        self.layers.layers().iter().flat_map(move |Layer { name, graph }| {
            graph.edges().map(move |(from, to, weight)| Edge {
                source: self.node(from),
                target: self.node(to),
                layer: name,
                weight,
            })
        })
    }

    /// The [graph that measures see](Self::graph), as a `DiGraph` or an `UnGraph`. A node's index is its [`NodeId`].
    ///
    /// In a `DiGraph`, an undirected edge runs both ways. For one layer, call [`with_layers`](Self::with_layers) first.
    ///
    /// A citation from a document weighs 1, or with [`weighted`](super::NetworkOptions::weighted) its number of mentions.
    /// A weight is a strength and not a distance, so give `dijkstra` its inverse.
    pub fn to_petgraph<Ty: EdgeType>(&self) -> petgraph::Graph<Node, f64, Ty> {
        let graph = petgraph::Graph::<(), f64, Ty>::from(&*self.graph());
        graph.map(|node, ()| self.nodes[node.index()].clone(), |_, &weight| weight)
    }

    /// A network of one layer, `cited`. The nodes may be ids or [`Node`]s, and parallel edges add up.
    ///
    /// # Errors
    /// If a weight is not a positive number, or two nodes have the same id.
    pub fn from_petgraph<N, Ty, Ix>(graph: &petgraph::Graph<N, f64, Ty, Ix>) -> Result<Self>
    where
        N: Clone + Into<Node>,
        Ty: EdgeType,
        Ix: IndexType,
    {
        let nodes: Vec<Node> = graph.node_weights().cloned().map(Into::into).collect();
        let mut ids = HashSet::default();
        if let Some(node) = nodes.iter().find(|node| !ids.insert(&node.id)) {
            return Err(Error::Usage(format!("two nodes have the id \"{}\"", node.id)));
        }
        let id = |node: NodeIndex<Ix>| &nodes[node.index()].id;
        graph
            .raw_edges()
            .iter()
            .try_for_each(|edge| check_weight(id(edge.source()), id(edge.target()), edge.weight))?;
        let layers = Multilayer::single(LabelledGraph::DEFAULT_LAYER, graph.into());
        Ok(Self { subject: Subject::Listed, nodes, layers, measures_use_weights: true })
    }

    /// Its [measured layers](Self::measured_layers), as if they had been read from a graph file.
    ///
    /// A [`View`](super::View) and the [`commands`](crate::commands) can then draw it, export it or give it features.
    pub fn to_input(&self) -> Input {
        let properties = |node: &Node| {
            let values = [
                ("label", node.name.clone().map(Into::into)),
                ("date", node.date.map(|date| date.to_string().into())),
                ("court", node.court.clone().map(Into::into)),
                ("citation", node.citations.first().cloned().map(Into::into)),
                ("held", node.is_only_cited.then(|| false.into())),
            ];
            (node.id.clone(), values.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect())
        };
        let graph = LabelledGraph {
            ids: self.nodes.iter().map(|node| node.id.clone()).collect(),
            properties: self.nodes.iter().map(properties).collect(),
            layers: self.measured_layers().into_owned(),
            self_loops: 0,
            weights_are_mentions: false,
        };
        Input::of_graph(graph)
    }
}

fn check_weight(source: &str, target: &str, weight: f64) -> Result<()> {
    if weight > 0.0 && weight.is_finite() {
        return Ok(());
    }
    Err(Error::Usage(format!("the edge from {source} to {target} weighs {weight}, and a weight must be positive")))
}

/// Numbers names in the order of their first use.
#[derive(Default)]
struct Numbering {
    names: Vec<String>,
    numbers: HashMap<String, NodeId>,
}

impl Numbering {
    fn number(&mut self, name: &str) -> NodeId {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.names.len() as NodeId);
            self.names.push(name.to_owned());
            self.names.len() as NodeId - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use petgraph::graph::{DiGraph, UnGraph};

    use super::*;

    fn edges(network: &Network) -> Vec<String> {
        network
            .edges()
            .map(|edge| format!("{} {} {} {}", edge.source.id, edge.target.id, edge.layer, edge.weight))
            .collect()
    }

    #[test]
    fn a_repeated_edge_counts_once_unless_it_has_a_weight() {
        let plain = Network::from_edges(
            Direction::Directed,
            [("b", "a", "x"), ("b", "a", "x"), ("a", "c", "y"), ("c", "c", "y")],
        );
        assert_eq!(edges(&plain), ["b a x 1", "a c y 1"]);
        let weighted =
            Network::from_weighted_edges(Direction::Undirected, [("b", "a", "x", 2.0), ("a", "b", "x", 0.5)]);
        assert_eq!(edges(&weighted.unwrap()), ["b a x 2.5"]);
        assert!(Network::from_weighted_edges(Direction::Directed, [("a", "b", "x", f64::NAN)]).is_err());
    }

    #[test]
    fn petgraph_gets_the_nodes_and_gives_them_back() {
        let network =
            Network::from_weighted_edges(Direction::Directed, [("b", "a", "x", 2.0), ("b", "a", "y", 1.0)]).unwrap();
        let mut graph: DiGraph<Node, f64> = network.to_petgraph();
        assert_eq!(edges(&Network::from_petgraph(&graph).unwrap()), ["b a cited 3"]);
        let undirected: UnGraph<Node, f64> = network.to_petgraph();
        assert!(!Network::from_petgraph(&undirected).unwrap().graph().is_directed());
        graph.add_edge(1.into(), 0.into(), -1.0);
        assert!(Network::from_petgraph(&graph).is_err());
    }
}
