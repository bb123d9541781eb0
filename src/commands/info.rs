//! `info`: what was read, and what became of it.

use super::counted;
use super::input::{Content, Input};
use super::view::{NetworkOptions, View};
use crate::corpus::{Corpus, Target};
use crate::document::{Metadata, PartKind};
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

/// An act's name, date and language as far as they are known, and how many parts of each kind it has.
pub(super) fn act_summary(Metadata { id, name, date, language, parts, .. }: &Metadata) -> Option<String> {
    let mut kinds: Vec<PartKind> = parts.iter().map(|part| part.kind).collect();
    kinds.sort_unstable();
    let counts = kinds.chunk_by(|a, b| a == b).map(|same| match same {
        [PartKind::Annex, _, ..] => format!("{} annexes", same.len()),
        _ => counted(same.len(), same[0].as_str()),
    });
    let known = [name.clone(), date.map(|date| date.to_string()), language.clone()].into_iter().flatten();
    (!parts.is_empty()).then(|| format!("{id}: {}", known.chain(counts).collect::<Vec<_>>().join(", ")))
}

pub(super) fn corpus_counts(corpus: &Corpus) -> Vec<(&'static str, usize)> {
    let (held, tally) = (corpus.held(), corpus.tally());
    let mentions = corpus
        .entries()
        .iter()
        .enumerate()
        .flat_map(|(document, entry)| (0..entry.mentions.len()).map(move |mention| (document, mention)));
    let is_of_other = |&(document, mention): &(usize, usize)| {
        corpus.entries()[document].targets[mention] != Target::Case(corpus.entries()[document].case)
    };
    let by_name =
        mentions.filter(is_of_other).filter(|&(document, mention)| corpus.is_resolved_by_name(document, mention));
    vec![
        ("documents", corpus.entries().len()),
        ("cases held", held.len()),
        ("cases held, undated", held.iter().filter(|case| case.date.is_none()).count()),
        ("cases held, without a citation", held.iter().filter(|case| case.citations.is_empty()).count()),
        ("cases cited, not held", corpus.authorities().len() - held.len()),
        ("mentions resolved", tally.held),
        ("mentions resolved, by name alone", by_name.count()),
        ("mentions not held", tally.not_held),
        ("mentions ambiguous", tally.ambiguous),
        ("mentions unresolved", tally.unresolved),
        ("mentions of the citing case", tally.own),
        ("mentions of statutes", corpus.statutes().count()),
        ("mentions of statutes, act unknown", corpus.statutes().count_unresolved()),
        ("mentions of other sources", tally.other),
    ]
}
