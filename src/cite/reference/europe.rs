//! The European Case Law Identifier, and the case numbers and CELEX numbers of the Union's courts.

use super::Reference;
use crate::cite::citation::{Citation, CiteRank};
use crate::cite::cursor::Cursor;
use crate::cite::reporters::Class;
use crate::document::Jurisdiction;

/// From this year the numbers have the letter of their court.
const FIRST_LETTERED: i16 = 1989;

/// The citation whose first digits are at the cursor.
pub(super) fn read(cursor: Cursor<'_>, floor: usize) -> Option<Reference> {
    let before = &cursor.text[floor..cursor.at];
    if before.ends_with(':') {
        ecli(cursor, before)
    } else {
        case_number(cursor, before, false).or_else(|| celex(cursor))
    }
}

/// "ECLI:NL:HR:2015:12". The courts in Luxembourg and Strasbourg leave out the first field.
fn ecli(mut cursor: Cursor<'_>, before: &str) -> Option<Reference> {
    let length = before
        .bytes()
        .rev()
        .take(20)
        .take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || *byte == b':')
        .count();
    let (start, fields) = (cursor.at - length, &before[before.len() - length..]);
    let court = fields
        .strip_prefix("ECLI:")
        .or((fields.starts_with("EU:") || fields.starts_with("CE:")).then_some(fields))
        .filter(|court| court.matches(':').count() == 2)?;
    let year = cursor.number(4).filter(|year| year.len() == 4 && cursor.eat(":"))?;
    let number = cursor.eat_while(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    let kept = Some(number.trim_end_matches('.')).filter(|kept| (1..=25).contains(&kept.len()))?;
    let citation = Citation::new(
        "",
        "ECLI",
        Some(&format!("{court}{year}:{}", kept.to_ascii_uppercase())),
        ':',
        CiteRank::Neutral,
    );
    let jurisdiction = if court.starts_with("CE:") { Jurisdiction::Echr } else { Jurisdiction::Eu };
    let span = start..cursor.at - (number.len() - kept.len());
    Some(Reference { year: year.parse().ok(), ..Reference::unmistakable(span, citation, Class::Neutral, jurisdiction) })
}

/// "Case C-207/05 P", "T-92/00", "Case 26/62". A suffix marks the procedure, and is no part of the number.
/// `is_listed` says that it follows another in a list of joined cases.
pub(super) fn case_number(mut cursor: Cursor<'_>, before: &str, is_listed: bool) -> Option<Reference> {
    let number = cursor.number(4)?;
    let year = cursor.eat("/").then(|| cursor.number(2))?.filter(|year| {
        year.len() == 2 && (cursor.at_word_end() || cursor.peek() == Some(b'P')) && cursor.peek() != Some(b'/')
    })?;
    let dashless = before.strip_suffix(['-', '–']).unwrap_or(before);
    let court = ["C", "T", "F"].into_iter().find(|court| dashless.len() < before.len() && dashless.ends_with(court));
    let rest = &before[..court.map_or(before.len(), |_| dashless.len() - 1)];
    let label =
        ["Joined Cases", "Joined cases", "Cases", "Case"].into_iter().find(|label| rest.trim_end().ends_with(label));
    let is_announced = label.is_some() || is_listed || cursor.rest().starts_with(", EU:");
    if rest.ends_with(char::is_alphanumeric) || court.is_none() && (!is_announced || !("53".."89").contains(&year)) {
        return None;
    }
    let start = cursor.at
        - number.len()
        - 3
        - (before.len() - label.map_or(rest.len(), |label| rest.trim_end().len() - label.len()));
    let mut after = cursor;
    if after.space().eat_word(&["PPU", "P(R)", "P", "R"]) && after.peek() != Some(b'.')
        || after.rest().starts_with(". ") && after.previous() == Some('P')
    {
        cursor = after;
    }
    let found =
        Reference::unmistakable(start..cursor.at, numbered(court, number, year), Class::Docket, Jurisdiction::Eu);
    // Patents and parts are numbered alike, though not by the thousand.
    Some(Reference { shape: if is_announced || number.len() < 4 { found.shape } else { 1 }, ..found })
}

fn numbered(court: Option<&str>, number: &str, year: &str) -> Citation {
    let place = format!("{}/{year}", number.trim_start_matches('0'));
    Citation::new(
        "",
        court.unwrap_or("Case"),
        Some(&place),
        if court.is_some() { '-' } else { ' ' },
        CiteRank::Official,
    )
}

/// "62012CJ0131" is the judgment in C-131/12: sector 6, the year of the case, the court, the kind of text, the number.
fn celex(mut cursor: Cursor<'_>) -> Option<Reference> {
    let start = cursor.at;
    let year = cursor.number(5)?.strip_prefix('6').filter(|year| year.len() == 4)?;
    let kind = cursor.eat_while(|byte| byte.is_ascii_uppercase());
    let number = cursor
        .number(4)
        .filter(|number| number.len() == 4 && matches!(kind, "CJ" | "CO" | "TJ" | "TO" | "FJ" | "FO"))?;
    let court = (year.parse::<i16>().ok()? >= FIRST_LETTERED).then(|| &kind[..1]);
    Some(Reference::unmistakable(
        start..cursor.at,
        numbered(court, number, &year[2..]),
        Class::Docket,
        Jurisdiction::Eu,
    ))
}

/// Consumes the name in "Case C-5/89 Commission v Germany [1990] ECR I-3437", with the cursor after the number.
pub(in crate::cite) fn name_after(cursor: &mut Cursor<'_>) -> Option<crate::document::Span> {
    const LONGEST: usize = 160;
    let start = cursor.gap().at;
    let ends_name = |&(at, c): &(usize, char)| {
        at > LONGEST || "[,;\n".contains(c) || c == ':' && cursor.text[..start + at].ends_with(['U', 'I'])
    };
    let (length, mark) = cursor.rest().char_indices().find(ends_name)?;
    let written = &cursor.rest()[..length];
    let name = if mark == ':' { written.rsplit_once(' ')?.0 } else { written }.trim_end();
    let is_name = name.starts_with(char::is_uppercase)
        && length <= LONGEST
        && (mark == '[' || mark == ':' || name.contains(" v "));
    let is_prose = name.contains(". ") && !name.contains(" v ")
        || name.split(' ').filter(|word| word.len() > 5 && word.starts_with(char::is_lowercase)).count() > 2;
    (is_name && !is_prose).then(|| (cursor.at = start + name.len(), start..cursor.at).1)
}
