//! The Indian series in which the court is part of the citation. The others are rows of `india.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::book::Year;
use super::spelling::{Spelling, prefix};
use super::{Reference, THRESHOLD};
use crate::cite::aside::is_docket_label;
use crate::cite::citation::{Citation, CiteRank};
use crate::cite::court::Levels;
use crate::cite::cursor::Cursor;
use crate::cite::names::WordsBefore;
use crate::cite::reporters::{Class, Letters, letters};
use crate::document::{Jurisdiction, Span};

/// Each court's abbreviation, and then its other spellings.
#[rustfmt::skip]
const COURTS: &[&str] = &[
    "SC; Supreme Court", "SCW", "FC; Federal Court", "PC; Privy Council", "All; Allahabad", "AP; Andh Pra; Andhra Pradesh",
    "Assam", "Chh; Chhattisgarh", "Jhar; Jharkhand", "Utr; Uttarakhand", "Bom; Bombay; Mum", "Cal; Calcutta", "Del; Delhi", "EP; East Punjab", "Gau; Gauhati", "Guj; Gujarat", "HP; Himachal Pradesh", "Hyd",
    "J&K; Jammu and Kashmir; Jammu & Kashmir", "Kant; Kar; Karnataka", "Ker; Kerala", "Lah; Lahore", "Mad; Madras", "MB", "MP; Madh Pra; Madhya Pradesh",
    "Mys; Mysore", "Nag; Nagpur", "Ori; Orissa", "Oudh", "Pat; Patna", "Pepsu", "P&H; Punjab and Haryana; Punjab & Haryana", "Punj; Punjab; Pun", "Raj; Rajasthan",
    "Rang; Rangoon", "Sind", "TC; Trav Co",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Publisher {
    Air,
    Ilr,
    Indlaw,
    SccOnline,
}

const PUBLISHERS: [(&str, Publisher); 4] = [
    ("air", Publisher::Air),
    ("ilr", Publisher::Ilr),
    ("indlaw", Publisher::Indlaw),
    ("scconline", Publisher::SccOnline),
];

static COURT_SPELT: LazyLock<HashMap<Letters, &str>> = LazyLock::new(|| {
    let spellings = |row: &&'static str| {
        let court = row.split("; ").next().unwrap_or(row);
        row.split("; ").map(move |written| (letters(written), court))
    };
    COURTS.iter().flat_map(spellings).collect()
});

/// Consumes the longest words at the cursor that `meaning` knows by their letters.
fn eat_spelt<T>(cursor: &mut Cursor<'_>, meaning: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
    let (found, end) =
        Spelling::read(*cursor)?.prefixes().rev().find_map(|(letters, end)| Some((meaning(letters)?, end)))?;
    cursor.at = end;
    Some(found)
}

fn court(cursor: &mut Cursor<'_>) -> Option<&'static str> {
    eat_spelt(cursor.gap(), |letters| COURT_SPELT.get(letters).copied())
}

fn reference(span: Span, volume: &str, series: &str, page: &str, year: Option<i16>) -> Reference {
    let is_highest = series.ends_with("SC") || matches!(series, "JT" | "SCW" | "FC" | "PC");
    let levels = if is_highest { Levels::HIGHEST } else { Levels::LOWER };
    let citation = Citation::new(volume, series, Some(page), ' ', CiteRank::Unofficial).of_courts(levels);
    Reference { year, ..Reference::unmistakable(span, citation, Class::Court, Jurisdiction::In) }
}

/// "AIR 1973 SC 1461", "1973 AIR 1461", "(1931) ILR 53 All 868", "JT 1991 (1) SC 216", "1991 Indlaw SC 473".
/// The cursor is after the year.
pub(super) fn read(mut cursor: Cursor<'_>, floor: usize, year: Year, home: Jurisdiction) -> Option<Reference> {
    let before = |letters| prefix(cursor.text, floor, year.start, letters);
    let (air, ilr, jt) = (before("AIR"), before("ILR"), before("JT"));
    let publisher = |letters: &[u8]| PUBLISHERS.iter().find(|row| row.0.as_bytes() == letters).map(|row| row.1);
    let after =
        matches!(cursor.gap().peek(), Some(b'A' | b'I' | b'S')).then(|| eat_spelt(&mut cursor, publisher)).flatten();
    if home != Jurisdiction::In && after.is_none() && air.or(ilr).or(jt).is_none() {
        return None;
    }
    let mut ahead = *cursor.gap();
    let is_bracketed = ahead.eat("(");
    let volume = ahead.number(3).filter(|_| !is_bracketed || ahead.eat(")"));
    let court = court(&mut ahead);
    // Indlaw numbers the decisions of every tribunal.
    let mut tribunal = || Some(ahead.eat_while(|byte| byte.is_ascii_uppercase())).filter(|name| !name.is_empty());
    let court = court.or_else(|| (after == Some(Publisher::Indlaw)).then(&mut tribunal)?);
    let publisher = after.or(air.map(|_| Publisher::Air)).or(ilr.map(|_| Publisher::Ilr));
    let number = year.number;
    let (volume, series) = match (publisher, volume, court) {
        (Some(Publisher::Ilr), volume, Some(court)) => (
            format!("ILR {}", volume.filter(|_| number < 1937).map_or_else(|| ilr_year(number, volume), str::to_owned)),
            court.to_owned(),
        ),
        (Some(Publisher::Indlaw), None, Some(court)) => (number.to_string(), format!("Indlaw {court}")),
        (Some(Publisher::SccOnline), None, Some(court)) => (number.to_string(), format!("SCC OnLine {court}")),
        (Some(Publisher::Air), None, Some(court)) => (format!("AIR {number}"), court.to_owned()),
        // The Supreme Court's own headers leave its name out.
        (Some(Publisher::Air), _, None) if after.is_some() => {
            (ahead = cursor, (format!("AIR {number}"), "SC".to_owned())).1
        }
        (None, Some(volume), Some("SC")) if jt.is_some() => (format!("({number}) {volume}"), "JT".to_owned()),
        (None, None, Some(court)) if home == Jurisdiction::In && !year.is_bracketed && !is_bracketed => {
            (format!("AIR {number}"), court.to_owned())
        }
        _ => return None,
    };
    let _ = publisher.is_some() && ahead.comma();
    let page =
        ahead.gap().number(5).filter(|_| (after.is_some() || ahead.at_word_end()) && ahead.peek() != Some(b'/'))?;
    let start = air.or(ilr).or(jt).filter(|_| after.is_none()).unwrap_or(year.start);
    Some(reference(start..ahead.at, &volume, &series, page, Some(number)))
}

/// "ILR 41 All 324", with the cursor at the volume. In India the letters may be left out.
pub(super) fn undated(mut cursor: Cursor<'_>, floor: usize, home: Jurisdiction) -> Option<Reference> {
    let letters = prefix(cursor.text, floor, cursor.at, "ILR");
    let start = letters.or((home == Jurisdiction::In).then_some(cursor.at))?;
    let volume = format!("ILR {}", cursor.number(2)?);
    let court = court(&mut cursor).filter(|&court| letters.is_some() || court.len() > 2)?;
    let page = cursor.gap().number(4)?;
    Some(Reference {
        shape: if letters.is_some() { THRESHOLD } else { 0 },
        ..reference(start..cursor.at, &volume, court, page, None)
    })
}

/// A High Court's neutral "2023:DHC:4120", or Manupatra's "MANU/SC/0412/2009", with the cursor at the first digits.
pub(super) fn coded(mut cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
    let (text, at) = (cursor.text, cursor.at);
    let is_code = |byte: u8| byte.is_ascii_uppercase() || byte == b'-';
    let first = cursor.number(4).filter(|number| number.len() == 4)?;
    if cursor.eat(":") {
        let court = Some(cursor.eat_while(is_code)).filter(|court| court.len() > 2 && cursor.eat(":"))?;
        let number = cursor.number(6)?.trim_start_matches('0');
        cursor.eat_word(&["-DB", "-FB"]);
        let citation = Citation::new(first, court, Some(number), ':', CiteRank::Neutral).of_courts(Levels::LOWER);
        let found = Reference::unmistakable(at..cursor.at, citation, Class::Neutral, Jurisdiction::In);
        return Some(Reference { year: first.parse().ok(), ..found });
    }
    let before = text[floor..at].strip_suffix('/')?.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let start = floor + before.strip_suffix("MANU/")?.len();
    let year = cursor.eat("/").then(|| cursor.number(4))??;
    let series = &text[start..at - 1];
    let levels = if series.ends_with("/SC") { Levels::HIGHEST } else { Levels::LOWER };
    let citation = Citation::new("", series, Some(&text[at..cursor.at]), '/', CiteRank::Unofficial).of_courts(levels);
    let found = Reference::unmistakable(start..cursor.at, citation, Class::Court, Jurisdiction::In);
    Some(Reference { year: year.parse().ok(), ..found })
}

/// "Civil Appeal No. 98 of 2021" or "W.P.(C) No. 1665/2019", with the cursor at the number. Every court has such numbers,
/// and judgments give many that they do not cite, so only parties make one a citation.
pub(super) fn docket(mut cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
    let before = cursor.text[floor..cursor.at].trim_ascii_end().trim_end_matches('.');
    let label = floor + ["No", "Nos", "no", "NO"].iter().find_map(|label| before.strip_suffix(label))?.len();
    let number = cursor.number(6)?;
    let _ = cursor.eat_any(&["-", "–"]) && cursor.number(6).is_some();
    cursor.space().eat_any(&["/", "of", "OF"]).then_some(())?;
    let year = cursor.space().number(4).filter(|year| year.len() % 2 == 0 && cursor.at_word_end())?;
    let start =
        WordsBefore::new(cursor.text, floor, label).take(4).take_while(|word| is_proceeding(word.text)).last()?.start;
    let start = start + cursor.text[start..].find(char::is_alphabetic)?;
    let initials: String = cursor.text[start..label].chars().filter(char::is_ascii_uppercase).collect();
    // "C.A." is a civil appeal, and "Crl. A." a criminal one.
    let kind = if cursor.text[start..label].starts_with("Cr") { initials.replacen('C', "Crl", 1) } else { initials };
    let century = if year.len() == 4 {
        ""
    } else if year < "47" {
        "20"
    } else {
        "19"
    };
    let citation =
        Citation::new("", &format!("{kind} No."), Some(&format!("{number}/{century}{year}")), ' ', CiteRank::Unlisted);
    Some(Reference { shape: 0, ..Reference::unmistakable(start..cursor.at, citation, Class::Docket, Jurisdiction::In) })
}

/// Whether a word can be part of the name of a kind of proceeding, such as "Writ Petition (Civil)" or "S.L.P.".
fn is_proceeding(word: &str) -> bool {
    const KINDS: [&str; 9] = ["Special", "Leave", "Misc", "Crl", "Revision", "Reference", "Suit", "Transfer", "Review"];
    let core = word.trim_matches(|c: char| !c.is_alphabetic());
    let is_initials = core.contains('.') && !core.contains(char::is_lowercase)
        || core.starts_with("Cr") && core.len() < 7
        || core == "SLP";
    !word.ends_with(',')
        && (is_docket_label(core)
            || KINDS.contains(&core)
            || is_initials
            || word.starts_with('(') && word.len() <= 5 && word.ends_with(')') && core.starts_with(char::is_uppercase))
}

/// From 1937 the Indian Law Reports start their volumes anew each year.
fn ilr_year(year: i16, volume: Option<&str>) -> String {
    volume.map_or_else(|| format!("({year})"), |volume| format!("({year}) {volume}"))
}
