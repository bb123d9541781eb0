//! Reads one provision after its marker: its number, such as "498-A", and its subdivisions.

use super::act::{Provision, Unit};
use super::markers::{DASHES, Marker, marker};
use crate::cite::cursor::Cursor;
use crate::document::Span;
use crate::text::one_line;

const MAX_PIN_DEPTH: usize = 8;

pub(super) const CONJUNCTIONS: [&str; 5] = ["and/or", "and", "AND", "or", "&"];

#[rustfmt::skip]
const ORDINALS: [&str; 20] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
    "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth",
];

/// One provision of a list.
#[derive(Debug, Clone)]
pub(super) struct Item {
    pub span: Span,
    pub provision: Provision,
    /// Its subdivisions, as written.
    pub pin: Option<String>,
    /// The section of an article: the 8 of "Art. I, § 8". Or the rule of an order.
    pub section: Option<String>,
}

pub(super) fn item(cursor: &mut Cursor<'_>, marker: Marker) -> Option<Item> {
    let (start, unit) = (cursor.at, marker.unit);
    let mut number = match unit {
        Unit::Section => arabic(cursor, marker)?,
        Unit::Article | Unit::Amendment => arabic(cursor, marker).or_else(|| roman(cursor))?,
        _ => division(cursor, marker)?,
    };
    let rule = if unit == Unit::Order { inner_rule(cursor) } else { None };
    number.extend(rule.iter().map(|rule| format!(", r. {rule}")));
    let pin_start = cursor.at;
    subdivisions(cursor);
    let has_sections = matches!(unit, Unit::Article | Unit::Amendment | Unit::Rule);
    let section = if has_sections { inner_section(cursor) } else { rule };
    let pin = one_line(cursor.text[pin_start..cursor.at].trim_start_matches(',').trim());
    let pin = (!pin.is_empty()).then_some(pin);
    Some(Item { span: start..cursor.at, provision: Provision { unit, number }, pin, section })
}

/// Consumes the number of a rule, a part or the like, and gives it in digits: writers choose freely between "IXA" and "9A".
fn division(cursor: &mut Cursor<'_>, marker: Marker) -> Option<String> {
    let mut after = *cursor;
    let numeral = after.eat_while(|byte| b"IVXL".contains(&byte));
    if numeral.is_empty() {
        let number = arabic(&mut after, marker)?;
        // "Regulation 1408/71" and "the Rules 1957" name whole instruments.
        let is_instrument = after.rest().starts_with('/') && marker.unit == Unit::Regulation
            || number.parse().is_ok_and(|year: u32| year > 999);
        *cursor = if is_instrument { return None } else { after };
        return Some(number);
    }
    let mut lettered = after;
    lettered.eat_any(&DASHES);
    let letter = ["A", "B", "C", "D"].into_iter().find(|letter| lettered.eat_word(&[letter]));
    *cursor =
        Some(if letter.is_some() { lettered } else { after }).filter(|end| end.at_word_end() && numeral.len() < 8)?;
    Some(format!("{}{}", value_of_roman(numeral), letter.unwrap_or_default()))
}

fn value_of_roman(numeral: &str) -> i32 {
    let values = Vec::from_iter(numeral.chars().filter_map(|c| "IVXL".find(c)).map(|place| [1, 5, 10, 50][place]));
    let signed = |(place, &value): (usize, &i32)| if values.get(place + 1) > Some(&value) { -value } else { value };
    values.iter().enumerate().map(signed).sum()
}

/// Consumes the ", Rule 11" after an order, and gives its number.
fn inner_rule(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut after = *cursor;
    after.comma();
    let marker = marker(&mut after).filter(|marker| marker.unit == Unit::Rule)?;
    division(&mut after, marker).inspect(|_| *cursor = after)
}

/// Consumes "5", "498-A" or, where numbers have several levels, "2000e-2" and "404.1520".
fn arabic(cursor: &mut Cursor<'_>, marker: Marker) -> Option<String> {
    let has_sign = marker.is_sign;
    const LONGEST: usize = 24;
    let mut after = *cursor;
    let mut number = after.number(6)?.to_owned();
    let mut lettered = after;
    let has_dash = lettered.eat_any(&DASHES);
    let has_space = !has_dash && lettered.eat(" ");
    let letters = lettered.eat_while(|byte| byte.is_ascii_alphabetic());
    let is_capital = letters.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_suffix = match letters {
        "" | "th" | "st" | "nd" | "rd" | "of" | "and" | "IPC" => false,
        _ if has_space => {
            is_capital && letters.len() == 1 && [" of ", "(", " ("].iter().any(|next| lettered.rest().starts_with(next))
        }
        _ if has_dash => is_capital && letters.len() <= 2,
        _ => letters.len() <= 3,
    };
    if is_suffix {
        number.push_str(&if has_sign || marker.unit == Unit::Rule && !is_capital {
            letters.to_owned()
        } else {
            letters.to_uppercase()
        });
        after = lettered;
    } else if matches!(letters, "th" | "st" | "nd" | "rd") && !has_space {
        return None;
    }
    let has_levels = has_sign || matches!(marker.unit, Unit::Rule | Unit::Regulation | Unit::Clause);
    while has_levels && number.len() < LONGEST {
        // In "§§ 5–20" and "Rules 5-7" the dash makes a range.
        let is_range = marker.is_plural && number.bytes().all(|byte| byte.is_ascii_digit());
        let mut level = after;
        let joint = [".", ":", "-", "–"].into_iter().find(|joint| level.eat(joint));
        let joint = joint.filter(|&joint| !is_range || joint != "–" && (has_sign || joint != "-"));
        let (Some(joint), Some(b'0'..=b'9')) = (joint, level.peek()) else { break };
        number += if joint == "–" { "-" } else { joint };
        number += level.eat_while(|byte| byte.is_ascii_alphanumeric());
        after = level;
    }
    *cursor = after;
    Some(number)
}

fn roman(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut after = *cursor;
    let numeral = after.eat_while(|byte| matches!(byte, b'I' | b'V' | b'X'));
    (!numeral.is_empty() && numeral.len() < 8 && after.at_word_end()).then(|| {
        *cursor = after;
        numeral.to_owned()
    })
}

/// Consumes "(1)(a) and (b)".
pub(super) fn subdivisions(cursor: &mut Cursor<'_>) {
    for depth in 0..MAX_PIN_DEPTH {
        let mut after = *cursor;
        if depth > 0 {
            after.comma();
            let _ = after.eat_word(&CONJUNCTIONS) || after.eat_word(&["to"]) || after.eat_any(&DASHES);
        }
        let is_label = |label: &str| label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        match after.gap().parenthetical(4) {
            Some(label) if is_label(label) && !label.parse().is_ok_and(|year: u32| year > 999) => *cursor = after,
            _ => return,
        }
    }
}

/// Consumes the ", § 8, cl. 3" or "§§ 1 and 3 (c)" after an article, and gives its first number.
pub(super) fn inner_section(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut after = *cursor;
    let has_comma = after.comma();
    let is_inner = |marker: &Marker| marker.unit == Unit::Section && (marker.is_sign || has_comma);
    let is_plural = marker(&mut after).filter(is_inner)?.is_plural;
    let number = after.number(2)?;
    subdivisions(&mut after);
    *cursor = after;
    for _ in 0..MAX_PIN_DEPTH {
        let is_joined = after.comma() | after.eat_word(&CONJUNCTIONS);
        let is_clause = after.gap().eat_word(&["cl.", "clause", "Clause", "Cl."]);
        if !(is_clause || is_plural && is_joined) || after.gap().number(2).is_none() {
            break;
        }
        subdivisions(&mut after);
        *cursor = after;
    }
    Some(number.to_owned())
}

/// Consumes "Fourteenth", "Twenty-first" or "14th".
pub(super) fn ordinal(cursor: &mut Cursor<'_>) -> Option<usize> {
    let mut after = *cursor;
    let number = match after.number(2) {
        Some(digits) => digits.parse().ok().filter(|_| after.eat_word(&["st", "nd", "rd", "th", "d"]))?,
        None => {
            let tens = if after.eat_any(&["Twenty-", "twenty-"]) { 20 } else { 0 };
            let word = after.eat_while(|byte| byte.is_ascii_alphabetic());
            word.ends_with(['t', 'd', 'h', 'T', 'D', 'H']).then_some(())?;
            tens + 1 + ORDINALS.iter().position(|ordinal| ordinal.eq_ignore_ascii_case(word))?
        }
    };
    *cursor = after;
    Some(number)
}
