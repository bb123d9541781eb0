//! The Indian series in which the court is part of the citation. The others are rows of `india.txt`.

use std::sync::LazyLock;

use super::Reference;
use super::reports::{Year, prefix};
use super::series::Spellings;
use crate::cite::citation::{Citation, Standing};
use crate::cite::cursor::Cursor;
use crate::document::Jurisdiction;

/// Each court's abbreviation, and then its other spellings.
#[rustfmt::skip]
const COURTS: &[&str] = &[
    "SC; Supreme Court", "SCW", "FC; Federal Court", "PC; Privy Council", "All; Allahabad", "AP; Andh Pra; Andhra Pradesh",
    "Assam", "Bom; Bombay; Mum", "Cal; Calcutta", "Del; Delhi", "EP; East Punjab", "Gau; Gauhati", "Guj; Gujarat", "HP", "Hyd",
    "J&K", "Kant; Kar; Karnataka", "Ker; Kerala", "Lah; Lahore", "Mad; Madras", "MB", "MP; Madh Pra; Madhya Pradesh",
    "Mys; Mysore", "Nag; Nagpur", "Ori; Orissa", "Oudh", "Pat; Patna", "Pepsu", "P&H", "Punj; Punjab; Pun", "Raj; Rajasthan",
    "Rang; Rangoon", "Sind", "TC; Trav Co",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Publisher {
    Air,
    Ilr,
    Indlaw,
    SccOnline,
}

static TABLES: LazyLock<(Spellings<Publisher>, Spellings<&str>)> = LazyLock::new(|| {
    let (mut publishers, mut courts) = (Spellings::default(), Spellings::default());
    for (written, publisher) in [
        ("AIR", Publisher::Air),
        ("ILR", Publisher::Ilr),
        ("Indlaw", Publisher::Indlaw),
        ("SCC OnLine", Publisher::SccOnline),
    ] {
        publishers.add(written, publisher);
    }
    for row in COURTS {
        row.split("; ").for_each(|written| courts.add(written, row.split("; ").next().unwrap_or(row)));
    }
    (publishers, courts)
});

/// "AIR 1973 SC 1461", "1973 AIR 1461", "(1931) ILR 53 All 868", "JT 1991 (1) SC 216", "1991 Indlaw SC 473".
/// The cursor is after the year.
pub(super) fn read(mut cursor: Cursor<'_>, floor: usize, year: Year, home: Jurisdiction) -> Option<Reference> {
    let (publishers, courts) = &*TABLES;
    let before = |letters| prefix(cursor.text, floor, year.start, letters);
    let (air, ilr, jt) = (before("AIR"), before("ILR"), before("JT"));
    let after = publishers.read(cursor.gap()).map(|found| found[0]);
    let mut ahead = *cursor.gap();
    let is_bracketed = ahead.eat("(");
    let volume = ahead.number(3).filter(|_| !is_bracketed || ahead.eat(")"));
    let court = courts.read(ahead.gap()).map(|found| found[0]);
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
        (None, None, Some(court)) if home == Jurisdiction::In && !year.is_bracketed => {
            (format!("AIR {number}"), court.to_owned())
        }
        _ => return None,
    };
    let page =
        ahead.gap().number(5).filter(|_| (after.is_some() || ahead.at_word_end()) && ahead.peek() != Some(b'/'))?;
    let start = air.or(ilr).or(jt).filter(|_| after.is_none()).unwrap_or(year.start);
    let citation = Citation::new(&volume, &series, Some(page), ' ', Standing::Unofficial);
    Some(Reference::new(start..ahead.at, citation, Some(number), Jurisdiction::In))
}

/// "ILR 41 All 324", with the cursor at the volume.
pub(super) fn undated(mut cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
    let start = prefix(cursor.text, floor, cursor.at, "ILR")?;
    let volume = format!("ILR {}", cursor.number(2)?);
    let court = TABLES.1.read(cursor.gap())?[0];
    let citation = Citation::new(&volume, court, Some(cursor.gap().number(4)?), ' ', Standing::Unofficial);
    Some(Reference::new(start..cursor.at, citation, None, Jurisdiction::In))
}

/// From 1937 the Indian Law Reports start their volumes anew each year.
fn ilr_year(year: i16, volume: Option<&str>) -> String {
    volume.map_or_else(|| format!("({year})"), |volume| format!("({year}) {volume}"))
}
