//! Node-link JSON, as NetworkX reads it, with a node or an edge on each line.

use std::io::{self, Write};

use serde::Serialize;

use super::GraphFile;
use crate::graph::exchange::Properties;

#[derive(Serialize)]
struct JsonNode<'f> {
    id: &'f str,
    #[serde(flatten)]
    properties: Properties,
}

#[derive(Serialize)]
struct JsonEdge<'f> {
    source: &'f str,
    target: &'f str,
    layer: &'f str,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mentions: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    undirected: bool,
}

pub(super) fn write(file: &GraphFile, out: &mut dyn Write) -> io::Result<()> {
    let (is_directed, is_multigraph) = (file.is_directed(), file.layers.layers().len() > 1 && !file.is_flat);
    write!(out, r#"{{"directed":{is_directed},"multigraph":{is_multigraph},"graph":{{}},"nodes":"#)?;
    let nodes = file.nodes.iter().map(|(id, properties)| {
        let mut properties = properties.clone();
        // The node's own id needs that name.
        if let Some(other) = properties.remove("id") {
            properties.entry("id_".into()).or_insert(other);
        }
        JsonNode { id, properties }
    });
    list(nodes, out)?;
    write!(out, r#","edges":"#)?;
    let edges = file.edges().map(|super::FileEdge { source, target, layer, weight, mentions, is_mirrored }| JsonEdge {
        source,
        target,
        layer,
        weight,
        mentions,
        undirected: is_mirrored,
    });
    list(edges, out)?;
    writeln!(out, "}}")
}

fn list(items: impl Iterator<Item = impl Serialize>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (place, item) in items.enumerate() {
        out.write_all(if place == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &item)?;
    }
    write!(out, "\n]")
}
