//! Decides whether a document is new to a corpus file, is already there, or takes the place of an earlier version.
//!
//! Only a document from the same file is an earlier version here. Two files can be added in either order, so both stay.

use super::versions;
use crate::document::{Document, Metadata};
use crate::error::Result;
use crate::read::file_stem;
use crate::store::{CompressedText, DocumentRow, Provenance, Writer};

/// Which of two versions of a document stays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Precedence {
    /// The new one, since it is what the file holds now.
    Offered,
    /// As `Offered`, where the file has the same bytes as in this earlier run, and is only read in another way.
    Reread(i64),
    /// The one that was modified later, so that the order of merging changes nothing.
    Later,
}

pub(super) enum Outcome {
    Added,
    Replaced,
    Unchanged,
}

pub(super) struct Offer<'o> {
    pub document: &'o Document,
    pub text: &'o CompressedText,
    pub provenance: &'o Provenance,
    pub precedence: Precedence,
}

impl Offer<'_> {
    pub fn upsert(&self, writer: &Writer) -> Result<Outcome> {
        let Self { document: Document { metadata, .. }, text, provenance, precedence } = *self;
        let mut others = writer.with_id(&provenance.file, &metadata.id)?;
        let same = others.extract_if(.., |old| old.digest == text.digest).last();
        let mut versions = self.versions_among(others, writer)?;
        if same.is_none() && is_known_by_place(metadata) {
            versions.extend(writer.with_text(provenance, text.digest)?.filter(|old| is_known_by_place(&old.metadata)));
        }
        if precedence == Precedence::Later {
            if versions.iter().chain(&same).any(|old| old.provenance.modified > provenance.modified) {
                return Ok(Outcome::Unchanged);
            }
            versions.retain(|old| old.provenance.modified < provenance.modified);
        }
        let outcome = match same {
            Some(old) if self.leaves_fields_of(&old) => {
                writer.touch(old.number, provenance).map(|()| Outcome::Unchanged)?
            }
            _ => {
                writer.put(text, provenance, metadata)?;
                if same.is_none() && versions.is_empty() { Outcome::Added } else { Outcome::Replaced }
            }
        };
        versions.iter().try_for_each(|old| writer.delete_row(old)).map(|()| outcome)
    }

    /// The rows that are versions of the same opinion, except those that this run has just read from the same file.
    fn versions_among(&self, namesakes: Vec<DocumentRow>, writer: &Writer) -> Result<Vec<DocumentRow>> {
        let mut versions = Vec::new();
        let is_other_run =
            |old: &DocumentRow| self.precedence == Precedence::Later || old.provenance.seen < self.provenance.seen;
        for old in namesakes.into_iter().filter(is_other_run) {
            let earlier = Document { metadata: old.metadata.clone(), text: writer.text(old.digest)?.0 };
            let is_reread = self.precedence == Precedence::Reread(old.provenance.seen);
            versions.extend((is_reread || versions::is_same_opinion(&earlier, self.document)).then_some(old));
        }
        Ok(versions)
    }

    /// Whether to keep the stored metadata of a row with the same id and text.
    fn leaves_fields_of(&self, old: &DocumentRow) -> bool {
        // The same file may be named from another folder.
        let written = |fields: &Metadata| format!("{:?}", Metadata { origin: Default::default(), ..fields.clone() });
        let [stored, offered] = [&old.metadata, &self.document.metadata].map(written);
        stored == offered
            || match self.precedence {
                // Of a record that a file repeats, the first counts.
                Precedence::Offered | Precedence::Reread(_) => old.provenance.seen == self.provenance.seen,
                Precedence::Later => {
                    old.provenance.modified == self.provenance.modified
                        && (stored.len(), stored) > (offered.len(), offered)
                }
            }
    }
}

/// Whether its id is its file's name, with or without a number. That changes when records are put in before it.
pub(super) fn is_known_by_place(Metadata { id, origin, .. }: &Metadata) -> bool {
    let numbered = id.rsplit_once('-').filter(|(_, number)| number.parse::<usize>().is_ok()).map(|(stem, _)| stem);
    let stem = file_stem(origin);
    *id == stem || numbered == Some(&stem)
}
