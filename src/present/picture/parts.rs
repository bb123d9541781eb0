//! A picture of the parts of acts. Their layers weigh different things, so each is thinned and scaled by itself.

use super::scale;
use crate::document::PartKind;
use crate::graph::{Direction, Graph, Layer, NodeId};
use crate::metrics;
use crate::network::View;
use crate::network::parts::{CITES, DEFINES, SHARED_TERMS};
use crate::network::{Network, NodeKind};
use crate::present::cut::{choose, describe_cut};
use crate::progress::Progress;
use crate::util::words::counted;
use crate::write::{Picture, PictureEdge, PictureNode};

/// The edges that a part keeps of those that leave it in one layer. A list of articles would otherwise hide the rest.
fn edges_kept(layer: &str, is_alone: bool) -> usize {
    match layer {
        DEFINES if is_alone => usize::MAX,
        DEFINES => 6,
        SHARED_TERMS if !is_alone => 1,
        _ => 3,
    }
}

pub(super) fn picture(view: &View<'_>, max_nodes: usize, progress: &dyn Progress) -> Picture {
    let network = &view.network;
    let layers = network.layers.layers();
    // Nearly every part uses some defined term, so that says nothing of which parts matter.
    let informative = layers.iter().filter(|layer| layer.name != DEFINES || layers.len() == 1);
    let edges = informative.flat_map(|layer| layer.graph.edges()).map(|(a, b, _)| (a, b));
    let linked = Graph::from_edges(network.nodes.len(), Direction::Undirected, edges);
    let importance = importance(network);
    let kept = choose(&linked, &importance, view.centre, max_nodes);
    let centre = view.centre.and_then(|centre| kept.binary_search(&centre).ok());
    let (mut names, mut lines, mut is_thinned) = (Vec::new(), Vec::new(), false);
    for Layer { name, graph } in layers {
        let among = graph.subgraph(&kept);
        let edges = strongest(&among, edges_kept(name, layers.len() == 1), centre);
        is_thinned |= edges.len() < among.edge_count();
        let width = scale(edges.iter().map(|edge| edge.2));
        lines.extend(edges.iter().map(|&(a, b, weight)| PictureEdge {
            source: a as usize,
            target: b as usize,
            layer: names.len(),
            is_directed: graph.is_directed(),
            width: width(weight) / 2.0,
        }));
        names.extend((!edges.is_empty()).then(|| name.clone()));
    }
    let cut = describe_cut(network, kept.len(), false);
    let cut = match is_thinned {
        true => Some(
            cut.unwrap_or_else(|| format!("all {}", counted(kept.len(), "part")))
                + ", with each one's strongest edges in each layer",
        ),
        false => cut,
    };
    if let Some(cut) = &cut {
        progress.note(&format!("The picture shows {cut}. `max_nodes`, `layer` and `around` choose another part."));
    }
    let size = scale(kept.iter().map(|&node| importance[node as usize]));
    let node = |&node: &NodeId| {
        let part = network.node(node);
        PictureNode {
            id: part.id.clone(),
            label: part.label().to_owned(),
            year: None,
            size: size(importance[node as usize]),
            is_hollow: part.is_only_cited,
            is_centre: Some(node) == view.centre,
            is_secondary: part.kind == NodeKind::Part(PartKind::Recital),
            group: 0,
        }
    };
    let legend =
        "Blue: enacted text. Sand: recitals. Hollow: other acts. Larger: more edges. Wider: stronger in its layer.";
    Picture {
        caption: cut.map(|cut| format!("Showing {cut}.\n")).unwrap_or_default() + legend,
        is_directed: layers.iter().any(|layer| layer.graph.is_directed()),
        is_spread: true,
        nodes: kept.iter().map(node).collect(),
        layers: names,
        edges: lines,
        ..Picture::default()
    }
}

/// A part's edges over all layers. Being cited counts most, and the users of a definition by their square root.
fn importance(network: &Network) -> Vec<f64> {
    let mut sums = vec![0.0; network.nodes.len()];
    for Layer { name, graph } in network.layers.layers() {
        let strengths = metrics::strength(graph);
        for (node, sum) in graph.nodes().zip(&mut sums) {
            let (incoming, outgoing) = (graph.incoming().degree(node) as f64, graph.outgoing().degree(node) as f64);
            *sum += match name.as_str() {
                CITES => incoming + outgoing / 4.0,
                DEFINES => outgoing.sqrt(),
                SHARED_TERMS => strengths[node as usize] * 1.5,
                _ => incoming + outgoing,
            };
        }
    }
    sums
}

/// The `most` strongest edges that leave each node, and all those of the centre. Of equals, the rarer target wins.
fn strongest(graph: &Graph, most: usize, centre: Option<usize>) -> Vec<(NodeId, NodeId, f64)> {
    let mut kept = Vec::new();
    for node in graph.nodes() {
        let mut outgoing: Vec<(NodeId, f64)> = graph.outgoing().weighted(node).collect();
        outgoing
            .sort_by(|a, b| b.1.total_cmp(&a.1).then(graph.incoming().degree(a.0).cmp(&graph.incoming().degree(b.0))));
        for (place, (other, weight)) in outgoing.into_iter().enumerate() {
            if place < most || [node, other].iter().any(|&end| Some(end as usize) == centre) {
                kept.push(if graph.is_directed() {
                    (node, other, weight)
                } else {
                    (node.min(other), node.max(other), weight)
                });
            }
        }
    }
    kept.sort_by_key(|&(a, b, _)| (a, b));
    kept.dedup();
    kept
}
