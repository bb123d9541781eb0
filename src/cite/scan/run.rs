//! Gathers the parallel citations of one decision, with their pin, court and date.

use smallvec::{SmallVec, smallvec};

use super::pins::pins;
use crate::cite::aside::{self, CourtAndDate};
use crate::cite::cursor::Cursor;
use crate::cite::names::{FollowedBy, Name, first_versus};
use crate::cite::reference::{self, Reader, Reference, THRESHOLD};
use crate::cite::reporters::Class;
use crate::cite::{Citation, Mention};
use crate::document::{Date, Jurisdiction};
use crate::text::reach_forward;

/// A report may appear this many years after another report of the same decision.
const REPORTING_LAG: i16 = 2;

/// The most citations that are read for one decision, though hundreds of applications may be joined in it.
const MAX_PARALLELS: usize = 64;

/// A run of citations to one decision.
pub(in crate::cite) struct Parallels {
    pub references: SmallVec<[Reference; 3]>,
    /// The first pin.
    pub pin: Option<String>,
    /// What the brackets after its citations say, if there are any.
    pub particulars: Option<CourtAndDate>,
    /// The Court of Justice puts the name after the number, and Indian courts often do.
    pub name: Option<Name>,
    pub end: usize,
}

impl Parallels {
    /// Reads on from `first`.
    pub fn read(text: &str, first: Reference, reader: Reader<'_>) -> Self {
        let mut cursor = Cursor::new(text, first.span.end);
        let mut run = Self { end: 0, references: smallvec![first], pin: None, particulars: None, name: None };
        let mut closer: Option<&str> = None;
        while run.references.len() < MAX_PARALLELS {
            let last = &run.references[run.references.len() - 1];
            let (jurisdiction, is_docket) = (last.jurisdiction, last.class == Class::Docket);
            let next = is_docket.then(|| reader.joined(cursor, last)).flatten().or_else(|| {
                if is_docket && jurisdiction == Jurisdiction::Eu && run.name.is_none() {
                    run.name = reference::name_after(&mut cursor).map(Name::bare);
                }
                run.pin = run.pin.take().or(pins(&mut cursor, reader));
                closer.take_if(|closer| cursor.eat(closer));
                // Abroad, a year in brackets more often opens the next citation than closes this one.
                let at_once = (jurisdiction != Jurisdiction::Us).then(|| run.next_parallel(cursor, reader)).flatten();
                let (next, opened) = at_once.or_else(|| {
                    let had_particulars = run.read_particulars(&mut cursor, jurisdiction, reader);
                    (had_particulars || jurisdiction == Jurisdiction::Us).then(|| run.next_parallel(cursor, reader))?
                })?;
                closer = opened.or(closer);
                Some(next)
            });
            let Some(next) = next else { break };
            cursor.at = next.span.end;
            run.references.push(next);
        }
        Self { end: cursor.at, ..run }
    }

    /// Takes in the name in "AIR 1957 SC 434 (Rao v. Das)", unless that is the next citation's.
    pub fn read_name_after(&mut self, text: &str) {
        const LONGEST_PARTY: usize = 140;
        let text = &text[..reach_forward(text, self.end, 4 * LONGEST_PARTY)];
        let mut cursor = Cursor::new(text, self.end);
        cursor.comma();
        let _ = cursor.eat("-")
            || cursor.eat_word(&["between", "titled as", "titled", "in the case of", "in the matter of"]);
        let is_bracketed = cursor.space().eat_any(&["(", "["]);
        let start = cursor.space().at;
        let reach = reach_forward(text, start, LONGEST_PARTY);
        let versus = first_versus(text, start..reach);
        let Some(name) = versus.and_then(|versus| Name::around(text, start, versus, FollowedBy::Prose)) else { return };
        let rest = &text[name.span.end..];
        let is_closed = is_bracketed && rest.trim_start_matches('.').starts_with([')', ']']);
        let is_uncited = || {
            !rest[..aside::length(rest)].contains(|c: char| c.is_ascii_digit())
                && !rest.trim_start().starts_with(['(', '['])
        };
        if name.span.start == start
            && !text[self.end..start].contains('\n')
            && (is_closed || !is_bracketed && is_uncited())
        {
            self.end = name.span.end + if is_closed { rest.find([')', ']']).map_or(0, |at| at + 1) } else { 0 };
            self.name = Some(name);
        }
    }

    /// Consumes the court and date, and says whether there were any.
    fn read_particulars(&mut self, cursor: &mut Cursor<'_>, jurisdiction: Jurisdiction, reader: Reader<'_>) -> bool {
        let start = cursor.at;
        // Georgia numbers the divisions of an opinion: "412 (2) (a) (637 SE2d 715)".
        let mut ahead = *cursor;
        while jurisdiction == Jurisdiction::Us && ahead.space().parenthetical(2).is_some() {
            *cursor = if { ahead }.space().peek() == Some(b'(') { ahead } else { *cursor };
        }
        let found =
            CourtAndDate::read(cursor).or_else(|| (jurisdiction == Jurisdiction::Echr).then(|| date_after(cursor))?);
        if let Some(found) = found {
            self.particulars = self.particulars.filter(|earlier| earlier.year.is_some()).or(Some(found));
            if jurisdiction != Jurisdiction::Us && self.pin.is_none() {
                self.pin = pins(cursor, reader);
            }
        }
        cursor.at > start
    }

    /// The parallel citation at the cursor, and the bracket that will close it, if one opens it.
    fn next_parallel(&self, mut cursor: Cursor<'_>, reader: Reader<'_>) -> Option<(Reference, Option<&'static str>)> {
        let (start, is_american) = (cursor.at, self.references[0].jurisdiction == Jurisdiction::Us);
        let separator = cursor.gap().peek()?;
        if is_american {
            cursor.eat_any(&[",", ";", "[", "("]);
        } else {
            let marks = [",", ";", "=", ":", "]", ")", "not published", "unpublished"];
            (0..6).take_while(|_| cursor.gap().eat_any(&marks)).count();
        }
        let may_open = cursor
            .gap()
            .rest()
            .starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || "[(n".contains(c));
        let next = may_open.then(|| reader.read_from_start(cursor))??;
        let between = &cursor.text[start..next.span.start];
        let is_loose =
            between.contains(';') || is_american && self.particulars.is_some_and(|found| found.year.is_some());
        let is_supported = match next.class {
            Class::Unlisted if is_american => {
                !is_loose && CourtAndDate::read(&mut Cursor::new(cursor.text, next.span.end)).is_some()
            }
            Class::Unlisted => next.shape > 0 || !is_loose && next.shape == 0 && !between.trim().is_empty(),
            Class::Docket if next.jurisdiction == Jurisdiction::In => false,
            _ => next.shape >= 0,
        };
        let fits = is_supported
            && (is_american && next.shape >= THRESHOLD || between.matches('\n').count() < 2)
            && self.references.iter().all(|earlier| can_be_parallel(earlier, &next, is_loose));
        let closer = match separator {
            b'[' if between.contains('[') => Some("]"),
            b'(' if between.contains('(') => Some(")"),
            _ => None,
        };
        fits.then_some((next, closer))
    }

    /// Whether it points into a decision without giving its first page.
    pub fn is_short(&self) -> bool {
        self.references[0].is_short
    }

    /// The year of the decision. Of those that reports give, it is the earliest.
    pub fn year(&self) -> Option<i16> {
        let reported = || self.references.iter().filter_map(|reference| reference.year).min();
        self.particulars.and_then(|found| found.year).or_else(reported)
    }

    /// Gives a mention its citations, the one that names the decision first, and all that goes with them.
    pub fn describe(self, mention: &mut Mention) {
        mention.year = self.year();
        mention.set_particulars(self.particulars.unwrap_or_default());
        (mention.span.end, mention.pin) = (self.end, self.pin.or(mention.pin.take()));
        if !self.references[0].is_short {
            let full = self.references.into_iter().filter(|reference| !reference.is_short);
            mention.citations = full.map(|reference| reference.citation).collect();
            mention.citations.sort_by_key(Citation::precedence);
            mention.citations.dedup();
        }
    }
}

/// Consumes Strasbourg's ", ECHR 2007-IV" or ", 23 June 2005".
fn date_after(cursor: &mut Cursor<'_>) -> Option<CourtAndDate> {
    if let Some(year) = reference::year_after(cursor) {
        return Some(CourtAndDate { year: Some(year), ..CourtAndDate::default() });
    }
    let mut ahead = *cursor;
    ahead.comma();
    let _ = ahead.eat_word(&["judgment of", "decision of", "Commission decision of"]);
    let start = ahead.gap().at;
    ahead.number(2)?;
    ahead.gap().eat_while(|byte| byte.is_ascii_alphabetic());
    ahead.gap().number(4)?;
    let day = Date::last_in(&cursor.text[start..ahead.at])?;
    *cursor = ahead;
    Some(CourtAndDate { year: Some(day.year()), day: Some(day), ..CourtAndDate::default() })
}

/// Whether two references can be to one decision.
fn can_be_parallel(earlier: &Reference, next: &Reference, is_loose: bool) -> bool {
    let both = [earlier, next];
    if both.iter().any(|it| matches!(it.class, Class::Statute | Class::Secondary)) {
        return false;
    }
    if both.iter().all(|it| it.jurisdiction == Jurisdiction::Us) {
        return are_american_parallels(earlier, next, is_loose);
    }
    let is_european = |it: &&Reference| matches!(it.jurisdiction, Jurisdiction::Eu | Jurisdiction::Echr);
    // The Privy Council's appeals are reported in London, as are Europe's courts.
    let is_one_country = earlier.jurisdiction == next.jurisdiction
        || both.iter().all(is_european)
        || both.iter().any(|it| it.class == Class::Unlisted && it.jurisdiction != Jurisdiction::Us)
        || both.iter().all(|it| it.jurisdiction != Jurisdiction::Us)
            && both.iter().any(|it| it.jurisdiction == Jurisdiction::Uk);
    // The Court of Justice's number comes first, so a later one opens the next citation.
    let opens_another =
        next.class == Class::Docket && (next.jurisdiction == Jurisdiction::Eu || earlier.class == Class::Docket);
    is_one_country
        && !opens_another
        && !both.iter().all(|it| it.citation.is_neutral())
        && !earlier.citation.court().contradicts(next.citation.court())
        && earlier.year.zip(next.year).is_none_or(|(a, b)| (a - b).abs() <= REPORTING_LAG)
        && earlier.citation.series() != next.citation.series()
}

/// After a semicolon or a year (`is_loose`), the next citation is as likely to be another decision's, so it is
/// parallel only if its series repeats what others report.
fn are_american_parallels(earlier: &Reference, next: &Reference, is_loose: bool) -> bool {
    use Class::{Federal, Supreme, SupremeUnofficial, Unofficial};
    let (first, second) = (earlier.citation.series(), next.citation.series());
    if earlier.class == Supreme && next.class == Supreme {
        return earlier.citation == next.citation && earlier.span.len() != next.span.len();
    }
    if [first, second].map(|series| series.trim_end_matches(|c| "2345dth ".contains(c))).is_sorted_by(|a, b| a == b) {
        return earlier.citation == next.citation && !is_loose;
    }
    let is_annotated =
        |series: &str| ["A.L.R", "L.R.A", "Ann. Cas", "WL", "U.S.P.Q"].iter().any(|it| series.contains(it));
    match (earlier.class, next.class) {
        (Federal, Federal) => false,
        (Supreme | SupremeUnofficial, Supreme | SupremeUnofficial) => true,
        (Supreme | SupremeUnofficial, _) => is_annotated(second),
        (_, Supreme | SupremeUnofficial) => is_annotated(first),
        (Federal, Unofficial) => is_annotated(second) || second.ends_with("LEXIS"),
        (_, Federal) if is_loose => first.ends_with("App. D.C.") || first == "Ct. Cl.",
        (_, class) => !is_loose || class == Unofficial,
    }
}
