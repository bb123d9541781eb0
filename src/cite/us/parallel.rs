//! Gathers the parallel citations of one decision, with their pins and year.

use super::pins::{court_and_year, pins};
use super::reference::{Certainty, Place, Reference};
use super::reporters::Class;
use crate::cite::Citation;
use crate::cite::cursor::Cursor;

/// A run of citations to one decision.
pub(super) struct Run<'t> {
    pub references: Vec<Reference<'t>>,
    /// The first pin.
    pub pin: Option<String>,
    pub year: Option<i16>,
    pub end: usize,
}

impl<'t> Run<'t> {
    /// Reads on from `first`.
    pub fn read(text: &'t str, first: Reference<'t>) -> Self {
        let mut run = Self { end: first.span.end, references: vec![first], pin: None, year: None };
        let mut closer = None;
        loop {
            let mut cursor = Cursor::new(text, run.end);
            run.pin = run.pin.take().or(pins(&mut cursor));
            if closer.is_some_and(|closer| cursor.eat(closer)) {
                closer = None;
            }
            if let Some(year) = court_and_year(&mut cursor) {
                run.year = run.year.or(year);
            }
            run.end = cursor.at;
            let Some((next, opened)) = run.next_parallel(cursor) else { return run };
            closer = opened.or(closer);
            run.end = next.span.end;
            run.references.push(next);
        }
    }

    /// The parallel citation at the cursor, and the bracket that will close it, if one opens it.
    fn next_parallel(&self, mut cursor: Cursor<'t>) -> Option<(Reference<'t>, Option<&'static str>)> {
        let separator = cursor.gap().peek()?;
        cursor.eat_any(&[",", ";", "[", "("]);
        let next = Reference::read(*cursor.gap())?;
        let is_loose = separator == b';' || self.year.is_some();
        let fits = next.certainty != Certainty::Unlisted
            && self.references.iter().all(|earlier| can_be_parallel(earlier, &next, is_loose));
        let closer = match separator {
            b'[' => Some("]"),
            b'(' => Some(")"),
            _ => None,
        };
        fits.then_some((next, closer))
    }

    /// Whether it points into a decision without giving its first page.
    pub fn is_short(&self) -> bool {
        self.references[0].place == Place::Later
    }

    /// Its citations, the one that names the decision first.
    pub fn citations(&self) -> Vec<Citation> {
        let mut citations: Vec<Citation> = self.references.iter().filter_map(Reference::full_citation).collect();
        citations.sort_by_key(Citation::precedence);
        citations.dedup();
        citations
    }
}

/// Whether two references can be to one decision. After a semicolon or a year (`is_loose`), the next citation is as
/// likely to be another decision's, so it is parallel only if its series repeats what others report.
fn can_be_parallel(earlier: &Reference<'_>, next: &Reference<'_>, is_loose: bool) -> bool {
    use Class::{Federal, Secondary, Statute, Supreme, SupremeUnofficial, Unofficial};
    let family = |reference: &Reference<'_>| reference.series.trim_end_matches(|c| "2345dth ".contains(c)).to_owned();
    if family(earlier) == family(next) {
        return false;
    }
    let is_annotated = |reference: &Reference<'_>| {
        ["A.L.R", "L.R.A", "Ann. Cas", "WL", "U.S.P.Q"].iter().any(|series| reference.series.contains(series))
    };
    match (earlier.class, next.class) {
        (Statute | Secondary, _) | (_, Statute | Secondary) | (Federal, Federal) => false,
        (Supreme, Supreme) => earlier.full_citation() == next.full_citation(),
        (Supreme | SupremeUnofficial, Supreme | SupremeUnofficial) => true,
        (Supreme | SupremeUnofficial, _) => is_annotated(next),
        (_, Supreme | SupremeUnofficial) => is_annotated(earlier),
        (Federal, Unofficial) => is_annotated(next) || next.series.ends_with("LEXIS"),
        (_, Federal) if is_loose => earlier.series.ends_with("App. D.C.") || earlier.series == "Ct. Cl.",
        (_, class) => !is_loose || class == Unofficial,
    }
}
