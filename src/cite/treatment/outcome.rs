//! How a court disposes of the appeal before it.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::Outcome::{self, Affirmed, Dismissed, Mixed, Reversed};
use super::decision::Parsed;
use super::tokens::Token::{self, Break, Pause, Word};
use crate::cite::Voice;
use crate::document::{Jurisdiction, Span};
use crate::text::reach_back;

/// Every sentence that disposes of an appeal has one of these.
static STEMS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let stems = ["affirm", "revers", "vacat", "dismiss", "allow", "aside", "quash", "succeed", "fails", "remand"];
    // With this kind of match the search can use vector instructions.
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(stems).expect("a few short words")
});

#[rustfmt::skip]
const RULINGS: &[&str] = &[
    "judgment", "judgments", "judgement", "decree", "decrees", "order", "orders", "decision", "decisions", "conviction",
    "convictions", "sentence", "sentences", "award", "ruling", "rulings", "court", "cause", "case", "dismissal", "denial", "verdict",
];
const APPEALS: &[&str] = &["appeal", "appeals", "writ", "certiorari"];

/// Words that make a sentence a rule, a supposition or a party's wish.
#[rustfmt::skip]
const UNREAL: &[&str] = &[
    "if", "unless", "whether", "when", "whenever", "event", "pray", "contends", "contend", "argues", "argue", "argued", "urges", "urged",
    "submits", "submitted", "submission", "asks", "claims", "asserts", "contended", "seeks", "generally", "ordinarily",
];

/// Words that make a dismissal no ruling on the merits.
const WITHOUT_MERITS: &[&str] =
    &["moot", "premature", "infructuous", "withdrawn", "incompetent", "maintainable", "prosecution"];

/// Statements so many sentences apart or fewer are one disposition.
const TOGETHER: usize = 6;

/// How a statement is made. A later variant outweighs an earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    /// "We remand", which undoes the decision if nothing more is said.
    Remand,
    /// "I would allow the appeal."
    Vote,
    /// "We affirm.", "The decree is reversed."
    Ruling,
    /// "Appeal dismissed."
    Formula,
}

#[derive(Debug, Clone, Copy)]
struct Disposition {
    outcome: Outcome,
    force: Force,
    /// Whether it is said of a court of appeal, and so not of the trial court below that.
    is_of_appellate_court: bool,
    sentence: usize,
}

/// The outcome, and the fullest sentence that gives it.
pub(super) fn find(parsed: &Parsed<'_>) -> Option<(Outcome, Span)> {
    let decision = parsed.decision;
    // A brief asks for what a judgment orders.
    if decision.text[reach_back(decision.text, decision.text.len(), 3000)..].contains("espectfully submitted,") {
        return None;
    }
    let mut numbers = Vec::from_iter(STEMS.find_iter(parsed.lower).map(|stem| parsed.sentence_at(stem.start())));
    numbers.dedup();
    let (mut said, is_american) = (Vec::new(), decision.header.jurisdiction == Jurisdiction::Us);
    for number in numbers.into_iter().filter(|&number| number < decision.sentences.len()) {
        let voice = decision.opinions.voice_at(decision.sentences[number].start);
        let counts = |it: &Disposition| match it.force {
            // An American judge who says "I would" is not the court.
            Force::Vote if is_american => false,
            // Elsewhere the reporter's formula comes after the last opinion, which is often a dissent.
            Force::Formula if !is_american && voice != Voice::Reporter => true,
            _ => voice == Voice::Majority,
        };
        for statement in parsed.clauses(number).own.split(|token| *token == Break) {
            said.extend(
                (0..statement.len()).filter_map(|at| disposition(statement, at, number, is_american)).filter(counts),
            );
        }
    }
    let least = said.iter().map(|it| it.force).max()?.min(Force::Vote);
    said.retain(|it| it.force >= least);
    let mut last = said.chunk_by(|a, b| b.sentence - a.sentence <= TOGETHER).next_back()?.to_vec();
    let strongest = last.iter().map(|it| it.force).max()?;
    let agreeing = last.clone();
    last.retain(|it| it.force == strongest);
    // An opinion opens with a summary, and may close with only the half that needs an order.
    let opening = parsed.sentence_at(decision.header.end.max(decision.opinions.start())) + 2 * TOGETHER;
    last.extend(
        said.iter()
            .filter(|it| is_american && strongest == Force::Ruling && it.sentence < opening && it.outcome != Dismissed),
    );
    if last.iter().any(|it| it.is_of_appellate_court && it.outcome == Reversed)
        && !last.iter().any(|it| it.outcome == Mixed)
    {
        last.retain(|it| it.is_of_appellate_court);
    }
    let has = |outcome| last.iter().any(|it| it.outcome == outcome);
    let outcome = match (has(Affirmed), has(Reversed)) {
        _ if has(Mixed) => Mixed,
        (true, true) => Mixed,
        (true, false) => Affirmed,
        (false, true) => Reversed,
        (false, false) => Dismissed,
    };
    let agreeing = agreeing.iter().chain(&last).filter(|it| it.outcome == outcome || outcome == Mixed);
    let fullest = agreeing
        .max_by_key(|it| (it.outcome != Affirmed, it.force >= Force::Ruling, decision.sentences[it.sentence].len()));
    Some((outcome, decision.sentences[fullest?.sentence].clone()))
}

fn has(tokens: &[Token<'_>], words: &[&str]) -> bool {
    tokens.iter().any(|token| token.is(words))
}

/// What the word `at` does to the appeal, if it is the verb of a disposition.
fn disposition(tokens: &[Token<'_>], at: usize, sentence: usize, is_american: bool) -> Option<Disposition> {
    let (before, Word(verb), after) = (&tokens[..at], tokens[at], &tokens[at + 1..]) else { return None };
    // Its object ends where another order starts.
    let near = after[..after.len().min(8)]
        .split(|it| it.is(&["but", "allow", "dismiss", "relying"]))
        .next()
        .unwrap_or_default();
    let (mut outcome, is_of_appeal) = match verb {
        "affirm" | "affirmed" | "affirms" => (Affirmed, false),
        "reverse" | "reversed" | "reverses" | "vacate" | "vacated" | "vacates" | "remand" | "remanded" => {
            (Reversed, false)
        }
        "set" | "sets" if has(near, &["aside"]) => (Reversed, false),
        "allow" | "allowed" | "allows" | "succeeds" | "succeed" => (Reversed, true),
        "dismiss" | "dismissed" | "dismisses" | "fails" => (Dismissed, true),
        "quash" | "quashed" if is_american => (Dismissed, true),
        "quash" | "quashed" if has(tokens, &["conviction", "convictions"]) => (Reversed, false),
        _ => return None,
    };
    let is_denied = has(&before[at.saturating_sub(3)..], &["not", "cannot", "never", "t", "no", "nor"]);
    // "If my Lords agree" is a courtesy.
    let is_unreal = |tokens: &[Token<'_>], words| {
        has(tokens, words) && !tokens.windows(2).any(|pair| pair == [Word("if"), Word("my")])
    };
    if is_denied
        || is_unreal(before, UNREAL)
        || is_unreal(after, &["if", "unless", "only", "when"])
        || has(&after[..after.len().min(3)], &["where", "whenever"])
    {
        return None;
    }
    let is_participle = verb.ends_with("ed") || verb == "set" && passive(before).is_some();
    // What it is said of.
    let (force, object) = match verb {
        "succeed" if !has(&before[at.saturating_sub(2)..], &["must", "should", "appeals", "ought"]) => return None,
        "succeeds" | "succeed" | "fails" => (Force::Ruling, &before[at.saturating_sub(3)..]),
        // Reasons may be given some days after the order.
        "allowed" | "dismissed" if !is_american && before.last() == Some(&Word("we")) => (Force::Vote, near),
        _ if is_participle => {
            formula(before, after).map(|it| (Force::Formula, it)).or(passive(before).map(|it| (Force::Ruling, it)))?
        }
        _ => (active(before, verb)?, near),
    };
    let is_about = match verb {
        _ if is_of_appeal => is_appeal(object) || force == Force::Formula && object.is_empty() && is_american,
        _ if force == Force::Formula => true,
        "set" | "sets" => has(object, RULINGS),
        _ if is_participle => has(object, RULINGS),
        _ => !near.first().is_some_and(|next| next.is(&["that", "our"])),
    };
    if outcome == Dismissed && !is_american && !has(tokens, WITHOUT_MERITS) {
        outcome = Affirmed;
    }
    let is_partial = near.windows(2).any(|pair| pair == [Word("in"), Word("part")])
        || has(&before[at.saturating_sub(2)..], &["partly", "partially"]);
    // "In all other respects we affirm" follows what was undone.
    let is_rest = outcome == Affirmed
        && (tokens.windows(2).any(|pair| pair[0].is(&["other"]) && pair[1].is(&["respects"]))
            || before.last() == Some(&Word("otherwise")));
    let object = if is_participle {
        object.rsplit(|it| it.is(&["and"])).next()
    } else {
        object.split(|it| it.is(&["and"])).next()
    };
    is_about.then_some(Disposition {
        outcome: if is_rest || is_partial && outcome != Dismissed { Mixed } else { outcome },
        force: if verb.starts_with("remand") { Force::Remand } else { force },
        is_of_appellate_court: object?.windows(3).any(|words| words == [Word("court"), Word("of"), Word("appeals")]),
        sentence,
    })
}

/// Whether some words name the appeal, and not a cross-appeal, leave to appeal or the Court of Appeal.
fn is_appeal(words: &[Token<'_>]) -> bool {
    let is_other = |at: usize| at > 0 && words[at - 1].is(&["cross", "to", "of"]) && !words[at].is(&["certiorari"]);
    (0..words.len()).any(|at| words[at].is(APPEALS) && !is_other(at))
}

/// The subject, which may be empty, of "Appeal dismissed with costs" or "Affirmed in part and reversed in part".
fn formula<'t>(before: &'t [Token<'t>], after: &[Token<'_>]) -> Option<&'t [Token<'t>]> {
    #[rustfmt::skip]
    const JOINING: &[&str] = &[
        "and", "in", "part", "partly", "affirmed", "reversed", "vacated", "modified", "dismissed", "allowed", "cross", "no", "nos", "of",
    ];
    let is_joining = |token: &Token<'_>| token.is(JOINING) || *token == Pause;
    let is_noun = |token: &Token<'_>| token.is(RULINGS) && !token.is(&["court"]) || token.is(APPEALS);
    // "Judgment of Court of Appeals reversed."
    let is_described = matches!(before, [noun, Word("of"), ..] if is_noun(noun))
        && before.len() < 9
        && after.first().is_none_or(|it| it.is(&["in", "with"]));
    let is_subject = is_described && !has(before, &["was", "is", "been"])
        || before.iter().all(|token| is_noun(token) || is_joining(token));
    let is_whole =
        after.first().is_none_or(|next| is_joining(next) || next.is(&["with", "as", "for", "without", "accordingly"]));
    (is_subject && is_whole && !after.iter().any(|token| matches!(token, Token::Case(_)))).then_some(before)
}

/// The subject of "is therefore affirmed" or "must be reversed and set aside". The past tense tells of another court.
fn passive<'t>(before: &'t [Token<'t>]) -> Option<&'t [Token<'t>]> {
    let is_auxiliary = |token: &Token<'_>| {
        token.is(&["is", "are", "be", "stand", "stands", "was", "were", "been", "being", "had", "to"])
    };
    let at = before.iter().rposition(is_auxiliary).filter(|at| {
        before[*at..].iter().filter(|it| **it != Pause).count() <= 4
            || has(&before[*at..], &["affirmed", "reversed", "allowed"])
    })?;
    let modal = &before[at.saturating_sub(4)..at];
    let is_present = before[at].is(&["is", "are", "stand", "stands"])
        || before[at].is(&["be"]) && has(modal, &["must", "should", "will", "shall", "ought"]);
    (is_present && !has(modal, &["not"])).then_some(&before[..at])
}

/// The force of "we affirm", "I would allow", or "dismisses" at the start of a court's order.
fn active(before: &[Token<'_>], verb: &str) -> Option<Force> {
    if verb.ends_with('s') && verb != "dismiss" {
        return matches!(
            before,
            [] | [.., Word("the" | "this"), Word("court")] | [.., Word("court"), Word("hereby" | "therefore")]
        )
        .then_some(Force::Ruling);
    }
    let subject = before.iter().rposition(|token| token.is(&["we", "i"]))?;
    let lead = &before[subject.max(before.len().saturating_sub(3))..];
    let is_obliged = matches!(lead, [.., Word("compelled" | "constrained" | "obliged" | "required"), Word("to")]);
    let is_unreal = has(lead, &["may", "might", "could", "can"]) || lead.last()?.is(&["to", "the", "a"]) && !is_obliged;
    (!is_unreal).then_some(if before[subject] == Word("i") { Force::Vote } else { Force::Ruling })
}
