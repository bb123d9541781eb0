//! Finds the cases that a cue phrase is about.

use std::ops::Range;

use super::cues::{Cue, Meaning, Side};
use super::tokens::Token;

/// Words before a case that make it a yardstick or a source, and not what the sentence is about.
#[rustfmt::skip]
const BYSTANDER: &[&str] = &[
    "with", "by", "see", "cf", "also", "g", "compare", "after", "since", "under", "light", "view", "following", "citing",
    "quoting", "than", "like", "unlike", "despite", "particular", "were", "was",
];

/// What courts overrule, affirm and find distinguishable besides cases.
#[rustfmt::skip]
const NOT_A_CASE: &[&str] = &[
    "demurrer", "demurrers", "motion", "motions", "objection", "objections", "exception", "exceptions", "assignment",
    "assignments", "petition", "plea", "point", "points", "issue", "issues", "contention", "contentions", "argument",
    "arguments", "statute", "act", "section", "provision", "claim", "request",
];

const PRONOUNS: &[&str] = &["it", "they", "them", "both", "each"];
const POINTERS: &[&str] = &["that", "those", "these", "both", "each", "its", "their"];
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

const IDEAS: &[&str] =
    &["proposition", "rule", "view", "reasoning", "language", "statement", "dictum", "aspect", "portion", "part"];

/// Words that may part the cases of one list.
const JOINERS: &[&str] =
    &["and", "or", "nor", "the", "in", "case", "cases", "decision", "decisions", "both", "supra", "as", "well"];

/// What a phrase is about.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// These mentions.
    Cases(Vec<usize>),
    /// "It", "they": what the sentence before was about.
    JustBefore,
    /// "That decision": what the last few sentences were about.
    UnderDiscussion,
}

pub(super) fn of(cue: &Cue, tokens: &[Token<'_>], phrase: &Range<usize>) -> Option<Subject> {
    let (before, after) = (&tokens[..phrase.start], &tokens[phrase.end..]);
    let is_other = |token: &Token<'_>| token.is(NOT_A_CASE);
    let is_pronoun = |token: &Token<'_>| token.is(PRONOUNS);
    let earlier = match cue.side {
        Side::After => {
            let words = after.iter().take(cue.reach + 1).take_while(|token| {
                matches!(token, Token::Word(_)) && !is_other(token) && !token.is(&["that", "from", "it", "not"])
            });
            let object = &after[..words.count()];
            if matches!(after.get(object.len()), Some(Token::Case(_)))
                && object.len() <= cue.reach
                && !is_bystander(object)
            {
                return Some(Subject::Cases(list_at(tokens, phrase.end + object.len())));
            }
            match after
                .iter()
                .take(cue.reach + 3)
                .take_while(|token| matches!(token, Token::Word(_)))
                .copied()
                .collect::<Vec<_>>()
            {
                words if words.first().is_some_and(is_pronoun) => Subject::JustBefore,
                // "Insofar as Holt says so, we reject that proposition."
                words if matches!(&words[..], [that, idea, ..] if that.is(POINTERS) && idea.is(IDEAS)) => {
                    return topic(before).map(Subject::Cases);
                }
                words if words.windows(2).any(is_anaphor) && !words.iter().take(3).any(is_other) => {
                    Subject::UnderDiscussion
                }
                _ => return None,
            }
        }
        Side::Before => {
            let subject = before.rsplit(|token| matches!(token, Token::Case(_))).next().unwrap_or(before);
            let has_pronoun = subject.iter().rev().take(2).any(is_pronoun);
            if subject.iter().rev().take(3).any(is_other) {
                return None;
            }
            if let ([.., Token::Case(case), Token::Pause], Meaning::Reported) = (before, cue.meaning) {
                return Some(Subject::Cases(vec![*case]));
            }
            // A pronoun stands for what the sentence began with, and a bare verb belongs to what is nearest.
            let mut near = lists(before, cue.reach);
            if let Some(cases) = if has_pronoun { near.last() } else { near.next() } {
                return Some(Subject::Cases(cases));
            }
            match &subject[subject.len().saturating_sub(cue.reach)..] {
                words if words.windows(2).any(is_anaphor) => Subject::UnderDiscussion,
                _ if has_pronoun => Subject::JustBefore,
                _ => return None,
            }
        }
    };
    // "Earlier decisions to the contrary" points at none in particular, and "the motion ..., and it is overruled" at no case.
    let is_vague =
        |words: &[Token<'_>]| words[0].is(&["prior", "earlier", "previous", "other", "any"]) && words[1].is(DECISIONS);
    let is_pointed =
        !before.windows(2).any(is_vague) && (earlier == Subject::UnderDiscussion || !before.iter().any(is_other));
    // In "our view conflicts with Holt, and that case is overruled", the bystander is what is pointed at.
    let nearest =
        before.iter().rev().find_map(|token| if let Token::Case(case) = token { Some(vec![*case]) } else { None });
    let pointed_at = || nearest.filter(|_| earlier == Subject::UnderDiscussion);
    topic(before).or_else(pointed_at).map(Subject::Cases).or(is_pointed.then_some(earlier))
}

/// The cases that a sentence is about: its first that are no bystanders.
pub(super) fn topic(tokens: &[Token<'_>]) -> Option<Vec<usize>> {
    lists(tokens, usize::MAX).last()
}

/// "That decision", "there taken".
fn is_anaphor(words: &[Token<'_>]) -> bool {
    words[0].is(POINTERS) && words[1].is(DECISIONS)
        || words[0].is(&["there"]) && words[1].is(&["taken", "announced", "stated", "laid", "expressed", "adopted"])
}

/// Whether the case after `before` is only a bystander: "inconsistent with our decision in", "see, e.g.,".
fn is_bystander(before: &[Token<'_>]) -> bool {
    const FILLERS: &[&str] = &[
        "in",
        "of",
        "the",
        "our",
        "this",
        "court",
        "s",
        "later",
        "recent",
        "subsequent",
        "views",
        "expressed",
        "announced",
        "rule",
        "principles",
    ];
    let clause = before.rsplit(|token| matches!(token, Token::Pause | Token::Break)).next().unwrap_or(before);
    match before {
        // "In the light of the reasoning of Holt, ..."
        _ if clause.len() < 12
            && clause.windows(2).any(|pair| pair[0].is(&["light", "view"]) && pair[1].is(&["of"])) =>
        {
            true
        }
        [.., Token::Word("cases" | "decisions"), Token::Word("like")] => false,
        [.., word, Token::Pause] => word.is(&["see", "g", "also", "cf"]),
        _ => before
            .iter()
            .rfind(|token| !token.is(FILLERS) && !token.is(DECISIONS))
            .is_some_and(|token| token.is(BYSTANDER)),
    }
}

/// The lists of cases in `tokens` that are no bystanders and that at most `reach` words follow, the last first.
fn lists<'a>(tokens: &'a [Token<'a>], reach: usize) -> impl Iterator<Item = Vec<usize>> + 'a {
    /// No subject lies further back.
    const FURTHEST: usize = 400;
    let tokens = &tokens[tokens.len().saturating_sub(FURTHEST)..];
    let mut end = tokens.len();
    let bounds = std::iter::from_fn(move || {
        let last = tokens[..end].iter().rposition(|token| matches!(token, Token::Case(_)))?;
        end = last;
        while let Some(gap) = neighbour(tokens[..end].iter().rev()) {
            end -= gap + 1;
        }
        Some((end, last))
    });
    let is_near = move |&(_, last): &(usize, usize)| {
        tokens[last..].iter().filter(|token| matches!(token, Token::Word(_))).count() <= reach
    };
    bounds
        .take_while(is_near)
        .filter(|&(first, _)| !is_bystander(&tokens[..first]))
        .map(|(first, last)| list_at(&tokens[..=last], first))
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
fn neighbour<'a>(tokens: impl Iterator<Item = &'a Token<'a>> + Clone) -> Option<usize> {
    let gap = tokens.clone().take(6).position(|token| matches!(token, Token::Case(_)))?;
    let words = || tokens.clone().take(gap).filter(|token| matches!(token, Token::Word(_)));
    let is_joined = words().next().is_none() || words().any(|word| word.is(&["and", "or", "nor", "as"]));
    (is_joined && words().all(|word| word.is(JOINERS))).then_some(gap)
}
