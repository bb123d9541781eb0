//! What follows a citation's page: the pages pointed to, and the court and year.

use crate::cite::cursor::Cursor;
use crate::text::one_line;

/// More pins than this in a row are a table, not a citation.
const MOST_PINS: usize = 12;

/// Consumes ", 209", ", at 209-210, and n. 3", " ¶ 12" and the like, and gives them without the leading words.
pub(super) fn pins(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut start = None;
    for _ in 0..MOST_PINS {
        let mut next = *cursor;
        let mut is_announced = next.space().eat(",");
        if start.is_some() && next.gap().eat_word(&["and", "&"]) {
            is_announced = false;
        }
        // The star in "at *3" is the pin itself.
        is_announced |= next.gap().eat_word(&["at"]);
        is_announced |= next.space().eat_word(&["pp.", "p.", "pages", "page"]);
        let mut past_star = next;
        if past_star.gap().peek().is_some_and(|byte| byte.is_ascii_digit()) {
            next = past_star;
        }
        let pin_start = next.space().at;
        is_announced |= next.eat_any(&["¶¶", "¶"]) || next.eat_word(&["nn.", "n.", "note", "fn."]);
        if !is_announced || !page_range(next.space()) {
            break;
        }
        start.get_or_insert(pin_start);
        *cursor = next;
    }
    let start = start?;
    let mut after = *cursor;
    after.comma();
    if after.eat_word(&["et seq."]) {
        *cursor = after;
    }
    Some(one_line(&cursor.text[start..cursor.at]))
}

fn page_range(cursor: &mut Cursor<'_>) -> bool {
    if cursor.starts_reference() {
        return false;
    }
    if !cursor.eat_while(|byte| byte == b'_').is_empty() {
        return true;
    }
    cursor.eat("*");
    if cursor.number(5).is_none() {
        return false;
    }
    let mut range = *cursor;
    if range.eat_any(&["-", "–", "‑", "\u{96}"]) && (range.space().eat("*"), range.number(5)).1.is_some() {
        *cursor = range;
    }
    cursor.at_word_end()
}

/// Consumes "(1994)", "(2d Cir. 2005)" or "(C.C.A.)", and gives the year if there is one.
pub(super) fn court_and_year(cursor: &mut Cursor<'_>) -> Option<Option<i16>> {
    let mut after = *cursor;
    let inside = after.gap().parenthetical(64).or_else(|| {
        // New York's style has square brackets.
        let inside = after.rest().strip_prefix('[')?;
        let length = inside.bytes().take(32).position(|byte| byte == b']').filter(|&length| length >= 4)?;
        after.at += length + 2;
        Some(&inside[..length]).filter(|inside| {
            inside.ends_with(|c: char| c.is_ascii_digit()) && Cursor::new(inside, 0).number(3).is_none()
        })
    })?;
    let year = read_court_and_year(inside)?;
    *cursor = after;
    Some(year)
}

/// Whether the text inside brackets names only a court, a date or both; and the year, if any.
pub(super) fn read_court_and_year(inside: &str) -> Option<Option<i16>> {
    let is_part = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '&' || c == '*')
            || matches!(word, "of" | "en" | "banc" | "decided" | "filed")
    };
    let inside = inside.trim();
    let digits = &inside[inside.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let year = digits.parse().ok().filter(|year| (1600..2200).contains(year));
    let names_a_court = inside.len() <= 24 && inside.contains('.') && digits.is_empty() && !inside.ends_with("J.,");
    let names_a_judge = inside.contains(", J.") || inside.contains("C. J.") || inside.contains("C.J.");
    (inside.split_whitespace().all(is_part) && (year.is_some() || names_a_court && !names_a_judge)).then_some(year)
}
