//! The nodes of a network, with their attributes, and its layers, for a graph file.

use crate::graph::exchange::Properties;
use crate::input::Content;
use crate::network::{Node, Subject, View};
use crate::read::Attributes;
use crate::write::GraphFile;

/// The whole network, for [`write::graph`](crate::write::graph).
pub fn graph_file(view: &View<'_>) -> GraphFile {
    let View { input, network, .. } = view;
    let nodes = network.nodes.iter().map(|node| {
        let as_read = match &input.content {
            Content::Graph(graph) => graph.properties.get(&node.id).cloned(),
            Content::Corpus(_) | Content::Stored(..) => None,
        };
        (node.id.clone(), properties(node, network.subject, as_read.unwrap_or_default()))
    });
    GraphFile { nodes: nodes.collect(), layers: network.layers.clone() }
}

/// Adds what is known of `node` to the values that its file had. Those stay as written, unless `nodes` overrides them.
fn properties(node: &Node, subject: Subject, mut properties: Properties) -> Properties {
    let as_read = Attributes::among(&properties);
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
