//! Graphs to test the centralities on, and ways to compare their scores.

use std::fmt::Debug;

use fearless_simd::Level;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::graph::Direction::{self, Directed, Undirected};
use crate::graph::{Graph, Layer, Multilayer, NodeId};

#[derive(Clone, Copy)]
pub enum Weights {
    None,
    /// Small whole numbers, whose inverses often tie, though not to the last bit: 1/2 = 1/3 + 1/6.
    Whole,
    Real,
}

/// A graph in which low nodes are hubs.
pub fn random(seed: u64, nodes: u32, edges: u32, direction: Direction, weights: Weights) -> Graph {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut edge = || {
        let (from, ceiling) = (rng.random_range(0..nodes), rng.random_range(0..nodes));
        let weight = match weights {
            Weights::Real => rng.random_range(0.1..10.0),
            _ => rng.random_range(1..=6).into(),
        };
        (from, rng.random_range(0..=ceiling), weight)
    };
    let edges: Vec<_> = (0..edges).map(|_| edge()).collect();
    let graph = Graph::from_weighted_edges(nodes as usize, direction, edges);
    if matches!(weights, Weights::None) { graph.to_unweighted() } else { graph }
}

/// Small graphs of every kind, from empty through forests to dense.
pub fn assorted() -> impl Iterator<Item = Graph> {
    let shapes = [0, 1, 2, 3, 7, 16, 17, 45].into_iter().flat_map(|n| [0, n / 2, n, 2 * n, 8 * n].map(|m| (n, m)));
    (0..).zip(shapes).flat_map(|(seed, (nodes, edges))| {
        [Directed, Undirected].into_iter().flat_map(move |direction| {
            [Weights::None, Weights::Whole, Weights::Real].map(|weights| random(seed, nodes, edges, direction, weights))
        })
    })
}

/// Ladders whose paths are too long for the batched weighted kernels, or only just short enough.
pub fn deep() -> impl Iterator<Item = Graph> {
    [40, 70].into_iter().flat_map(|rungs: NodeId| {
        let rails = (2..2 * rungs).map(|node| (node - 2, node, f64::from(2 + node % 5)));
        let edges = rails.chain((0..rungs).map(|rung| (2 * rung + rung % 2, 2 * rung + 1 - rung % 2, 6.0)));
        [Directed, Undirected].into_iter().flat_map(move |direction| {
            let graph = Graph::from_weighted_edges(2 * rungs as usize, direction, edges.clone());
            [graph.to_unweighted(), graph]
        })
    })
}

pub fn path(nodes: NodeId, direction: Direction) -> Graph {
    Graph::from_edges(nodes as usize, direction, (1..nodes).map(|node| (node - 1, node)))
}

pub fn cycle(nodes: NodeId, direction: Direction) -> Graph {
    Graph::from_edges(nodes as usize, direction, (0..nodes).map(|node| (node, (node + 1) % nodes)))
}

/// Every other node leads to node 0.
pub fn star(nodes: NodeId, direction: Direction) -> Graph {
    Graph::from_edges(nodes as usize, direction, (1..nodes).map(|node| (node, 0)))
}

/// All distances, as `[from][to]`, by Floyd and Warshall's algorithm.
pub fn distance_matrix(graph: &Graph) -> Vec<Vec<f64>> {
    let mut matrix = vec![vec![f64::INFINITY; graph.node_count()]; graph.node_count()];
    graph.nodes().for_each(|node| matrix[node as usize][node as usize] = 0.0);
    graph.outgoing().arcs().for_each(|(from, to, weight)| matrix[from as usize][to as usize] = 1.0 / weight);
    for via in 0..graph.node_count() {
        let onward = matrix[via].clone();
        for row in &mut matrix {
            let first = row[via];
            row.iter_mut().zip(&onward).for_each(|(best, second)| *best = best.min(first + second));
        }
    }
    matrix
}

/// All weights, as `[from][to]`.
pub fn weight_matrix(graph: &Graph) -> Vec<Vec<f64>> {
    let mut matrix = vec![vec![0.0; graph.node_count()]; graph.node_count()];
    graph.outgoing().arcs().for_each(|(from, to, weight)| matrix[from as usize][to as usize] = weight);
    matrix
}

/// Solves x(to) = 1 + Σ factor × x(from) by Gauss–Jordan elimination, which needs no pivoting if the series converges.
pub fn solve_flow(n: usize, factors: impl Iterator<Item = (NodeId, NodeId, f64)>) -> Vec<f64> {
    let mut rows: Vec<Vec<f64>> = (0..n).map(|i| (0..=n).map(|j| f64::from(j == i || j == n)).collect()).collect();
    factors.for_each(|(from, to, factor)| rows[to as usize][from as usize] -= factor);
    for i in 0..n {
        let pivot: Vec<f64> = rows[i].iter().map(|entry| entry / rows[i][i]).collect();
        for row in &mut rows {
            let factor = row[i];
            row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        rows[i] = pivot;
    }
    rows.iter().map(|row| row[n]).collect()
}

/// Layers that are named by their place.
pub fn stacked(graphs: impl IntoIterator<Item = Graph>) -> Multilayer {
    let layers: Vec<_> = (0..).zip(graphs).map(|(place, graph)| Layer { name: format!("{place}"), graph }).collect();
    Multilayer::new(layers[0].graph.node_count(), layers)
}

/// Small networks of three layers, from sparse to dense, with every mix of direction and weights.
pub fn assorted_layers() -> impl Iterator<Item = Multilayer> {
    (0..48).map(|seed: u32| {
        stacked((0..3).map(|layer| {
            let direction = if seed >> layer & 1 == 0 { Undirected } else { Directed };
            let weights = if seed & 8 == 0 { Weights::None } else { Weights::Real };
            random((3 * seed + layer).into(), 12, 3 + seed / 16 * 9 * (layer + 1), direction, weights)
        }))
    })
}

pub fn summing_to_one(values: Vec<f64>) -> Vec<f64> {
    let sum: f64 = values.iter().sum();
    values.iter().map(|value| value / sum).collect()
}

/// The tolerance is relative to the greatest expected score.
#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let allowed = tolerance * expected.iter().copied().fold(0.0, f64::max);
    for (node, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(found.is_sign_positive(), "node {node} has {found}");
        assert!((found - expected).abs() <= allowed, "node {node} has {found}, not {expected}");
    }
}

#[track_caller]
pub fn assert_same_on_any_threads<T: PartialEq + Debug + Send>(measure: impl Fn() -> T + Sync) {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&measure);
    assert_eq!(on(1), on(3));
}

/// Compares the instruction sets that this machine has.
#[track_caller]
pub fn assert_same_on_any_cpu<T: PartialEq + Debug>(measure: impl Fn(Level) -> T) {
    let best = measure(Level::new());
    assert_eq!(measure(Level::baseline()), best);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        assert_eq!(measure(Level::Avx2(avx2)), best);
    }
}
