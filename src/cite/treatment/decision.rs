//! A decision's text with what is already known of it, which every reader of treatment starts from.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::tokens::{self, Clauses};
use crate::cite::{Citation, Header, Kind, Mention, Opinions};
use crate::document::Span;

/// A decision, ready to be [read](Self::read).
#[derive(Debug, Clone, Copy)]
pub struct Decision<'d> {
    /// Its [clean](crate::text::clean) text.
    pub text: &'d str,
    /// Its sentences.
    pub sentences: &'d [Span],
    /// Its mentions.
    pub mentions: &'d [Mention],
    /// Who speaks where.
    pub opinions: &'d Opinions,
    /// Its header.
    pub header: &'d Header,
}

/// A decision whose sentences are cut into tokens as they are asked for.
pub(super) struct Parsed<'d> {
    pub decision: Decision<'d>,
    /// The text with its ASCII letters in lower case.
    pub lower: &'d str,
    /// For each mention of a case, the first mention of the same case.
    pub cases: Vec<Option<usize>>,
    mentions_in: Vec<Span>,
    clauses: Vec<OnceCell<Clauses<'d>>>,
}

impl<'d> Parsed<'d> {
    pub fn new(decision: Decision<'d>, lower: &'d str) -> Self {
        let clauses = decision.sentences.iter().map(|_| OnceCell::new()).collect();
        let mut next = 0;
        let mut first_from = |position: usize| {
            next += decision.mentions[next..].iter().take_while(|mention| mention.span.start < position).count();
            next
        };
        let mentions_in = decision.sentences.iter().map(|it| first_from(it.start)..first_from(it.end)).collect();
        Self { decision, lower, cases: same_cases(decision.mentions), mentions_in, clauses }
    }

    /// The sentence that has this byte, or else the next.
    pub fn sentence_at(&self, position: usize) -> usize {
        self.decision.sentences.partition_point(|sentence| sentence.end <= position)
    }

    /// The positions of the mentions that start in a sentence.
    pub fn mentions_in(&self, sentence: usize) -> Span {
        self.mentions_in[sentence].clone()
    }

    pub fn clauses(&self, sentence: usize) -> &Clauses<'d> {
        let Decision { text, sentences, mentions, .. } = self.decision;
        self.clauses[sentence].get_or_init(|| {
            let (span, first) = (&sentences[sentence], self.mentions_in(sentence).start);
            tokens::clauses(self.lower, span, mentions, first, tokens::is_in_quotation(text, span.start))
        })
    }

    /// Whether a mention is of any court but the highest, which nobody affirms or reverses.
    pub fn is_reviewable(&self, mention: usize) -> bool {
        let mentions = self.decision.mentions;
        !mentions[mention].source(mentions).citations.iter().any(Citation::is_of_highest_court)
    }
}

fn same_cases(mentions: &[Mention]) -> Vec<Option<usize>> {
    let (mut first_with, mut cases) = (HashMap::<&str, usize>::default(), Vec::with_capacity(mentions.len()));
    for (place, mention) in mentions.iter().enumerate() {
        let keys = || mention.source(mentions).citations.iter().map(Citation::key);
        let case = keys().find_map(|key| first_with.get(key).copied()).unwrap_or(place);
        keys().for_each(|key| _ = first_with.entry(key).or_insert(case));
        cases.push((mention.kind == Kind::Case).then_some(case));
    }
    cases
}
