//! From each definition to the parts that use its term.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::index::{Act, PartIndex};
use super::{PartEdge, Reason};
use crate::cite::parts::definitions;
use crate::document::Span;
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::Evidence;
use crate::text::{Prose, Stemmer, one_line};

/// The most terms with the same first stem that are searched for.
const MAX_ALIKE: usize = 200;

/// Fixed phrases, whose words do not count as uses of a defined term.
#[rustfmt::skip]
const PHRASES: [&[&str]; 8] = [
    &["subject", "to"], &["subjected", "to"], &["subject", "matter"], &["in", "order", "to"], &["by", "means", "of"],
    &["in", "respect", "of"], &["with", "regard", "to"], &["with", "a", "view", "to"],
];

/// A word, with its stem or, if it is a stop word, itself again.
struct Word {
    text: String,
    stem: String,
}

impl Word {
    /// A stem alone would take "control" for "controller", so the word may differ from the term's only in its ending.
    fn is_form_of(&self, term: &Self) -> bool {
        let last = term.text.char_indices().next_back().map_or(0, |(at, _)| at);
        self.stem == term.stem && self.text.starts_with(&term.text[..last])
    }
}

struct Term {
    words: Vec<Word>,
    part: usize,
    span: Span,
}

/// An edge for each use of a term in the act that defines it. The longest term wins, and the first definition of it.
/// Each term's edges weigh 1 together, or the few terms that every part uses would outweigh every reference.
pub(super) fn uses(index: &PartIndex<'_>, act: &Act<'_>) -> Result<Vec<PartEdge>> {
    let (text, language) = (&act.text, index.corpus.entries()[act.document].language);
    let (stemmer, mut stems) = (Stemmer::new(language), HashMap::<String, String>::default());
    let mut words_in = |span: &Span| {
        let mut words = Vec::new();
        Prose { text: text.clone(), language, sentences: vec![span.clone()], ..Prose::plain("") }.for_each_word(
            |word| {
                let stem =
                    stems.entry(word.into()).or_insert_with(|| stemmer.stem(word).unwrap_or_else(|| word.into()));
                words.push(Word { text: word.into(), stem: stem.clone() });
            },
        );
        words
    };
    let mut terms: BTreeMap<String, Vec<Term>> = BTreeMap::new();
    for definition in definitions(text, act.parts) {
        let words = words_in(&definition.term);
        let Some(first) = words.first().filter(|_| words.iter().any(|word| stemmer.stem(&word.text).is_some())) else {
            continue;
        };
        terms.entry(first.stem.clone()).or_default().push(Term { words, part: definition.part, span: definition.term });
    }
    for alike in terms.values_mut() {
        alike.sort_by_key(|term| std::cmp::Reverse(term.words.len()));
        alike.truncate(MAX_ALIKE);
    }
    let (mut uses, mut totals) = (Vec::new(), HashMap::<usize, f64>::default());
    for node in act.nodes().filter(|_| !terms.is_empty()) {
        let Some(place) = index.nodes[node as usize].part else { continue };
        for sentence in place.prose(index.corpus)?.sentences {
            let words = words_in(&sentence);
            let mut rest = &words[..];
            while let Some(first) = rest.first() {
                let is_next = |term: &&Term| {
                    term.words.len() <= rest.len() && rest.iter().zip(&term.words).all(|(word, of)| word.is_form_of(of))
                };
                let term = terms.get(&first.stem).into_iter().flatten().find(is_next);
                let is_here =
                    |phrase: &&&[&str]| rest.iter().take(phrase.len()).map(|word| &word.text).eq(phrase.iter());
                let least = PHRASES.iter().find(is_here).map_or(1, |phrase| phrase.len());
                let term = term.filter(|term| term.words.len() >= least);
                rest = &rest[term.map_or(least, |term| term.words.len())..];
                if let Some(term) = term.filter(|term| act.node_of[term.part] != node) {
                    *totals.entry(term.span.start).or_default() += 1.0;
                    uses.push((term, node, sentence.clone()));
                }
            }
        }
    }
    let edge = |(term, target, sentence): (&Term, NodeId, Span)| {
        let evidence = Some(Evidence { document: act.document, sentence });
        let reason = Reason { evidence, terms: vec![one_line(&text[term.span.clone()])] };
        PartEdge { source: act.node_of[term.part], target, weight: totals[&term.span.start].recip(), reason }
    };
    Ok(uses.into_iter().map(edge).collect())
}
