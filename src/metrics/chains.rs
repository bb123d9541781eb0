//! The best chain of edges from one node to another.

use super::paths::{Dijkstra, length};
use super::rescale;
use crate::graph::{Direction, Graph, NodeId};

/// The nodes of the path from `from` to `to` with the least sum of 1 / weight, if there is a path.
///
/// Takes O(m log n) time.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::metrics::{shortest_chain, strongest_chain};
///
/// let graph = Graph::from_weighted_edges(3, Direction::Directed, [(0, 2, 1.0), (0, 1, 4.0), (1, 2, 3.0)]);
/// assert_eq!(strongest_chain(&graph, 0, 2), Some(vec![0, 1, 2]));
/// assert_eq!(shortest_chain(&graph, 0, 2), Some(vec![0, 2]));
/// assert_eq!(shortest_chain(&graph, 2, 0), None);
/// ```
pub fn strongest_chain(graph: &Graph, from: NodeId, to: NodeId) -> Option<Vec<NodeId>> {
    let (graph, _) = rescale::around_one(graph);
    let mut search = Dijkstra::new(graph.outgoing());
    search.run(from);
    let distance = |node: NodeId| search.distances()[node as usize];
    let mut turns = vec![usize::MAX; graph.node_count()];
    search.settled().iter().enumerate().for_each(|(turn, &node)| turns[node as usize] = turn);
    // Of the nodes that give `node` its distance, the first to be settled came before it, so this never loops.
    let previous = |&node: &NodeId| {
        let arcs = graph.incoming().weighted(node);
        let on_path = arcs.filter(|&(before, weight)| distance(before) + length(weight) == distance(node));
        on_path.map(|(before, _)| before).min_by_key(|&before| turns[before as usize]).filter(|_| node != from)
    };
    let mut chain: Vec<NodeId> = std::iter::successors(distance(to).is_finite().then_some(to), previous).collect();
    chain.reverse();
    (!chain.is_empty()).then_some(chain)
}

/// The nodes of the path from `from` to `to` with the fewest edges, and of several such the [strongest](strongest_chain).
pub fn shortest_chain(graph: &Graph, from: NodeId, to: NodeId) -> Option<Vec<NodeId>> {
    let unweighted = graph.to_unweighted();
    let mut search = Dijkstra::new(unweighted.outgoing());
    search.run(from);
    let steps = search.distances();
    let onward = graph.outgoing().arcs().filter(|&(a, b, _)| steps[a as usize] < steps[b as usize]);
    strongest_chain(&Graph::from_weighted_edges(graph.node_count(), Direction::Directed, onward), from, to)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics::families::*;

    fn total_length(graph: &Graph, chain: &[NodeId]) -> f64 {
        chain.windows(2).map(|step| 1.0 / graph.weight(step[0], step[1]).unwrap()).sum()
    }

    #[test]
    fn chains_are_as_long_as_floyd_and_warshall_say() {
        for graph in assorted().filter(|graph| graph.node_count() < 17) {
            let (distances, steps) = (distance_matrix(&graph), distance_matrix(&graph.to_unweighted()));
            for (from, to) in graph.nodes().flat_map(|from| graph.nodes().map(move |to| (from, to))) {
                let (distance, steps) = (distances[from as usize][to as usize], steps[from as usize][to as usize]);
                let chains = [shortest_chain(&graph, from, to), strongest_chain(&graph, from, to)];
                assert!(chains.iter().all(|chain| chain.is_some() == distance.is_finite()));
                let [Some(shortest), Some(strongest)] = chains else { continue };
                assert!([&shortest, &strongest].iter().all(|chain| chain[0] == from && chain.ends_with(&[to])));
                assert_eq!(total_length(&graph.to_unweighted(), &shortest), steps);
                assert!((total_length(&graph, &strongest) - distance).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn strength_decides_between_equally_short_chains() {
        let edges = [(0, 1, 1.0), (1, 3, 1.0), (0, 2, 1.0), (2, 3, 2.0)];
        assert_eq!(
            shortest_chain(&Graph::from_weighted_edges(4, Direction::Directed, edges), 0, 3).unwrap(),
            [0, 2, 3]
        );
    }

    #[test]
    fn an_edge_too_short_to_change_a_distance_makes_no_loop() {
        let edges = [(3, 2, 1.0), (2, 1, 1e30), (1, 0, 1e30)];
        let graph = Graph::from_weighted_edges(4, Direction::Undirected, edges);
        assert_eq!(strongest_chain(&graph, 3, 0).unwrap(), [3, 2, 1, 0]);
    }
}
