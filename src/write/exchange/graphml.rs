//! GraphML.

use std::io::{self, Write};

use super::xml::{Escaper, direction, type_name};
use super::{GraphFile, weight_text};
use crate::graph::exchange::UNDIRECTED;

pub(super) fn write(file: &GraphFile, out: &mut dyn Write) -> io::Result<()> {
    let xml = Escaper::start(file, out)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    let attributes = file.attributes();
    for (key, (name, &kind)) in attributes.iter().enumerate() {
        let (name, kind) = (xml.text(name), type_name(kind));
        writeln!(out, r#"  <key id="d{key}" for="node" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    let of_edges = [
        ("layer", "string", true),
        ("weight", "double", file.is_weighted()),
        (UNDIRECTED, "boolean", file.has_both_directions()),
    ];
    for (name, kind, _) in of_edges.into_iter().filter(|&(.., is_used)| is_used) {
        writeln!(out, r#"  <key id="{name}" for="edge" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    writeln!(out, r#"  <graph edgedefault="{}">"#, direction(file))?;
    for (id, properties) in &file.nodes {
        write!(out, r#"    <node id="{}">"#, xml.text(id))?;
        for (key, &name) in attributes.keys().enumerate() {
            if let Some(value) = properties.get(name) {
                write!(out, r#"<data key="d{key}">{}</data>"#, xml.value(value))?;
            }
        }
        writeln!(out, "</node>")?;
    }
    for edge in file.edges() {
        let [source, target, layer] = [edge.source, edge.target, edge.layer].map(|name| xml.text(name));
        write!(out, r#"    <edge source="{source}" target="{target}"><data key="layer">{layer}</data>"#)?;
        if let Some(weight) = edge.weight {
            write!(out, r#"<data key="weight">{}</data>"#, weight_text(weight))?;
        }
        if edge.is_mirrored {
            write!(out, r#"<data key="{UNDIRECTED}">true</data>"#)?;
        }
        writeln!(out, "</edge>")?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
