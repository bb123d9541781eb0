//! What may stand between a case's name and its volume. Each function takes the text before the volume.

use super::pins::read_court_and_year;
use crate::text::reach_back;

/// A docket number, a blank citation or a court takes no more bytes.
const REACH: usize = 64;

/// Where the name ends in `before`, and the year if one follows it.
pub(super) fn name_end(before: &str) -> (usize, Option<i16>) {
    let trimmed = before.trim_end();
    if let Some(name) = trimmed.strip_suffix('(') {
        return (name.len(), None);
    }
    let reach = reach_back(trimmed, trimmed.len(), REACH);
    let tail = trimmed[reach..].trim_end_matches(',');
    let found = docket(tail).or_else(|| blank_citation(tail)).map(|at| (at, None)).or_else(|| court_and_year(tail));
    found.map_or((before.len(), None), |(at, year)| (reach + at, year))
}

/// ", No. 19 Civ. 1234 (JSR)" and ", Civ. A. No. 18-cv-1111".
fn docket(tail: &str) -> Option<usize> {
    let label = tail.rfind(" No.").or_else(|| tail.rfind(" Nos."))?;
    let comma = tail[..label].rfind(',')?;
    let is_label =
        |word: &str| matches!(word, "Civ." | "Civil" | "Action" | "A." | "C.A." | "Case" | "Crim." | "Docket");
    let number = || tail[label..].split_whitespace().skip(1);
    let is_number =
        number().count() <= 4 && number().all(|word| !word.starts_with(char::is_lowercase) && !word.ends_with(';'));
    (is_number && tail[comma + 1..label].split_whitespace().all(is_label)).then_some(comma + 1)
}

/// ", ___ U.S. ___" and ", --- F.4th ----".
fn blank_citation(tail: &str) -> Option<usize> {
    let is_blank = |c: char| matches!(c, '_' | '-' | '—' | '–');
    let comma = tail.ends_with(is_blank).then(|| tail.rfind(','))??;
    tail[comma + 1..].trim_start().starts_with(is_blank).then_some(comma + 1)
}

/// "(2011)" and "(C.C.A.)".
fn court_and_year(tail: &str) -> Option<(usize, Option<i16>)> {
    let inside = tail.strip_suffix(')')?;
    let open = inside.rfind('(')?;
    Some((open, read_court_and_year(&inside[open + 1..])?))
}

/// Databases number committee reports as they do cases: "H.R. Rep. No. 106-412, 1999 WL 970519".
pub(super) fn is_legislative_report(before: &str) -> bool {
    before.trim_end_matches(|c: char| c.is_ascii_digit() || " ,-–".contains(c)).ends_with("Rep. No.")
}
