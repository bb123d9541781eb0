//! `trace`: lines of precedent.

mod steps;

use self::steps::Chain;
use super::input::Input;
use super::view::{NetworkKind, NetworkOptions, View};
use super::{counted, draw};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::metrics;
use crate::network::Network;
use crate::progress::Progress;
use crate::table::Table;
use crate::write::Picture;

/// The options of [`trace`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct TraceOptions {
    /// Where the chains start: an id, a citation or a name, of the earlier case or the later
    #[arg(long, value_name = "CASE", requires = "to", required_unless_present = "main_path")]
    pub from: Option<String>,
    /// Where they end
    #[arg(long, value_name = "CASE", requires = "from")]
    pub to: Option<String>,
    /// Give the chain that most lines of precedent in the network run along, oldest case first
    #[arg(long, conflicts_with_all = ["from", "to"])]
    pub main_path: bool,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// A row per step of each chain: `chain`, `step`, `id`, `label`, `year`, and the edge that joins it to the row before.
pub fn trace(input: &Input, options: &TraceOptions, progress: &dyn Progress) -> Result<Table> {
    let view = View::new(input, &options.network, progress)?;
    // Chains weigh the mentions of a citation even where measures do not.
    let graph = view.network.layers.flatten();
    let chains = chains(&view, &graph, options, progress)?;
    let edges_have_sentences = view.has_evidence() || options.network.kind_for(input) == NetworkKind::Citations;
    Ok(steps::table(&view, &graph, &chains, input.corpus().filter(|_| edges_have_sentences)))
}

/// A picture of the chains, by year if they have years.
pub fn trace_picture(input: &Input, options: &TraceOptions, progress: &dyn Progress) -> Result<Picture> {
    let mut view = View::new(input, &options.network, progress)?;
    let chains = chains(&view, &view.network.layers.flatten(), options, progress)?;
    let mut nodes: Vec<NodeId> = chains.iter().flat_map(|chain| chain.nodes.clone()).collect();
    nodes.sort_unstable();
    nodes.dedup();
    let is_step = |a: NodeId, b: NodeId| {
        let [a, b] = [a, b].map(|place| nodes[place as usize]);
        chains.iter().flat_map(|chain| chain.nodes.windows(2)).any(|step| step == [a, b] || step == [b, a])
    };
    (view.network, view.centre) = (view.network.among(&nodes), None);
    view.network.map_layers(|graph| graph.filter_edges(is_step));
    let picture = draw::picture(&view, nodes.len(), progress);
    Ok(Picture { is_by_year: picture.nodes.iter().any(|node| node.year.is_some()), ..picture })
}

fn chains(view: &View<'_>, graph: &Graph, options: &TraceOptions, progress: &dyn Progress) -> Result<Vec<Chain>> {
    match (&options.from, &options.to, options.main_path) {
        (Some(from), Some(to), false) => between(&view.network, graph, view.find(from)?, view.find(to)?),
        (None, None, true) => Ok(vec![main_path(&view.network, graph, progress)?]),
        _ => Err(Error::Usage("give either --from and --to, or --main-path".into())),
    }
}

/// The shortest chain and, if there are weights to judge by, the strongest.
fn between(network: &Network, graph: &Graph, from: NodeId, to: NodeId) -> Result<Vec<Chain>> {
    if from == to {
        return Err(Error::Usage(format!("--from and --to are both {}", network.node(from).label_with_year())));
    }
    let both_ways = [(from, to), (to, from)].into_iter();
    let found = both_ways.filter_map(|(start, end)| Some((start, end, metrics::shortest_chain(graph, start, end)?)));
    let (start, end, shortest) =
        found.min_by_key(|(.., nodes)| nodes.len()).ok_or_else(|| no_chain(network, graph, from, to))?;
    let chain = |name, nodes| Chain { name, nodes, shares: None, is_reversed: start != from };
    let strongest = graph.is_weighted().then(|| metrics::strongest_chain(graph, start, end)).flatten();
    Ok([chain("shortest", shortest)].into_iter().chain(strongest.map(|nodes| chain("strongest", nodes))).collect())
}

fn no_chain(network: &Network, graph: &Graph, from: NodeId, to: NodeId) -> Error {
    let components = graph.components();
    let advice = if components[from as usize] == components[to as usize] {
        "add --undirected for a chain that may change direction"
    } else {
        "they lie in separate parts of the network"
    };
    let [from, to] = [from, to].map(|node| network.node(node).label_with_year());
    Error::NoResult(format!("no chain leads from {from} to {to}, or back; {advice}"))
}

fn main_path(network: &Network, graph: &Graph, progress: &dyn Progress) -> Result<Chain> {
    if !graph.is_directed() {
        return Err(Error::Usage("--main-path needs edges that have a direction, as citations do".into()));
    }
    let cites_the_future = |from, to| network.node(from).date.zip(network.node(to).date).is_some_and(surely_precedes);
    let path = metrics::main_path(graph, cites_the_future)
        .ok_or_else(|| Error::NoResult("the network has no edge, and so no main path".into()))?;
    if path.dropped_edges > 0 {
        progress.note(&format!("Left out {} to break cycles.", counted(path.dropped_edges, "edge")));
    }
    Ok(Chain { name: "main", nodes: path.nodes, shares: Some(path.shares), is_reversed: true })
}

fn surely_precedes((a, b): (Date, Date)) -> bool {
    if a.is_day() && b.is_day() { a < b } else { a.year() < b.year() }
}
