//! Hands a network to petgraph, cuts it there, and takes it back.

use lexgraph::petgraph::algo::connected_components;
use lexgraph::petgraph::graph::DiGraph;
use lexgraph::{Input, Measure, MeasureOptions, Network, NetworkOptions, Silent, Sources, View};

fn main() -> lexgraph::Result<()> {
    let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
    let mut graph: DiGraph<_, _> = View::new(&input, &NetworkOptions::default(), &Silent)?.network.to_petgraph();
    println!("components: {}", connected_components(&graph));
    graph.retain_nodes(|graph, case| graph[case].date.is_some_and(|date| date.year() >= 1960));
    let recent = Network::from_petgraph(&graph)?;
    let scores = recent.scores(&[Measure::Pagerank], &MeasureOptions::default(), &Silent)?;
    println!("first since 1960: {}", recent.node(scores.ranking(Measure::Pagerank)[0]).label());
    Ok(())
}

// `cargo run --example petgraph_round_trip` prints:
//
// components: 1
// first since 1960: Elkins v. United States
