//! A graph whose nodes have ids, as files give it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Attributes;
use super::node_keys::{NodeKeys, natural_order};
use crate::graph::exchange::{Properties, text_of};
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};

/// Layers over nodes with ids. Readers put the ids in natural order, so that the order of rows changes nothing.
#[derive(Debug, Clone)]
pub struct LabelledGraph {
    /// Each node's id.
    pub ids: Vec<String>,
    /// The values that graph files give their nodes, by id.
    pub properties: BTreeMap<String, Properties>,
    /// The edges, with the layers in order of name.
    pub layers: Multilayer,
    /// How many edges were dropped for leading from a node to itself.
    pub self_loops: usize,
    /// Whether the weights count mentions, which measures use only if they are asked to.
    pub weights_are_mentions: bool,
}

impl LabelledGraph {
    /// The layer of an edge that has no label.
    pub const DEFAULT_LAYER: &str = "cited";

    /// The labels, dates and citations among the nodes' values, by id.
    pub fn attributes(&self) -> BTreeMap<String, Attributes> {
        self.properties.iter().map(|(id, properties)| (id.clone(), Attributes::among(properties))).collect()
    }

    /// Whether the file says that a case is not `held`.
    pub fn is_only_cited(&self, id: &str) -> bool {
        let held = self.properties.get(id).and_then(|properties| properties.get("held"));
        held.is_some_and(|held| matches!(&*text_of(held).to_ascii_lowercase(), "false" | "0"))
    }
}

/// Numbers names in the order of their first use.
#[derive(Default)]
struct LayerNames(HashMap<String, NodeId>);

impl LayerNames {
    fn number(&mut self, name: &str) -> NodeId {
        self.0.get(name).copied().unwrap_or_else(|| {
            let next = self.0.len() as NodeId;
            self.0.insert(name.to_owned(), next);
            next
        })
    }

    /// The names in natural order, each with the number that it had.
    fn sorted(self) -> Vec<(String, NodeId)> {
        let mut names: Vec<(String, NodeId)> = self.0.into_iter().collect();
        names.sort_unstable_by(|a, b| natural_order(&a.0, &b.0));
        names
    }
}

/// How a file says that an edge runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Directed,
    Undirected,
    /// Undirected, and perhaps listed from each of its ends, so that a repeat adds no weight.
    Mirrored,
}

/// Edges between the keys of nodes.
#[derive(Default)]
pub(super) struct Edges {
    ends: Vec<(NodeId, NodeId)>,
    /// Empty until an edge has a weight; then those before it weigh 1.
    weights: Vec<f64>,
}

impl Edges {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn push(&mut self, ends: (NodeId, NodeId), weight: Option<f64>) {
        if let Some(weight) = weight {
            self.weights.resize(self.ends.len(), 1.0);
            self.weights.push(weight);
        }
        self.ends.push(ends);
    }

    fn iter(&self) -> impl Iterator<Item = (NodeId, NodeId, f64)> + Clone {
        self.ends
            .iter()
            .zip(self.weights.iter().chain(std::iter::repeat(&1.0)))
            .map(|(&(a, b), &weight)| (a, b, weight))
    }
}

#[derive(Default)]
struct LayerEdges {
    is_directed: bool,
    directed: Edges,
    undirected: Edges,
    /// The pairs that were given as [`Way::Mirrored`], lower node first.
    mirrored: HashSet<(NodeId, NodeId)>,
}

impl LayerEdges {
    /// The layer's graph, in which each key has become the node at its `place`. Beside directed edges, an undirected one
    /// runs both ways.
    fn graph(mut self, node_count: usize, place: &(impl Fn(u32) -> NodeId + Sync)) -> Graph {
        for edges in [&mut self.directed, &mut self.undirected] {
            edges.ends.par_iter_mut().with_min_len(4096).for_each(|ends| *ends = (place(ends.0), place(ends.1)));
        }
        let direction = if self.is_directed { Direction::Directed } else { Direction::Undirected };
        let back = self.undirected.iter().filter(|_| self.is_directed).map(|(a, b, weight)| (b, a, weight));
        let edges = self.directed.iter().chain(self.undirected.iter()).chain(back);
        if self.directed.weights.is_empty() && self.undirected.weights.is_empty() {
            Graph::from_edges(node_count, direction, edges.map(|(a, b, _)| (a, b)))
        } else {
            Graph::from_weighted_edges(node_count, direction, edges)
        }
    }
}

/// Gathers the nodes and edges of one or more files.
#[derive(Default)]
pub(super) struct GraphBuilder {
    nodes: NodeKeys,
    properties: BTreeMap<String, Properties>,
    layer_names: LayerNames,
    layers: Vec<LayerEdges>,
    self_loops: usize,
    /// The edges of graph files whose weight is their number of mentions.
    with_mentions: usize,
    edge_count: usize,
}

impl GraphBuilder {
    /// Says whether the weight of the next edge is its number of mentions.
    pub fn count_mentions(&mut self, is_of_mentions: bool) {
        self.with_mentions += usize::from(is_of_mentions);
    }

    /// Adds a node if it is new, and gives it these values.
    pub fn add_node(&mut self, id: &str, properties: Properties) {
        self.nodes.add(id);
        if !properties.is_empty() {
            self.properties.entry(id.to_owned()).or_default().extend(properties);
        }
    }

    /// Adds a layer if it is new, and gives its number.
    pub fn add_layer(&mut self, name: &str, way: Way) -> usize {
        let layer = self.layer_names.number(name) as usize;
        self.layers.resize_with(self.layers.len().max(layer + 1), LayerEdges::default);
        self.layers[layer].is_directed |= way == Way::Directed;
        layer
    }

    /// An edge that weighs 0 adds only its nodes.
    pub fn add_edge(&mut self, layer: &str, source: &str, target: &str, way: Way, weight: Option<f64>) {
        let (a, b) = (self.nodes.add(source), self.nodes.add(target));
        let layer = self.add_layer(layer, way);
        self.edge_count += 1;
        let layer = &mut self.layers[layer];
        self.self_loops += usize::from(a == b);
        if weight == Some(0.0) || (way == Way::Mirrored && !layer.mirrored.insert((a.min(b), a.max(b)))) {
            return;
        }
        let edges = if way == Way::Directed { &mut layer.directed } else { &mut layer.undirected };
        edges.push((a, b), weight);
    }

    /// Adds directed edges without a label, between numeric keys.
    pub fn add_numbered(&mut self, edges: &Edges) {
        let layer = self.add_layer(LabelledGraph::DEFAULT_LAYER, Way::Directed);
        for (row, &(a, b)) in edges.ends.iter().enumerate() {
            self.nodes.add_numeric(a);
            self.nodes.add_numeric(b);
            self.self_loops += usize::from(a == b);
            self.layers[layer].directed.push((a, b), edges.weights.get(row).copied());
        }
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub fn finish(mut self) -> LabelledGraph {
        if self.layers.is_empty() {
            self.add_layer(LabelledGraph::DEFAULT_LAYER, Way::Directed);
        }
        let (ids, place) = self.nodes.finish();
        let layers = self.layer_names.sorted().into_iter().map(|(name, number)| Layer {
            name,
            graph: std::mem::take(&mut self.layers[number as usize]).graph(ids.len(), &place),
        });
        let mut layers = Multilayer::new(ids.len(), layers.collect());
        let weights_are_mentions = self.with_mentions > 0 && self.with_mentions == self.edge_count;
        // Some formats cannot leave the weight out. If those of 1 counted, they would add up wherever edges merge.
        let graphs = || layers.layers().iter().map(|layer| &layer.graph).filter(|graph| graph.is_weighted());
        if !weights_are_mentions
            && graphs().next().is_some()
            && graphs().flat_map(Graph::edges).all(|edge| edge.2 == 1.0)
        {
            layers = layers.map(ids.len(), Graph::to_unweighted);
        }
        LabelledGraph { ids, properties: self.properties, layers, self_loops: self.self_loops, weights_are_mentions }
    }
}
