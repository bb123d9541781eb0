//! The grammars of India, the Commonwealth and Europe. Like the US one, they stop at digits and read outwards.

mod europe;
mod india;
mod reports;
mod series;
mod strasbourg;
#[cfg(test)]
mod tests;

use self::series::{Series, Spellings};
use super::cursor::{Cursor, find_in_range};
use super::names::{Style, name_before};
use super::{Citation, Form, Kind, Mention};
use crate::document::{Date, Jurisdiction, Span};
use crate::text::marks::digits;

/// A report may appear this many years after another report of the same decision.
const REPORTING_LAG: i16 = 2;

/// One decision has no more citations, though hundreds of applications may be joined in it.
const MOST_PARALLELS: usize = 64;

/// One citation as it stands in the text.
struct Reference {
    span: Span,
    citation: Citation,
    year: Option<i16>,
    jurisdiction: Jurisdiction,
    /// Where the case's name ends, if that is not just before the citation.
    name_end: Option<usize>,
}

impl Reference {
    fn new(span: Span, citation: Citation, year: Option<i16>, jurisdiction: Jurisdiction) -> Self {
        Self { span, citation, year, jurisdiction, name_end: None }
    }

    /// Joined cases are one decision with several numbers.
    fn is_docket(&self) -> bool {
        matches!(self.citation.series(), "C" | "T" | "F" | "Case" | "no.")
    }

    fn can_be_parallel(&self, next: &Self) -> bool {
        let is_european = |own: &Self| matches!(own.jurisdiction, Jurisdiction::Eu | Jurisdiction::Echr);
        // The Privy Council's appeals are reported in London, as are Europe's courts.
        let is_one_court = self.jurisdiction == next.jurisdiction
            || [self, next].iter().any(|own| own.jurisdiction == Jurisdiction::Uk);
        let are_neutral = [self, next].iter().all(|own| own.citation.is_neutral());
        let is_of_one_time = self.year.zip(next.year).is_none_or(|(a, b)| (a - b).abs() <= REPORTING_LAG);
        let is_another_series =
            self.citation.series() != next.citation.series() && !(self.is_docket() && next.is_docket());
        // The Court of Justice's number comes first, so a later one opens the next citation.
        if next.is_docket() && next.jurisdiction == Jurisdiction::Eu {
            return false;
        }
        (is_one_court || is_european(self) && is_european(next)) && !are_neutral && is_of_one_time && is_another_series
    }
}

/// The series that these grammars know.
#[derive(Debug, Clone)]
pub(super) struct Grammars {
    series: Spellings<Series>,
    has_us_volumes: bool,
}

impl Grammars {
    /// The built-in tables, after the rows in `own`. A bad row is given by its position, with the cause.
    pub fn new(own: &[&str]) -> Result<Self, (usize, String)> {
        let mut series = Spellings::default();
        let built_in = [include_str!("commonwealth.txt"), include_str!("india.txt")].into_iter().flat_map(str::lines);
        let rows = own.iter().copied().chain(built_in.filter(|row| row.contains('|') && !row.starts_with('#')));
        rows.enumerate().try_for_each(|(place, row)| series.add_row(row).map_err(|cause| (place, cause)))?;
        Ok(Self { has_us_volumes: series.has_us_volumes(), series })
    }

    /// The full citations in `text` from `from` on, in order. `home` is the citing court's jurisdiction.
    pub fn scan(&self, text: &str, from: usize, home: Jurisdiction) -> Vec<Mention> {
        let (mut mentions, mut floor, mut next) = (Vec::new(), from, from);
        while let Some(at) = find_in_range(text.as_bytes(), next, b'0', b'9') {
            next = at + digits(&text.as_bytes()[at..]);
            if let Some(first) = self.reference(Cursor::new(text, at), floor, home) {
                let mention = self.mention(text, floor, first, home);
                (floor, next) = (mention.span.end, mention.span.end.max(next));
                mentions.push(mention);
            }
        }
        mentions
    }

    fn reference(&self, cursor: Cursor<'_>, floor: usize, home: Jurisdiction) -> Option<Reference> {
        let (bytes, length) = (cursor.bytes(), digits(cursor.bytes()));
        let is_abroad = home != Jurisdiction::Us;
        let previous = cursor.text.as_bytes()[..cursor.at].last();
        let is_european = matches!(bytes.get(length), Some(b'/' | b':' | b'C' | b'T' | b'F'));
        let is_report = (length == 4 || is_abroad || self.has_us_volumes)
            && !previous.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'/');
        (is_european.then(|| europe::read(cursor, floor)).flatten())
            .or_else(|| (is_european || is_abroad).then(|| strasbourg::read(cursor, floor)).flatten())
            .or_else(|| is_report.then(|| reports::read(cursor, floor, &self.series, home)).flatten())
            .filter(|reference| reference.span.start >= floor)
    }

    /// The citation that starts at the cursor, past any separators and brackets.
    fn next_reference(&self, mut cursor: Cursor<'_>, home: Jurisdiction) -> Option<Reference> {
        const LONGEST_PREFIX: usize = 24;
        let floor = cursor.at;
        for _ in 0..8 {
            if !cursor.gap().eat_any(&[",", ";", "=", ":", "]", "[", "(", ")", "and ", "not published", "unpublished"])
            {
                break;
            }
        }
        let digit = cursor.at + cursor.bytes().iter().take(LONGEST_PREFIX).position(u8::is_ascii_digit)?;
        let is_next_paragraph = cursor.text[floor..digit].matches('\n').count() > 1;
        self.reference(Cursor::new(cursor.text, digit), floor, home)
            .filter(|next| next.span.start <= cursor.at && !is_next_paragraph)
    }

    /// Reads a citation's parallels, pin and name.
    fn mention(&self, text: &str, floor: usize, first: Reference, home: Jurisdiction) -> Mention {
        let mut mention = Mention::new(first.span.clone(), Kind::Case, Form::Full);
        let lead = text[floor..first.span.start].trim_end_matches([' ', '[', '(', ':', '\n', '\r']);
        let name = name_before(text, floor, first.name_end.unwrap_or(floor + lead.len()));
        let is_set_off = first.jurisdiction == Jurisdiction::Eu && lead.ends_with(',');
        let name = name.filter(|(span, style)| {
            *style != Style::Bare || is_set_off && !text[span.clone()].contains(|c: char| c.is_ascii_digit())
        });
        let mut name = name.map(|name| name.0);
        if first.is_docket() || first.jurisdiction == Jurisdiction::Echr {
            name = name.map(|name| strasbourg::with_fellow_applicant(text, floor, name));
        }
        let mut cursor = Cursor::new(text, first.span.end);
        let mut run = vec![first];
        while run.len() < MOST_PARALLELS {
            let last = &run[run.len() - 1];
            let is_numbered = last.is_docket() && last.jurisdiction == Jurisdiction::Eu;
            if let Some(next) = self.joined(cursor, last, home) {
                cursor.at = next.span.end;
                run.push(next);
                continue;
            }
            let mut ahead = cursor;
            if is_numbered
                && name.is_none()
                && let Some(span) = europe::name_after(&mut ahead)
            {
                (name, cursor) = (Some(span), ahead);
            }
            let after_last = cursor.at;
            mention.pin = mention.pin.or_else(|| pin(&mut cursor, |at| self.reference(at, after_last, home).is_some()));
            if last.jurisdiction == Jurisdiction::Echr {
                mention.year = mention.year.or(strasbourg::year_after(&mut cursor));
            }
            let next = self
                .next_reference(cursor, home)
                .filter(|next| run.iter().all(|earlier| earlier.can_be_parallel(next)));
            let Some(next) = next.filter(|next| !text[cursor.at..next.span.start].contains("and ")) else { break };
            cursor.at = next.span.end;
            run.push(next);
        }
        if let Some(span) = name {
            let start = mention.span.start.min(span.start);
            mention.set_name(text, span);
            mention.span.start = start;
        }
        mention.span.end = cursor.at;
        mention.year = run.iter().filter_map(|reference| reference.year).chain(mention.year).min();
        mention.citations = run.into_iter().map(|reference| reference.citation).collect();
        mention.citations.sort_by_key(Citation::precedence);
        mention
    }

    /// The next number in "nos. 30562/04 and 30566/04" or "C-6/90 and C-9/90".
    fn joined(&self, mut cursor: Cursor<'_>, last: &Reference, home: Jurisdiction) -> Option<Reference> {
        let mut ahead = cursor;
        let (has_comma, has_and) = (ahead.comma(), ahead.eat_word(&["and", "to", "&"]));
        if !last.is_docket() || !(has_comma || has_and) {
            return None;
        }
        cursor = *ahead.gap();
        if last.jurisdiction == Jurisdiction::Echr {
            return strasbourg::application(&mut ahead)
                .map(|citation| Reference::new(cursor.at..ahead.at, citation, None, last.jurisdiction));
        }
        // A number with a "Case" of its own is another decision's.
        let lettered = || {
            self.next_reference(cursor, home)
                .filter(|next| next.is_docket() && !cursor.text[next.span.clone()].contains("ase"))
        };
        if last.citation.series() == "Case" { europe::case_number(cursor, "", true) } else { lettered() }
    }
}

/// Consumes "at [43]", ", at para. 12", ", § 45", ", paragraph 45" or ", 909".
fn pin(cursor: &mut Cursor<'_>, starts_citation: impl Fn(Cursor<'_>) -> bool) -> Option<String> {
    let mut ahead = *cursor;
    let has_comma = ahead.comma();
    let has_at = ahead.eat_word(&["at"]);
    let labels =
        ["paragraphs", "paragraph", "paras.", "paras", "para.", "para", "pages", "page", "pp.", "pp", "p.", "p"];
    let has_label = ahead.gap().eat_any(&["§§", "§"]) || ahead.eat_word(&labels);
    let start = ahead.gap().at;
    let is_square = ahead.eat("[");
    let is_date = || Date::last_in(&ahead.rest().chars().take(18).collect::<String>()).is_some();
    if !(has_at || has_label || (has_comma || is_square) && !is_date()) || starts_citation(ahead) {
        return None;
    }
    ahead.number(4).filter(|_| (!is_square || ahead.eat("]")) && ahead.peek() != Some(b'/'))?;
    let mut range = ahead;
    if range.eat_any(&["-", "–", "‑"]) && (range.eat("["), range.number(4)).1.is_some() {
        ahead = (is_square && range.eat("]"), range).1;
    }
    *cursor = ahead;
    if ahead.gap().eat_word(&["et seq."]) {
        *cursor = ahead;
    }
    Some(cursor.text[start..cursor.at].to_owned())
}
