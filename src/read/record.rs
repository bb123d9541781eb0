//! How a record with named fields becomes a document, be it a row of a table, JSON or front matter.

use std::borrow::Cow;

use super::columns::{ColumnName, Headings, Role};
use super::dates::BadDates;
use super::{cells, html};
use crate::document::{Date, Document, Extent, Jurisdiction, Metadata};
use crate::table::marks_missing;

/// The columns of each role, best first. The first that has a value gives it.
pub(super) struct Roles {
    /// Each with whether its heading says that it is markup.
    text: Vec<(usize, bool)>,
    id: Vec<usize>,
    name: Vec<usize>,
    court: Vec<usize>,
    date: Vec<usize>,
    is_approximate: Option<usize>,
    citation: Vec<usize>,
    decision: Vec<usize>,
    kind: Vec<usize>,
    jurisdiction: Option<Jurisdiction>,
}

/// A record's values, by column.
pub(super) trait Cells<'c>: Fn(usize) -> Option<Cow<'c, str>> {}

impl<'c, F: Fn(usize) -> Option<Cow<'c, str>>> Cells<'c> for F {}

impl Roles {
    pub fn of(headings: &[&str], given: &[ColumnName]) -> Self {
        let headings = Headings::new(headings, given);
        let columns = |role| headings.columns(role);
        Self {
            text: columns(Role::Text).into_iter().map(|column| (column, headings.is_of_markup(column))).collect(),
            id: columns(Role::Id),
            name: columns(Role::Name),
            court: columns(Role::Court),
            date: columns(Role::Date),
            is_approximate: headings.position("datefiledisapproximate"),
            citation: columns(Role::Citation),
            decision: columns(Role::Decision),
            kind: columns(Role::Type),
            jurisdiction: headings.jurisdiction(),
        }
    }

    /// The record as a document, whose text is empty if it has none.
    pub fn document<'c>(&self, cell: impl Cells<'c>, bad_dates: &mut BadDates) -> Document {
        let text_in = |&(column, is_markup): &(usize, bool)| {
            let text = cell(column).filter(|text| !is_missing(text))?;
            let is_markup = is_markup || (text.trim_start().starts_with('<') && text.contains("</"));
            Some(if is_markup { html::document(&text).text } else { text.into_owned() }).filter(|text| !text.is_empty())
        };
        Document {
            text: self.text.iter().find_map(text_in).unwrap_or_default(),
            metadata: self.metadata(cell, bad_dates),
        }
    }

    pub fn metadata<'c>(&self, cell: impl Cells<'c>, bad_dates: &mut BadDates) -> Metadata {
        let value = |column: &usize| cell(*column).filter(|text| !is_missing(text)).map(|text| text.trim().to_owned());
        let first = |columns: &[usize]| columns.iter().find_map(value);
        let key = |columns| first(columns).map(|key| cells::id(&key).into_owned());
        let is_true = |flag: String| matches!(&*flag.to_lowercase(), "t" | "true" | "1");
        let is_approximate = self.is_approximate.as_ref().and_then(value).is_some_and(is_true);
        let date = self.date.iter().filter_map(value).find_map(|date| bad_dates.read(&date));
        let kind = first(&self.kind).unwrap_or_default().to_lowercase();
        let mut metadata = Metadata {
            id: key(&self.id).unwrap_or_default(),
            name: first(&self.name).map(|names| names.replace("\n\n", "; ")),
            // An API gives the address of the court's record.
            court: self
                .court
                .iter()
                .filter_map(value)
                .find(|court| !court.starts_with("http") && !court.starts_with('/')),
            date: date.map(|date| if is_approximate { Date::from_year(date.year()) } else { date }),
            decision: key(&self.decision),
            extent: extent(&kind),
            jurisdiction: self.jurisdiction,
            ..Metadata::default()
        };
        if kind.ends_with("legislation") || kind == "bill" {
            // An act is cited by its title.
            metadata.name = metadata.name.or_else(|| first(&self.citation));
        } else {
            for list in self.citation.iter().filter_map(value) {
                metadata.citations.extend(citations_in(&list));
            }
            metadata.citations.dedup();
        }
        metadata
    }
}

fn is_missing(cell: &str) -> bool {
    cell.trim().is_empty() || marks_missing(cell)
}

/// Semicolons and the items of a list part citations, but a semicolon does not part the names before one, as in "Holt v Marsh; Re Lyle [2019] HCA 1".
fn citations_in(list: &str) -> impl Iterator<Item = String> {
    let mut has_number = false;
    let ends_citation = move |c: char| {
        has_number |= c.is_ascii_digit();
        matches!(c, ';' | '\n') && std::mem::take(&mut has_number)
    };
    let citations = list.split(ends_citation).map(|citation| citation.trim_matches([';', ' ', '\n']));
    citations.filter(|citation| !citation.is_empty()).map(str::to_owned)
}

/// CourtListener writes types as `020lead` in bulk files and as `lead-opinion` in search results.
fn extent(opinion_type: &str) -> Extent {
    match opinion_type {
        _ if opinion_type.contains("dissent") => Extent::Dissent,
        _ if opinion_type.contains("concurrence") => Extent::Concurrence,
        _ if opinion_type.contains("lead") || opinion_type.contains("plurality") => Extent::Majority,
        _ => Extent::Whole,
    }
}
