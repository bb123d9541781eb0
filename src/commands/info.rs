//! `info`: what was read, and what became of it.

use crate::corpus::Corpus;
use crate::corpus::summary::{act_summary, corpus_counts};
use crate::error::Result;
use crate::input::{Content, Input};
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::{Column, Table};

/// Rows of `item` and `value`: counts of documents, cases, edges and mentions, then each file that was skipped.
pub fn info(input: &Input, progress: &dyn Progress) -> Result<Table> {
    let network = View::new(input, &NetworkOptions::default(), progress)?.network;
    let mut counts = match &input.content {
        Content::Corpus(corpus) => corpus_counts(corpus),
        Content::Graph(graph) => vec![("nodes", network.nodes.len()), ("self-loops dropped", graph.self_loops)],
    };
    counts.push(("edges", network.layers.flatten().edge_count()));
    counts.push(("layers", network.layers.layers().len()));
    let mut rows: Vec<(&str, String)> = counts.into_iter().map(|(item, count)| (item, count.to_string())).collect();
    let dates = || network.nodes.iter().filter(|node| !node.is_only_cited).filter_map(|node| node.date);
    rows.extend(dates().min().map(|date| ("earliest date", date.to_string())));
    rows.extend(dates().max().map(|date| ("latest date", date.to_string())));
    rows.extend(input.corpus().into_iter().flat_map(corpus_rows));
    rows.extend(input.skipped.unreadable.iter().map(|error| ("unreadable", error.to_string())));
    rows.extend(
        input.skipped.passed_over.iter().map(|(path, what)| ("passed over", format!("{}: {what}", path.display()))),
    );
    let (items, values): (Vec<&str>, Vec<String>) = rows.into_iter().unzip();
    Ok(Table::default().with("item", Column::text(items)).with("value", Column::Text(values)))
}

/// The jurisdictions, each act, and each pair of probable duplicates.
fn corpus_rows(corpus: &Corpus) -> Vec<(&'static str, String)> {
    let mut jurisdictions: Vec<_> = corpus.entries().iter().map(|entry| entry.header.jurisdiction).collect();
    jurisdictions.sort_unstable();
    let counts =
        jurisdictions.chunk_by(|a, b| a == b).map(|same| format!("{:?} {}", same[0], same.len()).to_lowercase());
    let pairs =
        corpus.probable_duplicates().into_iter().map(|(a, b)| ("probable duplicates", format!("{}; {}", a.id, b.id)));
    let acts = corpus.entries().iter().filter_map(|entry| Some(("act", act_summary(&entry.metadata)?)));
    [("jurisdictions", counts.collect::<Vec<_>>().join(", "))].into_iter().chain(acts).chain(pairs).collect()
}
