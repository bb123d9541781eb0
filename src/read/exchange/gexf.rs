//! GEXF 1.1 to 1.3, without its drawing and its time spans.

use std::path::Path;

use super::GraphFileReader;
use super::xml::{self, Declarations, Element};
use crate::error::ReadError;
use crate::graph::exchange::Properties;
use crate::read::labelled::Way;

pub(super) fn read(path: &Path, text: &str, file: &mut GraphFileReader<'_>) -> Result<(), ReadError> {
    let (mut of_nodes, mut of_edges) = (Declarations::default(), Declarations::default());
    xml::walk(path, text, "gexf", &["attribute", "node", "edge"], |element, ancestors| match &*element.name {
        "attribute" => {
            let declarations =
                if xml::inherited(ancestors, "class") == Some("edge") { &mut of_edges } else { &mut of_nodes };
            declarations.add(element, element.get("title"), element.get("type"))
        }
        "node" => {
            let (id, mut properties) = (element.need("id")?, values(element, &of_nodes)?);
            // Writers fill in the id where a node has no label.
            properties
                .extend(element.get("label").filter(|&label| label != id).map(|label| ("label".into(), label.into())));
            file.add_node(id, properties)
        }
        _ => {
            let way = match element.get("type").or(xml::inherited(ancestors, "defaultedgetype")) {
                Some("directed") => Way::Directed,
                Some("undirected" | "mutual") | None => Way::Undirected,
                Some(other) => return Err(format!("\"{other}\" is not a direction")),
            };
            let mut properties = values(element, &of_edges)?;
            for (attribute, name) in [("weight", "weight"), ("label", "label"), ("kind", "layer")] {
                if let Some(value) = element.get(attribute) {
                    properties.entry(name.into()).or_insert(value.into());
                }
            }
            file.add_edge(element.need("source")?, element.need("target")?, way, properties)
        }
    })
}

fn values(element: &Element, declarations: &Declarations) -> Result<Properties, String> {
    let mut properties = declarations.defaults.clone();
    for value in element.children("attvalues").flat_map(|values| values.children("attvalue")) {
        let text = value.need("value")?;
        properties.extend([match value.get("id").map_or_else(|| value.need("for"), Ok)? {
            // Gephi does not declare a weight that changes over time.
            "weight" if element.name == "edge" => ("weight".into(), text.into()),
            key => declarations.property(key, text)?,
        }]);
    }
    Ok(properties)
}
