//! A node's name, date, citation and court, and the headings that they usually have.

use super::delimited::heading;
use crate::document::Date;
use crate::graph::exchange::{Properties, text_of};

pub(super) const NAME: &[&str] = &["label", "name", "casename", "title", "parties"];
pub(super) const DATE: &[&str] =
    &["date", "datefiled", "datedecided", "datedecision", "decisiondate", "decided", "year"];
pub(super) const CITATION: &[&str] = &["citation", "cite", "uscite", "usid"];
pub(super) const COURT: &[&str] = &["court"];

/// What a table of nodes or a graph file says of one node.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Attributes {
    /// The node's label.
    pub name: Option<String>,
    /// Its date.
    pub date: Option<Date>,
    /// Its citation, as written.
    pub citation: Option<String>,
    /// Its court.
    pub court: Option<String>,
}

impl Attributes {
    /// Those that a graph file gives a node under the usual headings.
    pub fn among(properties: &Properties) -> Self {
        Self {
            name: values(properties, NAME).next(),
            date: values(properties, DATE).find_map(|text| text.parse().ok()),
            citation: values(properties, CITATION).next(),
            court: values(properties, COURT).next(),
        }
    }
}

/// Whether a graph file gives a node something for a date, and it is none.
pub(super) fn has_bad_date(properties: &Properties) -> bool {
    values(properties, DATE).next().is_some() && Attributes::among(properties).date.is_none()
}

fn values(properties: &Properties, headings: &[&str]) -> impl Iterator<Item = String> {
    // `label` comes before `Label`, since it is the one that `export` sets.
    let under = |wanted: &&str| {
        properties
            .get(*wanted)
            .or_else(|| properties.iter().find(|(name, _)| heading(name) == *wanted).map(|(_, value)| value))
    };
    headings.iter().filter_map(under).map(text_of).filter(|text| !crate::table::marks_missing(text))
}
