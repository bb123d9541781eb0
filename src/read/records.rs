//! The documents of one file, and how a row or a record with named fields becomes one.

use std::path::Path;

use rayon::prelude::*;

use super::attributes::parse_date;
use super::columns::Role;
use super::json::courtlistener::extent;
use super::{cells, html, source};
use crate::acts;
use crate::document::Cluster;
use crate::document::{Document, Metadata};
use crate::error::ReadError;
use crate::progress::Progress;
use crate::table::marks_missing;

#[derive(Default)]
pub(super) struct Records {
    pub documents: Vec<Document>,
    /// Descriptions of decisions whose opinions may be in other files.
    pub clusters: Vec<Cluster>,
    /// The ids of a citing and a cited document, from a citation map.
    pub links: Vec<(String, String)>,
    /// How many records were left out for having no text.
    pub blanks: usize,
    /// For a file of Formex, the name that it shares with the other files of its act.
    pub publication: Option<String>,
}

impl Records {
    /// Gives each document its origin and an id, finds the parts of acts, and leaves out those without text.
    pub fn of_file(self, path: &Path) -> Result<Self, ReadError> {
        Tally::default().complete(self, path, true)
    }

    pub fn note_blanks(&self, path: &Path, progress: &dyn Progress) {
        Tally { count: self.blanks + self.documents.len(), blanks: self.blanks, ..Tally::default() }
            .note_blanks(path, progress);
    }
}

/// What a file has given so far, if it comes in pieces.
#[derive(Default)]
pub(super) struct Tally {
    count: usize,
    blanks: usize,
    has_given: bool,
    /// The id of a file's first document depends on whether another follows.
    first: Option<Document>,
}

impl Tally {
    /// Does for the next piece of a file what [`Records::of_file`] does for all of it.
    pub fn complete(&mut self, mut records: Records, path: &Path, is_last: bool) -> Result<Records, ReadError> {
        let documents = &mut records.documents;
        documents.splice(..0, self.first.take());
        if !is_last && self.count == 0 && documents.len() == 1 {
            self.first = documents.pop();
        }
        let (count, stem) = (documents.len(), source::stem(path));
        for (number, Document { metadata, .. }) in (self.count + 1..).zip(&mut *documents) {
            metadata.origin = path.to_owned();
            if metadata.id.is_empty() {
                metadata.id = if self.count + count == 1 { stem.clone() } else { format!("{stem}-{number}") };
            }
        }
        documents.retain(|document| !document.text.trim().is_empty());
        documents.par_iter_mut().for_each(acts::recognise);
        records.blanks = count - documents.len();
        self.count += count;
        self.blanks += records.blanks;
        self.has_given |= !documents.is_empty() || !records.clusters.is_empty();
        if is_last && !self.has_given {
            return Err(ReadError::new(path, "it holds no text"));
        }
        Ok(records)
    }

    pub fn note_blanks(&self, path: &Path, progress: &dyn Progress) {
        let Self { blanks, count, .. } = *self;
        if blanks > 0 {
            progress.note(&format!("{}: left out {blanks} of {count} records for having no text.", path.display()));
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
