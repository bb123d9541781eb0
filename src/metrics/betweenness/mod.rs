//! Betweenness, by Brandes's algorithm.
//!
//! From a source s, a node v has a `count` σ(v) of shortest paths, and a dependency δ(v): the number of targets whose
//! paths pass through it, in fractions where paths tie. The batched kernels carry `credit`, (mass(v) + δ(v)) / σ(v),
//! which is what each path to v earns. Then δ(v) = σ(v) × the credit of v's successors, and both passes are plain
//! sums over neighbours. A node's `mass` is the number of nodes it stands for once trees are peeled off.

mod lean;
mod peel;
mod single;
#[cfg(test)]
mod tests;
mod topological;
mod unweighted;
mod weighted;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use self::{
    lean::Lean, peel::Peeled, single::SingleSource, topological::Order, unweighted::Unweighted, weighted::Weighted,
};
use super::paths::{
    Batches, LANES, LaneSet, MANY_NODES, hubs_first, joined, source_masses, sources_by_neighbourhood,
    without_detoured_edges,
};
use super::rescale;
use super::sampled::{Estimate, Sample};
use crate::graph::{Graph, NodeId};
use crate::progress::Progress;

/// The batched kernels give up at this many paths, well before a count overflows or its inverse loses digits.
const MAX_COUNT: f64 = 1e270;

/// For each node, the share of shortest paths that pass through it, averaged over all pairs of other nodes.
///
/// In a weighted graph an edge's length is one over its weight, and paths within a relative 1e-10 tie. There is no
/// limit on the number of paths. Takes O(nm) time, or O(nm log n) with weights. Beside a renumbered copy of the graph,
/// each thread keeps O(n) memory and a list of the edges on its current shortest paths.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::progress::Silent;
///
/// let chain = Graph::from_edges(3, Direction::Directed, [(0, 1), (1, 2)]);
/// assert_eq!(lexgraph::metrics::betweenness(&chain, &Silent), [0.0, 0.5, 0.0]);
/// ```
pub fn betweenness(graph: &Graph, progress: &dyn Progress) -> Vec<f64> {
    betweenness_on(Level::new(), graph, progress)
}

/// For each of the graph's [edges](Graph::edges), the share of shortest paths that run along it, averaged over all
/// pairs of nodes. Lengths, ties and costs are those of [`betweenness`].
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let chain = Graph::from_edges(4, Direction::Undirected, [(0, 1), (1, 2), (2, 3)]);
/// assert_eq!(lexgraph::metrics::edge_betweenness(&chain, &lexgraph::Silent), [0.5, 2.0 / 3.0, 0.5]);
/// ```
pub fn edge_betweenness(graph: &Graph, progress: &dyn Progress) -> Vec<f64> {
    let core = Core::scoring(Scored::Arcs, graph);
    let (arcs, mut places) = (core.graph.outgoing(), vec![None; graph.node_count()]);
    let sums = core.dependencies(Level::new(), &Batches { node_count: arcs.arc_count(), ..core.batches(progress) });
    (0..).zip(&core.nodes).for_each(|(place, &node)| places[node as usize] = Some(place));
    let sum = |from: NodeId, to: NodeId| {
        let ends = places[from as usize].zip(places[to as usize]);
        ends.and_then(|(from, to)| arcs.place(from, to)).map_or(0.0, |arc| sums[arc])
    };
    let ordered_pairs = graph.node_count() as f64 * (graph.node_count() as f64 - 1.0);
    graph
        .edges()
        .map(|(a, b, _)| (sum(a, b) + if graph.is_directed() { 0.0 } else { sum(b, a) }) / ordered_pairs)
        .collect()
}

/// An unbiased estimate of [`betweenness`] from the paths that start at a sample of the nodes.
pub fn sampled_betweenness(graph: &Graph, sample: Sample, progress: &dyn Progress) -> Estimate {
    let core = Core::new(graph);
    let groups = sample.search(&core.batches(progress), |batches| core.dependencies(Level::new(), batches));
    groups.estimate(|dependencies, scale| core.scores(dependencies, scale))
}

/// The sums of each of these sections of the sources.
pub(super) fn sums(graph: &Graph, sections: Range<usize>, progress: &dyn Progress) -> Vec<Vec<f64>> {
    let core = Core::new(graph);
    let sum = |section| core.dependencies(Level::new(), &Batches { section: Some(section), ..core.batches(progress) });
    sections.map(sum).collect()
}

/// [`betweenness`], from the [`sums`] of all sections.
pub(super) fn from_sums(graph: &Graph, sections: &[Vec<f64>]) -> Vec<f64> {
    Core::new(graph).scores(&joined(sections), 1.0)
}

fn betweenness_on(cpu: Level, graph: &Graph, progress: &dyn Progress) -> Vec<f64> {
    let core = Core::new(graph);
    core.scores(&core.dependencies(cpu, &core.batches(progress)), 1.0)
}

/// What the dependencies are summed by.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scored {
    Nodes,
    /// The [places](crate::graph::Adjacency::place) of the outgoing arcs.
    Arcs,
}

/// The part of a graph that has to be searched, renumbered.
struct Core {
    scored: Scored,
    graph: Graph,
    /// Each node's number in the whole graph.
    nodes: Vec<NodeId>,
    /// What it is numbered by, if not by falling degree.
    order: Option<Order>,
    masses: Vec<f64>,
    sources: Vec<NodeId>,
    /// By node of the whole graph, the pairs that were counted while peeling.
    peeled_scores: Vec<f64>,
}

impl Core {
    fn new(graph: &Graph) -> Self {
        Self::scoring(Scored::Nodes, graph)
    }

    fn scoring(scored: Scored, graph: &Graph) -> Self {
        let (scaled, _) = rescale::around_one(graph);
        let pruned = without_detoured_edges(&scaled);
        let Peeled { in_core, masses, scores } =
            if scored == Scored::Nodes { Peeled::new(&pruned) } else { Peeled::whole(&pruned) };
        let mut nodes = hubs_first(&pruned);
        nodes.retain(|&node| in_core[node as usize]);
        let mut graph = pruned.subgraph(&nodes);
        let order = (nodes.len() <= MANY_NODES).then(|| Order::of(&graph)).flatten();
        if let Some(order) = &order {
            (graph, nodes) =
                (graph.subgraph(&order.nodes), order.nodes.iter().map(|&node| nodes[node as usize]).collect());
        }
        let mut sources = sources_by_neighbourhood(&graph);
        if order.is_some() {
            // The order is that of a depth-first search, so neighbours in it reach much the same nodes.
            sources.sort_unstable();
        }
        let masses = nodes.iter().map(|&node| masses[node as usize]).collect();
        Self { scored, sources, graph, nodes, order, masses, peeled_scores: scores }
    }

    fn batches<'a>(&'a self, progress: &'a dyn Progress) -> Batches<'a> {
        Batches { task: "betweenness", progress, node_count: self.nodes.len(), sources: &self.sources, section: None }
    }

    fn dependencies(&self, cpu: Level, batches: &Batches) -> Vec<f64> {
        if self.nodes.len() > MANY_NODES {
            return sum_one_by_one(self, batches);
        }
        dispatch!(cpu, simd => sum_dependencies(simd, self, batches))
    }

    /// The scores of the whole graph, if each source behind `dependencies` stands for `scale` of them.
    fn scores(&self, dependencies: &[f64], scale: f64) -> Vec<f64> {
        let mut scores = self.peeled_scores.clone();
        let node_count = scores.len();
        if node_count < 3 {
            return vec![0.0; node_count];
        }
        self.nodes.iter().zip(dependencies).for_each(|(&node, sum)| scores[node as usize] += scale * sum);
        let ordered_pairs = (node_count - 1) as f64 * (node_count - 2) as f64;
        scores.iter().map(|score| score / ordered_pairs).collect()
    }
}

/// Brandes's algorithm for up to [`LANES`] sources at once.
trait BatchKernel: Send {
    /// Adds the dependencies of `sources` to `scores`, or adds nothing and returns false if they exceed its limits.
    fn try_add(&mut self, sources: &[NodeId], scored: Scored, scores: &mut [f64]) -> bool;
}

fn sum_dependencies<S: Simd>(simd: S, Core { scored, graph, order, masses, .. }: &Core, batches: &Batches) -> Vec<f64> {
    let new_kernels = || {
        let batched: Box<dyn BatchKernel> = if graph.is_weighted() {
            Box::new(Weighted::new(simd, graph, masses))
        } else {
            Box::new(Unweighted::new(simd, graph, order.as_ref(), masses))
        };
        (batched, SingleSource::new(graph, masses))
    };
    batches.sum(LANES, new_kernels, |(batched, single), sources, scores| {
        if !batched.try_add(sources, *scored, scores) {
            sources.iter().for_each(|&source| single.add(source, *scored, scores));
        }
    })
}

/// As [`sum_dependencies`], in little memory.
fn sum_one_by_one(Core { scored, graph, masses, .. }: &Core, batches: &Batches) -> Vec<f64> {
    let new_kernels = || ((!graph.is_weighted() && *scored == Scored::Nodes).then(|| Lean::new(graph, masses)), None);
    batches.sum(1, new_kernels, |(lean, single), sources, scores| {
        if !lean.as_mut().is_some_and(|lean| lean.try_add(sources[0], scores)) {
            single.get_or_insert_with(|| SingleSource::new(graph, masses)).add(sources[0], *scored, scores);
        }
    })
}

/// Adds to the score of an arc that the graph has.
#[inline(always)]
fn add_to_arc(graph: &Graph, (from, to): (NodeId, NodeId), amount: f64, scores: &mut [f64]) {
    scores[graph.outgoing().place(from, to).expect("paths run along arcs")] += amount;
}

/// An edge, and the lanes in which it lies on a shortest path.
#[derive(Clone, Copy, Default)]
struct PathEdge {
    from: NodeId,
    to: NodeId,
    lanes: LaneSet,
}
