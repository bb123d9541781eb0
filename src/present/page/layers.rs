//! The edges that a page has room for.

use foldhash::HashSet;

use crate::graph::{Graph, Layer, NodeId};
use crate::network::parts::{DEFINES, SHARED_TERMS};
use crate::network::{Network, Subject};
use crate::present::cut::{EDGES_A_NODE, backbone, strengths};
use crate::util::words::counted;
use crate::write::page::PageLayer;

/// A layer has at most so many edges.
const MAX_EDGES: usize = 400_000;

/// A weighted layer without direction that has more edges a node than this is shown by its backbone.
const DENSE: usize = 8;

/// Each layer among the `kept` nodes, the most important of which come first. `notes` gets what is left out.
pub(super) fn among(network: &Network, kept: &[NodeId], notes: &mut Vec<String>) -> Vec<PageLayer> {
    let all = network.layers.layers();
    let layer = |Layer { name, graph: whole }: &Layer| {
        let mut graph = whole.subgraph(kept);
        let (count, layer) = (graph.edge_count(), if all.len() > 1 { format!(" in {name}") } else { String::new() });
        let is_of_terms = matches!(network.subject, Subject::Terms(..));
        if !graph.is_directed() && graph.is_weighted() && (is_of_terms || count > DENSE * kept.len()) {
            let strongest = backbone(strengths(network, &graph, kept), &graph, EDGES_A_NODE, |_, _| false);
            let strongest: HashSet<_> = strongest.into_iter().map(|(a, b, _)| (a, b)).collect();
            graph = graph.filter_edges(|a, b| strongest.contains(&(a, b)));
            let note =
                format!("Of the links{layer}, each {} keeps its {EDGES_A_NODE} strongest.", network.subject.noun());
            notes.extend((graph.edge_count() < count).then_some(note));
        } else if count > MAX_EDGES {
            graph = among_the_first(&graph);
            notes.push(format!(
                "Of {}{layer}, only those to the most important nodes are kept.",
                counted(count, "edge")
            ));
        }
        // Nearly every part uses some defined term, and shared words would hide the references.
        let is_among_others =
            |layer_name: &str| network.subject == Subject::Parts && name == layer_name && all.len() > 1;
        let affects_layout = !is_among_others(DEFINES);
        let is_shown = affects_layout && !is_among_others(SHARED_TERMS);
        PageLayer { name: name.clone(), quotes: vec![None; graph.edge_count()], graph, is_shown, affects_layout }
    };
    all.iter().map(layer).collect()
}

/// Leaves each node as many edges as there is room for: those to the nodes that come first.
fn among_the_first(graph: &Graph) -> Graph {
    let total = |most: &usize| graph.nodes().map(|node| graph.outgoing().degree(node).min(*most)).sum::<usize>();
    let most = Vec::from_iter(1..graph.node_count()).partition_point(|most| total(most) <= MAX_EDGES).max(1);
    let is_first = |a: NodeId, b: NodeId| graph.outgoing().neighbours(a).partition_point(|&other| other < b) < most;
    graph.filter_edges(|a, b| is_first(a, b) || !graph.is_directed() && is_first(b, a))
}
