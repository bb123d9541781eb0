//! Learns the subjects of cases from their place among the citations.

use lexgraph::classify::{self, Features, TrainOptions};
use lexgraph::{Input, NetworkOptions, Silent, Source, Sources, View};

fn main() -> lexgraph::Result<()> {
    let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
    let view = View::new(&input, &NetworkOptions::default(), &Silent)?;
    // Any map from cases to classes will do, or the path of a table.
    let search = ["Mapp v. Ohio", "Wolf v. Colorado", "Terry v. Ohio"].map(|case| (case, "search"));
    let counsel = ["Gideon v. Wainwright", "Betts v. Brady", "Powell v. Alabama"].map(|case| (case, "counsel"));
    let options = TrainOptions { features: Some(Features::Network), folds: Some(3), ..TrainOptions::default() };
    let trained = classify::train(view, &Source::labels([search, counsel].concat()), &options, &Silent)?;
    println!("accuracy on held-out cases: {:.2}", trained.evaluation.outcomes.accuracy());
    let table = &trained.predictions;
    (0..3).for_each(|row| println!("{}: {}", table.cell(row, "label"), table.cell(row, "predicted")));
    Ok(())
}

// `cargo run --example classify_by_network` prints:
//
// accuracy on held-out cases: 1.00
// Argersinger v. Hamlin: counsel
// Betts v. Brady: counsel
// Bolling v. Sharpe: search
