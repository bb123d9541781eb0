//! A graph whose nodes have ids, as files give it.

use std::cmp::Ordering;

use foldhash::HashMap;

use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};

/// Layers over nodes that are in the [`natural_order`] of their ids, so that the order of rows changes nothing.
#[derive(Debug, Clone)]
pub struct LabelledGraph {
    /// Each node's id.
    pub ids: Vec<String>,
    /// The edges, with the layers in order of name.
    pub layers: Multilayer,
    /// How many edges were dropped for leading from a node to itself.
    pub self_loops: usize,
}

impl LabelledGraph {
    /// The layer of an edge that has no label.
    pub const DEFAULT_LAYER: &str = "cited";
}

/// Orders ids as text, but those that are whole numbers by their value, and first.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let digits = |id: &str| if id.bytes().all(|byte| byte.is_ascii_digit()) { id.len() } else { usize::MAX };
    (digits(a), a).cmp(&(digits(b), b))
}

/// Numbers names in the order of their first use.
#[derive(Default)]
struct Names(HashMap<String, NodeId>);

impl Names {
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

#[derive(Default)]
struct LayerEdges {
    ends: Vec<(NodeId, NodeId)>,
    /// Empty until an edge has a weight; then those before it weigh 1.
    weights: Vec<f64>,
}

/// Gathers the edges of one or more files.
#[derive(Default)]
pub(super) struct GraphBuilder {
    nodes: Names,
    layer_names: Names,
    layers: Vec<LayerEdges>,
    self_loops: usize,
}

impl GraphBuilder {
    /// An edge that weighs 0 adds only its nodes.
    pub fn add_edge(&mut self, layer: &str, source: &str, target: &str, weight: Option<f64>) {
        let ends = (self.nodes.number(source), self.nodes.number(target));
        let layer = self.layer_names.number(layer) as usize;
        self.layers.resize_with(self.layers.len().max(layer + 1), LayerEdges::default);
        self.self_loops += usize::from(ends.0 == ends.1);
        let edges = &mut self.layers[layer];
        if weight != Some(0.0) {
            if let Some(weight) = weight {
                edges.weights.resize(edges.ends.len(), 1.0);
                edges.weights.push(weight);
            }
            edges.ends.push(ends);
        }
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub fn finish(mut self) -> LabelledGraph {
        let nodes = self.nodes.sorted();
        let mut place = vec![0; nodes.len()];
        (0..).zip(&nodes).for_each(|(new, (_, old))| place[*old as usize] = new);
        let layers = self.layer_names.sorted().into_iter().map(|(name, number)| {
            let LayerEdges { ends, weights } = std::mem::take(&mut self.layers[number as usize]);
            let ends = ends.iter().map(|&(source, target)| (place[source as usize], place[target as usize]));
            let graph = if weights.is_empty() {
                Graph::from_edges(nodes.len(), Direction::Directed, ends)
            } else {
                let edges =
                    ends.zip(weights.iter().chain(std::iter::repeat(&1.0))).map(|((a, b), &weight)| (a, b, weight));
                Graph::from_weighted_edges(nodes.len(), Direction::Directed, edges)
            };
            Layer { name, graph }
        });
        let layers = Multilayer::new(nodes.len(), layers.collect());
        LabelledGraph { ids: nodes.into_iter().map(|(id, _)| id).collect(), layers, self_loops: self.self_loops }
    }
}
