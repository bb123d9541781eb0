//! How near two nodes are in the graph that lacks any edge between them.

use rayon::prelude::*;

use crate::graph::{Adjacency, Graph, NodeId};
use crate::progress::Progress;

/// The measures of one pair. Weights are ignored, and so is direction but for coupling and co-citation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PairMeasures {
    /// The neighbours of each node, not counting the other.
    pub neighbours: [usize; 2],
    /// The neighbours of both.
    pub common: usize,
    /// Those as a share of the neighbours of either; 0 if there are none.
    pub jaccard: f64,
    /// The sum of 1 / ln(degree) over the neighbours of both.
    pub adamic_adar: f64,
    /// The nodes that both lead to.
    pub coupling: usize,
    /// The nodes that lead to both.
    pub cocitation: usize,
    /// The fewest edges between them, if there is a path.
    pub distance: Option<usize>,
}

/// The measures of each pair of distinct nodes, as if its own edges, and no others, were removed.
pub fn pair_measures(graph: &Graph, pairs: &[(NodeId, NodeId)], progress: &dyn Progress) -> Vec<PairMeasures> {
    progress.start("Measuring pairs", pairs.len() as u64);
    let (undirected, outgoing, incoming) = (graph.to_undirected(), graph.outgoing(), graph.incoming());
    let links = undirected.outgoing();
    let measure = |search: &mut TwoWaySearch, &(a, b): &(NodeId, NodeId)| {
        progress.advance(1);
        let neighbours = [a, b].map(|node| links.degree(node) - usize::from(undirected.has_edge(a, b)));
        let common = shared(links, a, b).count();
        PairMeasures {
            neighbours,
            common,
            jaccard: common as f64 / (neighbours[0] + neighbours[1] - common).max(1) as f64,
            adamic_adar: shared(links, a, b).fold(0.0, |sum, node| sum + (links.degree(node) as f64).ln().recip()),
            coupling: shared(outgoing, a, b).count(),
            cocitation: shared(incoming, a, b).count(),
            distance: if common > 0 { Some(2) } else { search.detour(links, &[a], b, true) },
        }
    };
    pairs
        .par_iter()
        .filter(|_| !progress.is_cancelled())
        .map_init(|| TwoWaySearch::new(graph.node_count()), measure)
        .collect()
}

/// The measures of each pair of a newcomer, given by the nodes that it leads to in order, and a node. They are those
/// of [`pair_measures`] in the graph that has this one newcomer too.
pub(crate) fn newcomer_measures(graph: &Graph, pairs: &[(&[NodeId], NodeId)]) -> Vec<PairMeasures> {
    let undirected = graph.to_undirected();
    let links = undirected.outgoing();
    let measure = |search: &mut TwoWaySearch, &(cited, b): &(&[NodeId], NodeId)| {
        let others = Vec::from_iter(cited.iter().copied().filter(|&node| node != b));
        let common = Vec::from_iter(others.iter().filter(|&&node| undirected.has_edge(node, b)));
        PairMeasures {
            neighbours: [others.len(), links.degree(b)],
            common: common.len(),
            jaccard: common.len() as f64 / (others.len() + links.degree(b) - common.len()).max(1) as f64,
            adamic_adar: common.iter().fold(0.0, |sum, &&node| sum + (links.degree(node) as f64 + 1.0).ln().recip()),
            coupling: others.iter().filter(|&&node| graph.has_edge(b, node)).count(),
            cocitation: 0,
            distance: search.detour(links, &others, b, false).map(|steps| steps + 1),
        }
    };
    pairs.par_iter().map_init(|| TwoWaySearch::new(graph.node_count()), measure).collect()
}

/// The nodes in both rows. A graph has no loops, so neither `a` nor `b` is among them.
fn shared(rows: &Adjacency, a: NodeId, b: NodeId) -> impl Iterator<Item = NodeId> {
    let (fewer, more) = if rows.degree(a) < rows.degree(b) { (a, b) } else { (b, a) };
    rows.neighbours(fewer).iter().copied().filter(move |node| rows.neighbours(more).binary_search(node).is_ok())
}

/// A breadth-first search from both ends.
struct TwoWaySearch {
    /// By node, the last search that reached it, plus the end that it did so from.
    marks: Vec<usize>,
    number: usize,
}

impl TwoWaySearch {
    fn new(node_count: usize) -> Self {
        Self { marks: vec![0; node_count], number: 0 }
    }

    /// The length of the shortest path from any of `starts` to `end`, which with `skips_edge` is more than one edge.
    fn detour(&mut self, links: &Adjacency, starts: &[NodeId], end: NodeId, skips_edge: bool) -> Option<usize> {
        self.number += 2;
        let (marks, mut frontiers, mut length) = ([self.number, self.number + 1], [starts.to_vec(), vec![end]], 0);
        (0..2).for_each(|side| frontiers[side].iter().for_each(|&node| self.marks[node as usize] = marks[side]));
        let is_skipped = |a, b| skips_edge && (a == end && b == starts[0] || b == end && a == starts[0]);
        while frontiers.iter().all(|frontier| !frontier.is_empty()) {
            length += 1;
            let end = usize::from(frontiers[1].len() < frontiers[0].len());
            for node in std::mem::take(&mut frontiers[end]) {
                for &next in links.neighbours(node) {
                    let mark = &mut self.marks[next as usize];
                    if *mark < self.number {
                        *mark = marks[end];
                        frontiers[end].push(next);
                    } else if *mark == marks[1 - end] && !is_skipped(node, next) {
                        return Some(length);
                    }
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::graph::Direction;
    use crate::metrics::sampling::seeded_cases;
    use crate::progress::Silent;

    proptest! {
        #![proptest_config(seeded_cases(48))]

        #[test]
        fn a_pair_is_measured_as_in_the_graph_without_its_edges(edges in prop::collection::vec((0..12u32, 0..12u32), 0..24)) {
            let graph = Graph::from_edges(12, Direction::Directed, edges);
            let pairs: Vec<_> = (0..12).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
            for (&(a, b), found) in pairs.iter().zip(pair_measures(&graph, &pairs, &Silent)) {
                let without = graph.filter_edges(|from, to| (from, to) != (a, b) && (from, to) != (b, a));
                prop_assert_eq!(found, pair_measures(&without, &[(a, b)], &Silent)[0]);
                prop_assert_eq!(found.distance, (1..12).find(|&depth| without.around(a, depth).contains(&b)));
                let cited_by_both = |&node: &NodeId| without.has_edge(a, node) && without.has_edge(b, node);
                if graph.incoming().degree(a) == 0 {
                    let rest = graph.filter_edges(|from, _| from != a);
                    prop_assert_eq!(found, newcomer_measures(&rest, &[(graph.outgoing().neighbours(a), b)])[0]);
                }
                prop_assert_eq!(found.coupling, graph.nodes().filter(cited_by_both).count());
            }
        }
    }
}
