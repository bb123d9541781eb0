//! Brings extreme weights near 1, so that their sums and inverses neither overflow nor vanish.
//!
//! Each function scales in a way that its measures can undo or ignore. A graph with ordinary weights is not copied.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::graph::{Adjacency, Direction, Graph, NodeId};

/// Weights with which no measure can leave the range of a float.
const ORDINARY: RangeInclusive<f64> = 1e-100..=1e100;

/// Lengths up to this, and their inverses, can be summed over every path to a node.
const MAX_LENGTH: f64 = 1e280;

/// For path lengths: the graph with its weights divided by a unit midway between the extremes, and that unit.
pub(super) fn around_one(graph: &Graph) -> (Cow<'_, Graph>, f64) {
    if is_ordinary(graph) {
        return (Cow::Borrowed(graph), 1.0);
    }
    let lightest = graph.edges().map(|(.., weight)| weight).fold(f64::MAX, f64::min);
    let unit = lightest.sqrt() * heaviest_weight(graph).sqrt();
    let scaled = |weight: f64| (weight / unit).clamp(1.0 / MAX_LENGTH, MAX_LENGTH);
    let edges = graph.edges().map(|(from, to, weight)| (from, to, scaled(weight)));
    (Cow::Owned(Graph::from_weighted_edges(graph.node_count(), graph.direction(), edges)), unit)
}

/// For eigenvectors: the graph with its weights divided by a unit, which is the heaviest or 1, and that unit.
pub(super) fn by_heaviest(graph: &Graph) -> (Cow<'_, Graph>, f64) {
    if is_ordinary(graph) {
        return (Cow::Borrowed(graph), 1.0);
    }
    let unit = heaviest_weight(graph);
    (Cow::Owned(divided(graph, |_| unit)), unit)
}

/// The greatest weight, or 0 without an edge.
pub(super) fn heaviest_weight(graph: &Graph) -> f64 {
    heaviest(graph.outgoing(), graph.nodes())
}

/// A weight as a share of a `unit` that is no lighter. It is never 0, so that no edge vanishes.
pub(super) fn share(weight: f64, unit: f64) -> f64 {
    (weight / unit).clamp(f64::MIN_POSITIVE, 1.0)
}

/// For random walks: the graph with each weight as a share of the heaviest that leaves the same node.
pub(super) fn by_heaviest_of_source(graph: &Graph) -> Cow<'_, Graph> {
    if is_ordinary(graph) {
        return Cow::Borrowed(graph);
    }
    let units: Vec<f64> = graph.nodes().map(|node| heaviest(graph.outgoing(), [node])).collect();
    Cow::Owned(divided(graph, |node| units[node as usize]))
}

fn is_ordinary(graph: &Graph) -> bool {
    !graph.is_weighted() || graph.edges().all(|(.., weight)| ORDINARY.contains(&weight))
}

/// At most `f64::MAX`: the weights of a repeated edge can add up to infinity.
fn heaviest(rows: &Adjacency, nodes: impl IntoIterator<Item = NodeId>) -> f64 {
    nodes.into_iter().flat_map(|node| rows.weighted(node)).map(|(_, weight)| weight).fold(0.0, f64::max).min(f64::MAX)
}

/// The result is directed, because the two ends of an edge may have different units.
fn divided(graph: &Graph, unit_of: impl Fn(NodeId) -> f64) -> Graph {
    let arcs = graph.outgoing().arcs().map(|(from, to, weight)| (from, to, share(weight, unit_of(from))));
    Graph::from_weighted_edges(graph.node_count(), Direction::Directed, arcs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::{Weights, assert_close, random};
    use crate::metrics::{betweenness, closeness, hits, pagerank};
    use crate::progress::Silent;

    #[test]
    fn the_unit_of_weight_changes_nothing_but_the_unit_of_closeness() {
        for direction in [Directed, Undirected] {
            let plain = random(1, 60, 120, direction, Weights::Whole);
            for unit in [f64::MIN_POSITIVE / 64.0, 1e-200, 1e-100, 1e98, 1e200, f64::MAX / 32.0] {
                let edges = plain.edges().map(|(from, to, weight)| (from, to, weight * unit));
                let scaled = Graph::from_weighted_edges(60, direction, edges);
                assert_close(&betweenness(&scaled, &Silent), &betweenness(&plain, &Silent), 1e-12);
                assert_close(&pagerank(&scaled), &pagerank(&plain), 1e-9);
                assert_close(&hits(&scaled).unwrap().hub, &hits(&plain).unwrap().hub, 1e-8);
                let expected: Vec<f64> = closeness(&plain, &Silent).closeness.iter().map(|c| c * unit).collect();
                assert_close(&closeness(&scaled, &Silent).closeness, &expected, 1e-12);
            }
        }
    }

    #[test]
    fn tiny_and_huge_weights_can_share_a_graph() {
        let (tiny, huge) = (1e-310, 1e200);
        let graph = Graph::from_weighted_edges(4, Directed, [(0, 1, huge), (1, 2, tiny), (2, 3, huge)]);
        assert_close(&betweenness(&graph, &Silent), &[0.0, 1.0 / 3.0, 1.0 / 3.0, 0.0], 1e-14);
        assert_close(&pagerank(&graph), &pagerank(&graph.to_unweighted()), 1e-14);
        assert_close(&hits(&graph).unwrap().authority, &[0.0, 0.5, 0.0, 0.5], 1e-14);
        let harmonic = closeness(&graph, &Silent).harmonic;
        assert_close(&[harmonic[1] / huge, harmonic[2] / tiny, harmonic[3] / huge], &[1.0, 2.0, 1.0], 1e-12);
    }

    #[test]
    fn a_weight_that_added_up_to_infinity_is_the_heaviest() {
        let graph = Graph::from_weighted_edges(3, Directed, [(0, 1, f64::MAX), (0, 1, f64::MAX), (1, 2, 1.0)]);
        assert_eq!(betweenness(&graph, &Silent), [0.0, 0.5, 0.0]);
        assert_close(&pagerank(&graph), &pagerank(&graph.to_unweighted()), 1e-14);
        assert_close(&hits(&graph).unwrap().authority, &[0.0, 1.0, 0.0], 1e-14);
    }
}
