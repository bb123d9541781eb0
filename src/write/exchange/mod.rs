//! Graph files: GraphML, GEXF, node-link JSON and multinet's `.mpx`.

mod gexf;
mod graphml;
mod mpx;
mod node_link;
mod xml;

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::Value;

use crate::graph::exchange::{GraphFormat, Properties, text_of};
use crate::graph::{Multilayer, NodeId};

/// A whole network, ready to write.
#[derive(Debug, Clone)]
pub struct GraphFile {
    /// Each node's id and its values.
    pub nodes: Vec<(String, Properties)>,
    /// The edges.
    pub layers: Multilayer,
    /// Whether the weights count mentions, and measures are to ignore them unless asked.
    pub weights_are_mentions: bool,
    /// Whether each pair of nodes is in one layer at most.
    pub is_flat: bool,
}

/// Writes `file` in `format`.
pub fn graph(file: &GraphFile, format: GraphFormat, out: &mut dyn Write) -> io::Result<()> {
    match format {
        GraphFormat::Graphml => graphml::write(file, out),
        GraphFormat::Gexf => gexf::write(file, out),
        GraphFormat::NodeLink => node_link::write(file, out),
        GraphFormat::Mpx => mpx::write(file, out),
    }
}

#[derive(Clone, Copy)]
struct FileEdge<'f> {
    source: &'f str,
    target: &'f str,
    layer: &'f str,
    weight: Option<f64>,
    mentions: Option<f64>,
    /// Whether it is one of two arcs that stand for an undirected edge.
    is_mirrored: bool,
}

/// The narrowest type that holds all of an attribute's values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueType {
    Boolean,
    Long,
    Double,
    Text,
}

impl ValueType {
    fn of(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Boolean,
            Value::Number(number) if number.is_i64() => Self::Long,
            Value::Number(_) => Self::Double,
            _ => Self::Text,
        }
    }

    fn widened(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Long | Self::Double, Self::Long | Self::Double) => Self::Double,
            _ => Self::Text,
        }
    }
}

impl GraphFile {
    fn id(&self, node: NodeId) -> &str {
        &self.nodes[node as usize].0
    }

    fn is_directed(&self) -> bool {
        self.layers.layers().iter().any(|layer| layer.graph.is_directed())
    }

    fn is_weighted(&self) -> bool {
        self.layers.layers().iter().any(|layer| layer.graph.is_weighted())
    }

    fn has_both_directions(&self) -> bool {
        self.is_directed() && self.layers.layers().iter().any(|layer| !layer.graph.is_directed())
    }

    /// The edges of all layers. NetworkX refuses a file that mixes directions and igraph misreads one,
    /// so beside a directed layer an undirected edge is two arcs.
    fn edges(&self) -> impl Iterator<Item = FileEdge<'_>> {
        self.layers.layers().iter().flat_map(move |layer| {
            let is_mirrored = self.is_directed() && !layer.graph.is_directed();
            layer.graph.edges().flat_map(move |(source, target, weight)| {
                let (source, target, weight) =
                    (self.id(source), self.id(target), layer.graph.is_weighted().then_some(weight));
                let mentions = weight.filter(|_| self.weights_are_mentions);
                let edge = FileEdge { source, target, layer: &layer.name, weight, mentions, is_mirrored };
                std::iter::once(edge).chain(is_mirrored.then_some(FileEdge { source: target, target: source, ..edge }))
            })
        })
    }

    /// The names of nodes, attributes and layers.
    fn names(&self) -> impl Iterator<Item = &String> {
        let of_nodes = self.nodes.iter().flat_map(|(id, properties)| properties.keys().chain([id]));
        of_nodes.chain(self.layers.layers().iter().map(|layer| &layer.name))
    }

    /// The nodes' values that are written as text.
    fn texts(&self) -> impl Iterator<Item = String> {
        self.nodes
            .iter()
            .flat_map(|(_, properties)| properties.values())
            .filter(|value| !value.is_number())
            .map(text_of)
    }

    /// The attributes of the nodes, by name.
    fn attributes(&self) -> BTreeMap<&str, ValueType> {
        let mut types: BTreeMap<&str, ValueType> = BTreeMap::new();
        for (name, value) in self.nodes.iter().flat_map(|(_, properties)| properties) {
            let kind = ValueType::of(value);
            types.entry(name).and_modify(|so_far| *so_far = so_far.widened(kind)).or_insert(kind);
        }
        types
    }
}

/// The shortest text that reads back as `weight`.
fn weight_text(weight: f64) -> String {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format(weight);
    text.strip_suffix(".0").unwrap_or(text).to_owned()
}
