//! A picture of the parts of acts. Their layers weigh different things, so each is thinned and scaled by itself.

use super::edges::Lines;
use super::sizes::{Sizes, scale};
use crate::graph::{Direction, Graph, Layer, NodeId};
use crate::metrics;
use crate::network::parts::{CITES, DEFINES, SHARED_TERMS};
use crate::network::{Network, View};
use crate::write::PictureEdge;

/// The edges that a part keeps of those that leave it in one layer. A list of articles would otherwise hide the rest.
fn edges_kept(layer: &str, is_alone: bool) -> usize {
    match layer {
        DEFINES if is_alone => usize::MAX,
        DEFINES => 6,
        SHARED_TERMS if !is_alone => 1,
        _ => 3,
    }
}

/// Nearly every part uses some defined term, so that says nothing of which parts matter.
pub(super) fn informative_edges(network: &Network) -> Graph {
    let layers = network.layers.layers();
    let informative = layers.iter().filter(|layer| layer.name != DEFINES || layers.len() == 1);
    let edges = informative.flat_map(|layer| layer.graph.edges()).map(|(a, b, _)| (a, b));
    Graph::from_edges(network.nodes.len(), Direction::Undirected, edges)
}

pub(super) fn lines(view: &View<'_>, kept: &[NodeId], all_edges: bool) -> Lines {
    let layers = view.network.layers.layers();
    let is_central = |place: NodeId| view.centres.contains(&kept[place as usize]);
    let (mut names, mut lines, mut is_thinned) = (Vec::new(), Vec::new(), false);
    for Layer { name, graph } in layers {
        let among = graph.subgraph(kept);
        let edges =
            strongest(&among, if all_edges { usize::MAX } else { edges_kept(name, layers.len() == 1) }, is_central);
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
    Lines { layers: names, edges: lines, cut: is_thinned.then(|| "each one's strongest edges in each layer".into()) }
}

/// A part's edges over all layers. Being cited counts most, and the users of a definition by their square root.
pub(super) fn sizes(network: &Network) -> Sizes {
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
    Sizes { values: sums, title: "edges, weighed by layer".into() }
}

/// The `most` strongest edges that leave each node, and all those of the centre. Of equals, the rarer target wins.
fn strongest(graph: &Graph, most: usize, is_central: impl Fn(NodeId) -> bool) -> Vec<(NodeId, NodeId, f64)> {
    let mut kept = Vec::new();
    for node in graph.nodes() {
        let mut outgoing: Vec<(NodeId, f64)> = graph.outgoing().weighted(node).collect();
        outgoing
            .sort_by(|a, b| b.1.total_cmp(&a.1).then(graph.incoming().degree(a.0).cmp(&graph.incoming().degree(b.0))));
        for (place, (other, weight)) in outgoing.into_iter().enumerate() {
            if place < most || is_central(node) || is_central(other) {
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
