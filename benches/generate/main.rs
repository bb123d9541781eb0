//! Makes the data that `benches/scale.py` measures on. The same arguments give the same bytes.

mod cases;
mod corpus;
mod graph;
mod judgment;
mod rng;
mod words;

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

/// Made-up judgments and citation graphs, for benchmarks
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench generate --")]
struct Arguments {
    #[command(subcommand)]
    job: Option<Job>,
    /// Decides every random choice
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Job {
    /// Write judgments as JSON Lines, 1,000 to a file
    Corpus {
        documents: u64,
        folder: PathBuf,
        /// Go on from a corpus of so many documents, and cite those too
        #[arg(long, value_name = "N", default_value_t = 0)]
        after: u64,
        /// Write a text file for each, 1,000 to a folder
        #[arg(long)]
        text: bool,
    },
    /// Write a citation graph as an edge list
    Graph { nodes: u32, edges: u64, file: PathBuf },
}

fn main() -> std::io::Result<()> {
    // Cargo also passes on the filters and options that are meant for other benchmarks and tests.
    let has_job = std::env::args().any(|argument| argument == "corpus" || argument == "graph");
    let Some(Arguments { job: Some(job), seed, .. }) = has_job.then(Arguments::parse) else {
        return Arguments::command().print_help();
    };
    match job {
        Job::Corpus { documents, folder, after, text } => corpus::write(after..after + documents, seed, &folder, text),
        Job::Graph { nodes, edges, file } => graph::write(nodes, edges, seed, &file),
    }
}
