//! The edges of a picture: all while they can be read, and else the strongest.

use super::sizes::scale;
use crate::graph::{Graph, Layer, NodeId};
use crate::network::{Network, Subject, View};
use crate::present::cut::{EDGES_A_NODE, Edge, backbone, strengths};
use crate::read::LabelledGraph;
use crate::util::words::{counted, in_digits};
use crate::write::PictureEdge;

/// Every edge is drawn if there are at most so many, or so many for each node.
const FEW_EDGES: usize = 100;
const FEW_A_NODE: usize = 3;

/// In a thinned network with direction, each node keeps so many edges in, and so many out.
const EACH_WAY: usize = 2;

const PLAIN: &str = LabelledGraph::DEFAULT_LAYER;

pub(super) struct Lines {
    pub layers: Vec<String>,
    pub edges: Vec<PictureEdge>,
    /// How they were thinned, if they were.
    pub cut: Option<String>,
}

/// The edges among the `kept` nodes of `whole`.
pub(super) fn among(view: &View<'_>, whole: &Graph, kept: &[NodeId], all_edges: bool) -> Lines {
    let (network, graph) = (&view.network, whole.subgraph(kept));
    let is_by_treatment = network.is_by_treatment() && network.layers.layers().len() > 1;
    let (mut edges, mut cut) = (strengths(network, &graph, kept), None);
    if !all_edges && edges.len() > FEW_EDGES.max(FEW_A_NODE * kept.len()) {
        let is_treated = |a: NodeId, b: NodeId| {
            let is_in = |layer: &Layer| layer.name != PLAIN && layer.graph.has_edge(kept[a as usize], kept[b as usize]);
            is_by_treatment && network.layers.layers().iter().any(is_in)
        };
        let is_central = |node: NodeId| view.centres.contains(&kept[node as usize]);
        let has_weights = edges.iter().any(|edge| edge.2 != edges[0].2);
        let (all, most) = (edges.len(), if graph.is_directed() { EACH_WAY } else { EDGES_A_NODE });
        edges = backbone(by_shared_neighbours(edges, whole, kept), &graph, most, |a, b| {
            is_treated(a, b) || is_central(a) || is_central(b)
        });
        let (count, noun) =
            (format!("{} of the {}", in_digits(edges.len()), counted(all, "edge")), network.subject.noun());
        let each =
            if graph.is_directed() { format!("the {most} in and the {most} out") } else { format!("the {most}") };
        let which = match network.subject {
            _ if !has_weights => "whose ends share most neighbours",
            Subject::Terms(..) => "of highest NPMI",
            _ => "of greatest weight",
        };
        let others =
            [(is_by_treatment, ", and all with a treatment"), (!view.centres.is_empty(), ", and all of the centre")];
        let others = String::from_iter(others.into_iter().filter(|other| other.0).map(|other| other.1));
        cut = (edges.len() < all).then(|| format!("{count} among them: for each {noun} {each} {which}{others}"));
    }
    let width = scale(edges.iter().map(|edge| edge.2));
    let (layers, edges) =
        in_layers(network, kept, edges.iter().map(|&(a, b, weight)| (a, b, width(weight))), is_by_treatment);
    Lines { layers, edges, cut }
}

/// The edges in falling order of the Jaccard index of their ends' neighbours.
fn by_shared_neighbours(mut edges: Vec<Edge>, whole: &Graph, kept: &[NodeId]) -> Vec<Edge> {
    let neighbours = |&node: &NodeId| whole.adjacent(node).collect::<foldhash::HashSet<NodeId>>();
    let neighbours = Vec::from_iter(kept.iter().map(neighbours));
    // Those of terms are weighed anew, and all but never tie.
    if !whole.is_weighted() || whole.is_directed() {
        edges.sort_by_cached_key(|&(a, b, _)| {
            let (a, b) = (&neighbours[a as usize], &neighbours[b as usize]);
            let shared = a.intersection(b).count();
            std::cmp::Reverse((shared as f64 / (a.len() + b.len() - shared) as f64).to_bits())
        });
    }
    edges
}

/// A line for each layer that holds each edge, and the names of those layers. A case that is followed is cited too,
/// so with `is_by_treatment` the plain line is drawn only where there is no other.
fn in_layers(
    network: &Network,
    kept: &[NodeId],
    edges: impl Iterator<Item = (NodeId, NodeId, f64)> + Clone,
    is_by_treatment: bool,
) -> (Vec<String>, Vec<PictureEdge>) {
    let (mut names, mut lines) = (Vec::new(), Vec::new());
    let is_directed = network.layers.layers().iter().any(|layer| layer.graph.is_directed());
    for layer in network.layers.layers() {
        let is_drawn = |&(a, b, _): &(NodeId, NodeId, f64)| {
            let holds = |layer: &Layer| layer.graph.has_edge(kept[a as usize], kept[b as usize]);
            let is_covered = || {
                is_by_treatment
                    && layer.name == PLAIN
                    && network.layers.layers().iter().filter(|layer| holds(layer)).count() > 1
            };
            let is_mirror = is_directed && !layer.graph.is_directed() && a > b;
            holds(layer) && !is_mirror && !is_covered()
        };
        let before = lines.len();
        let line = |(a, b, width)| PictureEdge {
            source: a as usize,
            target: b as usize,
            layer: names.len(),
            is_directed: layer.graph.is_directed(),
            width,
        };
        lines.extend(edges.clone().filter(is_drawn).map(line));
        names.extend((lines.len() > before).then(|| layer.name.clone()));
    }
    (names, lines)
}
