//! GEXF 1.2, which both Gephi and NetworkX read.

use std::io::{self, Write};

use super::xml::{Escaper, direction, type_name};
use super::{GraphFile, weight_text};
use crate::graph::exchange::{MENTIONS, UNDIRECTED};

pub(super) fn write(file: &GraphFile, out: &mut dyn Write) -> io::Result<()> {
    let xml = Escaper::start(file, out)?;
    writeln!(out, r#"<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">"#)?;
    writeln!(out, r#"  <graph defaultedgetype="{}" mode="static">"#, direction(file))?;
    let mut attributes = file.attributes();
    attributes.remove("label");
    writeln!(out, r#"    <attributes class="node">"#)?;
    for (key, (name, &kind)) in attributes.iter().enumerate() {
        writeln!(out, r#"      <attribute id="d{key}" title="{}" type="{}"/>"#, xml.text(name), type_name(kind))?;
    }
    writeln!(out, "    </attributes>\n    <attributes class=\"edge\">")?;
    writeln!(out, r#"      <attribute id="layer" title="layer" type="string"/>"#)?;
    if file.weights_are_mentions {
        writeln!(out, r#"      <attribute id="{MENTIONS}" title="{MENTIONS}" type="double"/>"#)?;
    }
    if file.has_both_directions() {
        writeln!(out, r#"      <attribute id="{UNDIRECTED}" title="{UNDIRECTED}" type="boolean"/>"#)?;
    }
    writeln!(out, "    </attributes>\n    <nodes>")?;
    for (id, properties) in &file.nodes {
        let id = xml.text(id);
        let label = properties.get("label").map_or_else(|| id.to_string(), |label| xml.value(label));
        write!(out, r#"      <node id="{id}" label="{label}"><attvalues>"#)?;
        for (key, &name) in attributes.keys().enumerate() {
            if let Some(value) = properties.get(name) {
                write!(out, r#"<attvalue for="d{key}" value="{}"/>"#, xml.value(value))?;
            }
        }
        writeln!(out, "</attvalues></node>")?;
    }
    writeln!(out, "    </nodes>\n    <edges>")?;
    write_edges(file, &xml, out)?;
    writeln!(out, "    </edges>\n  </graph>\n</gexf>")
}

fn write_edges(file: &GraphFile, xml: &Escaper, out: &mut dyn Write) -> io::Result<()> {
    for (number, edge) in file.edges().enumerate() {
        let [source, target, layer] = [edge.source, edge.target, edge.layer].map(|name| xml.text(name));
        write!(out, r#"      <edge id="{number}" source="{source}" target="{target}""#)?;
        if file.layers.layers().len() > 1 {
            write!(out, r#" label="{layer}""#)?;
        }
        if let Some(weight) = edge.weight {
            write!(out, r#" weight="{}""#, weight_text(weight))?;
        }
        write!(out, r#"><attvalues><attvalue for="layer" value="{layer}"/>"#)?;
        if let Some(mentions) = edge.mentions {
            write!(out, r#"<attvalue for="{MENTIONS}" value="{}"/>"#, weight_text(mentions))?;
        }
        if edge.is_mirrored {
            write!(out, r#"<attvalue for="{UNDIRECTED}" value="true"/>"#)?;
        }
        writeln!(out, "</attvalues></edge>")?;
    }
    Ok(())
}
