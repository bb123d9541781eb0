//! The lists in which a report says how the decision treats its cases.
//!
//! All have one shape: a run of cases with a label after it, as in "Holt v. Marsh and Vale v. Ames, distinguished.", or
//! before it, as in "Applied: Holt v. Marsh; Vale v. Ames".

use super::Treatment::{self, Affirmed, Applied, Cited, Criticized, Distinguished, Followed, Overruled, Reversed};
use super::decision::Parsed;
use crate::cite::{Form, Voice};
use crate::document::Span;
use crate::text::{reach_back, reach_forward};

/// The longer of two that start alike comes first.
#[rustfmt::skip]
const LABELS: &[(&str, Treatment)] = &[
    ("applied", Applied), ("relied upon", Applied), ("relied on", Applied), ("appld", Applied), ("appl", Applied),
    ("followed", Followed), ("approved", Followed), ("adopted", Followed), ("reaffirmed", Followed), ("agreed with", Followed),
    ("folld", Followed), ("foll", Followed),
    ("distinguished", Distinguished), ("held inapplicable", Distinguished), ("held not applicable", Distinguished),
    ("not applied", Distinguished), ("limited", Distinguished), ("restricted", Distinguished), ("distd", Distinguished),
    ("not followed", Criticized), ("disapproved", Criticized), ("not approved", Criticized), ("doubted", Criticized),
    ("questioned", Criticized), ("criticized", Criticized), ("criticised", Criticized), ("dissented from", Criticized),
    ("overruled", Overruled), ("over-ruled", Overruled), ("over ruled", Overruled), ("departed from", Overruled),
    ("affirmed", Affirmed), ("reversed", Reversed), ("vacated", Reversed),
    ("referred to", Cited), ("referred", Cited), ("considered", Cited), ("discussed", Cited), ("explained", Cited),
    ("cited", Cited), ("mentioned", Cited), ("noted", Cited), ("quoted", Cited), ("refd", Cited), ("consd", Cited),
];

/// Words that may stand around a label: "dicta in Holt, explained and partly overruled".
const QUALIFIERS: [&str; 8] =
    ["and", "but", "partly", "in part", "pro tanto", "to this extent", "to that extent", "remanded"];

/// The words in small letters that a list has between two citations, most of them parts of names.
#[rustfmt::skip]
const LIST_WORDS: &[&str] = &[
    "and", "v", "vs", "versus", "of", "the", "in", "re", "ex", "parte", "p", "pp", "at", "for", "others", "another", "ors", "anr",
    "de", "la", "du", "des", "et", "al", "c", "d", "nd", "rd", "th", "aff", "rev", "g", "sub", "nom", "on", "dicta", "dictum",
    "per", "supra", "right", "leave", "to", "appeal", "refused", "unreported", "ante",
];

/// The most bytes between two citations of one list. A name that was not recognised may lie there.
const LONGEST_GAP: usize = 400;

/// The most bytes between a citation and the label after it.
const LONGEST_ASIDE: usize = 60;

/// One case of a list.
#[derive(Debug, Clone)]
pub(super) struct Listed {
    pub mention: usize,
    pub treatment: Treatment,
    /// From the mention to its label.
    pub passage: Span,
    /// Whether the list is that of a dissent.
    pub is_of_dissent: bool,
}

pub(super) fn find(parsed: &Parsed<'_>) -> Vec<Listed> {
    let (text, mentions) = (parsed.decision.text, parsed.decision.mentions);
    let cases = Vec::from_iter((0..mentions.len()).filter(|&place| parsed.cases[place].is_some()));
    let (mut found, mut run, mut heading, mut is_of_dissent) = (Vec::new(), Vec::new(), None, false);
    let mut end = 0;
    for (index, &place) in cases.iter().enumerate() {
        let span = &mentions[place].span;
        let before = &text[reach_back(text, span.start, LONGEST_GAP).max(end.min(span.start))..span.start];
        let next = cases.get(index + 1).map_or(text.len(), |&next| mentions[next].span.start.max(span.end));
        let after = &text[span.end..next.min(reach_forward(text, span.end, LONGEST_GAP))];
        let voice = parsed.decision.opinions.voice_at(span.start);
        if voice == Voice::Reporter
            && let Some(author) = before.rfind("By ")
        {
            is_of_dissent = before[author..].contains("(dissenting");
        }
        let is_joined = !run.is_empty() && span.start.saturating_sub(end) < LONGEST_GAP && is_within_list(before);
        if let Some((treatment, at)) = label_before(before) {
            (heading, run) = (Some((treatment, span.start - before.len() + at)), Vec::new());
        } else if !is_joined {
            (heading, run) = (None, Vec::new());
        }
        // A step in another case's history is not what the label is about.
        run.extend((mentions[place].form != Form::History).then_some(place));
        end = span.end;
        let is_of_dissent = is_of_dissent && voice == Voice::Reporter;
        let listed = |mention, treatment, passage| Listed { mention, treatment, passage, is_of_dissent };
        // A headnote also says "affirmed" of a precedent.
        let is_own = |it: usize| {
            mentions[it].name.is_none() && !before.contains(" v.") && parsed.is_reviewable(it)
                || mentions[it].parties.agrees_with(&parsed.decision.header.parties)
        };
        let first = run.first().copied().unwrap_or(place);
        let is_printed = |treatment| match treatment {
            // In an opinion, "12 F.2d 80, reversed" is the history of a cited case.
            Affirmed | Reversed => {
                voice == Voice::Reporter && run.iter().all(|&it| is_own(it)) && !is_in_prose(parsed, first)
            }
            // A headnote's lists are often garbled, and little else there looks like one.
            _ => {
                !is_in_prose(parsed, first)
                    || voice == Voice::Reporter && treatment != Overruled && mentions[first].is_case_address()
            }
        };
        if let Some((treatment, length)) = label_after(after, next < text.len()).filter(|label| is_printed(label.0)) {
            let entry = |mention: usize| listed(mention, treatment, mentions[mention].span.start..span.end + length);
            found.extend(run.drain(..).map(entry));
            (heading, end) = (None, span.end + length);
        } else if let Some((treatment, start)) = heading.filter(|_| run.last() == Some(&place)) {
            found.push(listed(place, treatment, start..span.end));
        }
    }
    found
}

/// Whether a sentence leads up to a mention, as in "He wants the rule in Holt overruled." or "See Holt (overruled)."
fn is_in_prose(parsed: &Parsed<'_>, mention: usize) -> bool {
    let (text, start) = (parsed.decision.text, parsed.decision.mentions[mention].span.start);
    let before = &text[reach_back(text, start, 60)..start];
    let lead = before.rsplit(['.', ';', ':', '\n', ']']).next().unwrap_or(before);
    let is_label = |word: &str| LABELS.iter().any(|label| label.0.split(' ').any(|it| it == word));
    prose_words(lead).any(|word| !is_label(word)) || lead.trim_start().starts_with("See")
}

fn prose_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.starts_with(char::is_lowercase) && !LIST_WORDS.contains(word))
}

/// Whether `gap` only parts two cases of one list. A cover sheet gives each case a line, and a label of its own.
fn is_within_list(gap: &str) -> bool {
    let first_line = gap.split_once('\n').map(|lines| lines.0.trim_end());
    let ends_line = first_line.is_some_and(|line| !line.contains([',', ';']) && !gap.contains("and"));
    let ends_sentence =
        gap.trim_start_matches([')', ']', ' ']).starts_with('.') && !gap.contains([',', ';']) && !gap.contains("and");
    !ends_line && !ends_sentence && !gap.contains("Cited") && prose_words(gap).nth(1).is_none()
}

/// The strongest of the labels at the start of `text`, and what follows them.
fn labels(mut text: &str) -> Option<(Treatment, &str)> {
    let strip = |text: &'_ str, words: &str| {
        text.as_bytes().first().filter(|first| first.eq_ignore_ascii_case(&words.as_bytes()[0]))?;
        let (head, rest) = text.split_at_checked(words.len())?;
        (head.eq_ignore_ascii_case(words) && !rest.starts_with(char::is_alphabetic)).then_some(words.len())
    };
    let mut found = None;
    loop {
        let rest = text.trim_start_matches([' ', ',', '/', '&']);
        if let Some((length, label)) = LABELS.iter().find_map(|(words, label)| Some((strip(rest, words)?, *label))) {
            text = &rest[length..];
            found = found.map(|(known, _)| known).max(Some(label)).map(|label| (label, text));
        } else if let Some(length) = QUALIFIERS.iter().find_map(|words| strip(rest, words)) {
            text = &rest[length..];
            found = found.map(|(label, _)| (label, text));
        } else {
            return found;
        }
    }
}

/// "Distinguished:" in the words `before` a case, and where it starts.
fn label_before(before: &str) -> Option<(Treatment, usize)> {
    let colon = before.rfind(':').filter(|&colon| is_within_list(before[colon + 1..].trim_start()))?;
    let starts = before[..colon].rmatch_indices([' ', '\n']).map(|space| space.0 + 1).chain([0]).take(4);
    let label =
        |start: usize| labels(&before[start..colon]).filter(|label| label.1.trim().is_empty()).map(|it| (it.0, start));
    // "The judge applied:" is prose. A heading follows a mark, a name or another heading.
    let is_heading = |&(_, start): &(Treatment, usize)| {
        let previous = before[..start].split(' ').rfind(|word| !word.is_empty()).unwrap_or_default();
        before[start..].starts_with(char::is_uppercase)
            || previous.is_empty()
            || previous.ends_with([';', '.'])
            || previous == "Cases"
    };
    starts.filter_map(label).last().filter(is_heading)
}

/// ", distinguished." in the words `after` a case, and where it ends.
fn label_after(after: &str, has_next: bool) -> Option<(Treatment, usize)> {
    // A court, a pin or a stray bracket may come first, but no other sentence.
    let (mut at, mut depth) = (0, 0_u8);
    let (treatment, rest) = loop {
        let rest = after.get(at..).filter(|_| at < LONGEST_ASIDE && !after[..at].contains("\n\n"))?;
        let word = &rest[..rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len())];
        let is_heading = word.starts_with(char::is_uppercase) && (after[..at].contains('.') || word == "Limited");
        match labels(rest).filter(|_| !word.is_empty() && word != "and") {
            Some(found) if !is_heading => break found,
            _ if word.len() > 3 && depth == 0 && word.contains(char::is_lowercase) && word != "supra" => return None,
            _ if word.starts_with(char::is_lowercase) && !LIST_WORDS.contains(&word) => return None,
            _ => {}
        }
        let first = rest.chars().next()?;
        depth = if first == '(' { depth + 1 } else { depth.saturating_sub(u8::from(first == ')')) };
        at += word.len().max(first.len_utf8());
    };
    let next = rest.trim_start_matches([' ', '\t', '\r']);
    let is_closed = next.starts_with(['.', ';', '\n', ')'])
        || next.starts_with("Para")
        || next.trim_matches([',', ' ']).is_empty()
            && (!has_next || after[at..].trim_end().ends_with(',') || after.trim_end().ends_with(", and"));
    // A line of prose may be wrapped after any word.
    let goes_on = next.starts_with('\n') && next.trim_start().starts_with(char::is_lowercase);
    (is_closed && !goes_on).then_some((treatment, after.len() - rest.len()))
}
