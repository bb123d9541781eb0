//! Katz centrality: the walks that end at a node, the longer ones counting less.

use super::power::{TOLERANCE, damped_step, multiply, to_unit_length, total, update};
use super::rescale;
use crate::graph::Graph;

/// The usual factor by which each step discounts a walk, and NetworkX's default.
pub const KATZ_ALPHA: f64 = 0.1;

/// A safe factor is this share of the greatest that is known to converge.
const SAFETY: f64 = 0.85;

/// The rounds spent on bounding the leading eigenvalue. No score can fall by more than half in each, which also keeps
/// the Katz scores of a deep acyclic graph within about 2^100 of each other.
const BOUNDING_ROUNDS: usize = 100;

const MAX_ROUNDS: usize = 20_000;

/// The walks of [`katz`] multiply faster than its factor discounts them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the Katz scores do not converge")]
pub struct Diverges;

/// The solution of x(v) = 1 + `alpha` × Σ w(u, v) x(u), scaled so that the squares sum to 1.
///
/// Iteration stops when the scores change by less than 1e-10 of their sum. A round takes O(n + m) time.
///
/// # Errors
/// If the scores overflow or 20,000 rounds are not enough, which never happens with [`safe_katz_alpha`].
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::metrics::{katz, safe_katz_alpha};
///
/// let chain = Graph::from_edges(3, Direction::Directed, [(0, 1), (1, 2)]);
/// let scores = katz(&chain, safe_katz_alpha(&chain))?;
/// assert!((scores[2] / scores[0] - 1.11).abs() < 1e-12);
/// # Ok::<(), lexgraph::metrics::Diverges>(())
/// ```
pub fn katz(graph: &Graph, alpha: f64) -> Result<Vec<f64>, Diverges> {
    let (graph, unit) = rescale::by_heaviest(graph);
    let (mut scores, mut received) = (vec![1.0; graph.node_count()], vec![0.0; graph.node_count()]);
    for _ in 0..MAX_ROUNDS {
        multiply(graph.incoming(), &scores, &mut received);
        let change = update(&mut scores, &received, |received| 1.0 + alpha * unit * received);
        match total(&scores) {
            sum if !sum.is_finite() => break,
            sum if change <= TOLERANCE * sum => return Ok(to_unit_length(&scores)),
            _ => {}
        }
    }
    Err(Diverges)
}

/// [`KATZ_ALPHA`] if [`katz`] is sure to converge quickly with it, and otherwise a smaller factor with which it is.
///
/// The smaller factor has two significant digits, so that it can be quoted.
pub fn safe_katz_alpha(graph: &Graph) -> f64 {
    if graph.edge_count() == 0 {
        return KATZ_ALPHA;
    }
    let (graph, unit) = rescale::by_heaviest(graph);
    let limit = SAFETY / eigenvalue_bound(&graph) / unit;
    format!("{limit:.1e}").parse().unwrap_or(limit).min(KATZ_ALPHA)
}

/// No eigenvalue exceeds the most by which the matrix multiplies an entry of a positive vector (Collatz and Wielandt).
fn eigenvalue_bound(graph: &Graph) -> f64 {
    let mut scores = vec![1.0 / graph.node_count() as f64; graph.node_count()];
    let mut product = vec![0.0; graph.node_count()];
    for _ in 0..BOUNDING_ROUNDS {
        damped_step(graph.incoming(), &mut scores, &mut product);
    }
    multiply(graph.incoming(), &scores, &mut product);
    product.iter().zip(&scores).map(|(after, before)| after / before).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;

    #[test]
    fn agrees_with_solving_the_linear_system() {
        for graph in assorted() {
            let alpha = safe_katz_alpha(&graph);
            let steps = graph.outgoing().arcs().map(|(from, to, weight)| (from, to, alpha * weight));
            assert_close(&katz(&graph, alpha).unwrap(), &to_unit_length(&solve_flow(graph.node_count(), steps)), 1e-7);
        }
    }

    #[test]
    fn the_factor_is_lowered_only_where_it_must_be() {
        assert_eq!(safe_katz_alpha(&star(10_000, Directed)), KATZ_ALPHA);
        // The leading eigenvalue of this star is 100.
        let star = star(10_001, Undirected);
        assert_eq!(safe_katz_alpha(&star), 0.0085);
        assert_eq!(katz(&star, KATZ_ALPHA), Err(Diverges));
    }

    #[test]
    fn the_safe_factor_converges_on_deep_chains_of_any_weight() {
        for weight in [1e-300, 1.0, 1e3, 1e99, 1e300] {
            let chain = Graph::from_weighted_edges(2000, Directed, (1..2000).map(|node| (node - 1, node, weight)));
            let scores = katz(&chain, safe_katz_alpha(&chain)).unwrap();
            assert!(scores[0] > 0.0 && scores.is_sorted(), "{weight}");
        }
    }
}
