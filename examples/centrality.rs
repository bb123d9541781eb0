//! Measures cases that are given by name or citation.

use lexgraph::Measure::{Betweenness, Closeness, Degree};
use lexgraph::{Input, MeasureOptions, NetworkOptions, Silent, Sources, View};

fn main() -> lexgraph::Result<()> {
    let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
    let view = View::new(&input, &NetworkOptions::default(), &Silent)?;
    let scores = view.network.scores(&[Degree, Betweenness, Closeness], &MeasureOptions::default(), &Silent)?;
    for name in ["Mapp v. Ohio", "Gideon", "232 U.S. 383"] {
        let case = view.find(name)?;
        let [degree, betweenness, closeness] =
            [Degree, Betweenness, Closeness].map(|measure| scores.get(measure, case));
        println!("{}: {degree}, {betweenness:.3}, {closeness:.3}", view.network.node(case).label());
    }
    Ok(())
}

// `cargo run --example centrality` prints:
//
// Mapp v. Ohio: 11, 0.013, 0.069
// Gideon v. Wainwright: 11, 0.008, 0.046
// Weeks v. United States: 8, 0.003, 0.083
