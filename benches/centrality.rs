//! The centralities on a generated citation network: `cargo bench --bench centrality`.

use std::time::Duration;

use criterion::Criterion;
use lexgraph::graph::{Direction, Graph, NodeId};
use lexgraph::metrics::{betweenness, closeness, hits, pagerank};
use lexgraph::progress::Silent;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const CASES: NodeId = 4000;
const CITATIONS_PER_CASE: usize = 8;

/// Each case cites earlier ones, the oldest most, and mentions each up to six times.
fn citation_network() -> Graph {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut edges = Vec::new();
    for citing in 1..CASES {
        for _ in 0..CITATIONS_PER_CASE {
            let newest = rng.random_range(0..citing);
            edges.push((citing, rng.random_range(0..=newest), f64::from(rng.random_range(1..=6))));
        }
    }
    Graph::from_weighted_edges(CASES as usize, Direction::Directed, edges)
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let network = citation_network();
    let views = [
        ("directed", network.to_unweighted()),
        ("undirected", network.to_undirected().to_unweighted()),
        ("weighted undirected", network.to_undirected()),
        ("weighted directed", network),
    ];
    for (view, graph) in &views {
        let mut group = criterion.benchmark_group(*view);
        group.bench_function("betweenness", |bencher| bencher.iter(|| betweenness(graph, &Silent)));
        group.bench_function("closeness", |bencher| bencher.iter(|| closeness(graph, &Silent)));
        group.bench_function("pagerank", |bencher| bencher.iter(|| pagerank(graph)));
        group.bench_function("hits", |bencher| bencher.iter(|| hits(graph)));
        group.finish();
    }
    criterion.final_summary();
}
