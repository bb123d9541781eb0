//! node2vec and each similarity method, on a generated citation graph.

#[path = "../tests/planted/mod.rs"]
mod planted;

use clap::ValueEnum;
use criterion::{Criterion, SamplingMode};
use lexgraph::graph::Graph;
use lexgraph::metrics::Node2Vec;
use lexgraph::progress::Silent;
use lexgraph::similar::{Collection, Method, Settings};

fn embed(criterion: &mut Criterion, graph: &Graph, options: Node2Vec) {
    let mut group = criterion.benchmark_group("embed");
    group.sampling_mode(SamplingMode::Flat);
    for (name, options) in [("deepwalk", options), ("node2vec", Node2Vec { p: 0.5, q: 2.0, ..options })] {
        group.bench_function(name, |bencher| bencher.iter(|| options.embed(graph, &Silent).unwrap()));
    }
}

fn similar(criterion: &mut Criterion, graph: &Graph, options: Node2Vec) {
    let mut group = criterion.benchmark_group("similar");
    group.sampling_mode(SamplingMode::Flat);
    let queries: Vec<_> = graph.nodes().collect();
    for method in Method::value_variants().iter().filter(|method| !method.needs_documents()) {
        let (cases, settings) = (Collection::of_graph(graph), Settings { walks: options, ..Settings::default() });
        let fit = || method.fit(&cases, &settings, &Silent).expect("the options are valid");
        group.bench_function(format!("{method:?}/fit"), |bencher| bencher.iter(fit));
        let fitted = fit();
        group.bench_function(format!("{method:?}/nearest"), |bencher| {
            bencher.iter(|| fitted.nearest(&queries, 10, &|_, _| true, &Silent));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let (graph, options) = (planted::planted(3000, 30), Node2Vec { walks: 2, ..Node2Vec::default() });
    embed(&mut criterion, &graph, options);
    similar(&mut criterion, &graph, options);
    criterion.final_summary();
}
