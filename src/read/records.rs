//! The documents of one file, and how a row or a record with named fields becomes one.

use std::path::Path;

use super::attributes::parse_date;
use super::clusters::Cluster;
use super::columns::Role;
use super::json::courtlistener::extent;
use super::{cells, html, source};
use crate::acts;
use crate::document::{Document, Metadata};
use crate::error::ReadError;
use crate::progress::Progress;
use crate::table::marks_missing;

#[derive(Default)]
pub(super) struct Records {
    pub documents: Vec<Document>,
    /// Descriptions of decisions whose opinions may be in other files.
    pub clusters: Vec<Cluster>,
    /// How many records were left out for having no text.
    pub blanks: usize,
    /// For a file of Formex, the name that it shares with the other files of its act.
    pub publication: Option<String>,
}

impl Records {
    /// Gives each document its origin and an id, finds the parts of acts, and leaves out those without text.
    pub fn of_file(mut self, path: &Path) -> Result<Self, ReadError> {
        let (count, stem) = (self.documents.len(), source::stem(path));
        for (number, Document { metadata, .. }) in (1..).zip(&mut self.documents) {
            metadata.origin = path.to_owned();
            if metadata.id.is_empty() {
                metadata.id = if count == 1 { stem.clone() } else { format!("{stem}-{number}") };
            }
        }
        self.documents.retain(|document| !document.text.trim().is_empty());
        self.documents.iter_mut().for_each(acts::recognise);
        self.blanks = count - self.documents.len();
        if self.documents.is_empty() && self.clusters.is_empty() {
            return Err(ReadError::new(path, "it holds no text"));
        }
        Ok(self)
    }

    pub fn note_blanks(&self, path: &Path, progress: &dyn Progress) {
        if self.blanks > 0 {
            let (blanks, all) = (self.blanks, self.blanks + self.documents.len());
            progress.note(&format!("{}: left out {blanks} of {all} records for having no text.", path.display()));
        }
    }
}

/// The document whose fields `field` gives. Its text may be HTML, and semicolons part its citations.
pub(super) fn document(field: impl Fn(Role) -> Option<String>) -> Result<Document, String> {
    let field = |role| field(role).filter(|value| !value.trim().is_empty() && !marks_missing(value));
    let text = field(Role::Text).unwrap_or_default();
    let is_markup = text.trim_start().starts_with('<') && text.contains("</");
    let citations = field(Role::Citation).unwrap_or_default();
    let metadata = Metadata {
        id: cells::id(&field(Role::Id).unwrap_or_default()).into_owned(),
        name: field(Role::Name),
        court: field(Role::Court),
        date: field(Role::Date).map(|date| parse_date(&date)).transpose()?,
        citations: citations.split(';').map(str::trim).filter(|own| !own.is_empty()).map(str::to_owned).collect(),
        decision: field(Role::Decision).map(|decision| cells::id(&decision).into_owned()),
        extent: extent(&field(Role::Type).unwrap_or_default().to_lowercase()),
        ..Metadata::default()
    };
    Ok(Document { metadata, text: if is_markup { html::document(&text).text } else { text.replace("\r\n", "\n") } })
}
