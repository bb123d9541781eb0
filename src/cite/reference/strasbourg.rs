//! The European Court of Human Rights: application numbers, and the older reports.

use super::{Reference, THRESHOLD};
use crate::cite::citation::{Citation, CiteRank};
use crate::cite::court::Levels;
use crate::cite::cursor::Cursor;
use crate::cite::reporters::Class;
use crate::document::Jurisdiction;

/// The citation whose first digits are at the cursor.
pub(super) fn read(mut cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
    let before = cursor.text[floor..cursor.at].trim_ascii_end();
    let starts = |labels: &[&str]| {
        labels.iter().find(|label| before.ends_with(**label)).map(|label| floor + before.len() - label.len())
    };
    let mut year = None;
    let series_a = ["Series A no.", "Series A No.", "Series A No", "Series A, no.", "Series A no", "Series A"];
    let (start, citation, shape) = if let Some(start) = starts(&series_a) {
        let mut number = cursor.number(3)?.to_owned();
        number.extend(part(&mut cursor).map(|part| format!("-{part}")));
        (start, Citation::new("", "Series A no.", Some(&number), ' ', CiteRank::Unofficial), 2)
    } else if let Some(start) = starts(&["Reports of Judgments and Decisions", "Reports"]) {
        // A volume holds many judgments and is cited with no page, so only the name tells which is meant.
        let volume =
            format!("{}-{}", cursor.number(4).inspect(|digits| year = digits.parse().ok())?, part(&mut cursor)?);
        (start, Citation::new("Reports", &volume, None, ' ', CiteRank::Unofficial), 0)
    } else {
        let start = starts(&["nos.", "no.", "Nos.", "No.", "Nos", "No", "no"])?;
        let lead = cursor.text[floor..start].trim_end();
        let is_application = ["pplication", "pplications", "App", "App."].iter().any(|word| lead.ends_with(word));
        return application(start, cursor)
            .map(|found| Reference { shape: if is_application { THRESHOLD } else { 0 }, ..found });
    };
    Some(Reference {
        shape,
        year,
        ..Reference::unmistakable(
            start..cursor.at,
            citation.of_courts(Levels::HIGHEST),
            Class::Court,
            Jurisdiction::Echr,
        )
    })
}

/// "62617/00" at the cursor, with its label from `start`. Laws are numbered alike.
pub(super) fn application(start: usize, mut cursor: Cursor<'_>) -> Option<Reference> {
    let number = cursor.number(6)?;
    let year =
        cursor.eat("/").then(|| cursor.number(2))?.filter(|year| year.len() == 2 && cursor.peek() != Some(b'/'))?;
    let citation = Citation::new("", "no.", Some(&format!("{number}/{year}")), ' ', CiteRank::Official);
    Some(Reference::unmistakable(
        start..cursor.at,
        citation.of_courts(Levels::HIGHEST),
        Class::Docket,
        Jurisdiction::Echr,
    ))
}

/// Consumes the "-IV" of a volume.
fn part<'t>(cursor: &mut Cursor<'t>) -> Option<&'t str> {
    let mut ahead = *cursor;
    let part = ahead
        .eat_any(&["-", "–"])
        .then(|| ahead.eat_while(|byte| byte.is_ascii_uppercase()))
        .filter(|part| !part.is_empty())?;
    *cursor = ahead;
    Some(part)
}

/// Consumes the volume in ", ECHR 2007-IV", and gives its year.
pub(in crate::cite) fn year_after(cursor: &mut Cursor<'_>) -> Option<i16> {
    let mut ahead = *cursor;
    ahead.comma();
    ahead.eat_word(&["ECHR", "Reports of Judgments and Decisions", "Reports"]).then_some(())?;
    let year = ahead.gap().number(4)?.parse().ok().filter(|year| (1955..2100).contains(year))?;
    part(&mut ahead);
    *cursor = ahead;
    Some(year)
}
