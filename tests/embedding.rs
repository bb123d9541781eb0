//! node2vec as a whole. The walks and the tile have their twins beside them.

mod planted;

use lexgraph::graph::{Direction, Graph};
use lexgraph::metrics::Node2Vec;
use lexgraph::progress::Silent;
use planted::planted;

fn quick() -> Node2Vec {
    Node2Vec { dimensions: 20, walks: 4, length: 20, window: 4, ..Node2Vec::default() }
}

#[test]
fn the_seed_decides_the_vectors_and_the_threads_do_not() {
    // Large enough to be split into classes that train at once.
    let graph = planted(1200, 6);
    let embed = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Node2Vec { p: 0.5, q: 2.0, seed, ..quick() }.embed(&graph, &Silent).unwrap())
    };
    let first = embed(1, 0);
    assert!(first == embed(3, 0));
    assert!(first != embed(1, 1));
}

#[test]
fn the_vectors_around_a_hub_stay_small() {
    let star = Graph::from_edges(3000, Direction::Undirected, (1..3000).map(|leaf| (leaf, 0)));
    let embedding = Node2Vec { walks: 10, ..quick() }.embed(&star, &Silent).unwrap();
    assert!(embedding.vectors().flatten().all(|value| value.abs() < 5.0));
}

#[test]
fn only_nodes_without_an_edge_get_the_zero_vector() {
    let graph = Graph::from_edges(5, Direction::Directed, [(0, 1), (1, 3)]);
    for directed in [false, true] {
        let embedding = Node2Vec { directed, ..quick() }.embed(&graph, &Silent).unwrap();
        let zero: Vec<_> = graph.nodes().filter(|&node| embedding.vector(node) == [0.0; 20]).collect();
        assert_eq!(zero, [2, 4]);
    }
}

#[test]
fn graphs_without_edges_or_nodes_can_be_embedded() {
    let embed = |nodes| quick().embed(&Graph::from_edges(nodes, Direction::Directed, []), &Silent).unwrap();
    assert_eq!(embed(0).dimensions(), 20);
    assert_eq!(embed(2).vector(1), [0.0; 20]);
}

#[test]
fn direction_counts_only_when_asked_for() {
    let graph = planted(30, 2);
    let undirected = quick().embed(&graph.to_undirected(), &Silent).unwrap();
    assert!(quick().embed(&graph, &Silent).unwrap() == undirected);
    assert!(Node2Vec { directed: true, ..quick() }.embed(&graph, &Silent).unwrap() != undirected);
}

#[test]
fn vectors_stay_small_when_a_tile_repeats_one_row() {
    for nodes in [2, 3, 60] {
        let star = Graph::from_edges(nodes as usize, Direction::Undirected, (1..nodes).map(|leaf| (0, leaf)));
        let embedding = Node2Vec::default().embed(&star, &Silent).unwrap();
        assert!(star.nodes().flat_map(|node| embedding.vector(node)).all(|value| value.abs() < 5.0), "{nodes} nodes");
    }
}

#[test]
fn an_unusable_option_is_named() {
    let refused = [
        ("dimensions", Node2Vec { dimensions: 0, ..quick() }),
        ("dimensions", Node2Vec { dimensions: usize::MAX, ..quick() }),
        ("walks", Node2Vec { walks: usize::MAX, ..quick() }),
        ("length", Node2Vec { length: 1, ..quick() }),
        ("window", Node2Vec { window: 0, ..quick() }),
        ("p", Node2Vec { p: f64::NAN, ..quick() }),
        ("q", Node2Vec { q: f64::INFINITY, ..quick() }),
    ];
    for (name, options) in refused {
        assert!(matches!(options.check(), Err(lexgraph::Error::Option { option: wrong, .. }) if wrong == name));
    }
    let error = Node2Vec { p: 0.0, ..quick() }.check().unwrap_err();
    assert_eq!(error.to_string(), "`p` must be from 1e-12 to 1e12, not 0.0");
}

#[test]
fn vectors_too_large_for_the_graph_are_refused() {
    let graph = Graph::from_edges(1 << 20, Direction::Directed, []);
    assert!(Node2Vec::default().check_for(&graph).is_ok());
    let error = Node2Vec { dimensions: 4096, ..quick() }.check_for(&graph).unwrap_err();
    assert_eq!(error.to_string(), "`dimensions` must be at most 1024 for a network of 1048576 nodes, not 4096");
}
