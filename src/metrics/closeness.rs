//! Closeness and harmonic closeness, from the distances that lead to each node.

use std::ops::{AddAssign, Range};

use fearless_simd::{Level, Simd, dispatch};

use super::paths::{
    Batches, BreadthFirst, Dijkstra, LANES, Lanes, Sweeps, WideSet, hubs_first, joined, length, source_masses,
    sources_by_neighbourhood, twins, without_detoured_edges,
};
use super::rescale;
use super::sampled::{Estimate, Sample};
use crate::graph::{Graph, NodeId};
use crate::progress::Progress;

/// The scores of [`closeness`], by node. Both are 0 for a node that no other can reach.
#[derive(Debug, Clone, PartialEq)]
pub struct Closeness<Scores = Vec<f64>> {
    /// One over the mean distance from the nodes that can reach it, times the share of the other nodes that can.
    pub closeness: Scores,
    /// The sum of one over the distance from each other node.
    pub harmonic: Scores,
}

/// How near each node is to the others, exactly, by the paths that lead to it.
///
/// In a weighted graph an edge's length is one over its weight. Takes O(nm) time, or O(nm log n) with weights, and
/// O(n) memory per thread beside a renumbered copy of the graph.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::progress::Silent;
///
/// let chain = Graph::from_edges(3, Direction::Directed, [(0, 1), (1, 2)]);
/// let scores = lexgraph::metrics::closeness(&chain, &Silent);
/// assert_eq!(scores.closeness, [0.0, 0.5, 2.0 / 3.0]);
/// assert_eq!(scores.harmonic, [0.0, 1.0, 1.5]);
/// ```
pub fn closeness(graph: &Graph, progress: &dyn Progress) -> Closeness {
    closeness_on(Level::new(), graph, progress)
}

/// Estimates of [`closeness`] from the distances that lead from a sample of the nodes.
pub fn sampled_closeness(graph: &Graph, sample: Sample, progress: &dyn Progress) -> Closeness<Estimate> {
    let linked = LinkedNodes::new(graph);
    let groups = sample.search(&linked.batches(progress), |batches| linked.arrivals(Level::new(), batches));
    Closeness {
        closeness: groups.estimate(|arrivals, scale| linked.scores(arrivals, scale).closeness),
        harmonic: groups.estimate(|arrivals, scale| linked.scores(arrivals, scale).harmonic),
    }
}

/// The sums of each of these sections of the sources.
pub(super) fn sums(graph: &Graph, sections: Range<usize>, progress: &dyn Progress) -> Vec<Vec<Arrivals>> {
    let linked = LinkedNodes::new(graph);
    let sum = |section| linked.arrivals(Level::new(), &Batches { section: Some(section), ..linked.batches(progress) });
    sections.map(sum).collect()
}

/// [`closeness`], from the [`sums`] of all sections.
pub(super) fn from_sums(graph: &Graph, sections: &[Vec<Arrivals>]) -> Closeness {
    LinkedNodes::new(graph).scores(&joined(sections), 1.0)
}

fn closeness_on(cpu: Level, graph: &Graph, progress: &dyn Progress) -> Closeness {
    let linked = LinkedNodes::new(graph);
    linked.scores(&linked.arrivals(cpu, &linked.batches(progress)), 1.0)
}

/// The nodes of a graph that have an edge, renumbered.
struct LinkedNodes {
    graph: Graph,
    /// The nodes of the whole graph that each stands for, and how many those are.
    nodes: Vec<Vec<NodeId>>,
    masses: Vec<f64>,
    sources: Vec<NodeId>,
    whole_node_count: usize,
    /// What the weights were divided by.
    unit: f64,
}

impl LinkedNodes {
    fn new(whole: &Graph) -> Self {
        let (scaled, unit) = rescale::around_one(whole);
        let pruned = without_detoured_edges(&scaled);
        let linked = hubs_first(&pruned);
        // Without weights, a search counts its sources by bits, which have no mass.
        let nodes = match pruned.is_weighted() && !pruned.is_directed() {
            true => twins(&pruned, &linked),
            false => linked.iter().map(|&node| vec![node]).collect(),
        };
        let graph = pruned.subgraph(&Vec::from_iter(nodes.iter().map(|twins| twins[0])));
        let (sources, masses) =
            (sources_by_neighbourhood(&graph), nodes.iter().map(|twins| twins.len() as f64).collect());
        Self { sources, graph, nodes, masses, whole_node_count: whole.node_count(), unit }
    }

    fn batches<'a>(&'a self, progress: &'a dyn Progress) -> Batches<'a> {
        Batches { task: "closeness", progress, node_count: self.nodes.len(), sources: &self.sources, section: None }
    }

    fn arrivals(&self, cpu: Level, batches: &Batches) -> Vec<Arrivals> {
        dispatch!(cpu, simd => sum_arrivals(simd, self, batches))
    }

    /// The scores of the whole graph, if each source behind `arrivals` stands for `scale` of them.
    fn scores(&self, arrivals: &[Arrivals], scale: f64) -> Closeness {
        let node_count = self.whole_node_count;
        let mut scores = Closeness { closeness: vec![0.0; node_count], harmonic: vec![0.0; node_count] };
        for (twins, arrivals) in self.nodes.iter().zip(arrivals).filter(|(_, arrivals)| arrivals.sources > 0.0) {
            let share = scale * arrivals.sources / (node_count - 1) as f64;
            for &node in twins {
                scores.closeness[node as usize] = share * arrivals.sources / arrivals.distance * self.unit;
                scores.harmonic[node as usize] = scale * arrivals.inverse_distance * self.unit;
            }
        }
        scores
    }
}

/// Sums over the other nodes that can reach a node.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Arrivals {
    sources: f64,
    distance: f64,
    inverse_distance: f64,
}

impl Arrivals {
    #[inline(always)]
    fn at_distance(sources: f64, distance: f64) -> Self {
        Self { sources, distance: sources * distance, inverse_distance: sources / distance }
    }
}

impl AddAssign for Arrivals {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.sources += other.sources;
        self.distance += other.distance;
        self.inverse_distance += other.inverse_distance;
    }
}

fn sum_arrivals<S: Simd>(simd: S, LinkedNodes { graph, masses, .. }: &LinkedNodes, batches: &Batches) -> Vec<Arrivals> {
    if graph.is_weighted() {
        let new_searches = || (Sweeps::new(simd, graph), Dijkstra::new(graph.outgoing()));
        batches.sum(LANES, new_searches, |(sweeps, dijkstra), sources, sums| {
            if !try_add_by_sweeps(simd, sweeps, sources, masses, sums) {
                sources.iter().for_each(|&source| add_by_dijkstra(dijkstra, source, masses[source as usize], sums));
            }
            // From a twin, the way is there and back along the shortest edge.
            for &source in sources.iter().filter(|&&source| masses[source as usize] > 1.0) {
                let strongest = graph.outgoing().weighted(source).map(|(_, weight)| weight).fold(0.0, f64::max);
                sums[source as usize] += Arrivals::at_distance(masses[source as usize] - 1.0, 2.0 * length(strongest));
            }
        })
    } else {
        let new_search = || BreadthFirst::new(graph);
        batches.sum(WideSet::CAPACITY, new_search, |search, sources, sums| add_by_levels(simd, search, sources, sums))
    }
}

fn add_by_levels(simd: impl Simd, search: &mut BreadthFirst<WideSet>, sources: &[NodeId], sums: &mut [Arrivals]) {
    simd.vectorize(
        #[inline(always)]
        || {
            search.start(sources);
            let mut distance = 0.0;
            while search.advance() {
                distance += 1.0;
                for &(node, arrived) in search.level() {
                    sums[node as usize] += Arrivals::at_distance(arrived.count().into(), distance);
                }
            }
        },
    );
}

fn try_add_by_sweeps<S: Simd>(
    simd: S,
    search: &mut Sweeps<S>,
    sources: &[NodeId],
    masses: &[f64],
    sums: &mut [Arrivals],
) -> bool {
    simd.vectorize(
        #[inline(always)]
        || {
            if !search.try_run(sources) {
                return false;
            }
            let masses = source_masses(simd, sources, masses);
            for &node in search.reached() {
                let distances = search.distances()[node as usize];
                let arrived =
                    Lanes::splat(simd, 0.0).below(distances) & distances.below(Lanes::splat(simd, f64::INFINITY));
                sums[node as usize] += Arrivals {
                    sources: masses.keep(arrived).sum(),
                    distance: (masses * distances).keep(arrived).sum(),
                    inverse_distance: (masses / distances).keep(arrived).sum(),
                };
            }
            true
        },
    )
}

fn add_by_dijkstra(search: &mut Dijkstra, source: NodeId, mass: f64, sums: &mut [Arrivals]) {
    search.run(source);
    for &node in &search.settled()[1..] {
        sums[node as usize] += Arrivals::at_distance(mass, search.distances()[node as usize]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;
    use crate::progress::Silent;

    fn assert_agrees_with_distance_matrix(graph: &Graph) {
        let (matrix, found) = (distance_matrix(graph), closeness(graph, &Silent));
        let n = graph.node_count();
        let (mut plain, mut harmonic) = (Vec::new(), Vec::new());
        for to in 0..n {
            let distances: Vec<f64> = matrix.iter().map(|row| row[to]).filter(|d| d.is_normal()).collect();
            let (count, total) = (distances.len() as f64, distances.iter().sum::<f64>());
            plain.push(if distances.is_empty() { 0.0 } else { count * count / total / (n - 1) as f64 });
            harmonic.push(distances.iter().map(|distance| 1.0 / distance).sum());
        }
        assert_close(&found.closeness, &plain, 1e-12);
        assert_close(&found.harmonic, &harmonic, 1e-12);
    }

    #[test]
    fn agrees_with_floyd_and_warshall() {
        assorted().chain(deep()).for_each(|graph| assert_agrees_with_distance_matrix(&graph));
        let with_twins =
            (1..40).map(|leaf| (leaf, leaf % 3 + 40, f64::from(1 + leaf % 2))).chain([(0, 40, 1.0), (40, 41, 0.5)]);
        assert_agrees_with_distance_matrix(&Graph::from_weighted_edges(43, Undirected, with_twins));
        assert_agrees_with_distance_matrix(&random(1, 600, 2000, Directed, Weights::None));
    }

    #[test]
    fn a_star_is_closest_at_its_centre() {
        let scores = closeness(&star(2000, Undirected), &Silent);
        assert_close(&scores.closeness[..2], &[1.0, 1999.0 / 3997.0], 1e-14);
        assert_close(&scores.harmonic[..2], &[1999.0, 1000.0], 1e-14);
    }

    #[test]
    fn a_directed_path_counts_only_what_comes_before() {
        let expected: Vec<f64> = (0..1500).map(f64::from).map(|i| 2.0 * i / (i + 1.0) / 1499.0).collect();
        assert_close(&closeness(&path(1500, Directed), &Silent).closeness, &expected, 1e-14);
    }

    #[test]
    fn neither_threads_nor_the_cpu_change_a_bit() {
        for weights in [Weights::None, Weights::Real] {
            let graph = random(1, 1600, 4000, Undirected, weights);
            assert_same_on_any_threads(|| closeness(&graph, &Silent));
            assert_same_on_any_cpu(|cpu| closeness_on(cpu, &graph, &Silent));
        }
    }
}
