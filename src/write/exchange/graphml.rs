//! GraphML.

use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use super::xml::{Escaper, direction, type_name};
use super::{GraphFile, ValueType, weight_text};
use crate::graph::exchange::{MENTIONS, ORIGINAL_ID, ORIGINAL_NAME, UNDIRECTED};

pub(super) fn write(file: &GraphFile, out: &mut dyn Write) -> io::Result<()> {
    let xml = Escaper::start(file, out)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    let (mut attributes, ids) = (file.attributes(), tokens(file.nodes.iter().map(|node| &*node.0)));
    if !ids.is_empty() {
        attributes.insert(ORIGINAL_ID, ValueType::Text);
        attributes.entry("label").and_modify(|kind| *kind = ValueType::Text).or_insert(ValueType::Text);
    }
    let (names, token) = (tokens(attributes.keys().copied()), |id| ids.get(id).map_or(id, String::as_str));
    for (key, (&name, &kind)) in attributes.iter().enumerate() {
        let (token, kind) = (names.get(name).map_or(name, String::as_str), type_name(kind));
        write!(out, r#"  <key id="d{key}" for="node" attr.name="{token}" attr.type="{kind}""#)?;
        match token == name {
            true => writeln!(out, "/>")?,
            false => writeln!(out, "><desc>{ORIGINAL_NAME}{}</desc></key>", xml.text(name))?,
        }
    }
    let of_edges = [
        ("layer", "string", true),
        ("weight", "double", file.is_weighted()),
        (MENTIONS, "double", file.weights_are_mentions),
        (UNDIRECTED, "boolean", file.has_both_directions()),
    ];
    for (name, kind, _) in of_edges.into_iter().filter(|&(.., is_used)| is_used) {
        writeln!(out, r#"  <key id="{name}" for="edge" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    writeln!(out, r#"  <graph edgedefault="{}">"#, direction(file))?;
    for (id, properties) in &file.nodes {
        write!(out, r#"    <node id="{}">"#, token(id))?;
        let true_id = ids.contains_key(&**id).then(|| id.as_str().into());
        for (key, &name) in attributes.keys().enumerate() {
            let value = match name {
                ORIGINAL_ID if !ids.is_empty() => true_id.as_ref(),
                "label" => properties.get(name).or(true_id.as_ref()),
                _ => properties.get(name),
            };
            if let Some(value) = value {
                write!(out, r#"<data key="d{key}">{}</data>"#, xml.value(value))?;
            }
        }
        writeln!(out, "</node>")?;
    }
    for edge in file.edges() {
        let (source, target, layer) = (token(edge.source), token(edge.target), xml.text(edge.layer));
        write!(out, r#"    <edge source="{source}" target="{target}"><data key="layer">{layer}</data>"#)?;
        for (key, value) in [("weight", edge.weight), (MENTIONS, edge.mentions)] {
            value.iter().try_for_each(|&value| write!(out, r#"<data key="{key}">{}</data>"#, weight_text(value)))?;
        }
        if edge.is_mirrored {
            write!(out, r#"<data key="{UNDIRECTED}">true</data>"#)?;
        }
        writeln!(out, "</edge>")?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

/// For each name that is no NMTOKEN, as the schema wants them, one that is: `347 U.S. 483` gets `347_U.S._483`.
fn tokens<'n>(names: impl Iterator<Item = &'n str> + Clone) -> HashMap<&'n str, String> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_' | ':');
    let mut taken: HashSet<String> =
        names.clone().filter(|name| name.chars().all(is_allowed)).map(String::from).collect();
    let token = |(place, name): (usize, &'n str)| {
        let mut token = name.replace(|c| !is_allowed(c), "_");
        while !taken.insert(token.clone()) {
            token += &format!("-{place}");
        }
        (name, token)
    };
    names.enumerate().filter(|(_, name)| !name.chars().all(is_allowed)).map(token).collect()
}
