//! Chooses the part of a network that a picture can show.

mod parts;

use super::counted;
use super::export::ExportOptions;
use super::input::Input;
use super::view::View;
use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::{Graph, Layer, NodeId};
use crate::metrics;
use crate::network::{Network, Subject, TermWeight, Usage, npmi};
use crate::progress::Progress;
use crate::read::LabelledGraph;
use crate::write::{Picture, PictureEdge, PictureNode};

pub(super) const DEFAULT_NODES: usize = 70;

const PLAIN: &str = LabelledGraph::DEFAULT_LAYER;

/// With more edges a node than this, a picture is a hairball, and each node keeps only so many of its strongest.
const EDGES_A_NODE: usize = 3;

/// A picture of the network, or of its most important part if it is too large to read.
pub fn draw(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Picture> {
    if options.evidence {
        return Err(Error::Usage("--evidence is for tables; a picture has no room for sentences".into()));
    }
    let view = View::new(input, &options.network, progress)?;
    let picture = picture(&view, options.max_nodes.unwrap_or(DEFAULT_NODES), progress);
    if options.by_year && picture.nodes.iter().all(|node| node.year.is_none()) {
        return Err(Error::NoResult("--by-year needs dates, and no node has one; --nodes can give them".into()));
    }
    Ok(Picture { is_by_year: options.by_year, ..picture })
}

pub(super) fn picture(view: &View<'_>, max_nodes: usize, progress: &dyn Progress) -> Picture {
    if view.network.subject == Subject::Parts {
        return parts::picture(view, max_nodes, progress);
    }
    let (network, whole) = (&view.network, view.network.layers.flatten());
    let (importance, sizes) = match network.subject {
        Subject::Terms(total, _) => {
            (distinctiveness(network, total), network.nodes.iter().map(|node| node.usage.sentences.into()).collect())
        }
        _ => {
            (importance(&whole), metrics::in_degree(&whole).into_iter().map(|count| count as f64).collect::<Vec<f64>>())
        }
    };
    let kept = choose(&whole, &importance, view.centre, max_nodes);
    let mut edges: Vec<(NodeId, NodeId, f64)> = whole.subgraph(&kept).edges().collect();
    let edge_count = edges.len();
    if let Subject::Terms(total, TermWeight::Count) = network.subject
        && whole.is_weighted()
    {
        let sentences = |place: NodeId| network.node(kept[place as usize]).usage.sentences;
        edges
            .iter_mut()
            .for_each(|(a, b, weight)| *weight = npmi(*weight, sentences(*a), sentences(*b), total.sentences).max(0.0));
    }
    let is_by_treatment = network.subject == Subject::Cases && network.layers.layers().len() > 1;
    let centre = view.centre.and_then(|centre| kept.binary_search(&centre).ok());
    if edges.len() > EDGES_A_NODE * kept.len() || matches!(network.subject, Subject::Terms(..)) {
        let is_telling = |a: NodeId, b: NodeId| {
            let is_in = |layer: &Layer| layer.name != PLAIN && layer.graph.has_edge(kept[a as usize], kept[b as usize]);
            [a, b].iter().any(|&end| Some(end as usize) == centre)
                || is_by_treatment && network.layers.layers().iter().any(is_in)
        };
        edges = strongest(edges, kept.len(), is_telling);
    }
    let cut = describe_cut(network, kept.len(), edges.len() < edge_count);
    if let Some(cut) = &cut {
        progress.note(&format!("The picture shows {cut}. --max-nodes and --around choose another part."));
    }
    let (size, width) = (scale(kept.iter().map(|&node| sizes[node as usize])), scale(edges.iter().map(|edge| edge.2)));
    let node = |&node: &NodeId| {
        let own = network.node(node);
        let (size, is_centre) = (size(sizes[node as usize]), Some(node) == view.centre);
        PictureNode {
            id: own.id.clone(),
            label: own.label_with_year(),
            year: own.date.map(Date::year),
            size,
            is_hollow: own.is_only_cited,
            is_centre,
            is_secondary: false,
        }
    };
    let (layers, edges) =
        in_layers(network, &kept, edges.iter().map(|&(a, b, weight)| (a, b, width(weight))), is_by_treatment);
    Picture {
        caption: cut.map(|cut| format!("Showing {cut}.\n")).unwrap_or_default() + &legend(view, &whole),
        is_directed: whole.is_directed(),
        nodes: kept.iter().map(node).collect(),
        is_by_year: false,
        is_spread: false,
        layers,
        edges,
    }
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
                    && network.layers.layers().iter().filter(|own| holds(own)).count() > 1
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

/// How often a case is cited, with what it cites as a lesser claim; without direction, the weight of its edges.
fn importance(graph: &Graph) -> Vec<f64> {
    if !graph.is_directed() {
        return metrics::strength(graph);
    }
    let (cited, citing) = (metrics::in_degree(graph), metrics::out_degree(graph));
    cited.into_iter().zip(citing).map(|(cited, citing)| cited as f64 + citing as f64 / 4.0).collect()
}

/// A stem is distinctive if it is used much, in several documents but far from all. In a single one, that is its use alone.
fn distinctiveness(network: &Network, total: Usage) -> Vec<f64> {
    let rarity = |usage: Usage| (f64::from(total.documents + 1) / f64::from(usage.documents)).ln();
    let spread = |usage: Usage| f64::from(usage.sentences) * f64::from(usage.documents).sqrt();
    network.nodes.iter().map(|node| spread(node.usage) * rarity(node.usage).powi(3)).collect()
}

/// The most important nodes, in order of number, each with an edge to another of them if the graph is cut at all.
fn choose(graph: &Graph, importance: &[f64], centre: Option<NodeId>, max_nodes: usize) -> Vec<NodeId> {
    let mut by_importance: Vec<NodeId> = graph.nodes().collect();
    if graph.node_count() <= max_nodes {
        return by_importance;
    }
    by_importance.sort_by(|&a, &b| importance[b as usize].total_cmp(&importance[a as usize]));
    let neighbours = |node| graph.adjacent(node);
    let mut is_kept = vec![false; graph.node_count()];
    let mut kept = Vec::new();
    for node in centre.into_iter().chain(by_importance) {
        // A node that would stand alone brings its most important neighbour.
        let is_linked = neighbours(node).any(|other| is_kept[other as usize]);
        let companion = neighbours(node).max_by(|&a, &b| importance[a as usize].total_cmp(&importance[b as usize]));
        if !is_linked && !kept.is_empty() && (centre.is_some() || companion.is_none() || kept.len() + 2 > max_nodes) {
            continue;
        }
        for node in [node].into_iter().chain(companion.filter(|_| !is_linked)) {
            if kept.len() < max_nodes && !std::mem::replace(&mut is_kept[node as usize], true) {
                kept.push(node);
            }
        }
        if kept.len() == max_nodes {
            break;
        }
    }
    kept.sort_unstable();
    kept
}

/// The edges that are telling, and each node's few strongest.
fn strongest(
    mut edges: Vec<(NodeId, NodeId, f64)>,
    node_count: usize,
    is_telling: impl Fn(NodeId, NodeId) -> bool,
) -> Vec<(NodeId, NodeId, f64)> {
    edges.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut stronger = vec![0; node_count];
    edges.retain(|&(a, b, _)| {
        let ends = [a as usize, b as usize];
        ends.iter().for_each(|&end| stronger[end] += 1);
        ends.iter().any(|&end| stronger[end] <= EDGES_A_NODE) || is_telling(a, b)
    });
    edges.sort_by_key(|&(a, b, _)| (a, b));
    edges
}

/// Maps the range of `values` onto 0 to 1, by their square roots, so that one giant does not dwarf the rest.
fn scale<I: Iterator<Item = f64>>(values: I) -> impl Fn(f64) -> f64 + use<I> {
    let (least, most) = values
        .map(f64::sqrt)
        .fold((f64::INFINITY, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)));
    move |value| if most > least { (value.sqrt() - least) / (most - least) } else { 0.1 }
}

fn describe_cut(network: &Network, shown: usize, is_thinned: bool) -> Option<String> {
    let all = counted(network.nodes.len(), network.subject.noun());
    let quality = if matches!(network.subject, Subject::Terms(..)) { "distinctive" } else { "important" };
    let nodes =
        if shown < network.nodes.len() { format!("the {shown} most {quality} of {all}") } else { format!("all {all}") };
    let edges = if is_thinned { format!(", with each one's {EDGES_A_NODE} strongest edges") } else { String::new() };
    (shown < network.nodes.len() || is_thinned).then(|| nodes + &edges)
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
