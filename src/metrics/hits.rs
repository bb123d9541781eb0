//! Kleinberg's hubs and authorities by power iteration.

use petgraph::unionfind::UnionFind;

use super::bands::Bands;
use super::power::{TOLERANCE, total, update};
use super::rescale;
use crate::graph::Graph;

/// Enough for two leading singular values that differ by one part in two thousand.
const MAX_ROUNDS: usize = 20_000;

/// The rounds between two calls of [`drop_outrun`].
const ROUNDS_A_DROP: usize = 256;

/// The scores of [`hits`], by node. Each list sums to 1, unless there is no edge.
#[derive(Debug, Clone, PartialEq)]
pub struct Hits {
    /// High for a node that good hubs point to.
    pub authority: Vec<f64>,
    /// High for a node that points to good authorities.
    pub hub: Vec<f64>,
}

/// The scores of [`hits`] were still moving when it gave up.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error(
    "hub and authority scores still changed by {change:.1e} after {rounds} rounds: \
     two parts of the network have almost the same claim to lead it"
)]
pub struct NotConverged {
    /// The rounds that were run.
    pub rounds: usize,
    /// The total change in the last of them.
    pub change: f64,
}

/// Hub and authority scores: the leading left and right singular vectors of the weighted adjacency matrix.
///
/// Iteration starts from equal hub scores, which decides the answer where the leading singular value is repeated, and
/// stops when all scores change by less than 1e-10 in total. A part of the graph that cannot lead scores exactly
/// 0, and so does every node of a graph without edges. A round takes O(n + m) time.
///
/// # Errors
/// If 20,000 rounds are not enough, because the two leading singular values are close without being equal.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
///
/// let graph = Graph::from_edges(3, Direction::Directed, [(0, 2), (1, 2)]);
/// let scores = lexgraph::metrics::hits(&graph)?;
/// assert_eq!(scores.authority, [0.0, 0.0, 1.0]);
/// assert_eq!(scores.hub, [0.5, 0.5, 0.0]);
/// # Ok::<(), lexgraph::metrics::NotConverged>(())
/// ```
pub fn hits(graph: &Graph) -> Result<Hits, NotConverged> {
    let start = vec![if graph.edge_count() == 0 { 0.0 } else { 1.0 / graph.node_count() as f64 }; graph.node_count()];
    let mut scores = Hits { authority: start.clone(), hub: start };
    if graph.edge_count() == 0 {
        return Ok(scores);
    }
    let (graph, _) = rescale::by_heaviest(graph);
    let mut product = vec![0.0; graph.node_count()];
    let bands = Bands::new(&graph);
    let replace = |scores: &mut [f64], product: &[f64]| {
        let sum = total(product);
        update(scores, product, |entry| entry / sum)
    };
    let mut change = 0.0;
    for round in 1..=MAX_ROUNDS {
        bands.forward(&scores.hub, &mut product);
        change = replace(&mut scores.authority, &product);
        bands.backward(&scores.authority, &mut product);
        change += replace(&mut scores.hub, &product);
        if change < TOLERANCE || round % ROUNDS_A_DROP == 0 {
            drop_outrun(&graph, &bands, &mut scores);
        }
        if change < TOLERANCE {
            return Ok(scores);
        }
    }
    Err(NotConverged { rounds: MAX_ROUNDS, change })
}

/// Gives 0 to each part of the graph whose singular value is certainly below another's, since iteration only
/// approaches that. A part is the authorities that shared hubs connect.
///
/// In a round, a part's greatest factor of growth bounds its squared singular value from above (Collatz and
/// Wielandt), and the Rayleigh quotient bounds it from below.
fn drop_outrun(graph: &Graph, bands: &Bands, Hits { authority, hub }: &mut Hits) {
    let (node_count, cited) = (graph.node_count(), |node| graph.outgoing().neighbours(node));
    let mut parts = UnionFind::<u32>::new(node_count);
    graph.nodes().flat_map(|node| cited(node).windows(2)).for_each(|pair| _ = parts.union(pair[0], pair[1]));
    let (parts, mut hubs, mut grown) = (parts.into_labeling(), vec![0.0; node_count], vec![0.0; node_count]);
    bands.backward(authority, &mut hubs);
    bands.forward(&hubs, &mut grown);
    let mut bounds = vec![(0.0_f64, 0.0, 0.0); node_count];
    for ((&part, &before), &after) in parts.iter().zip(&*authority).zip(&grown).filter(|it| it.0.1.is_normal()) {
        let (greatest, products, squares) = &mut bounds[part as usize];
        (*greatest, *products, *squares) =
            (greatest.max(after / before), *products + before * after, *squares + before * before);
    }
    let leading = bounds.iter().filter(|part| part.2 > 1e-200).map(|part| part.1 / part.2).fold(0.0, f64::max);
    let is_outrun = |node: u32| bounds[parts[node as usize] as usize].0 < leading * (1.0 - 1e-11);
    for node in graph.nodes() {
        authority[node as usize] *= f64::from(!is_outrun(node));
        hub[node as usize] *= f64::from(!cited(node).first().is_some_and(|&first| is_outrun(first)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;

    /// Squares A Aᵀ until only its leading eigenspace is left, and projects equal hub scores on that.
    fn by_squaring(graph: &Graph) -> Hits {
        let n = graph.node_count();
        let times_transpose = |matrix: &[f64]| {
            let rows = || matrix.chunks(n);
            let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum();
            summing_to_one(rows().flat_map(|a| rows().map(move |b| dot(a, b))).collect())
        };
        let mut matrix = vec![0.0; n * n];
        graph.outgoing().arcs().for_each(|(from, to, weight)| matrix[from as usize * n + to as usize] = weight);
        let limit = (0..20).fold(matrix, |matrix, _| times_transpose(&matrix));
        let hub: Vec<f64> = limit.chunks(n).map(|row| row.iter().sum()).collect();
        let mut authority = vec![0.0; n];
        graph.outgoing().arcs().for_each(|(from, to, weight)| authority[to as usize] += weight * hub[from as usize]);
        Hits { authority: summing_to_one(authority), hub }
    }

    #[test]
    fn agrees_with_repeated_squaring() {
        for graph in assorted().filter(|graph| graph.edge_count() > 0) {
            let (found, expected) = (hits(&graph).unwrap(), by_squaring(&graph));
            assert_close(&found.authority, &expected.authority, 1e-7);
            assert_close(&found.hub, &expected.hub, 1e-7);
        }
    }

    #[test]
    fn a_path_scores_as_a_sine() {
        let sine = (1..=10).map(|i| (f64::from(i) * std::f64::consts::PI / 11.0).sin()).collect();
        assert_close(&hits(&path(10, Undirected)).unwrap().authority, &summing_to_one(sine), 1e-9);
    }

    #[test]
    fn without_edges_no_node_scores() {
        for (nodes, expected) in [(0, &[][..]), (1, &[0.0]), (2, &[0.0, 0.0])] {
            let scores = hits(&Graph::from_edges(nodes, Directed, [])).unwrap();
            assert_eq!((&scores.authority[..], &scores.hub[..]), (expected, expected));
        }
    }

    #[test]
    fn equal_rivals_share_and_a_weaker_one_scores_nothing() {
        let rivals = |weight| hits(&Graph::from_weighted_edges(4, Directed, [(0, 1, 1.0), (2, 3, weight)])).unwrap();
        assert_eq!(rivals(1.0).authority, [0.0, 0.5, 0.0, 0.5]);
        assert_eq!([rivals(2.0).authority[1], rivals(1.000_001).authority[1], rivals(2.0).hub[0]], [0.0; 3]);
        let joined = Graph::from_weighted_edges(4, Directed, [(0, 1, 1.0), (2, 3, 1.000_001), (0, 3, 1e-9)]);
        assert_eq!(hits(&joined).unwrap_err().rounds, MAX_ROUNDS);
    }

    #[test]
    fn threads_do_not_change_a_bit() {
        let graph = random(1, 20_000, 60_000, Directed, Weights::Real);
        assert_same_on_any_threads(|| hits(&graph).unwrap());
    }
}
