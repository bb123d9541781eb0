//! How many edges meet at each node, and how heavy they are.

use crate::graph::{Adjacency, Graph};

/// The number of edges at each node: in a directed graph, those coming in plus those going out.
///
/// Takes O(n + m) time, as do the other degrees.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::metrics::{degree, in_degree, out_degree, strength};
///
/// let graph = Graph::from_weighted_edges(3, Direction::Directed, [(0, 1, 2.0), (1, 2, 0.5)]);
/// assert_eq!(degree(&graph), [1, 2, 1]);
/// assert_eq!(in_degree(&graph), [0, 1, 1]);
/// assert_eq!(out_degree(&graph), [1, 1, 0]);
/// assert_eq!(strength(&graph), [2.0, 2.5, 0.5]);
/// ```
pub fn degree(graph: &Graph) -> Vec<usize> {
    let mut degrees = out_degree(graph);
    if graph.is_directed() {
        graph.edges().for_each(|(_, to, _)| degrees[to as usize] += 1);
    }
    degrees
}

/// The number of edges that lead to each node. In an undirected graph this is the [`degree`].
pub fn in_degree(graph: &Graph) -> Vec<usize> {
    let mut degrees = vec![0; graph.node_count()];
    graph.outgoing().arcs().for_each(|(_, to, _)| degrees[to as usize] += 1);
    degrees
}

/// The number of edges that leave each node. In an undirected graph this is the [`degree`].
pub fn out_degree(graph: &Graph) -> Vec<usize> {
    graph.nodes().map(|node| graph.outgoing().degree(node)).collect()
}

/// The sum of the weights of the edges that [`degree`] counts. An edge without a weight counts as 1.
pub fn strength(graph: &Graph) -> Vec<f64> {
    let mut strengths = vec![0.0; graph.node_count()];
    graph.edges().for_each(|(from, to, weight)| {
        strengths[from as usize] += weight;
        strengths[to as usize] += weight;
    });
    strengths
}

/// The sum of the weights in each row.
pub(super) fn row_strength(rows: &Adjacency) -> Vec<f64> {
    (0..).take(rows.node_count()).map(|node| rows.weighted(node).map(|(_, weight)| weight).sum()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};

    const EDGES: [(u32, u32, f64); 3] = [(0, 1, 2.0), (1, 0, 3.0), (2, 1, 0.5)];

    #[test]
    fn reciprocal_edges_both_count_in_a_directed_graph() {
        let graph = Graph::from_weighted_edges(4, Directed, EDGES);
        assert_eq!(degree(&graph), [2, 3, 1, 0]);
        assert_eq!(in_degree(&graph), [1, 2, 0, 0]);
        assert_eq!(out_degree(&graph), [1, 1, 1, 0]);
        assert_eq!(strength(&graph), [5.0, 5.5, 0.5, 0.0]);
        assert_eq!(strength(&graph.to_unweighted()), [2.0, 3.0, 1.0, 0.0]);
    }

    #[test]
    fn an_undirected_edge_counts_once_at_each_end() {
        let graph = Graph::from_weighted_edges(4, Undirected, EDGES);
        for measure in [degree, in_degree, out_degree] {
            assert_eq!(measure(&graph), [1, 2, 1, 0]);
        }
        assert_eq!(strength(&graph), [5.0, 5.5, 0.5, 0.0]);
    }
}
