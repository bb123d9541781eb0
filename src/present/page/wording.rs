//! What a page calls its source and its nodes.

use crate::error::Result;
use crate::graph::NodeId;
use crate::network::{Network, Subject, View};

/// The act's name, if the source is one act that has a name, and otherwise the source's.
pub(super) fn title(view: &View<'_>) -> Result<String> {
    let name = view.input.corpus()?.and_then(|corpus| match corpus.entries() {
        [act] if !act.metadata.parts.is_empty() => act.metadata.name.clone(),
        _ => None,
    });
    Ok(name.unwrap_or_else(|| view.input.title.clone()))
}

/// What a node is called. Texts are not called cases if most of them cite no case and have no citation of their own.
pub(super) fn noun(network: &Network) -> &'static str {
    let layers = || network.layers.layers().iter().chain(network.layers.unselected());
    let is_like_a_case = |&node: &NodeId| {
        !network.node(node).citations.is_empty() || layers().any(|layer| layer.graph.outgoing().degree(node) > 0)
    };
    let read = || (0..network.nodes.len() as NodeId).filter(|&node| !network.node(node).is_only_cited);
    let are_cases = 2 * read().filter(is_like_a_case).count() >= read().count();
    if network.subject == Subject::Cases && !are_cases { "document" } else { network.subject.noun() }
}

/// A row of `info` in a lawyer's words, in which "held" means something else.
pub(super) fn total(item: &str, noun: &str) -> String {
    let item = match item {
        "cases cited, not held" => "cases cited, but not read",
        "mentions resolved" => "mentions of cases read",
        "mentions resolved, by name alone" => "mentions of cases read, by name alone",
        "mentions not held" => "mentions of cases not read",
        "mentions ambiguous" => "mentions that fit several cases",
        "mentions unresolved" => "mentions that fit no case",
        other => other,
    };
    item.replace("cases held", &format!("{noun}s read"))
}
