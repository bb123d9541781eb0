//! The stages from text to networks, on the fixtures.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lexgraph::cite::{self, Header};
use lexgraph::commands::{Input, Sources};
use lexgraph::network::{TermIndex, TermWeight};
use lexgraph::progress::Silent;

fn stages(criterion: &mut Criterion) {
    let input = Input::open(&Sources::new(["fixtures"]), &Silent).expect("benchmarks run in the project's root");
    let corpus = input.corpus().unwrap().expect("the fixtures are documents");
    let documents = corpus.distinct_documents();
    let texts: Vec<String> = documents.iter().map(|&document| corpus.text(document).unwrap().to_string()).collect();
    let mut group = criterion.benchmark_group("text");
    group.throughput(Throughput::Bytes(texts.concat().len() as u64));
    group.bench_function("citations", |timer| {
        timer.iter(|| texts.iter().map(|text| cite::find(black_box(text), &Header::default()).len()).sum::<usize>());
    });
    group.bench_function("sentences", |timer| {
        timer.iter(|| {
            documents.iter().map(|&document| corpus.sentences(black_box(document)).unwrap().len()).sum::<usize>()
        });
    });
    group.bench_function("term network", |timer| {
        timer.iter(|| TermIndex::new(corpus, &documents, &Silent).unwrap().network(4, TermWeight::Count, &Silent));
    });
    group.finish();
}

criterion_group!(benches, stages);
criterion_main!(benches);
