//! Whether the writer of a sentence stands behind a phrase in it, or denies, supposes or only relays it.

use std::ops::Range;

use super::cues::{Cue, Meaning, Prerequisite, Side};
use super::tokens::DENIALS;
use super::tokens::Token::{self, Break, Case, Pause, Word};

/// Words that withhold assent from the statement that they introduce: "we do not think that", "erred in concluding that".
#[rustfmt::skip]
const DOUBTING: &[&str] = &[
    "not", "never", "cannot", "t", "erred", "error", "mistake", "mistaken", "reports", "notion", "doubt", "deny", "unpersuaded",
    "decline", "refuse", "unwilling", "disagree", "assume", "assumes", "assuming", "suppose",
];

/// Words that make the rest of their sentence another's view, or a question.
#[rustfmt::skip]
const ANOTHERS_VIEW: &[&str] = &[
    "whether", "perhaps", "maybe", "arguably", "according", "argue", "argues", "argued", "urge", "urges", "urged", "urging",
    "contend", "contends", "contended", "ask", "asks", "asked", "assert", "asserts", "asserted", "suggest", "suggests",
    "suggested", "insist", "insists", "submits", "maintains", "claims", "answers", "replies", "dissent", "dissenters",
    "determined", "concluded", "held", "said", "stated", "wrote", "thought", "believes", "believed", "says",
    "submitted", "submission", "assailed",
];

/// Words that make their own clause a supposition or a denial.
const CONDITIONS: &[&str] = &["if", "when", "before", "were", "neither", "nor", "why", "nothing"];

/// A clause that opens with one of these does not affect the next clause.
const ASIDES: &[&str] =
    &["although", "though", "while", "because", "despite", "notwithstanding", "whatever", "however"];

/// How many tokens before a phrase are examined.
const LOOK_BACK: usize = 80;

pub(super) fn is_asserted(cue: &Cue, tokens: &[Token<'_>], phrase: &Range<usize>) -> bool {
    let before = statement(&tokens[phrase.start.saturating_sub(LOOK_BACK)..phrase.start]);
    let clause = last_clause(before);
    let has = |tokens: &[Token<'_>], words: &[&str]| tokens.iter().any(|token| token.is(words));
    let is_denied =
        clause.last().is_some_and(|last| last.is(DENIALS)) || matches!(clause, [.., Word("not" | "no"), Word(_)]);
    let opening = clause.split(|token| matches!(token, Case(_))).next().unwrap_or(clause);
    let is_supposed = has(opening, CONDITIONS) || has(clause, &["till", "until", "unless"]);
    if is_denied || is_supposed || cue.lead.is_some_and(|lead| !has_lead(before, lead)) {
        return false;
    }
    match cue.meaning {
        Meaning::Charged => !has(before, &["whether", "effectively", "silentio", "apparent"]),
        Meaning::Reported => {
            !has(clause, &["whether", "not", "for", "of", "without"])
                && !has(before, &["argues", "argued", "asserts", "contends", "contended", "urges", "urged"])
        }
        Meaning::Label(_) | Meaning::Reviewed => {
            let after = &tokens[phrase.end..];
            let is_passive = cue.side == Side::Before;
            let names_an_actor =
                matches!(after, [Word("by" | "in"), Case(_), ..] | [Word("by"), Word("the" | "later"), ..]);
            let is_relayed =
                is_anothers_view(before) || after.last().is_some_and(|last| last.is(&["says", "argues", "contends"]));
            !(is_relayed || is_doubted(before) || is_passive && names_an_actor && cue.lead.is_none())
        }
    }
}

/// The tokens since the last semicolon or colon, unless that introduces what somebody said.
fn statement<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let ends_statement =
        |at: &usize| tokens[*at] == Break && !tokens[..*at].last().is_some_and(|last| last.is(ANOTHERS_VIEW));
    &tokens[(0..tokens.len()).rfind(ends_statement).map_or(0, |at| at + 1)..]
}

fn last_clause<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    tokens.rsplit(|token| *token == Pause).next().unwrap_or(tokens)
}

/// Whether the words that lead into the first case, or into a last "that", withhold assent.
fn is_doubted(before: &[Token<'_>]) -> bool {
    let first_case = before.iter().position(|token| matches!(token, Case(_)));
    let last_that = before.iter().rposition(|token| token.is(&["that"])).filter(|&at| !before[at..].contains(&Pause));
    // What is denied of the case itself is not denied of the phrase: "Holt is not sound, and we think that it must fall".
    let lead_in = |end: usize| {
        last_clause(&before[..end]).rsplit(|token| matches!(token, Case(_)) || token.is(&["and", "but"])).next()
    };
    let is_aside = |end: usize| last_clause(&before[..end]).first().is_some_and(|first| first.is(ASIDES));
    let is_closed = |end: usize| {
        before[end..]
            .windows(2)
            .any(|pair| pair[0] == Pause && pair[1].is(&["and", "but", "we", "it", "they", "which"]))
    };
    let ends = first_case.filter(|&end| !is_aside(end) && !is_closed(end)).into_iter().chain(last_that);
    ends.filter_map(lead_in).flatten().any(|token| token.is(DOUBTING))
}

fn is_anothers_view(before: &[Token<'_>]) -> bool {
    let is_view = |clause: &[Token<'_>], at: usize| match &clause[at..] {
        [Word("argument" | "contention" | "suggestion"), Word("that" | "is"), ..] | [Word("s"), Word("view"), ..] => {
            true
        }
        [word, ..] => word.is(ANOTHERS_VIEW) && !is_own_verb(&clause[..at], word),
        [] => false,
    };
    let mut clauses = before.rsplit(|token| *token == Pause).enumerate();
    clauses.any(|(back, clause)| {
        let is_aside = back > 0 && clause.first().is_some_and(|first| first.is(ASIDES));
        !is_aside && (0..clause.len()).any(|at| is_view(clause, at))
    })
}

/// Whether a verb of saying belongs to the court ("we have concluded"), or to the case in question ("insofar as it held").
fn is_own_verb(before: &[Token<'_>], verb: &Token<'_>) -> bool {
    match &before[before.len().saturating_sub(2)..] {
        _ if verb.is(&["whether", "perhaps", "maybe", "arguably", "argues", "urges", "contends"]) => false,
        [Word("it"), Word("is" | "was")] => false,
        [.., Word("have" | "having")] => verb.is(&["concluded", "determined"]),
        subject => subject
            .iter()
            .any(|token| matches!(token, Case(_)) || token.is(&["it", "they", "which", "that", "anything", "what"])),
    }
}

fn has_lead(before: &[Token<'_>], lead: Prerequisite) -> bool {
    match lead {
        Prerequisite::Insofar => {
            before.windows(2).any(|pair| matches!(pair, [_, Word("extent")] | [Word("insofar" | "far"), Word("as")]))
        }
        Prerequisite::Holding => (1..before.len()).any(|at| {
            let subject = &before[at.saturating_sub(3)..at];
            let is_ours = subject.contains(&Word("we")) && !subject.iter().any(|word| word.is(DENIALS));
            is_ours && before[at].is(&["hold", "conclude", "confirm", "clear", "explicit", "recognize", "acknowledge"])
        }),
    }
}
