//! Lists the pairs of stems that share many sentences.

use lexgraph::{Input, NetworkKind, NetworkOptions, Silent, Sources, View};

fn main() -> lexgraph::Result<()> {
    let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
    // Two stems get an edge if so many sentences hold both. The default is 4.
    let options = NetworkOptions { min_shared: Some(15), ..NetworkOptions::of(NetworkKind::Terms) };
    let terms = View::new(&input, &options, &Silent)?.network;
    for edge in terms.edges().filter(|edge| edge.source.id == "counsel" || edge.target.id == "counsel") {
        // A node's id is its stem, and its label is the commonest word that has that stem.
        println!("{} - {}: {} sentences", edge.source.label(), edge.target.label(), edge.weight);
    }
    Ok(())
}

// `cargo run --example term_network` prints:
//
// counsel - defendant: 27 sentences
// counsel - indigent: 15 sentences
// counsel - right: 17 sentences
// counsel - trial: 22 sentences
