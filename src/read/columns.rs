//! Which column of a table, or field of a record, holds what.

use std::str::FromStr;

use clap::ValueEnum;

use super::attributes::{CITATION, DATE, NAME};
use super::sheet::heading;

const TEXT: &[&str] =
    &["text", "fulltext", "plaintext", "opiniontext", "judgmenttext", "casetext", "html", "content", "body"];

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Role {
    Id,
    Text,
    Name,
    Date,
    Court,
    Citation,
    Decision,
    Type,
    Source,
    Target,
    Weight,
    Layer,
}

/// The heading that the user gives to a role, written as `text=body`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ColumnName {
    role: Role,
    heading: String,
}

impl FromStr for ColumnName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text.split_once('=').filter(|(_, name)| !heading(name).is_empty()).and_then(|(role, name)| {
            Some(Self { role: Role::from_str(role.trim(), true).ok()?, heading: name.trim().to_owned() })
        });
        parsed.ok_or_else(|| {
            let roles = Role::value_variants().iter().filter_map(Role::to_possible_value);
            let roles: Vec<String> = roles.map(|role| role.get_name().to_owned()).collect();
            format!("write ROLE=HEADING, where ROLE is one of {}", roles.join(", "))
        })
    }
}

/// Nothing if the user did not name the column for `role`; else where among `headings` it is.
pub(super) fn named_column(headings: &[&str], role: Role, given: &[ColumnName]) -> Option<Option<usize>> {
    given.iter().rfind(|name| name.role == role).map(|name| position(headings, &name.heading))
}

/// The column of a document's field, by the heading that the user gave or else by the usual ones.
pub(super) fn document_column(headings: &[&str], role: Role, given: &[ColumnName]) -> Option<usize> {
    let usual: &[&[&str]] = match role {
        Role::Id => &[&["id", "docid", "documentid", "caseid", "opinionid"]],
        Role::Text => &[TEXT],
        Role::Name => &[&["casename"], &NAME[1..]],
        Role::Date => &[DATE],
        Role::Court => &[&["court", "courtname"]],
        Role::Citation => &[CITATION, &["neutralcitation", "ecli"]],
        Role::Decision => &[&["clusterid"]],
        Role::Type => &[&["opiniontype", "type"]],
        Role::Source | Role::Target | Role::Weight | Role::Layer => &[],
    };
    named_column(headings, role, given)
        .unwrap_or_else(|| usual.iter().copied().flatten().find_map(|name| position(headings, name)))
}

/// Whether the headings are those of documents. The tables of `cites` and `split` have a text too, but only a piece.
pub(super) fn head_documents(headings: &[&str], given: &[ColumnName]) -> bool {
    let is_of_pieces = ["document", "start", "end"].iter().all(|name| headings.contains(name));
    named_column(headings, Role::Text, given)
        .map_or_else(|| !is_of_pieces && document_column(headings, Role::Text, given).is_some(), |at| at.is_some())
}

/// Fails if the user gave a heading that is not among `headings`.
pub(super) fn check(headings: &[&str], given: &[ColumnName]) -> Result<(), String> {
    match given.iter().find(|name| position(headings, &name.heading).is_none()) {
        Some(name) => Err(format!("no column is headed \"{}\"; there are: {}", name.heading, headings.join(", "))),
        None => Ok(()),
    }
}

fn position(headings: &[&str], name: &str) -> Option<usize> {
    let name = heading(name);
    headings.iter().position(|own| heading(own) == name)
}
