use std::sync::Mutex;

use super::*;
use crate::graph::Direction::{Directed, Undirected};
use crate::metrics::families::*;
use crate::progress::Silent;

/// The definition itself: for every pair, the paths through a node over all its paths.
fn by_pairs(graph: &Graph) -> Vec<f64> {
    let n = graph.node_count();
    let distance = distance_matrix(graph);
    let ties = |length: f64, best: f64| best.is_finite() && length <= best * (1.0 + 1e-10);
    let mut paths = vec![vec![0.0; n]; n];
    for (s, (paths, distance)) in paths.iter_mut().zip(&distance).enumerate() {
        let mut nodes: Vec<usize> = (0..n).collect();
        nodes.sort_by(|&a, &b| distance[a].total_cmp(&distance[b]));
        paths[s] = 1.0;
        for from in nodes {
            for (to, weight) in graph.outgoing().weighted(from as NodeId) {
                if ties(distance[from] + 1.0 / weight, distance[to as usize]) {
                    paths[to as usize] += paths[from];
                }
            }
        }
    }
    let score = |v: usize| {
        let pairs = (0..n).flat_map(|s| (0..n).map(move |t| (s, t))).filter(|&(s, t)| s != v && t != v && s != t);
        let through = pairs.filter(|&(s, t)| ties(distance[s][v] + distance[v][t], distance[s][t]));
        through.map(|(s, t)| paths[s][v] * paths[v][t] / paths[s][t] / ((n - 1) * (n - 2)) as f64).sum()
    };
    (0..n).map(score).collect()
}

/// The scores as numbers of ordered pairs.
fn pairs_through(graph: &Graph) -> Vec<f64> {
    let n = graph.node_count() as f64;
    betweenness(graph, &Silent).iter().map(|score| score * (n - 1.0) * (n - 2.0)).collect()
}

#[test]
fn agrees_with_the_definition() {
    for graph in assorted().chain(deep()) {
        assert_close(&betweenness(&graph, &Silent), &by_pairs(&graph), 1e-12);
    }
}

#[test]
fn the_single_source_kernel_agrees_with_the_definition() {
    for graph in assorted().filter(|graph| graph.node_count() > 2) {
        let n = graph.node_count();
        let (masses, mut scores) = (vec![1.0; n], vec![0.0; n]);
        let mut kernel = SingleSource::new(&graph, &masses);
        graph.nodes().for_each(|source| kernel.add(source, Scored::Nodes, &mut scores));
        scores.iter_mut().for_each(|score| *score /= ((n - 1) * (n - 2)) as f64);
        assert_close(&scores, &by_pairs(&graph), 1e-12);
    }
}

#[test]
fn paths_cycles_and_stars_have_their_known_scores() {
    let on_path = |n: u32, ways: f64| (0..n).map(|i| ways * f64::from(i) * f64::from(n - 1 - i)).collect::<Vec<_>>();
    assert_close(&pairs_through(&path(100_000, Undirected)), &on_path(100_000, 2.0), 1e-14);
    assert_close(&pairs_through(&path(500, Directed)), &on_path(500, 1.0), 1e-14);
    assert_close(&pairs_through(&cycle(201, Undirected)), &[100.0 * 99.0; 201], 1e-14);
    assert_close(&betweenness(&cycle(100, Directed), &Silent), &[0.5; 100], 1e-14);
    assert_eq!(betweenness(&star(4, Undirected), &Silent), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn more_paths_than_a_float_can_count_leave_a_plain_chain_beside_them_exact() {
    // From node 0, layers of two fully linked nodes reach 2^1200 paths, while a chain as long has one.
    const DEPTH: NodeId = 1200;
    let node = |layer: NodeId, column: NodeId| if layer == 0 { 0 } else { 3 * layer - 2 + column };
    let links = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)];
    let edges = (0..DEPTH).flat_map(|layer| links.map(|(from, to)| (node(layer, from), node(layer + 1, to))));
    let graph = Graph::from_edges(1 + 3 * DEPTH as usize, Directed, edges);

    let mut expected = vec![0.0];
    for layer in 1..=DEPTH {
        let (before, after) = (f64::from(layer - 1), f64::from(DEPTH - layer));
        expected.extend([(2.0 * before + 1.0) * after, (2.0 * before + 1.0) * after, (before + 1.0) * after]);
    }
    assert_close(&pairs_through(&graph), &expected, 1e-12);
}

#[test]
fn lengths_tie_within_the_tolerance_and_not_beyond_it() {
    let through_middle = |direct_length: f64| {
        let edges = [(0, 1, 3.0), (1, 2, 6.0), (0, 2, 1.0 / direct_length)];
        pairs_through(&Graph::from_weighted_edges(3, Directed, edges))[1]
    };
    assert_eq!([-1e-9, -1e-11, 1e-11, 1e-9].map(|excess| through_middle(0.5 * (1.0 + excess))), [0.0, 0.5, 0.5, 1.0]);
}

#[test]
fn an_edge_too_short_to_change_a_distance_still_carries_paths() {
    let graph = Graph::from_weighted_edges(4, Directed, [(0, 1, 1.0), (1, 2, 1e30), (2, 1, 1e30), (2, 3, 1.0)]);
    assert_close(&pairs_through(&graph), &[0.0, 2.0, 2.0, 0.0], 1e-14);
}

#[test]
fn neither_threads_nor_the_cpu_change_a_bit() {
    for weights in [Weights::None, Weights::Whole] {
        let graph = random(1, 700, 2500, Undirected, weights);
        assert_same_on_any_threads(|| betweenness(&graph, &Silent));
        assert_same_on_any_cpu(|cpu| betweenness_on(cpu, &graph, &Silent));
    }
}

#[test]
fn progress_runs_to_its_end() {
    struct StepsLeft(Mutex<Option<u64>>);
    impl Progress for StepsLeft {
        fn start(&self, _task: &str, steps: u64) {
            *self.0.lock().unwrap() = Some(steps);
        }

        fn advance(&self, steps: u64) {
            *self.0.lock().unwrap().as_mut().unwrap() -= steps;
        }
    }
    for weights in [Weights::None, Weights::Real] {
        let graph = random(1, 100, 200, Undirected, weights);
        let [exact, sampled] = [(); 2].map(|()| StepsLeft(Mutex::new(None)));
        betweenness(&graph, &exact);
        sampled_betweenness(&graph, Sample { size: 25, seed: 0 }, &sampled);
        assert_eq!([exact, sampled].map(|left| left.0.into_inner().unwrap()), [Some(0); 2]);
    }
}

#[test]
fn one_source_at_a_time_gives_what_batches_give() {
    // Each pair of nodes leads to the next pair, so the paths are too many to count in a float.
    let doubling = (0..1900).flat_map(|from| [0, 1].map(|side| (from, from / 2 * 2 + 2 + side)));
    for graph in assorted().chain([Graph::from_edges(1902, crate::graph::Direction::Directed, doubling)]) {
        let core = Core::new(&graph);
        let sums = sum_one_by_one(&core, &core.batches(&Silent));
        assert_close(&core.scores(&sums, 1.0), &betweenness(&graph, &Silent), 1e-9);
    }
}

#[test]
fn the_edges_into_a_node_carry_the_paths_that_pass_it_or_end_there() {
    for graph in assorted().filter(|graph| graph.node_count() > 2) {
        let (n, of_nodes) = (graph.node_count() as f64, betweenness(&graph, &Silent));
        let mut carried = vec![0.0; graph.node_count()];
        for ((a, b, _), score) in graph.edges().zip(edge_betweenness(&graph, &Silent)) {
            let share = score * n * (n - 1.0) / if graph.is_directed() { 1.0 } else { 2.0 };
            carried[b as usize] += share;
            carried[a as usize] += if graph.is_directed() { 0.0 } else { share };
        }
        let reaching = |node: NodeId| {
            let mut search = crate::metrics::paths::Dijkstra::new(graph.incoming());
            search.run(node);
            search.settled().len() as f64 - 1.0
        };
        let expected = graph.nodes().map(|node| of_nodes[node as usize] * (n - 1.0) * (n - 2.0) + reaching(node));
        assert_close(&carried, &Vec::from_iter(expected), 1e-9);
    }
}
