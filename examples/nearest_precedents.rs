//! Embeds the citation network, and finds the cases nearest to one.

use lexgraph::metrics::Node2Vec;
use lexgraph::{Input, NetworkOptions, Silent, Sources, View};

fn main() -> lexgraph::Result<()> {
    let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
    let view = View::new(&input, &NetworkOptions::default(), &Silent)?;
    let node2vec = Node2Vec { dimensions: 32, q: 2.0, ..Node2Vec::default() };
    let embedding = node2vec.embed(&view.network.graph(), &Silent)?;
    for (case, cosine) in embedding.nearest(view.find("Gideon v. Wainwright")?, 3) {
        println!("{cosine:.2} {}", view.network.node(case).label_with_year());
    }
    Ok(())
}

// `cargo run --example nearest_precedents` prints:
//
// 0.80 Betts v. Brady (1942)
// 0.69 Grosjean v. American Press Co. (1936)
// 0.69 Powell v. Alabama (1932)
