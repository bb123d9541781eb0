//! Makes a picture of a network, or of its most important part.

mod parts;

use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::{Direction, Graph, Layer, NodeId};
use crate::metrics::{self, Leiden};
use crate::network::View;
use crate::network::{Network, Subject};
use crate::present::cut::{EDGES_A_NODE, backbone, choose, describe_cut, importance, strengths};
use crate::progress::{Progress, Silent};
use crate::read::LabelledGraph;
use crate::write::{GROUP_COLOURS, Picture, PictureEdge, PictureNode};

pub(crate) const DEFAULT_NODES: usize = 70;

const PLAIN: &str = LabelledGraph::DEFAULT_LAYER;

/// The options of [`picture`].
///
/// A crowded picture, or one of terms, keeps only its strongest edges. Between cases, an edge of the plain layer `cited`
/// is hidden where another layer holds the same pair. [`commands::export`](crate::commands::export) gives every edge.
#[derive(Debug, Clone, Copy, Default)]
pub struct PictureOptions {
    /// Draw at most so many nodes; 70 by default, and all with `Some(usize::MAX)`.
    pub max_nodes: Option<usize>,
    /// Line the cases up by year.
    pub by_year: bool,
    /// Decides the groups and the layout.
    pub seed: u64,
}

/// A picture of the network, or of its most important part if it is too large to read.
///
/// [`write::dot`](crate::write::dot) and [`write::svg`](crate::write::svg) write it.
///
/// # Errors
/// If there is no node to draw, or no date to line them up by.
pub fn picture(view: &View<'_>, options: &PictureOptions, progress: &dyn Progress) -> Result<Picture> {
    let picture = ungrouped(view, options.max_nodes.unwrap_or(DEFAULT_NODES), progress);
    if picture.nodes.is_empty() {
        return Err(Error::NoResult("the network has no node to draw".into()));
    }
    if options.by_year && picture.nodes.iter().all(|node| node.year.is_none()) {
        return Err(Error::NoResult("`by_year` needs dates, and no node has one; `nodes` can give them".into()));
    }
    Ok(grouped(Picture { is_by_year: options.by_year, ..picture }, view.network.subject, options.seed))
}

/// The nodes and edges to draw, without colours for groups.
pub(crate) fn ungrouped(view: &View<'_>, max_nodes: usize, progress: &dyn Progress) -> Picture {
    if view.network.subject == Subject::Parts {
        return parts::picture(view, max_nodes, progress);
    }
    let (network, whole) = (&view.network, view.network.layers.flatten());
    let measured = network.weighted_graph();
    let sizes = sizes(network, &measured);
    let mut kept = choose(&whole, &importance(network, &measured), view.centre, max_nodes);
    if !network.layers.unselected().is_empty() && whole.edge_count() > 0 {
        // The others are there only for the layers that were left out.
        kept.retain(|&node| whole.adjacent(node).next().is_some() || Some(node) == view.centre);
    }
    let mut edges = strengths(network, &whole.subgraph(&kept), &kept);
    let edge_count = edges.len();
    let is_by_treatment = network.subject == Subject::Cases && network.layers.layers().len() > 1;
    let centre = view.centre.and_then(|centre| kept.binary_search(&centre).ok());
    if edges.len() > EDGES_A_NODE * kept.len() || matches!(network.subject, Subject::Terms(..)) {
        let is_telling = |a: NodeId, b: NodeId| {
            let is_in = |layer: &Layer| layer.name != PLAIN && layer.graph.has_edge(kept[a as usize], kept[b as usize]);
            [a, b].iter().any(|&end| Some(end as usize) == centre)
                || is_by_treatment && network.layers.layers().iter().any(is_in)
        };
        edges = backbone(edges, kept.len(), is_telling);
    }
    let cut = describe_cut(network, kept.len(), edges.len() < edge_count);
    if let Some(cut) = &cut {
        progress.note(&format!("The picture shows {cut}. `max_nodes` and `around` choose another part."));
    }
    let (size, width) = (scale(kept.iter().map(|&node| sizes[node as usize])), scale(edges.iter().map(|edge| edge.2)));
    let node = |&node: &NodeId| {
        let details = network.node(node);
        let (size, is_centre) = (size(sizes[node as usize]), Some(node) == view.centre);
        PictureNode {
            id: details.id.clone(),
            label: details.label_with_year(),
            year: details.date.map(Date::year),
            size,
            is_hollow: details.is_only_cited,
            is_centre,
            ..PictureNode::default()
        }
    };
    let (layers, edges) =
        in_layers(network, &kept, edges.iter().map(|&(a, b, weight)| (a, b, width(weight))), is_by_treatment);
    Picture {
        caption: cut.map(|cut| format!("Showing {cut}.\n")).unwrap_or_default() + &legend(view, &whole),
        is_directed: whole.is_directed(),
        nodes: kept.iter().map(node).collect(),
        layers,
        edges,
        ..Picture::default()
    }
}

/// The sentences that use each stem, or the edges that lead to each other node.
pub(super) fn sizes(network: &Network, graph: &Graph) -> Vec<f64> {
    match network.subject {
        Subject::Terms(..) => network.nodes.iter().map(|node| node.usage.sentences.into()).collect(),
        _ => metrics::in_degree(graph).into_iter().map(|count| count as f64).collect(),
    }
}

/// Groups the nodes by the edges that are drawn, and names the groups unless colours already mean something else.
fn grouped(mut picture: Picture, subject: Subject, seed: u64) -> Picture {
    const SMALLEST: usize = 3;
    let ends = picture.edges.iter().map(|edge| (edge.source as NodeId, edge.target as NodeId));
    let graph = Graph::from_edges(picture.nodes.len(), Direction::Undirected, ends);
    let found = Leiden { seed, ..Leiden::default() }.communities(&[&graph], &Silent);
    picture.nodes.iter_mut().zip(found.membership).for_each(|(node, group)| node.group = group);
    let mut largest: Vec<&PictureNode> = picture.nodes.iter().collect();
    largest.sort_by(|a, b| b.size.total_cmp(&a.size));
    let name = |group: usize| {
        let members = largest.iter().filter(|node| node.group as usize == group).map(|node| &*node.label);
        Vec::from_iter(members.take(if matches!(subject, Subject::Terms(..)) { 3 } else { 1 })).join(", ")
    };
    let count = found.sizes.iter().take(GROUP_COLOURS.len()).filter(|&&size| size >= SMALLEST).count();
    let is_free = picture.layers.len() == 1 && subject != Subject::Parts && largest.iter().all(|node| !node.is_centre);
    let groups = if is_free && count > 1 { (0..count).map(name).collect() } else { Vec::new() };
    Picture { groups, seed, ..picture }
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

/// Maps the range of `values` onto 0 to 1, by their square roots, so that one giant does not dwarf the rest.
fn scale<I: Iterator<Item = f64>>(values: I) -> impl Fn(f64) -> f64 + use<I> {
    let (least, most) = values
        .map(f64::sqrt)
        .fold((f64::INFINITY, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)));
    move |value| if most > least { (value.sqrt() - least) / (most - least) } else { 0.1 }
}

fn legend(view: &View<'_>, graph: &Graph) -> String {
    let network = &view.network;
    let mut keys = match network.subject {
        Subject::Terms(..) => vec!["Larger: in more sentences."],
        Subject::Statutes if graph.is_directed() => {
            vec!["Arrows lead from case to provision to act.", "Larger: more arrows lead to it."]
        }
        _ if graph.is_directed() => vec!["Arrows lead from citing to cited.", "Larger: cited by more."],
        _ => vec!["Larger: more edges."],
    };
    keys.extend(graph.is_weighted().then_some(match network.subject {
        Subject::Terms(..) => "Wider: share more sentences than chance gives (NPMI).",
        Subject::Cases | Subject::Statutes | Subject::Acts if graph.is_directed() => "Wider: more mentions.",
        _ => "Wider: greater weight.",
    }));
    keys.extend(network.nodes.iter().any(|node| node.is_only_cited).then_some("Hollow: not among the documents."));
    keys.join(" ").replace("sentence", view.terms.first().map_or("sentence", |(_, terms)| terms.unit()))
}
