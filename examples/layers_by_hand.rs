//! Builds a network of two layers, and measures each.

use lexgraph::{Direction, Measure, MeasureOptions, Network, Silent};

fn main() -> lexgraph::Result<()> {
    let edges = [("Wolf", "Weeks", "followed"), ("Mapp", "Weeks", "followed"), ("Mapp", "Wolf", "overruled")];
    let network = Network::from_edges(Direction::Directed, edges);
    for name in ["followed", "overruled"] {
        let layer = network.clone().with_layers(&[name])?;
        let scores = layer.scores(&[Measure::InDegree], &MeasureOptions::default(), &Silent)?;
        let first = scores.ranking(Measure::InDegree)[0];
        println!("most {name}: {}, by {}", layer.node(first).id, scores.get(Measure::InDegree, first));
    }
    Ok(())
}

// `cargo run --example layers_by_hand` prints:
//
// most followed: Weeks, by 2
// most overruled: Wolf, by 1
