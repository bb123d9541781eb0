//! Runs measures on a graph that is built in code: `cargo run --example measure_a_graph`.

use lexgraph::graph::{Direction, Graph};
use lexgraph::metrics;
use lexgraph::progress::Silent;

fn main() {
    let names = ["Boyd", "Weeks", "Wolf", "Mapp", "Terry"];
    let graph = Graph::from_edges(names.len(), Direction::Directed, [(1, 0), (2, 1), (3, 0), (3, 1), (3, 2), (4, 3)]);
    let (pagerank, betweenness) = (metrics::pagerank(&graph), metrics::betweenness(&graph, &Silent));
    for (node, name) in names.iter().enumerate() {
        println!("{name:<6} PageRank {:.3}  betweenness {:.3}", pagerank[node], betweenness[node]);
    }
}
