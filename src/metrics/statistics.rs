//! Figures of a whole graph, as igraph defines them.

use fearless_simd::{Level, Simd, dispatch};

use super::clustering::transitivity;
use super::paths::{Batches, BreadthFirst, WideSet, hubs_first, sources_by_neighbourhood};
use crate::graph::{Graph, NodeId};
use crate::progress::Progress;

/// What [`statistics`] gives. A figure that is not defined, as for want of edges, is NaN.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Statistics {
    /// The edges, as a share of all that there could be.
    pub density: f64,
    /// The sets of nodes that edges connect, in either direction.
    pub components: usize,
    /// The nodes in the largest of those.
    pub largest_component: usize,
    /// The most edges on any shortest path.
    pub diameter: usize,
    /// The mean number of edges on the shortest paths, over the pairs that have one.
    pub mean_distance: f64,
    /// The share of edges that also run the other way.
    pub reciprocity: f64,
    /// The share of the paths of two edges that a third closes, whatever their direction.
    pub transitivity: f64,
    /// Pearson's correlation, over the edges, of the source's out-degree and the target's in-degree.
    pub assortativity: f64,
}

/// Describes a graph, without regard to its weights. The distances take O(nm) time.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let triangle_with_tail = Graph::from_edges(5, Direction::Undirected, [(0, 1), (1, 2), (0, 2), (2, 3)]);
/// let found = lexgraph::metrics::statistics(&triangle_with_tail, &lexgraph::Silent);
/// assert_eq!((found.density, found.components, found.diameter, found.transitivity), (0.4, 2, 2, 0.6));
/// assert!((found.assortativity + 5.0 / 7.0).abs() < 1e-12 && found.mean_distance == 8.0 / 6.0);
/// ```
pub fn statistics(graph: &Graph, progress: &dyn Progress) -> Statistics {
    let graph = &graph.to_unweighted();
    let (nodes, arcs) = (graph.node_count() as f64, graph.outgoing().arc_count() as f64);
    let mut sizes = vec![0; graph.node_count()];
    graph.components().iter().for_each(|&component| sizes[component as usize] += 1);
    let pairs = dispatch!(Level::new(), simd => pairs_by_distance(simd, graph, progress));
    let steps: f64 = pairs.iter().enumerate().map(|(distance, &pairs)| distance as f64 * pairs as f64).sum();
    Statistics {
        density: arcs / (nodes * (nodes - 1.0)),
        components: sizes.iter().filter(|&&size| size > 0).count(),
        largest_component: sizes.into_iter().max().unwrap_or(0),
        diameter: pairs.iter().rposition(|&pairs| pairs > 0).unwrap_or(0),
        mean_distance: steps / pairs.iter().sum::<u64>() as f64,
        reciprocity: graph.outgoing().arcs().filter(|&(from, to, _)| graph.has_edge(to, from)).count() as f64 / arcs,
        transitivity: transitivity(&graph.to_undirected(), progress),
        assortativity: assortativity(graph),
    }
}

fn pairs_by_distance<S: Simd>(simd: S, graph: &Graph, progress: &dyn Progress) -> Vec<u64> {
    let graph = &graph.subgraph(&hubs_first(graph));
    let sources = &sources_by_neighbourhood(graph);
    let add = |search: &mut BreadthFirst<'_, WideSet>, sources: &[NodeId], pairs: &mut [u64]| {
        simd.vectorize(
            #[inline(always)]
            || {
                search.start(sources);
                let mut distance = 0;
                while search.advance() {
                    distance += 1;
                    pairs[distance] += search.level().iter().map(|node| u64::from(node.1.count())).sum::<u64>();
                }
            },
        );
    };
    let batches = Batches { task: "distances", progress, node_count: graph.node_count(), sources, section: None };
    batches.sum(WideSet::CAPACITY, || BreadthFirst::new(graph), add)
}

fn assortativity(graph: &Graph) -> f64 {
    let degrees = |(from, to, _)| [graph.outgoing().degree(from) as f64, graph.incoming().degree(to) as f64];
    let mean = |of: &dyn Fn([f64; 2]) -> f64| {
        graph.outgoing().arcs().map(degrees).map(of).sum::<f64>() / graph.outgoing().arc_count() as f64
    };
    let means = [mean(&|ends| ends[0]), mean(&|ends| ends[1])];
    let covariance = |a: usize, b: usize| mean(&|ends| (ends[a] - means[a]) * (ends[b] - means[b]));
    covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()
}
