//! Pairs drawn at random, with an edge and without.

use foldhash::HashSet;

use super::PairOptions;
use crate::graph::{Graph, NodeId};
use crate::metrics::sampling::{Generator, draw_uniform, generator};
use crate::network::{Network, Node, NodeKind, Subject};
use crate::progress::Progress;
use crate::util::words::counted;

pub(super) type Pair = (NodeId, NodeId);

/// After so many tries for each non-edge, they are rare enough to be listed instead.
const TRIES: usize = 20;

pub(super) fn unordered((a, b): Pair) -> Pair {
    (a.min(b), a.max(b))
}

pub(super) fn is_linked(graph: &Graph, (a, b): Pair) -> bool {
    graph.has_edge(a, b) || graph.has_edge(b, a)
}

/// The edges and then the non-edges that the options ask for. None comes twice, or is among `listed`.
pub(super) fn drawn(
    network: &Network,
    graph: &Graph,
    listed: &[Pair],
    options: &PairOptions,
    seed: u64,
    progress: &dyn Progress,
) -> Vec<Pair> {
    let mut draw = Draw { network, graph, taken: listed.iter().copied().map(unordered).collect() };
    let (edges, non_edges) = (options.edges.unwrap_or(0), options.non_edges.unwrap_or(0));
    let linked = draw.edges(edges, &mut generator(seed, "edges", 0));
    let unlinked = draw.non_edges(non_edges, &mut generator(seed, "non-edges", 0));
    for (found, wanted, noun) in [(linked.len(), edges, "edge"), (unlinked.len(), non_edges, "non-edge")] {
        if found < wanted {
            progress.note(&format!("The network has only {} to draw.", counted(found, noun)));
        }
    }
    [linked, unlinked].concat()
}

struct Draw<'n> {
    network: &'n Network,
    graph: &'n Graph,
    taken: HashSet<Pair>,
}

impl Draw<'_> {
    fn is_citing(&self, node: &Node) -> bool {
        self.network.subject != Subject::Statutes || node.kind == NodeKind::Case
    }

    fn edges(&self, count: usize, random: &mut Generator) -> Vec<Pair> {
        let edges = self.graph.edges().map(|(a, b, _)| (a, b)).filter(|&(a, _)| self.is_citing(self.network.node(a)));
        let once = edges.filter(|&(a, b)| a < b || !self.graph.has_edge(b, a));
        some_of(once.filter(|&pair| !self.taken.contains(&unordered(pair))), count, random)
    }

    fn non_edges(&mut self, count: usize, random: &mut Generator) -> Vec<Pair> {
        let nodes = || self.graph.nodes().map(|node| (node, self.network.node(node)));
        // A case's citations are known only if its text was read.
        let may_cite = nodes().filter(|(_, node)| !node.is_only_cited || !self.graph.is_directed());
        let sources: Vec<NodeId> =
            may_cite.filter(|(_, node)| self.is_citing(node)).map(|numbered| numbered.0).collect();
        let targets: Vec<NodeId> = nodes()
            .filter(|(_, node)| self.network.subject != Subject::Statutes || node.kind == NodeKind::Provision)
            .map(|numbered| numbered.0)
            .collect();
        let mut pairs = Vec::new();
        for _ in 0..(TRIES * count).min(sources.len().saturating_mul(targets.len())) {
            let [a, b] = [&sources, &targets].map(|nodes| nodes[draw_uniform(nodes.len(), random)]);
            if self.is_open((a, b)) {
                self.taken.insert(unordered((a, b)));
                pairs.push((a, b));
            }
            if pairs.len() == count {
                break;
            }
        }
        if pairs.len() < count {
            let all = sources.iter().flat_map(|&a| targets.iter().map(move |&b| (a, b)));
            let is_listed = |(a, b)| sources.binary_search(&a).is_ok() && targets.binary_search(&b).is_ok();
            let is_repeat = |(a, b)| b < a && is_listed((b, a)) && self.is_open((b, a));
            let open = all.filter(|&pair| self.is_open(pair) && !is_repeat(pair));
            pairs.extend(some_of(open, count - pairs.len(), random));
        }
        pairs
    }

    /// Whether an edge could lead from `a` to `b` and none does. To cite a later case would be too easy to tell.
    fn is_open(&self, (a, b): Pair) -> bool {
        let dates = self.network.node(a).date.zip(self.network.node(b).date);
        let is_too_early = self.graph.is_directed() && dates.is_some_and(|(a, b)| a.is_before(b) == Some(true));
        a != b && !is_too_early && !is_linked(self.graph, (a, b)) && !self.taken.contains(&unordered((a, b)))
    }
}

/// Up to `count` of `all`, each as likely as any other, by reservoir sampling.
fn some_of(mut all: impl Iterator<Item = Pair>, count: usize, random: &mut Generator) -> Vec<Pair> {
    let mut kept: Vec<Pair> = all.by_ref().take(count).collect();
    for (seen, pair) in (count + 1..).zip(all) {
        if let Some(slot) = kept.get_mut(draw_uniform(seen, random)) {
            *slot = pair;
        }
    }
    kept
}
