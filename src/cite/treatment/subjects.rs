//! Finds the cases that a cue phrase is about.

use std::ops::Range;

use super::cues::{Cue, Side};
use super::tokens::Token;

/// Words before a case that make it a yardstick or a source, and not what the sentence is about.
#[rustfmt::skip]
const BYSTANDER: &[&str] = &[
    "with", "by", "see", "cf", "also", "g", "compare", "after", "since", "under", "light", "view", "following", "citing",
    "quoting", "than", "like", "unlike", "despite", "from",
];

/// What courts overrule, affirm and find distinguishable besides cases.
#[rustfmt::skip]
const NOT_A_CASE: &[&str] = &[
    "demurrer", "demurrers", "motion", "motions", "objection", "objections", "exception", "exceptions", "assignment",
    "assignments", "petition", "plea", "point", "points", "issue", "issues", "contention", "contentions", "argument",
    "arguments", "statute", "act", "section", "provision", "claim", "request",
];

const PRONOUNS: &[&str] = &["it", "they", "them", "both", "each"];
const POINTERS: &[&str] = &["that", "those", "these", "both", "each", "its", "their", "the"];
const DECISIONS: &[&str] = &[
    "case",
    "cases",
    "decision",
    "decisions",
    "holding",
    "holdings",
    "opinion",
    "opinions",
    "precedent",
    "precedents",
];

/// Words that may part the cases of one list.
const JOINERS: &[&str] =
    &["and", "or", "nor", "the", "in", "case", "cases", "decision", "decisions", "both", "supra", "as", "well"];

/// What a phrase is about.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// These mentions.
    Cases(Vec<usize>),
    /// What an earlier sentence cited.
    Earlier,
}

pub(super) fn of(cue: &Cue, tokens: &[Token<'_>], phrase: &Range<usize>) -> Option<Subject> {
    let (before, after) = (&tokens[..phrase.start], &tokens[phrase.end..]);
    let is_other = |token: &Token<'_>| token.is(NOT_A_CASE);
    let points_back = match cue.side {
        Side::After => {
            let gap =
                after.iter().take(cue.reach + 1).position(|token| !matches!(token, Token::Word(_)) || is_other(token));
            match gap.filter(|&gap| matches!(after[gap], Token::Case(_)) && !is_bystander(&after[..gap])) {
                Some(gap) => return Some(Subject::Cases(list_at(tokens, phrase.end + gap))),
                None => {
                    is_anaphor(&after[..after.len().min(2)]) || after.first().is_some_and(|first| first.is(PRONOUNS))
                }
            }
        }
        Side::Before => {
            let subject = before.rsplit(|token| matches!(token, Token::Case(_))).next().unwrap_or(before);
            if subject.iter().rev().take(3).any(is_other) {
                return None;
            }
            if let Some(cases) = last_list(before, cue.reach) {
                return Some(Subject::Cases(cases));
            }
            let near = &subject[subject.len().saturating_sub(cue.reach.min(12))..];
            near.windows(2).any(is_anaphor) || near.iter().rev().take(2).any(|token| token.is(PRONOUNS))
        }
    };
    // "Earlier decisions to the contrary" points at none in particular, and "the motion ..., and it is overruled" at no case.
    let is_vague =
        || before.iter().any(|token| token.is(&["prior", "earlier", "previous", "other", "any"]) || is_other(token));
    points_back.then(|| {
        last_list(before, usize::MAX).map(Subject::Cases).or_else(|| (!is_vague()).then_some(Subject::Earlier))
    })?
}

fn is_anaphor(words: &[Token<'_>]) -> bool {
    matches!(words, [pointer, noun] if pointer.is(POINTERS) && noun.is(DECISIONS) && !(pointer.is(&["the"]) && !noun.is(&["case", "cases"])))
}

/// Whether the case after `before` is only a bystander: "inconsistent with our decision in", "see".
fn is_bystander(before: &[Token<'_>]) -> bool {
    let is_filler = |token: &&Token<'_>| {
        **token == Token::Pause
            || token.is(&["in", "of", "the", "our", "this", "court", "s", "later", "recent"])
            || token.is(DECISIONS)
    };
    before.iter().rev().find(|token| !is_filler(token)).is_some_and(|token| token.is(BYSTANDER))
}

/// The last list of cases in `tokens` that is no bystander and that at most `reach` words follow.
pub(super) fn last_list(tokens: &[Token<'_>], reach: usize) -> Option<Vec<usize>> {
    /// No subject lies further back.
    const FURTHEST: usize = 400;
    let tokens = &tokens[tokens.len().saturating_sub(FURTHEST)..];
    let mut end = tokens.len();
    loop {
        let last = tokens[..end].iter().rposition(|token| matches!(token, Token::Case(_)))?;
        if tokens[last..].iter().filter(|token| matches!(token, Token::Word(_))).count() > reach {
            return None;
        }
        let mut first = last;
        while let Some(earlier) = neighbour(tokens[..first].iter().rev()) {
            first -= earlier + 1;
        }
        if !is_bystander(&tokens[..first]) {
            return Some(list_at(&tokens[..=last], first));
        }
        end = first;
    }
}

/// The mentions of the list that starts at `first`.
fn list_at(tokens: &[Token<'_>], first: usize) -> Vec<usize> {
    let mut last = first;
    while let Some(later) = neighbour(tokens[last + 1..].iter()) {
        last += later + 1;
    }
    // In "we overrule Holt, and Vale remains the law" the last case opens a clause of its own.
    let opens_clause = tokens
        .get(last + 1)
        .is_some_and(|next| next.is(&["is", "was", "remains", "controls", "governs", "held", "must"]));
    let end = if opens_clause && last > first { last } else { last + 1 };
    tokens[first..end]
        .iter()
        .filter_map(|token| if let Token::Case(mention) = token { Some(*mention) } else { None })
        .collect()
}

/// How many tokens lie before the next case of a list, if the list goes on.
fn neighbour<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> Option<usize> {
    let (gap, token) = tokens
        .take(6)
        .enumerate()
        .find(|(_, token)| matches!(token, Token::Case(_)) || matches!(token, Token::Word(_)) && !token.is(JOINERS))?;
    matches!(token, Token::Case(_)).then_some(gap)
}
