//! GraphML. Nested graphs are read as one.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::GraphFileReader;
use super::xml::{self, Declarations, Element};
use crate::error::ReadError;
use crate::graph::exchange::{Properties, text_of};
use crate::read::labelled::Way;

pub(super) fn read(path: &Path, text: &str, file: &mut GraphFileReader<'_>) -> Result<(), ReadError> {
    let names =
        if text.contains("<!-- Created by igraph -->") { igraph_names(path, text)? } else { HashMap::default() };
    let id = |element: &Element, attribute| {
        element.need(attribute).map(|id| names.get(id).map_or(id, String::as_str).to_owned())
    };
    let mut keys = Keys::default();
    xml::walk(path, text, "graphml", &["key", "node", "edge", "hyperedge"], |element, ancestors| match &*element.name {
        "key" => keys.declare(element),
        "node" => {
            let (id, mut properties) = (id(element, "id")?, data(element, &keys.of_nodes)?);
            properties.retain(|name, value| name != "id" || igraph_name(value) != id);
            file.add_node(&id, properties)
        }
        "edge" => {
            let way = match element.get("directed").or(xml::inherited(ancestors, "edgedefault")) {
                Some("true" | "1" | "directed") => Way::Directed,
                Some("false" | "0" | "undirected") | None => Way::Undirected,
                Some(other) => return Err(format!("\"{other}\" is not a direction")),
            };
            file.add_edge(&id(element, "source")?, &id(element, "target")?, way, data(element, &keys.of_edges)?)
        }
        _ => Err("lexgraph does not read hyperedges; an edge joins two nodes".into()),
    })
}

#[derive(Default)]
struct Keys {
    of_nodes: Declarations,
    of_edges: Declarations,
}

impl Keys {
    fn declare(&mut self, key: &Element) -> Result<(), String> {
        let owner = key.get("for").unwrap_or("all");
        for (kind, declarations) in [("node", &mut self.of_nodes), ("edge", &mut self.of_edges)] {
            if owner == kind || owner == "all" {
                declarations.add(key, key.get("attr.name"), key.get("attr.type"))?;
            }
        }
        Ok(())
    }
}

fn data(element: &Element, declarations: &Declarations) -> Result<Properties, String> {
    let mut properties = declarations.defaults.clone();
    // yEd keeps its drawing in elements of its own, with only white space between them.
    for data in element.children("data").filter(|data| data.is_leaf()) {
        properties.extend([declarations.property(data.need("key")?, &data.text)?]);
    }
    Ok(properties)
}

/// igraph numbers its nodes `n0`, `n1`…, and keeps what users call them in an attribute.
/// Gives that attribute's value for each node, if the values are all different.
fn igraph_names(path: &Path, text: &str) -> Result<HashMap<String, String>, ReadError> {
    let (mut keys, mut nodes) = (Keys::default(), Vec::new());
    xml::walk(path, text, "graphml", &["key", "node", "edge"], |element, _| {
        match &*element.name {
            "key" => keys.declare(element)?,
            "node" => nodes.push((element.need("id")?.to_owned(), data(element, &keys.of_nodes)?)),
            _ => {}
        }
        Ok(())
    })?;
    let by = |attribute: &str| {
        let named = nodes.iter().map(|(id, properties)| Some((id.clone(), igraph_name(properties.get(attribute)?))));
        let names: HashMap<String, String> = named.collect::<Option<_>>()?;
        let distinct = names.values().filter(|name| !name.is_empty()).collect::<HashSet<_>>().len();
        (distinct == nodes.len()).then_some(names)
    };
    Ok(by("id").or_else(|| by("name")).unwrap_or_default())
}

/// igraph leaves an ampersand escaped in the ids that it reads.
fn igraph_name(value: &Value) -> String {
    text_of(value).replace("&#38;", "&")
}
