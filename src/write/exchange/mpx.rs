//! The multiplex format of multinet. It has no escapes, takes only ASCII and drops the spaces in a name,
//! so all else is percent-encoded.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, CONTROLS, percent_encode_byte, utf8_percent_encode};
use serde_json::Value;

use super::{GraphFile, ValueType, weight_text};
use crate::graph::exchange::{ENCODED_ATTRIBUTE, MENTIONS, text_of};

const IN_VALUES: &AsciiSet = &CONTROLS.add(b'%').add(b'"');
const IN_NAMES: &AsciiSet = &IN_VALUES.add(b' ').add(b',');
const MISSING: &str = "NA";

pub(super) fn write(file: &GraphFile, out: &mut dyn Write) -> io::Result<()> {
    let layers = file.layers.layers();
    let ids: Vec<String> = file.nodes.iter().map(|(id, _)| name(id)).collect();
    writeln!(out, "#TYPE\nmultiplex\n\n#LAYERS")?;
    for layer in layers {
        writeln!(out, "{},{}", name(&layer.name), if layer.graph.is_directed() { "DIRECTED" } else { "UNDIRECTED" })?;
    }
    let mut attributes = file.attributes();
    if file.names().any(|given| name(given) != *given) || file.texts().any(|text| encoded(&text, IN_VALUES) != text) {
        attributes.insert(ENCODED_ATTRIBUTE, ValueType::Text);
    }
    if !attributes.is_empty() {
        writeln!(out, "\n#ACTOR ATTRIBUTES")?;
    }
    for (attribute, kind) in &attributes {
        writeln!(
            out,
            "{},{}",
            name(attribute),
            if matches!(kind, ValueType::Long | ValueType::Double) { "NUMERIC" } else { "STRING" }
        )?;
    }
    if file.is_weighted() {
        writeln!(out, "\n#EDGE ATTRIBUTES")?;
    }
    for layer in layers.iter().filter(|layer| layer.graph.is_weighted()) {
        writeln!(out, "{},weight,NUMERIC", name(&layer.name))?;
        if file.weights_are_mentions {
            writeln!(out, "{},{MENTIONS},NUMERIC", name(&layer.name))?;
        }
    }
    writeln!(out, "\n#ACTORS")?;
    for (id, (_, properties)) in ids.iter().zip(&file.nodes) {
        write!(out, "{id}")?;
        attributes
            .keys()
            .try_for_each(|&attribute| write!(out, ",{}", properties.get(attribute).map_or(MISSING.into(), value)))?;
        writeln!(out)?;
    }
    write_isolated(file, &ids, out)?;
    writeln!(out, "\n#EDGES")?;
    for layer in layers {
        let layer_name = name(&layer.name);
        for (source, target, weight) in layer.graph.edges() {
            write!(out, "{},{},{layer_name}", ids[source as usize], ids[target as usize])?;
            for _ in 0..usize::from(layer.graph.is_weighted()) * (1 + usize::from(file.weights_are_mentions)) {
                write!(out, ",{}", weight_text(weight))?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}

/// multinet refuses an actor that is in no layer, so those without an edge are put in the first.
fn write_isolated(file: &GraphFile, ids: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut isolated: Vec<Option<&String>> = ids.iter().map(Some).collect();
    for (source, target, _) in file.layers.layers().iter().flat_map(|layer| layer.graph.edges()) {
        (isolated[source as usize], isolated[target as usize]) = (None, None);
    }
    let Some(first) = file.layers.layers().first().filter(|_| isolated.iter().any(Option::is_some)) else {
        return Ok(());
    };
    writeln!(out, "\n#VERTICES")?;
    isolated.into_iter().flatten().try_for_each(|id| writeln!(out, "{id},{}", name(&first.name)))
}

fn name(text: &str) -> String {
    encoded(text, IN_NAMES)
}

fn value(value: &Value) -> String {
    if value.is_number() {
        return value.to_string();
    }
    let text = encoded(&text_of(value), IN_VALUES);
    if text.contains([' ', ',']) { format!("\"{text}\"") } else { text }
}

fn encoded(text: &str, special: &'static AsciiSet) -> String {
    let mut text = utf8_percent_encode(text, special).to_string();
    if text.ends_with(' ') {
        text.replace_range(text.len() - 1.., "%20");
    }
    // These would be taken for a missing value, a heading, a comment, padding or a spreadsheet's guard.
    if text == MISSING || text.starts_with(['#', '-', ' ', '\'']) {
        return [percent_encode_byte(text.as_bytes()[0]), &text[1..]].concat();
    }
    text
}
