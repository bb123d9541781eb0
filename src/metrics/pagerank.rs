//! PageRank by power iteration.

use rayon::prelude::*;

use super::bands::Bands;
use super::degree::row_strength;
use super::main_path::finishing_order;
use super::power::{TOLERANCE, total, update};
use super::rescale;
use crate::graph::{Graph, NodeId};

/// A directed graph of more nodes than this first gets [`try_sweeps`].
const MANY_NODES: usize = 100_000;

/// The share of its time that a random walk spends at each node. The scores sum to 1.
///
/// With probability 0.85 the walk follows an outgoing edge, chosen in proportion to its weight. Otherwise, and always
/// from a node without one, it jumps to any node alike. Iteration stops when the scores change by less than 1e-10 in
/// total, which leaves a total error under 6e-10. That takes at most 147 rounds of O(n + m) time each. A large
/// graph with few cycles reaches the same accuracy in a few sweeps.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let graph = Graph::from_edges(2, Direction::Directed, [(0, 1)]);
/// let scores = lexgraph::metrics::pagerank(&graph);
/// assert!((scores[1] - 37.0 / 57.0).abs() < 1e-9);
/// ```
pub fn pagerank(graph: &Graph) -> Vec<f64> {
    PageRank::default().scores(graph)
}

/// [`pagerank`] with another damping, or personalised.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PageRank<'a> {
    /// The chance of following an edge: at least 0, and below 1.
    pub damping: f64,
    /// The nodes that the walk jumps to, each alike. If there are none, it jumps to any.
    pub restarts: &'a [NodeId],
}

impl Default for PageRank<'_> {
    fn default() -> Self {
        Self { damping: 0.85, restarts: &[] }
    }
}

impl PageRank<'_> {
    /// The scores by node. Their total error is under 1e-10 × damping / (1 − damping).
    ///
    /// # Panics
    /// If the graph lacks one of the `restarts`.
    pub fn scores(self, graph: &Graph) -> Vec<f64> {
        let (graph, damping) = (rescale::by_heaviest_of_source(graph), self.damping);
        let (node_count, out_strength) = (graph.node_count(), row_strength(graph.outgoing()));
        let each_restart = 1.0 / self.restarts.len() as f64;
        let each_node = if self.restarts.is_empty() { 1.0 / node_count as f64 } else { 0.0 };
        let mut scores = vec![each_node; node_count];
        self.restarts.iter().for_each(|&node| scores[node as usize] += each_restart);
        if graph.is_directed() && node_count > MANY_NODES && try_sweeps(&graph, &out_strength, damping, &mut scores) {
            return scores;
        }
        let bands = Bands::new(&graph);
        let (mut per_unit_weight, mut received) = (vec![0.0; node_count], vec![0.0; node_count]);
        // Each round shrinks the change by the damping, or better.
        for _ in 0..=(TOLERANCE / 4.0).log(damping) as usize + 1 {
            (&mut per_unit_weight, &scores, &out_strength).into_par_iter().with_min_len(4096).for_each(
                |(share, score, &strength)| *share = if strength > 0.0 { damping * score / strength } else { 0.0 },
            );
            bands.forward(&per_unit_weight, &mut received);
            // Whatever did not travel along an edge has jumped, the score of the sinks included.
            let jumped = 1.0 - total(&received);
            self.restarts.iter().for_each(|&node| received[node as usize] += jumped * each_restart);
            if update(&mut scores, &received, |received| jumped * each_node + received) < TOLERANCE {
                break;
            }
        }
        scores
    }
}

/// Passes each node's score on to what it cites, citing nodes first, so that only cycles leave any for another sweep.
///
/// Tells whether `scores` are now final. If cycles keep too much, they are a start for iteration.
fn try_sweeps(graph: &Graph, out_strength: &[f64], damping: f64, scores: &mut [f64]) -> bool {
    let order = finishing_order(graph);
    let mut waiting = scores.to_vec();
    scores.fill(0.0);
    let mut left = 1.0;
    loop {
        for &node in order.iter().rev() {
            let arrived = std::mem::take(&mut waiting[node as usize]);
            if arrived > 0.0 {
                scores[node as usize] += arrived;
                let share = damping * arrived / out_strength[node as usize];
                graph.outgoing().weighted(node).for_each(|(to, weight)| waiting[to as usize] += share * weight);
            }
        }
        let before = std::mem::replace(&mut left, total(&waiting));
        // What is left would add at most 1 / (1 - damping) times itself to scores that sum to 1 or more.
        let is_final = left / (1.0 - damping) < TOLERANCE;
        if is_final || left > before / 3.0 {
            let sum = total(scores);
            scores.iter_mut().for_each(|score| *score /= sum);
            return is_final;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;

    /// Solves (I − 0.85 Pᵀ) x = 1.
    fn by_elimination(graph: &Graph) -> Vec<f64> {
        let strength = |node| graph.outgoing().weighted(node).map(|arc| arc.1).sum::<f64>();
        let steps = graph.outgoing().arcs().map(|(from, to, weight)| (from, to, 0.85 * weight / strength(from)));
        summing_to_one(solve_flow(graph.node_count(), steps))
    }

    #[test]
    fn agrees_with_solving_the_linear_system() {
        for graph in assorted() {
            assert_close(&pagerank(&graph), &by_elimination(&graph), 1e-9);
        }
    }

    #[test]
    fn a_personalised_walk_jumps_only_to_its_restarts() {
        // From 1, the chain goes on to 2 with a chance of a half, and 0 is never reached.
        let scores = PageRank { damping: 0.5, restarts: &[1] }.scores(&path(3, Directed));
        assert_close(&scores, &[0.0, 2.0 / 3.0, 1.0 / 3.0], 1e-9);
    }

    #[test]
    fn sweeps_finish_where_cycles_are_few() {
        let mut finished = 0;
        for graph in assorted().filter(Graph::is_directed) {
            for graph in [graph.filter_edges(|from, to| from > to || (from + to) % 19 == 0), graph] {
                let mut scores = vec![1.0 / graph.node_count() as f64; graph.node_count()];
                if try_sweeps(&graph, &row_strength(graph.outgoing()), 0.85, &mut scores) {
                    assert_close(&scores, &by_elimination(&graph), 1e-9);
                    finished += 1;
                }
            }
        }
        assert!(finished > 5);
    }

    #[test]
    fn iteration_takes_over_in_a_large_graph_full_of_cycles() {
        let both_ways = (1..=MANY_NODES as u32).flat_map(|leaf| [(0, leaf), (leaf, 0)]);
        let centre = (0.15 / (MANY_NODES + 1) as f64 + 0.85) / 1.85;
        assert_close(&pagerank(&Graph::from_edges(MANY_NODES + 1, Directed, both_ways))[..1], &[centre], 1e-8);
    }

    #[test]
    fn cycles_and_stars_have_their_known_scores() {
        assert_close(&pagerank(&cycle(5, Directed)), &[0.2; 5], 1e-12);
        let centre = (0.15 / 10.0 + 0.85) / 1.85;
        assert_close(&pagerank(&star(10, Undirected))[..2], &[centre, (1.0 - centre) / 9.0], 1e-9);
    }

    #[test]
    fn threads_do_not_change_a_bit() {
        let graph = random(1, 20_000, 60_000, Directed, Weights::Real);
        assert_same_on_any_threads(|| pagerank(&graph));
    }
}
