//! Measures of a node that tell the layers apart.

use super::sampling::shares;
use super::{degree, pagerank, rescale};
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};

/// The sum of each node's [`degree`] in the selected layers: a pair counts once for each layer that holds it.
pub fn multiplex_degree(network: &Multilayer) -> Vec<usize> {
    sum_over_layers(network, |degree| degree)
}

fn sum_over_layers(network: &Multilayer, of_degree: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut sums = vec![0; network.node_count()];
    for layer in network.layers() {
        sums.iter_mut().zip(degree(&layer.graph)).for_each(|(sum, degree)| *sum += of_degree(degree));
    }
    sums
}

/// How evenly each node's edges are spread over the selected layers that have any: 0 if they lie in one, 1 if equally
/// in all.
///
/// With L such layers, it is L / (L − 1) × (1 − Σ (degree in the layer / multiplex degree)²).
pub fn participation(network: &Multilayer) -> Vec<f64> {
    let layers = network.layers().iter().filter(|layer| layer.graph.edge_count() > 0).count() as f64;
    let coefficient = |(total, squares): (usize, usize)| match total * total - squares {
        0 => 0.0,
        across_layers => layers * across_layers as f64 / ((layers - 1.0) * (total * total) as f64),
    };
    let squares = sum_over_layers(network, |degree| degree * degree);
    multiplex_degree(network).into_iter().zip(squares).map(coefficient).collect()
}

/// The scores of [`neighbourhoods`], by node. The shares are 0 for a node without a neighbour.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Neighbourhoods {
    /// The number of its neighbours in the selected layers.
    pub size: Vec<usize>,
    /// Those, as a share of its neighbours in all layers.
    pub relevance: Vec<f64>,
    /// The share of its neighbours that it has in no other layer than the selected ones.
    pub exclusive_relevance: Vec<f64>,
}

/// Each node's distinct neighbours, in either direction, in the selected layers and against all layers.
///
/// ```
/// use lexgraph::graph::{Direction, Graph, Layer, Multilayer};
///
/// let layer = |name: &str, edges| Layer { name: name.into(), graph: Graph::from_edges(4, Direction::Directed, edges) };
/// let network = Multilayer::new(4, vec![layer("followed", [(0, 1), (0, 2)]), layer("cited", [(0, 2), (3, 0)])]);
/// let found = lexgraph::metrics::neighbourhoods(&network.select(|name| name == "followed"));
/// assert_eq!((found.size[0], found.relevance[0], found.exclusive_relevance[0]), (2, 2.0 / 3.0, 1.0 / 3.0));
/// ```
pub fn neighbourhoods(network: &Multilayer) -> Neighbourhoods {
    let selected = count_neighbours(network.node_count(), network.layers().iter());
    let others = count_neighbours(network.node_count(), network.unselected().iter());
    let all = count_neighbours(network.node_count(), network.layers().iter().chain(network.unselected()));
    let share = |part: usize, all: usize| part as f64 / all.max(1) as f64;
    Neighbourhoods {
        relevance: selected.iter().zip(&all).map(|(&selected, &all)| share(selected, all)).collect(),
        exclusive_relevance: others.iter().zip(&all).map(|(&others, &all)| share(all - others, all)).collect(),
        size: selected,
    }
}

fn count_neighbours<'l>(node_count: usize, layers: impl Iterator<Item = &'l Layer> + Clone) -> Vec<usize> {
    let mut last_seen_from = vec![None; node_count];
    let count = |node: NodeId| {
        let neighbours = layers.clone().flat_map(|layer| layer.graph.adjacent(node));
        neighbours.filter(|&neighbour| last_seen_from[neighbour as usize].replace(node) != Some(node)).count()
    };
    (0..node_count as NodeId).map(count).collect()
}

/// [`pagerank`] for a walk that first picks one of the layers in which it can go on, all alike, and then an edge of
/// that layer by weight. A sparse layer thus counts as much as a dense one. With one layer it is PageRank.
pub fn multiplex_pagerank(network: &Multilayer) -> Vec<f64> {
    pagerank(&steps_across_layers(network))
}

/// A directed graph on which a walk by weight moves as that of [`multiplex_pagerank`] does.
pub fn steps_across_layers(network: &Multilayer) -> Graph {
    let mut steps = Vec::new();
    for layer in network.layers() {
        let graph = rescale::by_heaviest_of_source(&layer.graph);
        for from in graph.nodes() {
            let chances = shares(graph.outgoing().weighted(from).map(|(_, weight)| weight));
            steps.extend(graph.outgoing().neighbours(from).iter().zip(chances).map(|(&to, chance)| (from, to, chance)));
        }
    }
    Graph::from_weighted_edges(network.node_count(), Direction::Directed, steps.iter().copied())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::metrics::families::*;

    /// The other end of each edge at `node`.
    fn ends(layers: &[Layer], node: NodeId) -> Vec<NodeId> {
        let edges = layers.iter().flat_map(|layer| layer.graph.edges());
        edges.filter(|&(a, b, _)| a == node || b == node).map(|(a, b, _)| a + b - node).collect()
    }

    #[test]
    fn neighbourhoods_agree_with_sets() {
        for whole in assorted_layers() {
            let network = whole.clone().select(|name| name != "1");
            let (found, degrees) = (neighbourhoods(&network), multiplex_degree(&network));
            for (node, &degree) in degrees.iter().enumerate() {
                let set = |layers| BTreeSet::from_iter(ends(layers, node as NodeId));
                let (selected, others, all) = (set(network.layers()), set(&whole.layers()[1..2]), set(whole.layers()));
                let share = |count: usize| if all.is_empty() { 0.0 } else { count as f64 / all.len() as f64 };
                assert_eq!(degree, ends(network.layers(), node as NodeId).len());
                assert_eq!((found.size[node], found.relevance[node]), (selected.len(), share(selected.len())));
                assert_eq!(found.exclusive_relevance[node], share(selected.difference(&others).count()));
            }
        }
    }

    #[test]
    fn participation_is_the_scaled_chance_that_two_edges_lie_in_different_layers() {
        for network in assorted_layers().filter(|all| all.layers().iter().all(|layer| layer.graph.edge_count() > 0)) {
            let chance = |node| {
                let layer_of_each_edge: Vec<usize> =
                    (0..3).flat_map(|layer| vec![layer; ends(&network.layers()[layer..=layer], node).len()]).collect();
                let pairs = layer_of_each_edge.iter().flat_map(|a| layer_of_each_edge.iter().map(move |b| a != b));
                pairs.clone().filter(|&differ| differ).count() as f64 / pairs.count().max(1) as f64
            };
            assert_close(&participation(&network), &(0..12).map(|node| 1.5 * chance(node)).collect::<Vec<_>>(), 1e-14);
        }
    }

    #[test]
    fn an_empty_layer_does_not_lower_participation() {
        let layers = [&[(0, 1)][..], &[(0, 2)], &[]].map(|edges| Graph::from_edges(4, Undirected, edges.to_vec()));
        assert_eq!(participation(&stacked(layers)), [1.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn multiplex_pagerank_agrees_with_solving_the_linear_system() {
        for network in assorted_layers() {
            let rows = || network.layers().iter().map(|layer| layer.graph.outgoing());
            let steps = rows().flat_map(|arcs| {
                arcs.arcs().map(move |(from, to, weight)| {
                    let layers = rows().filter(|rows| rows.degree(from) > 0).count() as f64;
                    (from, to, 0.85 / layers * weight / arcs.weighted(from).map(|arc| arc.1).sum::<f64>())
                })
            });
            assert_close(&multiplex_pagerank(&network), &summing_to_one(solve_flow(12, steps)), 1e-9);
        }
    }

    #[test]
    fn with_one_layer_multiplex_pagerank_is_pagerank() {
        let graph = random(1, 50, 200, Directed, Weights::Real);
        assert_close(&multiplex_pagerank(&stacked([graph.clone()])), &pagerank(&graph), 1e-12);
    }
}
