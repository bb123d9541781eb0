//! The European Court of Human Rights: application numbers, and the older reports.

use super::Reference;
use crate::cite::citation::{Citation, Standing};
use crate::cite::cursor::Cursor;
use crate::cite::names::{Style, name_before};
use crate::document::{Date, Jurisdiction, Span};
use crate::text::reach_back;

/// Between a name and its number lie a date, a paragraph and marks such as "[GC]", in no more bytes than this.
const REACH: usize = 130;

/// The citation whose first digits are at the cursor. Laws are numbered alike, so it needs a name or the word "application".
pub(super) fn read(mut cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
    let (text, at) = (cursor.text, cursor.at);
    let before = text[floor..at].trim_end();
    let starts = |labels: &[&str]| {
        labels.iter().find(|label| before.ends_with(**label)).map(|label| floor + before.len() - label.len())
    };
    let (start, citation) =
        if let Some(start) = starts(&["Series A no.", "Series A No.", "Series A No", "Series A, no."]) {
            let mut number = cursor.number(3)?.to_owned();
            number.extend(part(&mut cursor).map(|part| format!("-{part}")));
            (start, Citation::new("", "Series A no.", Some(&number), ' ', Standing::Unofficial))
        } else if let Some(start) = starts(&["Reports of Judgments and Decisions", "Reports"]) {
            // A volume holds many judgments and is cited with no page, so only the name tells which is meant.
            let volume = format!("{}-{}", cursor.number(4)?, part(&mut cursor)?);
            (start, Citation::new("Reports", &volume, None, ' ', Standing::Unofficial))
        } else {
            (starts(&["nos.", "no.", "Nos.", "No.", "Nos", "No", "no"])?, application(&mut cursor)?)
        };
    let lead = text[floor..start].trim_end();
    let is_application = ["pplication", "pplications", "App", "App."].iter().any(|word| lead.ends_with(word));
    let name_end = name_end(text, floor, start);
    let year = name_end.and_then(|end| Date::last_in(&text[end..start])).map(Date::year);
    (is_application || name_end.is_some())
        .then(|| Reference { name_end, ..Reference::new(start..cursor.at, citation, year, Jurisdiction::Echr) })
}

/// Consumes "62617/00".
pub(super) fn application(cursor: &mut Cursor<'_>) -> Option<Citation> {
    let number = cursor.number(6)?;
    let year =
        cursor.eat("/").then(|| cursor.number(2))?.filter(|year| year.len() == 2 && cursor.peek() != Some(b'/'))?;
    Some(Citation::new("", "no.", Some(&format!("{number}/{year}")), ' ', Standing::Official))
}

/// Consumes the "-IV" of a volume.
fn part<'t>(cursor: &mut Cursor<'t>) -> Option<&'t str> {
    let mut ahead = *cursor;
    let part = ahead
        .eat_any(&["-", "‑", "–"])
        .then(|| ahead.eat_while(|byte| byte.is_ascii_uppercase()))
        .filter(|part| !part.is_empty())?;
    *cursor = ahead;
    Some(part)
}

/// Where the respondent's name ends, if "X v. State" stands shortly before `start` with no prose between.
fn name_end(text: &str, floor: usize, start: usize) -> Option<usize> {
    let from = reach_back(text, start, REACH).max(floor);
    let lead = &text[from..start];
    let versus = ["v. ", "v.\u{a0}", " v "].iter().filter_map(|word| lead.rfind(word)).max()?;
    let respondent = &lead[versus..];
    let length = [",", " (", " [", " judgment", " of 1", " of 2", " App"]
        .iter()
        .filter_map(|mark| respondent.find(mark))
        .min()
        .unwrap_or(respondent.trim_end().len());
    let is_aside = |word: &str| {
        let word = word.trim_matches(|c: char| !c.is_alphabetic());
        word.len() < 4
            || !word.starts_with(char::is_lowercase)
            || [
                "judgment",
                "decision",
                "merits",
                "preliminary",
                "objections",
                "just",
                "satisfaction",
                "application",
                "applications",
                "striking",
            ]
            .contains(&word)
    };
    (length < 60 && !respondent.contains(';') && respondent[length..].split_whitespace().all(is_aside))
        .then_some(from + versus + length)
}

/// Widens "Roire v. France" to "Fressoz and Roire v. France". Before a second case the "and" would follow a citation.
pub(super) fn with_fellow_applicant(text: &str, floor: usize, name: Span) -> Span {
    let before = text[floor..name.start].strip_suffix(" and ").filter(|before| before.ends_with(char::is_alphabetic));
    let fellow = before
        .and_then(|before| name_before(text, floor, floor + before.len()))
        .filter(|fellow| fellow.1 == Style::Bare);
    fellow.map_or(name.start, |fellow| fellow.0.start)..name.end
}

/// Consumes ", ECHR 2007‑IV" or ", 23 June 2005", and gives the year.
pub(super) fn year_after(cursor: &mut Cursor<'_>) -> Option<i16> {
    let mut ahead = *cursor;
    ahead.comma();
    if !ahead.eat_word(&["ECHR", "Reports of Judgments and Decisions", "Reports"]) {
        ahead.number(2)?;
        ahead.gap().eat_while(|byte| byte.is_ascii_alphabetic());
    }
    let year = ahead.gap().number(4)?.parse().ok().filter(|year| (1955..2100).contains(year))?;
    part(&mut ahead);
    *cursor = ahead;
    Some(year)
}
