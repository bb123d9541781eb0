//! What the words around a party's name show: whether it stands for the case, or for a person or a firm.

use super::eat_back_reference;
use crate::cite::cursor::Cursor;
use crate::cite::names::{WordsBefore, word_length};
use crate::cite::parties::is_versus;
use crate::cite::reference::Reader;
use crate::cite::scan::pins;
use crate::document::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cue {
    /// It does what only a party does.
    Person,
    None,
    /// It stands where a case would, and seldom a party.
    Weak,
    /// It can only be a case.
    Strong,
}

#[rustfmt::skip]
const STRONG_BEFORE: &[&str] = &[
    "see", "cf.", "overrule", "overruled", "overrules", "overruling", "distinguish", "distinguishes", "distinguished",
    "distinguishing", "reaffirm", "reaffirms", "reaffirmed", "citing", "quoting", "voir", "l'arrêt", "l’arrêt",
];

#[rustfmt::skip]
const WEAK_BEFORE: &[&str] = &[
    "in", "under", "since", "after", "before", "unlike", "like", "following", "follow", "follows", "followed", "applying",
    "apply", "applies", "applied", "read", "reads", "extend", "extends", "extending", "until", "compare", "dans",
];

#[rustfmt::skip]
const STRONG_AFTER: &[&str] = &[
    "case", "cases", "court", "majority", "plurality", "dissent", "holding", "doctrine", "test", "factors", "teaches",
    "overruled",
];

#[rustfmt::skip]
const WEAK_AFTER: &[&str] = &[
    "decision", "decisions", "opinion", "rule", "standard", "held", "holds", "analysis", "principle", "principles", "framework",
    "rationale", "line", "requires", "controls", "involved", "concerned", "itself", "reasoning", "inquiry", "established", "stands",
];

const PLEADS: &[&str] = &["submits", "submitted", "submission", "argues", "contends", "maintains", "claims", "wrote"];

/// What the words around the name at `span` show. `floor` is the end of the mention before it.
pub(super) fn around(text: &str, floor: usize, span: &Span, reader: Reader<'_>) -> Cue {
    let before = WordsBefore::new(text, floor, span.start).next().map_or("", |word| word.text).trim_start_matches('(');
    let mut cursor = Cursor::new(text, span.end);
    let is_possessive = cursor.eat_any(&["'s", "’s", "`s", "' ", "’ "]);
    let rest = cursor.rest().trim_start();
    let after = &rest[..word_length(rest)];
    let is = |cues: &[&str], word: &str| cues.iter().any(|cue| cue.eq_ignore_ascii_case(word));
    let is_overruled = ["is overruled", "are overruled", "must be overruled"].iter().any(|cue| rest.starts_with(cue));
    let gap = text[floor..span.start].trim_end();
    let follows_a_case = floor > 0 && matches!(gap.trim_start_matches([',', ' ']), "and" | "or");
    let is_limited = ["extent", "extent that", "far as"].iter().any(|lead| gap.ends_with(lead));
    match () {
        () if is(PLEADS, after) && !is(WEAK_BEFORE, before) || is_possessive && is(PLEADS, after) => Cue::Person,
        () if is(STRONG_AFTER, after) || is_overruled || opens_list_of_cases(rest) => Cue::Strong,
        () if eat_back_reference(&mut { cursor }) || is_pinned(cursor, reader) => Cue::Strong,
        () if is(WEAK_AFTER, after) => Cue::Weak,
        // In "in Holt's house" the preposition is not the name's.
        () if is_possessive => Cue::None,
        () if is(STRONG_BEFORE, before) => Cue::Strong,
        () if is(WEAK_BEFORE, before) || follows_a_case || is_limited => Cue::Weak,
        () => Cue::None,
    }
}

/// Whether "at 414", "at [12]" or ", para. 3" is at the cursor, and not a time or an address.
pub(super) fn is_pinned(mut cursor: Cursor<'_>, reader: Reader<'_>) -> bool {
    let mut label = cursor;
    label.comma();
    if !label.rest().starts_with(['a', 'p', '§', '¶']) || pins(&mut cursor, reader).is_none() {
        return false;
    }
    let rest = cursor.rest();
    let is_measure = rest.starts_with([':', '%'])
        || ["a.m", "p.m", "o'clock", "per cent", "percent"].iter().any(|unit| rest.trim_start().starts_with(unit));
    let is_address =
        rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_uppercase) && !rest.starts_with("Lord"));
    !(is_measure || is_address && !label.rest().starts_with("at ["))
}

/// Whether the name at `span` is part of a person's or another case's.
pub(super) fn is_in_longer_name(text: &str, floor: usize, span: &Span, is_defined: bool) -> bool {
    let before = WordsBefore::new(text, floor, span.start)
        .next()
        .filter(|_| text[..span.start].ends_with([' ', '\n']))
        .map_or("", |word| word.text);
    let is_cue = [STRONG_BEFORE, WEAK_BEFORE, &["the"]]
        .iter()
        .flat_map(|cues| *cues)
        .any(|cue| cue.eq_ignore_ascii_case(before));
    let follows_name = before.starts_with(char::is_uppercase)
        && !is_cue
        && !before.ends_with([',', '.', ';', ':'])
        && !crate::cite::names::is_lead_in(before);
    let rest = &text[span.end..];
    let mut following = rest.split_ascii_whitespace().take(if is_defined { 5 } else { 1 });
    let opens_case = following.find(|word| !word.starts_with(char::is_uppercase)).is_some_and(is_versus)
        && rest.starts_with([' ', '\n']);
    let is_judge = [", J.", " J ", " J.", " LJ"].iter().any(|title| rest.starts_with(title));
    follows_name || opens_case || is_judge || matches!(before, "Mr." | "Mrs." | "Ms." | "Dr." | "MR.")
}

/// Whether `rest` follows the first name in "the Holt, Vale and Kent cases".
fn opens_list_of_cases(rest: &str) -> bool {
    let is_listed = |word: &&str| word.starts_with(char::is_uppercase) || matches!(*word, "and" | "," | "&");
    let mut words = rest.split_whitespace().take(10);
    (rest.starts_with(',') || rest.starts_with("and "))
        && words
            .find(|word| !is_listed(word))
            .is_some_and(|word| word.starts_with("cases") || word.starts_with("decisions"))
}
