//! Reads the title of an act, such as "Bombay Rents, Hotel and Lodging House Rates Control Act, 1947".

use super::act::{ACT_TYPES, Act};
use super::numbers::MONTHS;
use crate::cite::cursor::Cursor;
use crate::text::is_abbreviation;
use crate::text::marks::star_page;

const MAX_WORDS: usize = 16;
const LONGEST_WORD: usize = 40;
const LONGEST_ACRONYM: usize = 8;

/// Capitalised words that are in no title, though they often stand before one.
#[rustfmt::skip]
const NON_TITLE_WORDS: &[&str] = &[
    "The", "A", "An", "This", "That", "These", "Those", "Such", "Said", "Its", "Our", "His", "Their", "Any", "Each", "No",
    "In", "Under", "By", "Of", "On", "For", "From", "To", "With", "As", "At", "After", "Before", "Since", "Until", "Upon",
    "And", "But", "Or", "Nor", "If", "When", "Where", "While", "Whether", "Although", "Though", "Because", "Both",
    "Neither", "Thus", "However", "Then", "Also", "See", "Cf", "Compare", "Vide", "Held", "Per", "Like", "Unlike",
    "Section", "Sections", "Sec", "Article", "Articles", "Art", "Arts", "Chapter", "Part", "Schedule", "Title", "Rule",
    "Clause", "Entry", "List", "Preamble", "Bench", "Parliament", "Congress", "Legislature", "II", "III", "IV", "VI",
    "VII", "VIII", "IX", "It", "We", "There", "Legislation", "Proposed", "Pursuant", "According", "Subject", "Notwithstanding",
];

const JOINERS: [&str; 11] = ["of", "and", "&", "for", "from", "on", "to", "with", "against", "tax", "etc."];

/// The words that "the" comes before inside a title. Before any other, it starts the title.
const AFTER_THE: [&str; 4] = ["People", "Person", "Law", "Enemy"];

const PLACES: [&str; 11] = ["Cth", "NSW", "Vic", "Qld", "SA", "WA", "Tas", "ACT", "NT", "NZ", "UK"];

/// A title as it is written.
#[derive(Debug)]
pub(super) struct Title<'t> {
    pub act: Act,
    /// The words beside the one that gives its sort. "The Act" has none.
    pub words: Vec<&'t str>,
    /// Whether it has a number, as "Act VI of 1980" has.
    pub is_numbered: bool,
    pub end: Cursor<'t>,
}

/// Consumes a capitalised word that a title may hold, with the dot of an abbreviation.
fn word<'t>(cursor: &mut Cursor<'t>) -> Option<&'t str> {
    cursor.peek().filter(u8::is_ascii_uppercase)?;
    let rest = cursor.rest();
    let is_part = |c: char| c.is_alphabetic() || matches!(c, '-' | '\'' | '’');
    let length: usize = rest.chars().take(LONGEST_WORD).take_while(|&c| is_part(c)).map(char::len_utf8).sum();
    let whole = rest[..length].trim_end_matches(['\'', '’']);
    // Headnotes run on after a dash: "Companies Act-Whether".
    let word = whole.split_once('-').map(|parts| parts.0).filter(|first| ACT_TYPES.contains(first)).unwrap_or(whole);
    let is_initial = word.len() == 1 && rest[1..].starts_with('.');
    let is_heading = word.len() > LONGEST_ACRONYM && !word.contains(char::is_lowercase);
    if is_heading || NON_TITLE_WORDS.contains(&word) && !is_initial {
        return None;
    }
    let is_sort = ACT_TYPES.contains(&word);
    cursor.at += if is_sort { word.len() } else { length };
    if is_initial || word == "Const" || !is_sort && is_abbreviation(word) {
        cursor.eat(".");
    }
    Some(word)
}

/// Consumes the space inside a title, which holds no empty line.
fn space(cursor: &mut Cursor<'_>) -> Option<()> {
    let start = cursor.at;
    (cursor.text[start..cursor.gap().at].matches('\n').count() < 2).then_some(())
}

/// The title that starts at `start`.
pub(super) fn read(start: Cursor<'_>) -> Option<Title<'_>> {
    let (mut cursor, mut words) = (start, Vec::new());
    // A comma belongs to a title only in a list that "and" closes.
    let mut has_open_list = false;
    let sort = loop {
        let word = word(&mut cursor).filter(|_| words.len() < MAX_WORDS)?;
        if ACT_TYPES.contains(&word) && (word == "Act" || !leads_to_act(cursor)) {
            break word;
        }
        words.push(word);
        has_open_list |= cursor.eat(",");
        space(&mut cursor)?;
        for _ in 0..2 {
            if cursor.parenthetical(90).is_some_and(|inside| !inside.starts_with(char::is_uppercase)) {
                return None;
            }
            cursor.gap();
        }
        has_open_list &= !cursor.rest().starts_with("and");
        if cursor.eat_word(&JOINERS) {
            let has_article = cursor.gap().eat_word(&["the"]);
            let mut next = *cursor.gap();
            let starts_title = has_article && !next.eat_word(&AFTER_THE);
            if starts_title || word == "Amendment" || next.eat_word(&ACT_TYPES) && !leads_to_act(next) {
                return None;
            }
        }
    };
    if has_open_list || sort == "Constitution" && { cursor }.gap().eat_word(&["Bench"]) {
        return None;
    }
    // The "Federal Rules of Evidence" have words on both sides.
    if sort != "Act" && words.is_empty() || sort == "Rules" {
        words.extend(complement(&mut cursor, sort));
    }
    let mut act = Act::named(clean(&start.text[start.at..cursor.at]));
    if words.is_empty()
        && let Some((month, day)) = day(&mut cursor)
    {
        act.name = format!("{sort} of {month} {day},");
        words.push(month);
    }
    let is_numbered = edition(&mut cursor, &mut act);
    if act.year.is_none() && act.name.ends_with(',') {
        return None;
    }
    Some(Title { act, words, is_numbered, end: cursor })
}

/// A title on one line, without star pages.
fn clean(written: &str) -> String {
    let words: Vec<&str> = written.split_whitespace().filter(|word| star_page(word.as_bytes()).is_none()).collect();
    words.join(" ").replace('’', "'")
}

/// Whether the title goes on, as in "Constitution (First Amendment) Act".
fn leads_to_act(mut cursor: Cursor<'_>) -> bool {
    cursor.gap().parenthetical(90);
    cursor.gap().eat_word(&["Act"])
}

/// Consumes the rest of "Code of Civil Procedure" or "Convention on the Rights of the Child".
fn complement<'t>(cursor: &mut Cursor<'t>, sort: &str) -> Vec<&'t str> {
    let is_treaty = matches!(sort, "Convention" | "Treaty");
    let (mut after, mut words) = (*cursor, Vec::new());
    while words.len() < MAX_WORDS && space(&mut after).is_some() {
        let may_join = words.is_empty() || is_treaty || words.last() == Some(&"State");
        let is_joined = may_join && after.eat_word(if is_treaty { &["of", "on", "for", "against"] } else { &["of"] });
        if is_joined {
            after.gap().eat_word(&["the"]);
        }
        match word(after.gap()) {
            Some(word) if (is_joined || !words.is_empty()) && !MONTHS.contains(&word) => words.push(word),
            _ => break,
        }
        *cursor = after;
    }
    words
}

/// Consumes the "of March 3" by which American acts are known.
fn day<'t>(cursor: &mut Cursor<'t>) -> Option<(&'static str, &'t str)> {
    let mut after = *cursor;
    after.gap().eat_word(&["of"]).then_some(())?;
    let written = word(after.gap()).filter(|word| word.len() >= 3)?;
    let month = MONTHS.into_iter().find(|month| month.starts_with(written))?;
    after.eat(".");
    let day = after.gap().number(2)?;
    *cursor = after;
    Some((month, day))
}

pub(super) fn year(cursor: &mut Cursor<'_>) -> Option<i16> {
    let mut after = *cursor;
    let year = after.number(4)?.parse().ok().filter(|year| (1600..2100).contains(year) && after.at_word_end())?;
    *cursor = after;
    Some(year)
}

/// Consumes ", 1947", "of 1947", "(No. 14 of 1947)" and "(Cth)" into `act`, and says whether there was a number.
pub(super) fn edition(cursor: &mut Cursor<'_>, act: &mut Act) -> bool {
    let mut is_numbered = false;
    let mut written = None;
    for _ in 0..3 {
        let mut after = *cursor;
        after.comma();
        let is_bracketed = after.eat("(");
        let place = PLACES.into_iter().find(|place| is_bracketed && after.eat_word(&[place]));
        let has_number = place.is_none() && serial_number(&mut after);
        if place.is_none() {
            after.gap().eat_word(&["of"]);
        }
        let year = if place.is_none() { year(after.gap()) } else { None };
        if year.is_none() && place.is_none() || is_bracketed && !after.eat(")") {
            break;
        }
        (written, act.place, *cursor) = (written.or(year), act.place.take().or(place.map(str::to_owned)), after);
        is_numbered |= has_number;
    }
    act.year = written.or(act.year);
    is_numbered
}

/// Consumes the "Act No. XIV" of "Act No. XIV of 1947".
fn serial_number(cursor: &mut Cursor<'_>) -> bool {
    let mut after = *cursor;
    after.eat_word(&["Act"]);
    after.gap().eat_word(&["No.", "No"]);
    let number = after.gap().eat_while(|byte| byte.is_ascii_digit() || b"IVXLC".contains(&byte));
    let is_serial = !number.is_empty() && { after }.gap().eat_word(&["of"]);
    if is_serial {
        *cursor = after;
    }
    is_serial
}
