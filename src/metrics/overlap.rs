//! How alike two layers are.

use super::degree;
use crate::graph::Graph;

/// The result of [`overlap`]. A figure that is undefined is NaN.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Overlap {
    /// The nodes that have an edge in both layers, as a share of those that have one in either.
    pub node_jaccard: f64,
    /// The edges of both layers, as a share of those of either. An undirected edge runs both ways.
    pub edge_jaccard: f64,
    /// Pearson's correlation of the degrees of the nodes that have an edge in both layers.
    pub degree_correlation: f64,
}

/// Compares two graphs over the same nodes, ignoring weights. Takes O(n + m log n) time.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let followed = Graph::from_edges(4, Direction::Directed, [(0, 1), (0, 2)]);
/// let cited = Graph::from_edges(4, Direction::Directed, [(0, 1), (3, 1)]);
/// let found = lexgraph::metrics::overlap(&followed, &cited);
/// assert_eq!((found.node_jaccard, found.edge_jaccard, found.degree_correlation), (0.5, 1.0 / 3.0, -1.0));
/// ```
pub fn overlap(a: &Graph, b: &Graph) -> Overlap {
    let degrees = degree(a).into_iter().zip(degree(b));
    let nodes_in_either = degrees.clone().filter(|&(a, b)| a > 0 || b > 0).count();
    let in_both: Vec<_> = degrees.filter(|&(a, b)| a > 0 && b > 0).map(|(a, b)| (a as f64, b as f64)).collect();
    let arcs_in_both = a.outgoing().arcs().filter(|&(from, to, _)| b.has_edge(from, to)).count();
    let arcs_in_either = a.outgoing().arc_count() + b.outgoing().arc_count() - arcs_in_both;
    Overlap {
        node_jaccard: in_both.len() as f64 / nodes_in_either as f64,
        edge_jaccard: arcs_in_both as f64 / arcs_in_either as f64,
        degree_correlation: correlation(&in_both),
    }
}

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean = |of: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / pairs.len() as f64;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let variances = mean(&|x, _| (x - mean_x).powi(2)) * mean(&|_, y| (y - mean_y).powi(2));
    (mean(&|x, y| (x - mean_x) * (y - mean_y)) / variances.sqrt()).clamp(-1.0, 1.0)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::graph::Direction::Undirected;
    use crate::metrics::families::*;

    fn jaccard<T: Ord>([a, b]: &[BTreeSet<T>; 2]) -> f64 {
        a.intersection(b).count() as f64 / a.union(b).count() as f64
    }

    #[test]
    fn agrees_with_sets_and_with_differences_between_pairs_of_nodes() {
        for network in assorted_layers().skip(16) {
            let graphs = [0, 1].map(|layer| &network.layers()[layer].graph);
            let found = overlap(graphs[0], graphs[1]);
            let arcs = graphs.map(|graph| graph.outgoing().arcs().map(|(from, to, _)| [from, to]).collect());
            let nodes = arcs.each_ref().map(|arcs: &BTreeSet<_>| arcs.iter().flatten().map(|&v| v as usize).collect());
            assert_eq!((found.node_jaccard, found.edge_jaccard), (jaccard(&nodes), jaccard(&arcs)));

            let (shared, degrees) = (&nodes[0] & &nodes[1], graphs.map(degree));
            let gap = |layer: usize, u: usize, v: usize| degrees[layer][u] as f64 - degrees[layer][v] as f64;
            let pairs = || shared.iter().flat_map(|&u| shared.iter().map(move |&v| (u, v)));
            let spread = |a, b| pairs().map(|(u, v)| gap(a, u, v) * gap(b, u, v)).sum::<f64>();
            assert!((found.degree_correlation - spread(0, 1) / (spread(0, 0) * spread(1, 1)).sqrt()).abs() < 1e-12);
        }
    }

    #[test]
    fn equal_degrees_have_no_correlation() {
        let found = overlap(&cycle(4, Undirected), &star(4, Undirected));
        assert_eq!((found.node_jaccard, found.edge_jaccard), (1.0, 0.4));
        assert!(found.degree_correlation.is_nan());
    }
}
