//! Finds the cases that a cue phrase is about.

use std::ops::Range;

use super::cues::{Cue, Meaning, Side};
use super::tokens::Token;

/// Words before a case that make it a comparison or a source, and not the subject of the sentence.
#[rustfmt::skip]
const INCIDENTAL: &[&str] = &[
    "with", "by", "see", "cf", "also", "g", "compare", "after", "since", "under", "light", "view", "following", "citing",
    "quoting", "than", "like", "unlike", "despite", "particular", "notably", "were", "was",
];

/// What courts overrule, affirm and find distinguishable besides cases.
#[rustfmt::skip]
const NOT_A_CASE: &[&str] = &[
    "demurrer", "demurrers", "motion", "motions", "objection", "objections", "exception", "exceptions", "assignment",
    "assignments", "petition", "plea", "point", "points", "issue", "issues", "contention", "contentions", "argument",
    "arguments", "statute", "act", "section", "provision", "claim", "request",
];

const PRONOUNS: &[&str] = &["it", "they", "them", "both", "each"];
const DEMONSTRATIVES: &[&str] = &["that", "those", "these", "both", "each", "its", "their"];
#[rustfmt::skip]
const DECISIONS: &[&str] = &[
    "case", "cases", "decision", "decisions", "holding", "holdings", "opinion", "opinions", "precedent", "precedents",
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
    let before = &tokens[..phrase.start];
    let earlier = match if cue.side == Side::After { object(cue, tokens, phrase)? } else { subject(cue, before)? } {
        Subject::Cases(cases) => return Some(Subject::Cases(cases)),
        earlier => earlier,
    };
    // "Earlier decisions to the contrary" points at none in particular, and "the motion ..., and it is overruled" at no case.
    let is_vague =
        |words: &[Token<'_>]| words[0].is(&["prior", "earlier", "previous", "other", "any"]) && words[1].is(DECISIONS);
    let is_pointed =
        !before.windows(2).any(is_vague) && (earlier == Subject::UnderDiscussion || !before.iter().any(is_non_case));
    // In "our view conflicts with Holt, and that case is overruled", "that case" is the incidental one.
    let nearest =
        before.iter().rev().find_map(|token| if let Token::Case(case) = token { Some(vec![*case]) } else { None });
    let pointed_at = || nearest.filter(|_| earlier == Subject::UnderDiscussion);
    topic(before).or_else(pointed_at).map(Subject::Cases).or(is_pointed.then_some(earlier))
}

fn is_non_case(token: &Token<'_>) -> bool {
    token.is(NOT_A_CASE)
}

/// What follows an active verb.
fn object(cue: &Cue, tokens: &[Token<'_>], phrase: &Range<usize>) -> Option<Subject> {
    let before = &tokens[..phrase.start];
    // The case is the object in "Holt, which we overrule", and the subject in "Holt, which overruled Kent".
    if let [.., Token::Case(_), Token::Pause, Token::Word("which")] | [.., Token::Case(_), Token::Word("which")] =
        before
        && phrase.len() > 1
    {
        return bounds(before).next().map(|(first, last)| Subject::Cases(list_at(&before[..=last], first)));
    }
    let introduces_list =
        tokens[phrase.clone()].contains(&Token::Word("following")) && tokens.get(phrase.end) == Some(&Token::Break);
    let start = phrase.end + usize::from(introduces_list);
    let length = tokens[start..].iter().take(cue.reach + 3).take_while(|token| matches!(token, Token::Word(_))).count();
    let words = &tokens[start..start + length];
    let leads_to_case = matches!(tokens.get(start + length), Some(Token::Case(_))) && length <= cue.reach;
    let is_direct =
        !words.iter().any(|word| is_non_case(word) || word.is(&["that", "from", "it", "not"])) && !is_incidental(words);
    match words {
        _ if leads_to_case && is_direct => {
            let mut cases = list_at(tokens, start + length);
            // In "A, overruling B; C; D", the string of citations goes on after B.
            let is_pair = matches!(
                tokens[start + length..],
                [_, Token::Word("and"), ..] | [_, Token::Pause, Token::Word("and"), ..]
            );
            if cue.meaning == Meaning::Reported && before.iter().rev().take(4).any(|it| matches!(it, Token::Case(_))) {
                cases.truncate(1 + usize::from(is_pair));
            }
            Some(Subject::Cases(cases))
        }
        // "We considered this objection in Holt and overruled it."
        [first, ..] if first.is(PRONOUNS) && cue.meaning == Meaning::Reported && before.iter().any(is_non_case) => None,
        // "Holt, overruling its decision below."
        [first, ..] if cue.meaning == Meaning::Reported && !first.is(PRONOUNS) => None,
        [first, ..] if first.is(PRONOUNS) => Some(Subject::JustBefore),
        // "Insofar as Holt says so, we reject that proposition."
        [that, idea, ..] if that.is(DEMONSTRATIVES) && idea.is(IDEAS) => topic(before).map(Subject::Cases),
        _ => (words.windows(2).any(is_anaphor) && !words.iter().take(3).any(is_non_case))
            .then_some(Subject::UnderDiscussion),
    }
}

/// What stands `before` a passive verb.
fn subject(cue: &Cue, before: &[Token<'_>]) -> Option<Subject> {
    let words = before.rsplit(|token| matches!(token, Token::Case(_))).next().unwrap_or(before);
    let has_pronoun = words.iter().rev().take(2).any(|word| word.is(PRONOUNS));
    // "The motion, which relies on Holt, is overruled."
    let opens_with_other = before.iter().take(3).any(is_non_case) && !words.windows(2).any(is_anaphor);
    if opens_with_other || words.iter().rev().take(3).any(is_non_case) {
        return None;
    }
    if let ([.., Token::Case(case), Token::Pause], Meaning::Reported) = (before, cue.meaning) {
        return Some(Subject::Cases(vec![*case]));
    }
    // A pronoun stands for what the sentence began with, and a bare verb belongs to what is nearest.
    let mut near = lists(before, cue.reach);
    let points_back = words[words.len().saturating_sub(cue.reach)..].windows(2).any(is_anaphor);
    match if has_pronoun { near.last() } else { near.next() } {
        Some(cases) => Some(Subject::Cases(cases)),
        None if points_back => Some(Subject::UnderDiscussion),
        None => has_pronoun.then_some(Subject::JustBefore),
    }
}

/// The cases that a sentence is about: its first list that is not incidental.
pub(super) fn topic(tokens: &[Token<'_>]) -> Option<Vec<usize>> {
    lists(tokens, usize::MAX).last()
}

/// "That decision", "there taken".
fn is_anaphor(words: &[Token<'_>]) -> bool {
    words[0].is(DEMONSTRATIVES) && words[1].is(DECISIONS)
        || words[0].is(&["there"]) && words[1].is(&["taken", "announced", "stated", "laid", "expressed", "adopted"])
}

/// Whether the case after `before` is only incidental: "inconsistent with our decision in", "see, e.g.,".
fn is_incidental(before: &[Token<'_>]) -> bool {
    #[rustfmt::skip]
    const FILLERS: &[&str] = &[
        "in", "of", "the", "our", "this", "court", "s", "later", "recent", "subsequent",
        "views", "expressed", "announced", "rule", "principles",
    ];
    let clause = before.rsplit(|token| matches!(token, Token::Pause | Token::Break)).next().unwrap_or(before);
    match before {
        // "In the light of the reasoning of Holt, ..."
        _ if clause.len() < 12
            && clause.windows(2).any(|pair| pair[0].is(&["light", "view"]) && pair[1].is(&["of"])) =>
        {
            true
        }
        // "Holt, which relied on Vale, ..."
        _ if before.len() > clause.len()
            && clause.first().is_some_and(|first| first.is(&["which", "decided", "relying"])) =>
        {
            true
        }
        [.., Token::Word("cases" | "decisions"), Token::Word("like")] => false,
        [.., word, Token::Pause] => word.is(&["see", "g", "also", "cf"]),
        _ => before
            .iter()
            .rfind(|token| !token.is(FILLERS) && !token.is(DECISIONS))
            .is_some_and(|token| token.is(INCIDENTAL)),
    }
}

/// The lists of cases in `tokens` that are not incidental and that at most `reach` words follow, the last first.
fn lists<'a>(tokens: &'a [Token<'a>], reach: usize) -> impl Iterator<Item = Vec<usize>> + 'a {
    /// How many tokens back a subject may be.
    const FURTHEST: usize = 400;
    let tokens = &tokens[tokens.len().saturating_sub(FURTHEST)..];
    let words_after = |last: usize| tokens[last..].iter().filter(|token| matches!(token, Token::Word(_))).count();
    let near = bounds(tokens).take_while(move |&(_, last)| words_after(last) <= reach);
    near.filter(|&(first, _)| !is_incidental(&tokens[..first])).map(|(first, last)| list_at(&tokens[..=last], first))
}

/// The first and last token of each list of cases, the last list first.
fn bounds<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = (usize, usize)> + 'a {
    let mut end = tokens.len();
    std::iter::from_fn(move || {
        let last = tokens[..end].iter().rposition(|token| matches!(token, Token::Case(_)))?;
        end = last;
        while let Some(gap) = neighbour(tokens[..end].iter().rev()) {
            end -= gap + 1;
        }
        Some((end, last))
    })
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
