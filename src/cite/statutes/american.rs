//! What is peculiar to the United States: its Constitution, and the codes that the scan for cases has found.

use super::act::{Act, Provision, Unit};
use super::item::{Item, inner_section, ordinal};
use super::titles;
use crate::cite::Citation;
use crate::cite::cursor::Cursor;
use crate::document::Span;

pub(super) const CONSTITUTION: &str = "U.S. Const.";

const ARTICLES: usize = 7;

/// A code that is named by these words alone could be any state's.
#[rustfmt::skip]
const GENERIC_CODE_WORDS: &[&str] = &[
    "Code", "Laws", "Statutes", "Stat", "Stats", "St", "Ann", "Annotated", "Comp", "Compiled", "Gen", "General", "Rev",
    "Revised", "Session", "Sess", "Reg", "Supp", "Title", "Tit", "Vol", "Art", "Civil", "Civ", "Penal", "Criminal",
    "Municipal", "Public", "Pub", "U.S.C", "U.S.C.A", "R.S",
];

#[rustfmt::skip]
const NUMERALS: [&str; 27] = [
    "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV", "XVI", "XVII", "XVIII",
    "XIX", "XX", "XXI", "XXII", "XXIII", "XXIV", "XXV", "XXVI", "XXVII",
];

/// Consumes "Fifth and Fourteenth Amendments".
pub(super) fn named_amendments(cursor: &mut Cursor<'_>) -> Option<Vec<Item>> {
    const LONGEST_LIST: usize = 8;
    let (mut after, mut items) = (*cursor, Vec::new());
    while items.len() < LONGEST_LIST {
        let start = after.at;
        let provision = Provision { unit: Unit::Amendment, number: ordinal(&mut after)?.to_string() };
        let mut item = Item { span: start..after.at, provision, pin: None, section: None };

        if after.gap().eat_word(&["Amendments", "Amendment", "amendments", "amendment"]) {
            item.pin = inner_section(&mut after).map(|section| format!("§ {section}"));
            (item.span.end, *cursor) = (after.at, after);
            items.push(item);
            return Some(items);
        }
        items.push(item);
        after.comma();
        after.eat_word(&["and", "or"]);
        after.gap().eat_word(&["the"]);
        after.gap();
    }
    None
}

/// The provision as the US Constitution numbers it, if it has such a one. Its articles are long, so sections count.
pub(super) fn in_constitution(item: &Item) -> Option<Provision> {
    let Provision { unit, number } = &item.provision;
    let place = NUMERALS
        .iter()
        .position(|numeral| numeral == number)
        .or_else(|| number.parse::<usize>().ok()?.checked_sub(1))?;
    let numeral = NUMERALS.get(place)?;
    let number = match (unit, &item.section) {
        (Unit::Article, Some(section)) if place < ARTICLES => format!("{numeral}, § {section}"),
        (Unit::Article, None) if place < ARTICLES => (*numeral).to_owned(),
        (Unit::Amendment, _) => (*numeral).to_owned(),
        _ => return None,
    };
    Some(Provision { unit: *unit, number })
}

/// The code and the section of a citation. A page of the session laws or the Federal Register has neither.
pub(super) fn code_section(citation: &Citation) -> Option<(Act, Provision)> {
    let (code, section) = (citation.volume(), section(citation)?);
    let has_volume = code != citation.series();
    if has_volume && matches!(citation.series(), "Stat." | "Fed. Reg.") {
        return None;
    }
    let act = match title_of_code(Cursor::new(code, 0)) {
        Some((act, _)) => act,
        None => match super::known::well_known(Cursor::new(code, 0), false) {
            Some((act, end)) if end.rest().len() <= 1 => act,
            _ if has_volume => Act::named(code),
            _ => state_code(code)?,
        },
    };
    Some((act, section))
}

pub(super) fn section(citation: &Citation) -> Option<Provision> {
    let place = citation.as_str()[citation.volume().len()..].trim();
    let is_federal = matches!(citation.series(), "U.S.C." | "C.F.R.");
    let number = place.strip_prefix("§ ").or(is_federal.then_some(place))?;
    Some(Provision { unit: Unit::Section, number: number.to_owned() })
}

/// A code's name without the words that ran into it, and without the year of its printing.
fn state_code(written: &str) -> Option<Act> {
    let name = written.rsplit(['"', '”', ';']).next()?.trim().trim_start_matches("Compare ");
    let is_printed_anew = ["Code", "Stat", "Ann."].iter().any(|word| name.contains(word));
    let is_year = |word: &&str| titles::year(&mut Cursor::new(word, 0)).is_some();
    let words: Vec<&str> = name.split(' ').filter(|word| !(is_printed_anew && is_year(word))).collect();
    let has_state = words.iter().any(|word| {
        let word = word.trim_end_matches([',', '.']);
        word.starts_with(char::is_uppercase) && !GENERIC_CODE_WORDS.contains(&word)
    });
    has_state.then(|| Act::named(words.join(" ").trim_end_matches(',')))
}

#[rustfmt::skip]
const CODE: [&str; 8] =
    ["U.S.C.A.", "U.S.C.", "U. S. C. A.", "U. S. C.", "United States Code", "U.S. Code", "U. S. Code", "U.S.Code"];
const APPENDIX: [&str; 4] = ["App.", "app.", "Appendix", "Appx."];
const LAST_TITLE: u32 = 54;

/// Consumes "Title 28".
fn title<'t>(cursor: &mut Cursor<'t>) -> Option<&'t str> {
    cursor.eat_word(&["Title", "title", "Tit.", "tit."]).then(|| cursor.gap().number(2))?
}

/// "Title 28 of the United States Code", "U.S.C., Title 28", "28 U.S.C.", or an appendix such as "50 U.S.C. app."
pub(super) fn title_of_code(mut cursor: Cursor<'_>) -> Option<(Act, Cursor<'_>)> {
    let is_code_first = cursor.eat_word(&CODE);
    if is_code_first {
        cursor.comma();
    }
    let number = if is_code_first { title(&mut cursor)? } else { cursor.number(2).or_else(|| title(&mut cursor))? };
    let mut is_appendix = false;
    if !is_code_first {
        cursor.comma();
        cursor.eat_word(&["of the"]);
        is_appendix = cursor.gap().eat_word(&APPENDIX);
        cursor.gap().eat_word(&CODE).then_some(())?;
    }
    let mut after = cursor;
    if after.gap().eat_word(&APPENDIX) {
        (is_appendix, cursor) = (true, after);
    }
    Some((Act::named(format!("{number} U.S.C.{}", if is_appendix { " App." } else { "" })), cursor))
}

/// The "title 42" of "section 1985 of title 42". It has no act if the name of some other code or act follows.
pub(super) fn title_alone(mut cursor: Cursor<'_>) -> Option<(Option<Act>, Cursor<'_>)> {
    let number: u32 = title(&mut cursor)?.parse().ok()?;
    let mut after = cursor;
    let goes_on =
        matches!(after.bytes(), [b'A'..=b'Z' | b'a'..=b'z', ..] | [b'-' | b'.', b'0'..=b'9' | b'A'..=b'Z', ..]);
    after.comma();
    let is_other = goes_on || after.eat_word(&["of", "chapter"]) || after.rest().starts_with(char::is_uppercase);
    Some(((!is_other && number <= LAST_TITLE).then(|| Act::named(format!("{number} U.S.C."))), cursor))
}

/// The appendix that a mention cites, and where its citation starts. The scan for cases may have missed the title's number.
pub(super) fn appendix(text: &str, span: &Span) -> Option<(Act, usize)> {
    let before = text[..span.start].trim_end_matches([' ', '\u{a0}']);
    let starts = [span.start, before.trim_end_matches(|c: char| c.is_ascii_digit()).len()];
    let named = starts.into_iter().find_map(|start| Some((title_of_code(Cursor::new(text, start))?.0, start)));
    named.filter(|(act, _)| act.name.ends_with("App."))
}
