//! Makes a picture of a network, or of its most important part.

mod colours;
mod edges;
mod parts;
mod sizes;

use self::edges::Lines;
use self::sizes::Sizes;
pub(super) use self::sizes::uses;
use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::{Direction, Graph, NodeId};
use crate::metrics::Leiden;
use crate::network::{Subject, View};
use crate::present::cut::{choose, describe_cut, importance, with_strongest_neighbours};
use crate::progress::{Progress, Silent};
use crate::write::{Picture, PictureNode};

const DEFAULT_NODES: usize = 70;

/// A centre has an edge to nearly every node, so fewer fit.
const DEFAULT_NODES_AROUND: usize = 40;

/// The options of [`picture`].
///
/// Between cases, an edge of the plain layer `cited` is hidden where another layer holds the same pair.
/// [`commands::export`](crate::commands::export) gives every edge.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Picture"))]
pub struct PictureOptions {
    /// Draw at most so many nodes [default: 70, or 40 with `around`; 40,000 in a page]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_nodes: Option<usize>,
    /// Line the cases up by year
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_year: bool,
    /// Colour the nodes by a column of cases or of `nodes`, a measure, community or none [default: the groups among those drawn]
    #[cfg_attr(feature = "cli", arg(long, alias = "colour-by", value_name = "COLUMN"))]
    pub color_by: Option<String>,
    /// Size the nodes by a measure or a column of numbers, and draw those that lead by it [default: times cited, or used]
    #[cfg_attr(feature = "cli", arg(long, value_name = "MEASURE"))]
    pub size_by: Option<String>,
    /// Draw every edge among the nodes, however many there are
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_edges: bool,
    /// A heading
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub title: Option<String>,
    /// Decides the groups and the layout.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
}

impl PictureOptions {
    /// Each option, and whether it is given.
    pub(crate) fn given(&self) -> [(&'static str, bool); 6] {
        [
            ("max_nodes", self.max_nodes.is_some()),
            ("by_year", self.by_year),
            ("color_by", self.color_by.is_some()),
            ("size_by", self.size_by.is_some()),
            ("all_edges", self.all_edges),
            ("title", self.title.is_some()),
        ]
    }
}

/// A picture of the network, or of its most important part if it is too large to read.
///
/// [`write::dot`](crate::write::dot) and [`write::svg`](crate::write::svg) write it.
///
/// # Errors
/// If there is no node to draw, no date to line them up by, or no column of a name.
pub fn picture(view: &View<'_>, options: &PictureOptions, progress: &dyn Progress) -> Result<Picture> {
    let (network, seed, is_of_parts) = (&view.network, options.seed, view.network.subject == Subject::Parts);
    let sizes = match &options.size_by {
        Some(name) => Sizes::by(name, view, seed, progress)?,
        None if is_of_parts => parts::sizes(network),
        None => Sizes::usual(view),
    };
    let whole = network.layers.flatten();
    let (kept, chosen_as) = chosen(view, &whole, &sizes, options);
    if kept.is_empty() {
        return Err(Error::NoResult("the network has no node to draw".into()));
    }
    let lines = if is_of_parts {
        parts::lines(view, &kept, options.all_edges)
    } else {
        edges::among(view, &whole, &kept, options.all_edges)
    };
    let caption = caption(view, &whole, &kept, chosen_as.as_deref(), &lines, progress);
    let ends = lines.edges.iter().map(|edge| (edge.source as NodeId, edge.target as NodeId));
    let drawn = Graph::from_edges(kept.len(), Direction::Undirected, ends);
    let groups = Leiden { seed, ..Leiden::default() }.communities(&[&drawn], &Silent).membership;
    let (scaled, size_key) = sizes.of(&kept);
    let node = |(place, number): (usize, &NodeId)| {
        let node = network.node(*number);
        PictureNode {
            id: node.id.clone(),
            label: node.label_with_year(),
            year: node.date.map(Date::year),
            size: scaled[place],
            colour: None,
            is_hollow: node.is_only_cited,
            is_centre: view.centres.contains(number),
            group: groups[place],
        }
    };
    let mut picture = Picture {
        title: options.title.clone().unwrap_or_default(),
        caption,
        is_directed: whole.is_directed(),
        is_by_year: options.by_year,
        size_key: Some(size_key).filter(|key| key.samples.len() > 1),
        colour_key: None,
        seed,
        nodes: kept.iter().enumerate().map(node).collect(),
        layers: lines.layers,
        edges: lines.edges,
    };
    if options.by_year && picture.nodes.iter().all(|node| node.year.is_none()) {
        return Err(Error::NoResult("`by_year` needs dates, and no node has one; `nodes` can give them".into()));
    }
    let colouring = match options.color_by.as_deref() {
        Some("none") => None,
        Some(name) => Some(colours::by(name, view, &kept, seed, progress)?),
        None if network.subject.has_kinds() => Some(colours::by("kind", view, &kept, seed, progress)?),
        None => colours::by_group(&picture, network.subject),
    };
    if let Some((colours, key)) = colouring {
        picture.nodes.iter_mut().zip(colours).for_each(|(node, colour)| node.colour = Some(colour));
        picture.colour_key = Some(key);
    }
    progress.check().map(|()| picture)
}

/// The nodes to draw, in order, and what chose them if it is not their importance.
fn chosen(view: &View<'_>, whole: &Graph, sizes: &Sizes, options: &PictureOptions) -> (Vec<NodeId>, Option<String>) {
    let (network, centres) = (&view.network, &view.centres);
    let most = options.max_nodes.unwrap_or(if centres.is_empty() { DEFAULT_NODES } else { DEFAULT_NODES_AROUND });
    if let Some(name) = options.size_by.as_ref().filter(|_| centres.is_empty()) {
        let mut kept = Vec::from_iter(whole.nodes());
        kept.sort_by(|&a, &b| sizes.values[b as usize].total_cmp(&sizes.values[a as usize]));
        kept.truncate(most);
        kept.sort_unstable();
        return (kept, Some(format!("highest by {name}")));
    }
    let (importance, graph) = match network.subject {
        Subject::Parts => (sizes.values.clone(), &parts::informative_edges(network)),
        _ => (importance(network, &network.weighted_graph()), whole),
    };
    let mut kept =
        choose(graph, &importance, &with_strongest_neighbours(network, graph, &importance, centres, most), most);
    if !network.layers.unselected().is_empty() && whole.edge_count() > 0 {
        // The others are there only for the layers that were left out.
        kept.retain(|node| whole.adjacent(*node).next().is_some() || centres.contains(node));
    }
    (kept, (!centres.is_empty()).then(|| "most closely tied to the centre".into()))
}

/// What was left out, which is also a note, and how to read the rest.
fn caption(
    view: &View<'_>,
    whole: &Graph,
    kept: &[NodeId],
    chosen_as: Option<&str>,
    lines: &Lines,
    progress: &dyn Progress,
) -> String {
    let network = &view.network;
    let all = || format!("all {}", crate::util::words::counted(kept.len(), network.subject.noun()));
    let cut = match (describe_cut(network, kept.len(), chosen_as), &lines.cut) {
        (nodes, Some(edges)) => Some(format!("{}, and {edges}", nodes.unwrap_or_else(all))),
        (nodes, None) => nodes,
    };
    if let Some(cut) = &cut {
        progress.note(&format!("The picture shows {cut}. `max_nodes`, `around` and `all_edges` choose otherwise."));
    }
    let arrows = match network.subject {
        Subject::Statutes => "Arrows lead from case to provision to act.",
        Subject::Parts => "",
        _ => "Arrows lead from citing to cited.",
    };
    let widths = match network.subject {
        Subject::Terms(..) => "Wider: more often together than by chance (NPMI).",
        Subject::Parts => "Wider: stronger in its layer.",
        Subject::Cases | Subject::Statutes | Subject::Acts if whole.is_directed() && !network.measures_use_weights => {
            "Wider: more mentions."
        }
        _ => "Wider: greater weight.",
    };
    let keys = [
        (whole.is_directed() && !arrows.is_empty(), arrows),
        (lines.edges.iter().any(|edge| edge.width != lines.edges[0].width), widths),
        (kept.iter().any(|&node| network.node(node).is_only_cited), "Hollow: not among the documents."),
    ];
    let keys = Vec::from_iter(keys.into_iter().filter(|key| key.0).map(|key| key.1)).join(" ");
    (cut.map(|cut| format!("Showing {cut}.\n")).unwrap_or_default() + &keys).trim_end().to_owned()
}
