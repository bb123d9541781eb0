//! Lines of precedent: the chains between two nodes, and a network's main path.

mod steps;

pub(crate) use self::steps::chain_table;
use super::{Network, View};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::metrics;
use crate::progress::Progress;
use crate::util::words::counted;

/// A path through the network.
pub(crate) struct Chain {
    pub name: &'static str,
    /// In the direction of the edges.
    pub nodes: Vec<NodeId>,
    /// For each edge of a main path, the share of search paths that use it.
    pub shares: Option<Vec<f64>>,
    /// Whether it is listed from its last node, the cited end.
    pub is_reversed: bool,
}

impl View<'_> {
    /// The same with only the nodes and the edges of `chains`.
    pub(crate) fn along(self, chains: &[Chain]) -> Self {
        let mut nodes: Vec<NodeId> = chains.iter().flat_map(|chain| chain.nodes.clone()).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let is_step = |a: NodeId, b: NodeId| {
            let [a, b] = [a, b].map(|place| nodes[place as usize]);
            chains.iter().flat_map(|chain| chain.nodes.windows(2)).any(|step| step == [a, b] || step == [b, a])
        };
        let mut network = self.network.among(&nodes);
        network.map_layers(|graph| graph.filter_edges(is_step));
        Self { network, centres: Vec::new(), ..self }
    }
}

/// The shortest chain and, if there are weights to judge by, the strongest.
pub(crate) fn chains_between(network: &Network, graph: &Graph, from: NodeId, to: NodeId) -> Result<Vec<Chain>> {
    if from == to {
        return Err(Error::Usage(format!("`from` and `to` are both {}", network.node(from).label_with_year())));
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
        "add `undirected` for a chain that may change direction"
    } else {
        "they lie in separate parts of the network"
    };
    let [from, to] = [from, to].map(|node| network.node(node).label_with_year());
    Error::NoResult(format!("no chain leads from {from} to {to}, or back; {advice}"))
}

pub(crate) fn main_chain(network: &Network, graph: &Graph, progress: &dyn Progress) -> Result<Chain> {
    if !graph.is_directed() {
        return Err(Error::option("main_path", "needs edges that have a direction, as citations do"));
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
