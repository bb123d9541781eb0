//! `links` from files to table, untrained and trained. Set `ACT` to an act and `TRAIN` to further acts, each followed
//! by its links, joined as in `PATH`. Without them it runs on the example.

use std::env;
use std::path::PathBuf;

use criterion::{Criterion, criterion_group, criterion_main};
use lexgraph::commands::{self, Input, LinksOptions, Sources};
use lexgraph::progress::Silent;

fn links(criterion: &mut Criterion) {
    let sources = Sources::new([PathBuf::from(env::var_os("ACT").unwrap_or("examples/act.txt".into()))]);
    let example = || ["examples/act.txt", "examples/sheet-a.csv"].map(PathBuf::from).into();
    let train: Vec<PathBuf> = env::var_os("TRAIN").map_or_else(example, |paths| env::split_paths(&paths).collect());
    let mut group = criterion.benchmark_group("links");
    group.sample_size(10);
    for (name, train) in [("untrained", Vec::new()), ("trained", train)] {
        let options = LinksOptions { train: train.into_iter().map(Into::into).collect(), ..LinksOptions::default() };
        let run = || commands::links(&Input::open(&sources, &Silent)?, &options, &Silent);
        group.bench_function(name, |timer| timer.iter(|| run().expect("the acts and their links can be read")));
    }
    group.finish();
}

criterion_group!(benches, links);
criterion_main!(benches);
