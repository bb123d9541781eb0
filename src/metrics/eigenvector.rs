//! Eigenvector centrality by power iteration.

use super::degree;
use super::power::{TOLERANCE, damped_step, to_unit_length};
use super::rescale;
use crate::graph::Graph;

const MAX_ROUNDS: usize = 20_000;

/// Why a graph has no [`eigenvector`] scores worth giving.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Degenerate {
    /// Every eigenvalue is 0.
    #[error("the network has no cycle, so every score drains away to 0")]
    Acyclic,
    /// The scores would tell only what lies downstream of a few cycles.
    #[error(
        "the network is nearly acyclic: at most {strong} of its {linked} linked nodes can all reach each other, \
         so a few cycles would decide every score"
    )]
    NearlyAcyclic {
        /// The nodes of the largest strong component.
        strong: usize,
        /// The nodes that have an edge.
        linked: usize,
    },
    /// The two leading eigenvalues are too close.
    #[error("the scores do not settle, because two parts of the network have almost the same claim to lead it")]
    NotConverged,
}

/// Scores in proportion to the sum of the scores of the nodes that point to each, by weight. Their squares sum to 1.
///
/// Iteration starts from equal scores, which decides the answer where the leading eigenvalue is repeated. A round
/// takes O(n + m) time.
///
/// # Errors
/// If the graph has no edge; if it is directed and no strong component holds half of the nodes that have an edge; or
/// if 20,000 rounds are not enough.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::metrics::{Degenerate, eigenvector};
///
/// let chain = Graph::from_edges(3, Direction::Directed, [(0, 1), (1, 2)]);
/// assert_eq!(eigenvector(&chain), Err(Degenerate::Acyclic));
/// assert!((eigenvector(&chain.to_undirected())?[0] - 0.5).abs() < 1e-9);
/// # Ok::<(), Degenerate>(())
/// ```
pub fn eigenvector(graph: &Graph) -> Result<Vec<f64>, Degenerate> {
    check_cycles(graph)?;
    let (graph, _) = rescale::by_heaviest(graph);
    let mut scores = vec![1.0 / graph.node_count() as f64; graph.node_count()];
    let mut product = vec![0.0; graph.node_count()];
    let settles = (0..MAX_ROUNDS).any(|_| damped_step(graph.incoming(), &mut scores, &mut product) < TOLERANCE);
    if settles { Ok(to_unit_length(&scores)) } else { Err(Degenerate::NotConverged) }
}

fn check_cycles(graph: &Graph) -> Result<(), Degenerate> {
    if !graph.is_directed() && graph.edge_count() > 0 {
        return Ok(());
    }
    let mut sizes = vec![0; graph.node_count()];
    graph.strong_components().iter().for_each(|&component| sizes[component as usize] += 1);
    let linked = degree(graph).iter().filter(|&&degree| degree > 0).count();
    match sizes.into_iter().max().unwrap_or(0) {
        0 | 1 => Err(Degenerate::Acyclic),
        strong if 2 * strong < linked => Err(Degenerate::NearlyAcyclic { strong, linked }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;

    /// Squares A + I until only its leading eigenspace is left, and projects equal scores on that.
    fn by_squaring(graph: &Graph) -> Vec<f64> {
        let n = graph.node_count();
        let mut matrix = weight_matrix(graph).concat();
        (0..n).for_each(|node| matrix[node * n + node] = 1.0);
        for _ in 0..20 {
            let entry = |at: usize| (0..n).map(|via| matrix[at / n * n + via] * matrix[via * n + at % n]).sum();
            matrix = summing_to_one((0..n * n).map(entry).collect());
        }
        to_unit_length(&(0..n).map(|to| matrix.iter().skip(to).step_by(n).sum()).collect::<Vec<_>>())
    }

    #[test]
    fn agrees_with_repeated_squaring() {
        for graph in assorted().filter(|graph| check_cycles(graph).is_ok()) {
            assert_close(&eigenvector(&graph).unwrap(), &by_squaring(&graph), 1e-6);
        }
    }

    #[test]
    fn a_star_and_a_cycle_have_their_known_scores() {
        let leaf = 0.125_f64.sqrt();
        assert_close(&eigenvector(&star(5, Undirected)).unwrap(), &[2.0 * leaf, leaf, leaf, leaf, leaf], 1e-9);
        assert_close(&eigenvector(&cycle(4, Directed)).unwrap(), &[0.5; 4], 1e-12);
    }

    #[test]
    fn degenerate_graphs_are_refused() {
        assert_eq!(eigenvector(&path(100_000, Directed)), Err(Degenerate::Acyclic));
        assert_eq!(eigenvector(&path(1, Undirected)), Err(Degenerate::Acyclic));
        let one_cycle = Graph::from_edges(9, Directed, [(0, 1), (1, 2), (2, 1), (2, 3), (3, 4)]);
        assert_eq!(eigenvector(&one_cycle), Err(Degenerate::NearlyAcyclic { strong: 2, linked: 5 }));
        let rivals = Graph::from_weighted_edges(4, Undirected, [(0, 1, 1.0), (2, 3, 1.000_001)]);
        assert_eq!(eigenvector(&rivals), Err(Degenerate::NotConverged));
    }
}
