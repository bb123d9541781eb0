//! Main path analysis by search path count.
//!
//! A search path runs from a source, which no edge enters, to a sink, which none leaves. The count of the edge u → v is
//! the number of paths from sources to u times the number from v to sinks.

use super::paths::PathCount;
use crate::graph::{Adjacency, Graph, NodeId};

/// The result of [`main_path`].
#[derive(Debug, Clone, PartialEq)]
pub struct MainPath {
    /// From a source to a sink.
    pub nodes: Vec<NodeId>,
    /// For each edge between those, the share of all search paths that use it.
    pub shares: Vec<f64>,
    /// The number of edges that were left out to break cycles.
    pub dropped_edges: usize,
}

/// The search path whose edges have the greatest sum of counts, unless the graph is undirected or has no edge.
///
/// Cycles are broken first: at the edges on them that are `doubtful`, and then wherever a depth-first search still
/// closes one. Weights are ignored, and there is no limit on the number of paths. Takes O(n + m) time.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let graph = Graph::from_edges(4, Direction::Directed, [(0, 1), (1, 2), (0, 2), (2, 3)]);
/// let path = lexgraph::metrics::main_path(&graph, |_, _| false).unwrap();
/// assert_eq!((path.nodes, path.shares), (vec![0, 1, 2, 3], vec![0.5, 0.5, 1.0]));
/// ```
pub fn main_path(graph: &Graph, doubtful: impl Fn(NodeId, NodeId) -> bool) -> Option<MainPath> {
    if !graph.is_directed() {
        return None;
    }
    let (acyclic, sinks_first) = without_cycles(graph, doubtful);
    let (outgoing, incoming) = (acyclic.outgoing(), acyclic.incoming());
    let to_sinks = count_paths(outgoing, sinks_first.iter().copied());
    let from_sources = count_paths(incoming, sinks_first.iter().rev().copied());
    let sources = || acyclic.nodes().filter(|&node| incoming.degree(node) == 0 && outgoing.degree(node) > 0);
    let all = sources().fold(PathCount::ZERO, |sum, source| sum.plus(to_sinks[source as usize]));
    let share = |from: NodeId, to: NodeId| from_sources[from as usize].times(to_sinks[to as usize]).share_of(all);

    let (mut best_sums, mut next) = (vec![0.0; graph.node_count()], vec![None; graph.node_count()]);
    for &node in &sinks_first {
        let onward = outgoing.neighbours(node).iter().map(|&to| (to, share(node, to) + best_sums[to as usize]));
        if let Some((to, sum)) = first_greatest(onward) {
            (next[node as usize], best_sums[node as usize]) = (Some(to), sum);
        }
    }
    let (start, _) = first_greatest(sources().map(|source| (source, best_sums[source as usize])))?;
    let nodes: Vec<NodeId> = std::iter::successors(Some(start), |&node| next[node as usize]).collect();
    let shares = nodes.windows(2).map(|step| share(step[0], step[1])).collect();
    Some(MainPath { nodes, shares, dropped_edges: graph.edge_count() - acyclic.edge_count() })
}

/// The graph without cycles, and its nodes in an order in which every edge leads to an earlier one.
fn without_cycles(graph: &Graph, doubtful: impl Fn(NodeId, NodeId) -> bool) -> (Graph, Vec<NodeId>) {
    let components = graph.strong_components();
    let on_cycle = |from: NodeId, to: NodeId| components[from as usize] == components[to as usize];
    let trusted = graph.filter_edges(|from, to| !(on_cycle(from, to) && doubtful(from, to)));
    let order = finishing_order(&trusted);
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &node)| places[node as usize] = place);
    (trusted.filter_edges(|from, to| places[to as usize] < places[from as usize]), order)
}

/// The nodes as a depth-first search leaves them. Only an edge that closes a cycle leads to a later one.
pub(super) fn finishing_order(graph: &Graph) -> Vec<NodeId> {
    let (mut order, mut seen) = (Vec::new(), vec![false; graph.node_count()]);
    let mut is_new = |node: NodeId| !std::mem::replace(&mut seen[node as usize], true);
    let visit = |node| (node, graph.outgoing().neighbours(node).iter());
    let mut stack = Vec::new();
    for root in graph.nodes() {
        stack.extend(is_new(root).then(|| visit(root)));
        while let Some((node, onward)) = stack.last_mut() {
            if let Some(&next) = onward.find(|&&next| is_new(next)) {
                stack.push(visit(next));
            } else {
                order.push(*node);
                stack.pop();
            }
        }
    }
    order
}

/// By node, the paths along `rows` that end at an empty row. In `order`, a node comes after its neighbours.
fn count_paths(rows: &Adjacency, order: impl Iterator<Item = NodeId>) -> Vec<PathCount> {
    let mut counts = vec![PathCount::ONE; rows.node_count()];
    for node in order {
        let through_neighbours = rows.neighbours(node).iter().map(|&next| counts[next as usize]);
        counts[node as usize] = through_neighbours.reduce(PathCount::plus).unwrap_or(PathCount::ONE);
    }
    counts
}

fn first_greatest(scored: impl Iterator<Item = (NodeId, f64)>) -> Option<(NodeId, f64)> {
    scored.reduce(|best, other| if other.1 > best.1 { other } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;

    fn every_search_path(graph: &Graph) -> Vec<Vec<NodeId>> {
        let sources = graph.nodes().filter(|&node| graph.incoming().degree(node) == 0);
        let (mut open, mut paths): (Vec<_>, _) = (sources.map(|source| vec![source]).collect(), Vec::new());
        while let Some(path) = open.pop() {
            let onward = graph.outgoing().neighbours(path[path.len() - 1]);
            open.extend(onward.iter().map(|&next| [&path[..], &[next]].concat()));
            paths.extend((onward.is_empty() && path.len() > 1).then_some(path));
        }
        paths
    }

    #[test]
    fn agrees_with_listing_every_path() {
        for seed in 0..200 {
            let graph = random(seed, 10, 3 + seed as u32 % 25, Directed, Weights::None);
            let (acyclic, _) = without_cycles(&graph, |_, _| false);
            let reaches = distance_matrix(&acyclic);
            for (from, to, _) in graph.edges() {
                let closes_a_cycle = reaches[to as usize][from as usize].is_finite();
                assert_eq!(acyclic.has_edge(from, to), !closes_a_cycle);
            }
            let (paths, found) = (every_search_path(&acyclic), main_path(&graph, |_, _| false).unwrap());
            let count = |edge: &[NodeId]| paths.iter().filter(|path| path.windows(2).any(|step| step == edge)).count();
            let sum = |path: &Vec<NodeId>| path.windows(2).map(count).sum::<usize>();
            assert!(paths.contains(&found.nodes));
            assert_eq!(Some(sum(&found.nodes)), paths.iter().map(sum).max());
            let shares: Vec<f64> = found.nodes.windows(2).map(|edge| count(edge) as f64 / paths.len() as f64).collect();
            assert_eq!(found.shares, shares);
        }
    }

    #[test]
    fn a_doubtful_edge_goes_only_if_it_is_on_a_cycle() {
        let graph = Graph::from_edges(4, Directed, [(2, 1), (1, 0), (0, 2), (0, 3)]);
        let found = main_path(&graph, |from, to| from < to).unwrap();
        assert_eq!((found.nodes, found.dropped_edges), (vec![2, 1, 0, 3], 1));
    }

    #[test]
    fn more_paths_than_a_float_can_count_keep_their_shares() {
        // Layers of two fully linked nodes have 2^3000 paths, a quarter of which use each edge.
        let edges = (0..5998).flat_map(|from| [0, 1].map(|column| (from, from / 2 * 2 + 2 + column)));
        let found = main_path(&Graph::from_edges(6000, Directed, edges), |_, _| false).unwrap();
        assert_eq!(found.shares, [0.25; 2999]);
    }

    #[test]
    fn a_path_needs_direction_and_an_edge() {
        for graph in [path(3, Undirected), path(1, Directed), path(0, Directed)] {
            assert_eq!(main_path(&graph, |_, _| false), None);
        }
    }
}
