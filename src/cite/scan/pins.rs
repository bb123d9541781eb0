//! The pages or paragraphs that a citation points to.

use crate::cite::cursor::Cursor;
use crate::cite::reference::Reader;
use crate::document::{Date, Jurisdiction};
use crate::text::marks::footnote_mark;
use crate::text::one_line;

/// More pins than this in a row are a table, not a citation.
const MAX_PINS: usize = 12;

const PAGES: &[&str] = &["pp.", "p.", "pages", "page", "pp", "p"];

#[rustfmt::skip]
const OTHER_PLACES: &[&str] = &[
    "paragraphs", "paragraph", "paras.", "paras", "para.", "para", "par.", "points", "point", "nn.", "n.", "note", "fn.",
];

/// Consumes ", 209", ", at 209-210, and n. 3", " at [43]", ", para. 12", ", § 45" and the like. It gives them without a
/// leading "at" or "p.".
pub(in crate::cite) fn pins(cursor: &mut Cursor<'_>, reader: Reader<'_>) -> Option<String> {
    let (mut start, is_abroad) = (None, reader.home != Jurisdiction::Us);
    for _ in 0..MAX_PINS {
        let mut next = *cursor;
        let has_comma = next.space().eat(",");
        let is_listed = start.is_some() && next.gap().eat_word(&["and", "&"]);
        // The star in "at *3" is the pin itself.
        let mut is_announced = next.gap().eat_word(&["at"]);
        is_announced |= next.space().eat_word(PAGES);
        let mut past_star = next;
        if past_star.gap().peek().is_some_and(|byte| byte.is_ascii_digit()) {
            next = past_star;
        }
        let pin_start = next.space().at;
        is_announced |=
            next.eat_any(&["¶¶", "¶"]) || is_abroad && next.eat_any(&["§§", "§"]) || next.eat_word(OTHER_PLACES);
        // In the US a number in square brackets is a footnote's mark, and elsewhere it is one if it is not set apart.
        let is_paragraph =
            next.space().peek() == Some(b'[') && (is_announced || is_abroad && next.previous() == Some(' '));
        let is_pin = is_announced || has_comma && !is_listed || is_paragraph || is_listed && is_abroad;
        if !is_pin || !range(&mut next, is_paragraph, reader) {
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

/// Consumes "12", "12-14", "*3", "123F-124B" or "[12]-[14]".
fn range(cursor: &mut Cursor<'_>, is_bracketed: bool, reader: Reader<'_>) -> bool {
    let number = |cursor: &mut Cursor<'_>| {
        if is_bracketed
            && let Some(length) = footnote_mark(cursor.bytes()).filter(|_| cursor.bytes()[1].is_ascii_digit())
        {
            cursor.at += length;
            return true;
        }
        cursor.eat("*");
        let is_number = cursor.number(5).is_some();
        if reader.home != Jurisdiction::Us
            && matches!(cursor.bytes(), [b'A'..=b'H', b' ' | b'-' | b'.' | b',' | b';' | b')', ..])
        {
            cursor.at += 1;
        }
        is_number
    };
    if !cursor.eat_while(|byte| byte == b'_').is_empty() {
        return true;
    }
    if reader.starts_reference(*cursor) || !number(cursor) {
        return false;
    }
    let mut end = *cursor;
    if end.eat_any(&["-", "–"]) && number(end.space()) {
        *cursor = end;
    }
    let next = { *cursor }.space().eat_while(|byte| byte.is_ascii_alphabetic());
    let is_day = next.starts_with(char::is_uppercase) && Date::is_month(next);
    cursor.at_word_end() && cursor.peek() != Some(b'/') && !is_day
}
