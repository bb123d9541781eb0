//! Node-link JSON, as NetworkX and D3 write it.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::GraphFileReader;
use crate::error::ReadError;
use crate::graph::exchange::{Properties, text_of};
use crate::read::json::nan;
use crate::read::labelled::Way;

#[derive(Deserialize)]
struct NodeLink {
    #[serde(default)]
    directed: bool,
    #[serde(default)]
    multigraph: Value,
    nodes: Vec<Properties>,
    #[serde(alias = "links")]
    edges: Vec<Properties>,
}

pub(super) fn read(path: &Path, text: &str, file: &mut GraphFileReader<'_>) -> Result<(), ReadError> {
    let NodeLink { directed, multigraph, nodes, edges } = serde_json::from_str(&nan::replaced(text, "null"))
        .map_err(|error| ReadError::new(path, format!("bad node-link JSON: {error}")))?;
    let fault = |what: &str, place: usize, cause| ReadError::new(path, format!("{what} {}: {cause}", place + 1));
    let has_numbers_as_ids = nodes.iter().any(|node| node.get("id").is_some_and(Value::is_number));
    let mut ids = Vec::with_capacity(nodes.len());
    for (place, mut node) in nodes.into_iter().enumerate() {
        ids.push(node.remove("id").map_or_else(|| place.to_string(), |id| id_of(&id)));
        file.add_node(&ids[place], node).map_err(|cause| fault("node", place, cause))?;
    }
    file.multigraph_edges = (multigraph == true).then(Default::default);
    let way = if directed { Way::Directed } else { Way::Undirected };
    for (place, mut edge) in edges.into_iter().enumerate() {
        let mut end = |name: &str| {
            let value = edge.remove(name).ok_or_else(|| format!("the {name} is missing"))?;
            // D3 and early NetworkX give a node's place in the list.
            let by_place = value.as_u64().filter(|_| !has_numbers_as_ids).and_then(|place| ids.get(place as usize));
            let by_id = Some(id_of(&value)).filter(|id| file.ids.contains(id));
            by_id.or(by_place.cloned()).ok_or_else(|| format!("the {name} {value} is not among the nodes"))
        };
        let ends = end("source").and_then(|source| Ok((source, end("target")?)));
        ends.and_then(|(source, target)| file.add_edge(&source, &target, way, edge))
            .map_err(|cause| fault("edge", place, cause))?;
    }
    Ok(())
}

/// Python takes 7 and 7.0 for one node.
fn id_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Number(number) => crate::read::cells::id(&number.to_string()).into_owned(),
        value => text_of(value),
    }
}
