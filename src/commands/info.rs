//! `info`: what was read, and what became of it.

use super::input::{Content, Input};
use super::view::{NetworkOptions, View};
use crate::corpus::Corpus;
use crate::error::Result;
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
    rows.extend(input.skipped.unreadable.iter().map(|error| ("unreadable", error.to_string())));
    rows.extend(
        input.skipped.passed_over.iter().map(|(path, what)| ("passed over", format!("{}: {what}", path.display()))),
    );
    let (items, values): (Vec<&str>, Vec<String>) = rows.into_iter().unzip();
    Ok(Table::default().with("item", Column::text(items)).with("value", Column::Text(values)))
}

fn corpus_counts(corpus: &Corpus) -> Vec<(&'static str, usize)> {
    let (held, tally) = (corpus.held(), corpus.tally());
    vec![
        ("documents", corpus.entries().len()),
        ("cases held", held.len()),
        ("cases held, undated", held.iter().filter(|case| case.date.is_none()).count()),
        ("cases held, without a citation", held.iter().filter(|case| case.citations.is_empty()).count()),
        ("cases cited, not held", corpus.authorities().len() - held.len()),
        ("mentions resolved", tally.held),
        ("mentions not held", tally.not_held),
        ("mentions ambiguous", tally.ambiguous),
        ("mentions unresolved", tally.unresolved),
        ("mentions of the citing case", tally.own),
        ("mentions of statutes", corpus.statutes().count()),
        ("mentions of statutes, act unknown", corpus.statutes().count_unresolved()),
        ("mentions of other sources", tally.other),
    ]
}
