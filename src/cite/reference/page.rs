//! What follows a series' name: a page, a number or a paragraph.

use std::borrow::Cow;

use super::Reader;
use crate::cite::cursor::Cursor;
use crate::cite::reporters::{Class, Series, Style};
use crate::document::Jurisdiction;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Page<'t> {
    /// A first page, or a section of a code.
    First(Cow<'t, str>),
    /// A first page that is not yet known.
    Blank,
    /// A later page: the citation is a short form, and its pin comes next.
    Later,
}

/// Consumes the page, and says whether a comma came before it.
pub(super) fn read<'t>(
    cursor: &mut Cursor<'t>,
    series: Series<'_>,
    is_lettered: bool,
    reader: Reader<'_>,
) -> Option<(Page<'t>, bool)> {
    let before = *cursor;
    let after_comma = cursor.comma();
    if series.class == Class::Statute {
        return super::codes::section(cursor).map(|section| (Page::First(section), false));
    }
    if is_lettered {
        let start = cursor.at;
        cursor.eat_while(|byte| byte.is_ascii_uppercase());
        cursor.number(5).filter(|_| cursor.at_word_end())?;
        return Some((Page::First(cursor.text[start..cursor.at].into()), false));
    }
    let is_american = series.jurisdiction == Jurisdiction::Us;
    let labels = ["pp.", "p.", "pages", "page"];
    if cursor.eat_word(&["at"]) || is_american && cursor.eat_word(&labels) {
        cursor.space().eat_word(&labels);
        let has_pin = cursor.space().rest().starts_with(|c: char| c.is_ascii_digit() || "*_¶".contains(c));
        *cursor = before;
        return has_pin.then_some((Page::Later, after_comma));
    }
    if cursor.rest().starts_with(['_', '—', '–']) || cursor.rest().starts_with("--") {
        while cursor.eat_any(&["_", "—", "–", "-"]) {}
        return (is_american && cursor.at_word_end()).then_some((Page::Blank, after_comma));
    }
    if is_american && cursor.eat_any(&["¶", "P "]) {
        let number = grouped_number(cursor.space())?;
        return Some((Page::First(format!("¶ {number}").into()), false));
    }
    if !is_american {
        let _ = cursor.eat_word(&labels)
            || cursor.eat_word(&["SC"])
            || cursor.eat_any(&["-", "¶"])
            || cursor.previous() == Some(' ') && before.text[..before.at].trim_end().ends_with(')') && cursor.eat("[");
        cursor.gap();
    }
    // In "261 U.S., 43 S. Ct. 20" the number after the comma is the next volume.
    if after_comma && reader.starts_reference(*cursor) {
        return None;
    }
    let page = if is_american { american_page(cursor)? } else { other_page(cursor, series)? };
    let is_quantity = match cursor.bytes() {
        [b'.' | b'/' | b':', b'0'..=b'9', b'0'..=b'9', ..] if is_american || series.class == Class::Unlisted => true,
        [b'/', b'0'..=b'9', ..] | [b'%', ..] | [b',', b'0', b'0'..=b'9', ..] => true,
        _ => cursor.rest().starts_with('°') || !cursor.at_word_end(),
    };
    (!is_quantity).then_some((Page::First(page), after_comma))
}

/// "201", "50021(U)" or "140001-U".
fn american_page<'t>(cursor: &mut Cursor<'t>) -> Option<Cow<'t, str>> {
    let start = cursor.at;
    cursor.number(9)?;
    let number = &cursor.text[start..cursor.at];
    if cursor.eat_any(&["(U)", "(A)", "[U]", "[A]"]) {
        return Some(format!("{number}({})", &cursor.text[cursor.at - 2..cursor.at - 1]).into());
    }
    let _ = cursor.eat_word(&["-U", "-B"]) || cursor.eat_word(&["a", "b", "A", "M"]);
    Some(cursor.text[start..cursor.at].into())
}

/// "520", "I-5357", a loose-leaf's "41-934", or "412 (Ch)".
fn other_page<'t>(cursor: &mut Cursor<'t>, series: Series<'_>) -> Option<Cow<'t, str>> {
    const DASHES: &[&str] = &["-", "–"];
    let mut ahead = *cursor;
    let part = ahead.eat_while(|byte| byte == b'I');
    if !part.is_empty() && ahead.space().eat_any(DASHES) {
        *cursor = *ahead.space();
        return Some(format!("{part}-{}", cursor.number(5)?.trim_start_matches('0')).into());
    }
    let number = Some(cursor.number(6)?.trim_start_matches('0')).filter(|number| !number.is_empty())?;
    let mut ahead = *cursor;
    if let Some(page) = in_thousands(number, cursor, series) {
        return Some(page.into());
    }
    if number.len() == 2 && ahead.space().eat_any(DASHES) {
        let paragraph = ahead.number(3).filter(|paragraph| paragraph.len() == 3 && series.class == Class::Unlisted);
        return Some(
            paragraph.map_or(number.into(), |paragraph| (*cursor = ahead, format!("{number}-{paragraph}").into()).1),
        );
    }
    let mut ahead = *cursor;
    let has_divisions = series.class == Class::Neutral && series.style == Style::SquareYear;
    let division =
        ahead.space().parenthetical(12).filter(|_| has_divisions).and_then(|written| division(written, series));
    Some(division.map_or(number.into(), |division| (*cursor = ahead, format!("{number} ({division})").into()).1))
}

/// Consumes the rest of a page such as "18,010", unless that could be a pin which has lost its space.
fn in_thousands(thousands: &str, cursor: &mut Cursor<'_>, series: Series<'_>) -> Option<String> {
    const FARTHEST_PIN: u32 = 100;
    let mut ahead = *cursor;
    let has_comma = thousands.len() <= 2 && series.class != Class::Neutral && ahead.eat(",");
    let units = has_comma.then(|| ahead.number(4))?.filter(|units| units.len() == 3)?;
    let is_far = units.parse::<u32>().ok()? > thousands.parse::<u32>().ok()? + FARTHEST_PIN;
    let is_loose_leaf = matches!(series.jurisdiction, Jurisdiction::Au | Jurisdiction::Nz);
    (is_loose_leaf && (is_far || units.starts_with('0') || series.class == Class::Unlisted)).then(|| {
        *cursor = ahead;
        format!("{thousands}{units}")
    })
}

/// A division of the High Court, or a chamber of a tribunal, as it is usually written.
fn division<'t>(written: &'t str, series: Series<'_>) -> Option<&'t str> {
    const USUAL: [&str; 9] = ["Admin", "Admlty", "Ch", "Comm", "Costs", "Fam", "KB", "Pat", "QB"];
    let written = written.trim_end_matches('.');
    let is_code = (1..=4).contains(&written.len()) && written.bytes().all(|byte| byte.is_ascii_uppercase());
    let usual = USUAL.into_iter().find(|usual| usual.eq_ignore_ascii_case(written));
    let has_them = series.name.starts_with("EW") && !series.name.contains(' ')
        || series.name.starts_with("UK") && series.name.ends_with('T');
    usual.or(is_code.then_some(written)).filter(|_| has_them)
}

/// Consumes a number that may have a comma for thousands, and gives its digits.
pub(super) fn grouped_number(cursor: &mut Cursor<'_>) -> Option<String> {
    let mut number = cursor.number(6)?.to_owned();
    let mut after = *cursor;
    if let Some(thousands) =
        after.eat_any(&[",-", ","]).then(|| after.number(3)).flatten().filter(|digits| digits.len() == 3)
    {
        number.push_str(thousands);
        *cursor = after;
    }
    Some(number)
}
