//! GraphML. Nested graphs are read as one.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::GraphFileReader;
use super::xml::{self, Declarations, Element};
use crate::error::ReadError;
use crate::graph::exchange::{ORIGINAL_ID, ORIGINAL_NAME, Properties, text_of};
use crate::read::labelled::Way;
use crate::text::one_line;

pub(super) fn read(path: &Path, text: &str, file: &mut GraphFileReader<'_>) -> Result<(), ReadError> {
    let is_igraphs = text.contains("<!-- Created by igraph -->");
    let names =
        if is_igraphs || text.contains(ORIGINAL_ID) { true_ids(path, text, is_igraphs)? } else { HashMap::default() };
    let id = |element: &Element, attribute| {
        element.need(attribute).map(|id| names.get(id).map_or(id, String::as_str).to_owned())
    };
    let mut keys = Keys::default();
    xml::walk(path, text, "graphml", &["key", "node", "edge", "hyperedge"], |element, ancestors| match &*element.name {
        "key" => keys.declare(element),
        "node" => {
            let (id, mut properties) = (id(element, "id")?, data(element, &keys.of_nodes)?);
            let was_renamed = properties.remove(ORIGINAL_ID).is_some_and(|original| original != "");
            properties.retain(|name, value| match &**name {
                "id" => !(was_renamed && is_igraphs) && igraph_name(value) != id,
                "label" => !was_renamed || *value != *id,
                _ => true,
            });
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
                let original = key.children("desc").find_map(|desc| desc.text.strip_prefix(ORIGINAL_NAME));
                declarations.add(key, original.or(key.get("attr.name")), key.get("attr.type"))?;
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
    let drawn =
        element.children("data").filter(|_| element.name == "node").find_map(|data| data.first_with_text("NodeLabel"));
    if let Some(label) = drawn.filter(|_| !properties.contains_key("label")) {
        properties.insert("label".into(), one_line(label).into());
    }
    Ok(properties)
}

/// What users call the nodes, where that is not their id. lexgraph keeps it in one attribute. igraph numbers its nodes
/// `n0`, `n1`…, and keeps it in `id` or `name`, which count if their values are all different.
fn true_ids(path: &Path, text: &str, is_igraphs: bool) -> Result<HashMap<String, String>, ReadError> {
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
    let mut names = is_igraphs.then(|| by("id").or_else(|| by("name"))).flatten().unwrap_or_default();
    let original = |(id, properties): &(String, Properties)| Some((id.clone(), text_of(properties.get(ORIGINAL_ID)?)));
    names.extend(nodes.iter().filter_map(original).filter(|(_, original)| !original.is_empty()));
    Ok(names)
}

/// igraph leaves an ampersand escaped in the ids that it reads.
fn igraph_name(value: &Value) -> String {
    text_of(value).replace("&#38;", "&")
}
