//! The documents of one file.

use std::path::Path;

use rayon::prelude::*;

use super::dates::BadDates;
use super::{cells, open_file};
use crate::acts;
use crate::document::Cluster;
use crate::document::Document;
use crate::error::ReadError;
use crate::progress::Progress;

#[derive(Default)]
pub(crate) struct Records {
    pub documents: Vec<Document>,
    /// Descriptions of decisions whose opinions may be in other files.
    pub clusters: Vec<Cluster>,
    /// The ids of a citing and a cited document, from a citation map.
    pub links: Vec<(String, String)>,
    /// How many records were left out for having no text.
    pub blanks: usize,
    /// For a file of Formex, the name that it shares with the other files of its act.
    pub publication: Option<String>,
    pub(super) bad_dates: BadDates,
}

impl Records {
    /// A document for each row, made in parallel since a text may be HTML.
    pub(super) fn of_rows<R: Send>(rows: Vec<R>, read: impl Fn(R, &mut BadDates) -> Document + Sync) -> Self {
        let read_one = |row| {
            let mut bad_dates = BadDates::default();
            (read(row, &mut bad_dates), bad_dates)
        };
        let mut records = Self::default();
        for (document, bad_dates) in rows.into_par_iter().map(read_one).collect::<Vec<_>>() {
            records.documents.push(document);
            records.bad_dates.add(bad_dates);
        }
        records
    }

    /// Gives each document its origin and an id, finds the parts of acts, and leaves out those without text.
    pub fn of_file(self, path: &Path) -> Result<Self, ReadError> {
        Tally::default().complete(self, path, true)
    }

    /// Adds the next records of the same file.
    pub fn extend(&mut self, later: Self) {
        self.documents.extend(later.documents);
        self.clusters.extend(later.clusters);
        self.links.extend(later.links);
        self.bad_dates.add(later.bad_dates);
    }

    /// Warns of the records and dates that were left out.
    pub fn warn(&self, path: &Path, progress: &dyn Progress) {
        let (count, bad_dates) = (self.blanks + self.documents.len(), self.bad_dates.clone());
        Tally { count, blanks: self.blanks, bad_dates, ..Tally::default() }.warn(path, progress);
    }
}

/// What a file has given so far, if it comes in pieces.
#[derive(Default)]
pub(super) struct Tally {
    count: usize,
    blanks: usize,
    bad_dates: BadDates,
    has_given: bool,
    /// The first document, held back because its default id is numbered only if a second follows.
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
        let (count, stem) = (documents.len(), cells::with_plain_spaces(&open_file::stem(path)).into_owned());
        for (number, Document { metadata, .. }) in (self.count + 1..).zip(&mut *documents) {
            metadata.origin = path.to_owned();
            if metadata.id.is_empty() {
                metadata.id = if self.count + count == 1 { stem.clone() } else { format!("{stem}-{number}") };
            }
        }
        documents.retain(|document| !document.text.trim().is_empty());
        documents.par_iter_mut().for_each(acts::recognise);
        records.blanks = count - documents.len();
        self.bad_dates.add(records.bad_dates.clone());
        self.count += count;
        self.blanks += records.blanks;
        self.has_given |= !documents.is_empty() || !records.clusters.is_empty();
        if is_last && !self.has_given {
            return Err(ReadError::new(path, "it holds no text"));
        }
        Ok(records)
    }

    pub fn warn(&self, path: &Path, progress: &dyn Progress) {
        let Self { blanks, count, .. } = *self;
        if blanks > 0 {
            progress.note(&format!("{}: left out {blanks} of {count} records for having no text.", path.display()));
        }
        if let Some(warning) = self.bad_dates.warning() {
            progress.note(&format!("{}: {warning}.", path.display()));
        }
    }
}
