//! A corpus in figures.

use super::{Corpus, Target};
use crate::document::{Metadata, PartKind};
use crate::util::words::counted;

/// An act's name, date and language as far as they are known, and how many parts of each kind it has.
pub(crate) fn act_summary(Metadata { id, name, date, language, parts, .. }: &Metadata) -> Option<String> {
    let mut kinds: Vec<PartKind> = parts.iter().map(|part| part.kind).collect();
    kinds.sort_unstable();
    let counts = kinds.chunk_by(|a, b| a == b).map(|same| match same {
        [PartKind::Annex, _, ..] => format!("{} annexes", same.len()),
        _ => counted(same.len(), same[0].as_str()),
    });
    let known = [name.clone(), date.map(|date| date.to_string()), language.clone()].into_iter().flatten();
    (!parts.is_empty()).then(|| format!("{id}: {}", known.chain(counts).collect::<Vec<_>>().join(", ")))
}

/// The documents, cases and mentions, each count under its name.
pub(crate) fn corpus_counts(corpus: &Corpus) -> Vec<(&'static str, usize)> {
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
