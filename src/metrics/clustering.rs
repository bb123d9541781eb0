//! The local clustering coefficient, with direction after Fagiolo and weights after Onnela.

use super::paths::Batches;
use super::{degree, rescale};
use crate::graph::{Direction, Graph, NodeId};
use crate::progress::Progress;

/// For each node, the triangles through it as a share of those that its edges allow; 0 if they allow none.
///
/// In a directed graph each choice of one edge per side is a triangle. With weights, a triangle counts as the
/// geometric mean of its three weights over the heaviest weight of the graph. Takes O(m √m) time.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::progress::Silent;
///
/// let triangle_with_tail = Graph::from_edges(4, Direction::Undirected, [(0, 1), (1, 2), (0, 2), (2, 3)]);
/// assert_eq!(lexgraph::metrics::clustering(&triangle_with_tail, &Silent), [1.0, 1.0, 1.0 / 3.0, 0.0]);
/// ```
pub fn clustering(graph: &Graph, progress: &dyn Progress) -> Vec<f64> {
    let degrees = degree(graph);
    let triangles = triangles(&towards_hubs(graph, &degrees), progress);
    let coefficient = |node: NodeId| {
        let degree = degrees[node as usize];
        let pairs_of_edges = degree * degree.saturating_sub(1) / 2;
        let possible = if graph.is_directed() {
            let reciprocal = graph.outgoing().neighbours(node).iter().filter(|&&to| graph.has_edge(to, node)).count();
            2 * (pairs_of_edges - reciprocal)
        } else {
            pairs_of_edges
        };
        if possible == 0 { 0.0 } else { triangles[node as usize] / possible as f64 }
    };
    graph.nodes().map(coefficient).collect()
}

/// The share of the paths of two edges that a third closes, in an undirected graph without weights.
pub(super) fn transitivity(graph: &Graph, progress: &dyn Progress) -> f64 {
    let degrees = degree(graph);
    let paths: usize = degrees.iter().map(|&degree| degree * degree.saturating_sub(1) / 2).sum();
    triangles(&towards_hubs(graph, &degrees), progress).iter().sum::<f64>() / paths as f64
}

/// Turns each edge towards its end of greater degree, which leaves no node more than √(2m) to follow, and weighs it by
/// its factor in a triangle. Reciprocal edges add up.
fn towards_hubs(graph: &Graph, degrees: &[usize]) -> Graph {
    let heaviest = rescale::heaviest_weight(graph);
    let edges = graph.edges().map(|(a, b, weight)| {
        let factor = rescale::share(weight, heaviest).cbrt();
        if (degrees[a as usize], a) < (degrees[b as usize], b) { (a, b, factor) } else { (b, a, factor) }
    });
    Graph::from_weighted_edges(graph.node_count(), Direction::Directed, edges)
}

/// By node, the sum over its triangles of the product of their weights.
fn triangles(turned: &Graph, progress: &dyn Progress) -> Vec<f64> {
    const BATCH: usize = 64;
    let (rows, node_count) = (turned.outgoing(), turned.node_count());
    let sources: Vec<NodeId> = turned.nodes().filter(|&node| rows.degree(node) > 1).collect();
    let add = |from_first: &mut Vec<f64>, firsts: &[NodeId], sums: &mut [f64]| {
        for &first in firsts {
            rows.weighted(first).for_each(|(node, weight)| from_first[node as usize] = weight);
            for (second, side) in rows.weighted(first) {
                for (third, other_side) in rows.weighted(second).filter(|arc| from_first[arc.0 as usize] > 0.0) {
                    let product = side * other_side * from_first[third as usize];
                    [first, second, third].iter().for_each(|&corner| sums[corner as usize] += product);
                }
            }
            rows.neighbours(first).iter().for_each(|&node| from_first[node as usize] = 0.0);
        }
    };
    Batches { task: "clustering", progress, node_count, sources: &sources, section: None }.sum(
        BATCH,
        || vec![0.0; node_count],
        add,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;
    use crate::progress::Silent;

    /// Tries every pair of other nodes, and compares its triangles with those of a full third side.
    fn by_pairs(graph: &Graph) -> Vec<f64> {
        let (n, weights) = (graph.node_count(), weight_matrix(graph));
        let heaviest = weights.concat().into_iter().fold(f64::MIN_POSITIVE, f64::max);
        let side = |a: usize, b: usize| (weights[a][b] / heaviest).cbrt() + (weights[b][a] / heaviest).cbrt();
        let edges = |a: usize, b: usize| f64::from(weights[a][b] > 0.0) + f64::from(weights[b][a] > 0.0);
        let pairs = || (0..n).flat_map(|a| (0..a).map(move |b| (a, b)));
        let score = |v: usize| {
            let found: f64 = pairs().map(|(a, b)| side(v, a) * side(v, b) * side(a, b)).sum();
            found / pairs().map(|(a, b)| edges(v, a) * edges(v, b) * 2.0).sum::<f64>().max(1.0)
        };
        (0..n).map(score).collect()
    }

    #[test]
    fn agrees_with_the_definition() {
        assorted().for_each(|graph| assert_close(&clustering(&graph, &Silent), &by_pairs(&graph), 1e-12));
    }

    #[test]
    fn direction_and_weights_lower_a_triangle() {
        assert_eq!(clustering(&cycle(3, Directed), &Silent), [0.5; 3]);
        let uneven = Graph::from_weighted_edges(3, Undirected, [(0, 1, 8.0), (1, 2, 1.0), (0, 2, 1.0)]);
        assert_close(&clustering(&uneven, &Silent), &[0.25; 3], 1e-15);
    }

    #[test]
    fn threads_do_not_change_a_bit() {
        let graph = random(1, 2000, 30_000, Directed, Weights::Real);
        assert_same_on_any_threads(|| clustering(&graph, &Silent));
    }
}
