//! Finds where a name ends, reading forwards from its "v." or its "In re".

use super::words::{LONGEST_BRACKET, is_capitalised, is_connector, is_judicial, is_lead_in, is_tail, may_be_french};
use crate::cite::aside::{self, CourtAndDate};
use crate::cite::cursor::Cursor;
use crate::cite::parties::{is_suffix, is_versus};
use crate::document::Date;
use crate::text::is_abbreviation;

const LONGEST_PARTY: usize = 28;

/// What follows a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cite) enum FollowedBy {
    /// Its citation, so every word that could belong to the name does.
    Citation,
    /// Prose, which may go on with capitals.
    Prose,
}

/// Where the party ends that starts at the cursor.
pub(in crate::cite) fn party_end(mut cursor: Cursor<'_>, before: FollowedBy) -> Option<usize> {
    let (text, is_loose) = (cursor.text, before == FollowedBy::Citation);
    let (mut end, mut previous, mut after_comma) = (None, "", false);
    // Scanners and typists leave stray words in lower case. The name goes on past them only if it then ends as names do.
    let (mut strays, mut is_of_a_body) = (0, false);
    for count in 0..LONGEST_PARTY {
        let gap_start = cursor.at;
        let start = cursor.gap().at;
        let word = word_at(cursor.rest());
        if word.is_empty() || text[gap_start..start].matches('\n').count() > 1 && count > 0 {
            break;
        }
        cursor.at += word.len();
        let next = || word_at({ cursor }.gap().rest());
        let ends_sentence = previous.strip_suffix('.').is_some_and(|stem| {
            is_lead_in(word) && !(matches!(word, "For" | "Of" | "And" | "To" | "On") && is_abbreviation(stem))
                || matches!(word, "The" | "It" | "We" | "He" | "She" | "They")
                || !is_loose && !is_abbreviation(stem)
        });
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '$' || c == '#');
        let is_date = is_number && Date::is_month(next())
            || Date::is_month(word.trim_end_matches('.')) && next().starts_with(|c: char| c.is_ascii_digit());
        let may_follow_comma = is_suffix(word) || matches!(word, "ex" | "et") || is_loose && is_capitalised(word);
        let is_name = match word.strip_prefix('(') {
            _ if ends_sentence || is_date || end.is_some() && opens_docket(Cursor::new(text, start), after_comma) => {
                break;
            }
            _ if after_comma && !may_follow_comma => {
                break;
            }
            Some(inside) => end.is_some() && is_in_name(&inside[..inside.len() - 1], previous, next(), is_loose),
            None if is_number && count == 0 => is_capitalised(next()) && !word.ends_with('.'),
            None if is_number => is_loose && word.len() != 4 || matches!(previous, "No." | "Local" | "One"),
            None if !is_loose
                && count > 0
                && (is_judicial(word) && previous != "of" || is_lead_in(word) || word == "Sir") =>
            {
                break;
            }
            // Singapore's "and another appeal", "and other matters".
            None if matches!(previous, "another" | "other") && is_loose => is_capitalised(word) || is_proceeding(word),
            None => is_capitalised(word) || end.is_some() && is_tail(word),
        };
        let is_inner = || match word {
            "-" | "–" if !is_loose => false,
            "other" if is_loose && previous == "and" && is_proceeding(next()) => true,
            "and" if !is_loose => is_tail(&next().to_lowercase()) || is_of_a_body && !opens_case(cursor.rest()),
            "in" | "to" | "on" | "upon" | "at" | "by" | "through" => {
                is_loose && count > 0 && !next().starts_with("the") && !is_judicial(next())
            }
            _ => is_connector(word) || is_loose && (may_be_french(word, next()) || may_be_french(word, previous)),
        };
        let is_ending = || is_tail(&word.to_lowercase()) || is_suffix(word);
        if (is_name || strays > 0 && is_loose) && (strays == 0 || is_ending()) {
            let is_last = !cursor.rest().starts_with(',');
            (end, strays) = (Some(start + if is_last { without_full_stop(word) } else { word }.len()), 0);
        } else if !is_name && !is_inner() {
            let is_stray = is_loose
                && strays < 2
                && word.bytes().all(|byte| byte.is_ascii_lowercase())
                && !word.ends_with("ed")
                && !word.ends_with("ing")
                && !matches!(word, "or" | "nor" | "with" | "by" | "from" | "that" | "is" | "was");
            if !is_stray {
                break;
            }
            strays += 1;
        }
        is_of_a_body |= word == "for";
        // Australia's "R v Pell; Ex parte Orme".
        let is_on_behalf = ["; Ex p", "; ex p"].iter().any(|words| cursor.rest().starts_with(words)) && cursor.eat(";");
        (previous, after_comma) = (word, !is_on_behalf && cursor.eat(","));
        if !cursor.rest().starts_with([' ', '\n', '(']) && !after_comma {
            break;
        }
    }
    end.map(|end| end + later_stage(&text[end..]))
}

fn is_proceeding(word: &str) -> bool {
    matches!(word.trim_end_matches('s'), "appeal" | "matter" | "suit" | "application" | "action")
}

/// The length of the " [No 2]" that `text` may start with.
fn later_stage(text: &str) -> usize {
    let mut cursor = Cursor::new(text, 0);
    let is_here = cursor.eat_any(&[" [No ", " [No. "]) && cursor.number(2).is_some() && cursor.eat("]");
    if is_here { cursor.at } else { 0 }
}

/// Whether the next few words are another case's first party.
fn opens_case(text: &str) -> bool {
    text.split_ascii_whitespace().take(5).any(is_versus)
}

/// The word or the bracket that `text` starts with, without a comma, a possessive or a mark after it.
fn word_at(text: &str) -> &str {
    let bytes = text.as_bytes();
    if bytes.first() == Some(&b'(') {
        let (inside, mut depth) = (&bytes[..bytes.len().min(LONGEST_BRACKET)], 0);
        let close = memchr::memchr2_iter(b'(', b')', inside).find(|&at| {
            depth += if inside[at] == b'(' { 1 } else { -1 };
            depth == 0
        });
        return close.map_or("", |close| &text[..=close]);
    }
    let is_quoted = text.starts_with(['"', '“']);
    let ends = |&(at, c): &(usize, char)| match c {
        ',' => !(at > 0 && bytes[at - 1].is_ascii_digit() && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)),
        '"' | '”' => !is_quoted,
        ';' | ':' | '(' | ')' | '[' | ']' | '—' | '?' | '*' | '}' => true,
        _ => c.is_whitespace() || at > 60,
    };
    let word = &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)];
    let is_last = !text[word.len()..].trim_start().starts_with(char::is_uppercase);
    let unmarked = if is_last {
        word.strip_suffix("'s")
            .or_else(|| word.strip_suffix("’s"))
            .unwrap_or(word)
            .trim_end_matches(['\'', '’', '-', '_'])
    } else {
        word
    };
    if unmarked.is_empty() { word } else { unmarked }
}

fn without_full_stop(word: &str) -> &str {
    word.strip_suffix('.').filter(|stem| !is_abbreviation(stem) && !is_tail(&stem.to_lowercase())).unwrap_or(word)
}

/// Whether a docket number starts at the cursor, as "No. 18-4410" or "Civ. A. No. 5" does and "No. 1" need not.
fn opens_docket(cursor: Cursor<'_>, after_comma: bool) -> bool {
    let mut words = cursor.rest().split_ascii_whitespace().take(5);
    let is_coded = |word: &str| {
        word.contains(|c: char| c.is_ascii_digit()) && word.contains(['-', ':', '/', '–']) && !word.contains(['(', '['])
    };
    match words.next() {
        Some(first) if aside::opens_court_file(first, words.clone()) => true,
        Some("App" | "App." | "Application") => words.next().is_none_or(|next| next.to_lowercase().starts_with("no")),
        Some(first) if aside::is_docket_label(first) => {
            let number = words.find(|word| !aside::is_docket_label(word) && *word != "A.");
            number
                .is_some_and(|number| is_coded(number) || after_comma && number.contains(|c: char| c.is_ascii_digit()))
        }
        first => after_comma && first.is_some_and(is_coded),
    }
}

/// Whether a bracket is part of a name, as "(No 2)", "(A Child)" and "(U.K.)" are, and "(1990)" and "(C.A.)" are not.
fn is_in_name(inside: &str, previous: &str, next: &str, is_loose: bool) -> bool {
    let is_numbered = ["No ", "No. ", "no. ", "No.", "Nos "]
        .iter()
        .any(|label| inside.strip_prefix(label).is_some_and(|number| number.len() <= 2));
    let is_initials =
        inside.len() <= 7 && inside.bytes().all(|byte| byte.is_ascii_uppercase() || b". -".contains(&byte));
    if is_numbered
        || is_initials
            && (previous.len() == 2 && previous != "Co" && previous.ends_with('.')
                || is_suffix(next)
                || next == "Pty"
                || inside == "P")
    {
        return true;
    }
    let is_other = inside.starts_with(['"', '“', '‘', '\''])
        || inside.contains(|c: char| c.is_ascii_digit() || c == ';')
        || CourtAndDate::in_brackets(inside).is_some()
        || inside
            .split_whitespace()
            .all(|word| aside::is_aside_word(word) || matches!(word, "above" | "cited" | "ibid" | "see"));
    !is_other
        && (is_loose
            || is_capitalised(inside)
                && inside.split_whitespace().filter(|word| word.len() > 5 && !is_capitalised(word)).count() < 2
                && !inside.split_whitespace().any(is_judicial))
}
