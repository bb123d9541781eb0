//! Reads the sample corpus and prints the cases most like one: `cargo run --example similar_precedents`.

use lexgraph::commands::{self, Input, SimilarOptions, Sources};
use lexgraph::progress::Silent;
use lexgraph::write::{self, TableFormat};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
    let options = SimilarOptions { to: vec!["Gideon v. Wainwright".into()], top: Some(5), ..SimilarOptions::default() };
    let table = commands::similar(&input, &options, &Silent)?;
    Ok(write::table(&table, TableFormat::Aligned { rows: 5, width: 200 }, &mut std::io::stdout())?)
}
