//! The nodes of a network, with their attributes, and its layers, for a graph file.

use crate::error::Result;
use crate::graph::exchange::Properties;
use crate::input::Content;
use crate::network::{Node, Subject, View};
use crate::read::Attributes;
use crate::table::Value;
use crate::write::GraphFile;

/// The whole network, for [`write::graph`](crate::write::graph).
///
/// # Errors
/// If the corpus file is damaged.
pub fn graph_file(view: &View<'_>) -> Result<GraphFile> {
    let (View { input, network, .. }, given) = (view, view.attributes().of_table()?);
    let nodes = network.nodes.iter().enumerate().map(|(row, node)| {
        let as_read = match &input.content {
            Content::Graph(graph) => graph.properties.get(&node.id).cloned(),
            Content::Corpus(_) | Content::Stored(..) => None,
        };
        let mut as_read = as_read.unwrap_or_default();
        let cells = given.iter().map(|(name, column)| (name, column.get(row))).filter(|cell| cell.1 != Value::Missing);
        // The node has these already, in their usual form.
        let is_own = |name: &str| ["label", "date", "citation", "court"].contains(&name);
        as_read
            .extend(cells.filter(|cell| !is_own(cell.0)).map(|(name, cell)| (name.clone(), serde_json::json!(cell))));
        (node.id.clone(), properties(node, network.subject, as_read, !given.is_empty()))
    });
    let weights_are_mentions =
        !network.measures_use_weights && network.layers.layers().iter().any(|it| it.graph.is_weighted());
    Ok(GraphFile { nodes: nodes.collect(), layers: network.layers.clone(), weights_are_mentions, is_flat: false })
}

/// Adds what is known of `node` to the values that its file had. Those stay as written, unless `nodes` overrides them.
fn properties(node: &Node, subject: Subject, mut properties: Properties, has_table: bool) -> Properties {
    let as_read = if has_table { Attributes::default() } else { Attributes::among(&properties) };
    let mut set =
        |name: &str, value: Option<serde_json::Value>| properties.extend(value.map(|value| (name.into(), value)));
    set("label", node.name.as_deref().filter(|_| node.name != as_read.name).map(Into::into));
    set("date", node.date.filter(|_| node.date != as_read.date).map(|date| date.to_string().into()));
    set("court", node.court.as_deref().map(Into::into));
    if let ([citation, aliases @ ..], None) = (&node.citations[..], as_read.citation) {
        set("citation", Some(citation.as_str().into()));
        set("aliases", (!aliases.is_empty()).then(|| aliases.join("; ").into()));
    }
    set("kind", subject.has_kinds().then(|| node.kind.as_str().into()));
    if matches!(subject, Subject::Cases | Subject::Parts | Subject::Acts) {
        set("held", Some((!node.is_only_cited).into()));
        set("year", node.date.map(|date| date.year().into()));
        set("years", node.years.map(|(first, last)| format!("{first}/{last}").into()));
    }
    properties
}
