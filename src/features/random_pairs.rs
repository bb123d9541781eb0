//! Pairs drawn at random, with an edge and without.

use foldhash::{HashMap, HashSet};

use super::newcomers::Newcomers;
use super::{FeatureOptions, Negatives};
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::metrics::sampling::{Generator, draw_uniform, generator};
use crate::network::{Network, NodeKind, Subject};
use crate::progress::Progress;
use crate::similar::{Collection, Method, Purpose, Settings};
use crate::util::words::counted;

pub(super) type Pair = (NodeId, NodeId);

/// After so many tries for each non-edge, they are rare enough to be listed instead.
const TRIES: usize = 20;

/// A hard negative is among so many of the uncited cases that are most like the citing one.
const NEAREST: usize = 50;

pub(super) fn unordered((a, b): Pair) -> Pair {
    (a.min(b), a.max(b))
}

pub(super) fn is_linked(graph: &Graph, (a, b): Pair) -> bool {
    graph.has_edge(a, b) || graph.has_edge(b, a)
}

/// The edges and then the non-edges that the options ask for. None comes twice, or is among `listed`.
/// With newcomers, `graph` has them too, and each pair is one of them and a known node.
pub(super) fn drawn(
    (network, graph): (&Network, &Graph),
    cases: &Collection<'_>,
    newcomers: Option<&Newcomers>,
    listed: &[Pair],
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Vec<Pair>> {
    let is_hard = options.pairs.negatives.map_or(newcomers.is_some(), |kind| kind == Negatives::Hard);
    let taken = listed.iter().copied().map(unordered).collect();
    let mut draw = Draw { network, graph, cases, newcomers, needs_text: is_hard && cases.corpus().is_some(), taken };
    let (edges, non_edges) = (options.pairs.edges.unwrap_or(0), options.pairs.non_edges.unwrap_or(0));
    let linked = draw.edges(edges, &mut generator(options.seed, "edges", 0));
    let random = &mut generator(options.seed, "non-edges", 0);
    let unlinked = match is_hard {
        true if linked.is_empty() => {
            draw.hard_non_edges(&draw.edges(non_edges, random), non_edges, random, progress)?
        }
        true => draw.hard_non_edges(&linked, non_edges, random, progress)?,
        false => draw.non_edges(non_edges, random),
    };
    for (found, wanted, noun) in [(linked.len(), edges, "edge"), (unlinked.len(), non_edges, "non-edge")] {
        if found < wanted {
            progress.note(&format!("The network has only {} to draw.", counted(found, noun)));
        }
    }
    Ok([linked, unlinked].concat())
}

struct Draw<'n> {
    network: &'n Network,
    graph: &'n Graph,
    cases: &'n Collection<'n>,
    newcomers: Option<&'n Newcomers>,
    /// Whether non-edges are chosen by their text. If an edge could lack it, a model would learn that.
    needs_text: bool,
    taken: HashSet<Pair>,
}

impl Draw<'_> {
    fn is_source(&self, number: NodeId) -> bool {
        let node = self.network.node(number);
        // A case's citations are known only if its text was read.
        (!node.is_only_cited || !self.graph.is_directed())
            && (self.network.subject != Subject::Statutes || node.kind == NodeKind::Case)
            && self.newcomers.is_none_or(|newcomers| newcomers.numbers.contains(&number))
    }

    fn is_target(&self, number: NodeId) -> bool {
        let node = self.network.node(number);
        (number as usize) < self.cases.known()
            && !(self.needs_text && node.is_only_cited)
            && (self.network.subject != Subject::Statutes || node.kind == NodeKind::Provision)
    }

    /// Non-edges from the sources of `edges`, so that neither a source nor its subject tells which pair is linked.
    fn hard_non_edges(
        &mut self,
        edges: &[Pair],
        count: usize,
        random: &mut Generator,
        progress: &dyn Progress,
    ) -> Result<Vec<Pair>> {
        let mut nearest = HashMap::default();
        if self.needs_text && self.network.subject != Subject::Statutes {
            let sources = Vec::from_iter(std::collections::BTreeSet::from_iter(edges.iter().map(|edge| edge.0)));
            let tfidf = Method::Tfidf.fit_for(Purpose::Searches, self.cases, &Settings::default(), progress)?;
            nearest.extend(sources.iter().copied().zip(tfidf.nearest(
                &sources,
                NEAREST,
                &|a, b| self.is_open((a, b)),
                progress,
            )));
        }
        let (known, cases) = (self.cases.known(), self.cases);
        let step = |graph: &Graph, node: NodeId, random: &mut Generator| {
            let others = Vec::from_iter(graph.adjacent(node).filter(|&other| (other as usize) < known));
            others.get(draw_uniform(others.len(), random)).copied()
        };
        let mut pairs = Vec::new();
        for &(a, _) in edges.iter().cycle().take(TRIES * count) {
            let b = match nearest.get(&a) {
                Some(found) => found.get(draw_uniform(found.len(), random)).map(|found| found.node),
                None => step(self.graph, a, random).and_then(|between| step(cases.graph(), between, random)),
            };
            if let Some(b) = b.filter(|&b| pairs.len() < count && self.is_target(b) && self.is_open((a, b))) {
                self.taken.insert(unordered((a, b)));
                pairs.push((a, b));
            }
        }
        Ok(pairs)
    }

    fn edges(&self, count: usize, random: &mut Generator) -> Vec<Pair> {
        let edges = self.graph.edges().map(|(a, b, _)| (a, b)).filter(|&(a, b)| self.is_source(a) && self.is_target(b));
        let once = edges.filter(|&(a, b)| a < b || !self.graph.has_edge(b, a));
        some_of(once.filter(|&pair| !self.taken.contains(&unordered(pair))), count, random)
    }

    fn non_edges(&mut self, count: usize, random: &mut Generator) -> Vec<Pair> {
        let sources = Vec::from_iter(self.graph.nodes().filter(|&node| self.is_source(node)));
        let targets = Vec::from_iter(self.graph.nodes().filter(|&node| self.is_target(node)));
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
