//! Core numbers, by peeling off the nodes of least degree.

use super::degree;
use crate::graph::{Graph, NodeId};

/// For each node, the greatest k such that it lies in a subgraph where every node has a degree of at least k.
///
/// In a directed graph the degree is in plus out. Weights are ignored. Takes O(n + m) time.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let triangle_with_tail = Graph::from_edges(5, Direction::Directed, [(0, 1), (1, 2), (0, 2), (2, 3)]);
/// assert_eq!(lexgraph::metrics::core_number(&triangle_with_tail), [2, 2, 2, 1, 0]);
/// ```
pub fn core_number(graph: &Graph) -> Vec<usize> {
    // A degree is never lowered past the core being peeled, so it ends as the core number.
    let mut degrees = degree(graph);
    let mut by_degree: Vec<Vec<NodeId>> = vec![Vec::new(); degrees.iter().max().map_or(0, |most| most + 1)];
    graph.nodes().for_each(|node| by_degree[degrees[node as usize]].push(node));
    for core in 0..by_degree.len() {
        while let Some(node) = by_degree[core].pop() {
            let was_peeled_earlier = degrees[node as usize] < core;
            if was_peeled_earlier {
                continue;
            }
            for neighbour in graph.adjacent(node) {
                let degree = &mut degrees[neighbour as usize];
                if *degree > core {
                    *degree -= 1;
                    by_degree[*degree].push(neighbour);
                }
            }
        }
    }
    degrees
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::Undirected;
    use crate::metrics::families::*;

    /// For each k in turn, deletes the nodes of lesser degree until none is left.
    fn by_deleting(graph: &Graph) -> Vec<usize> {
        let mut cores = vec![0; graph.node_count()];
        let (mut left, mut k): (Vec<NodeId>, _) = (graph.nodes().collect(), 1);
        while !left.is_empty() {
            match degree(&graph.subgraph(&left)).iter().position(|&degree| degree < k) {
                Some(place) => cores[left.remove(place) as usize] = k - 1,
                None => k += 1,
            }
        }
        cores
    }

    #[test]
    fn agrees_with_the_definition() {
        assorted().for_each(|graph| assert_eq!(core_number(&graph), by_deleting(&graph)));
    }

    #[test]
    fn trees_and_cycles_have_their_known_cores() {
        assert_eq!(core_number(&star(5, Undirected)), [1; 5]);
        assert_eq!(core_number(&cycle(5, Undirected)), [2; 5]);
    }
}
