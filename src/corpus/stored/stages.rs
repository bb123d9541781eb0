//! The stages that derive data from documents, and their versions.
//!
//! Raise a version with any change to what its stage makes, or to the types that it stores. A file then redoes that
//! stage and those that read its results, and no other. A test of the fixtures' results says when that is due.

use super::records::Ledger;
use crate::corpus::totals::Totals;
use crate::error::Result;
use crate::store::{Digest, IndexKind, Store, Writer};

/// Cleaning, headers, mentions and provisions.
const FINDING: u32 = 2;
/// Sentences, opinions and the reading of each mention.
const TREATMENT: u32 = 4;
/// Keys, groups, cases, edges and the public tables.
const RESOLVING: u32 = 3;
/// Tokens, stems, sentences, paragraphs and the segments of text.
const INDEXING: u32 = 4;

/// The stages that a document has been through, and must go through again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Redo(pub u8);

impl Redo {
    pub const TREATMENT: Self = Self(1);
    pub const RESOLVING: Self = Self(2);
    pub const INDEXING: Self = Self(4);
    pub const ALL: Self = Self(7);

    pub fn has(self, stage: Self) -> bool {
        self.0 & stage.0 != 0
    }
}

/// The name and the version of each stage, and whether the file's data is of another.
fn compared(store: &Store) -> Result<[(&'static str, String, bool); 4]> {
    let stored: Vec<(String, String)> = store.query("SELECT name, version FROM stages", [])?;
    let versions = [
        ("finding", format!("{FINDING} {}", Digest::of(store.reporters()?))),
        ("treatment", TREATMENT.to_string()),
        ("resolving", RESOLVING.to_string()),
        ("indexing", INDEXING.to_string()),
    ];
    Ok(versions.map(|(name, version)| {
        let is_stale = !stored.iter().any(|it| (&*it.0, &it.1) == (name, &version));
        (name, version, is_stale)
    }))
}

/// Whether all the derived data in a file is what this version would make. Some may be missing.
pub(in crate::corpus) fn is_current(store: &Store) -> Result<bool> {
    Ok(store.is_of_this_format()? && compared(store)?.iter().all(|stage| !stage.2))
}

/// Drops what other versions made, and marks every document for the stages that are to be redone.
pub(super) fn drop_stale(writer: &Writer) -> Result<()> {
    let stages = compared(writer)?;
    let [finding, treatment, resolving, indexing] = stages.each_ref().map(|stage| stage.2);
    let (treatment, indexing) = (treatment || finding, indexing || finding);
    let resolving = resolving || treatment;
    if !(resolving || indexing) {
        return Ok(());
    }
    let clear = |tables: &str| {
        tables.split(' ').try_for_each(|table| writer.execute(&format!("DELETE FROM {table}"), []).map(drop))
    };
    let drop_indexes = |kinds: [IndexKind; 3]| kinds.into_iter().try_for_each(|kind| writer.drop_index(kind));
    if finding {
        clear("entries outlines findings text_infos ledger")?;
        writer.execute("DELETE FROM texts WHERE digest NOT IN (SELECT digest FROM documents)", [])?;
    }
    let (mut ledger, mut redo) = (Ledger::of(writer)?, 0);
    if treatment {
        clear("readings")?;
        redo |= Redo::TREATMENT.0;
    }
    if resolving {
        clear(
            "leads citation_groups authorities cites volumes edges duplicates cases aliases case_documents mentions",
        )?;
        drop_indexes([IndexKind::Groups, IndexKind::Cases, IndexKind::Waiting])?;
        (ledger.totals, ledger.next_case, redo) = (Totals::default(), 0, redo | Redo::RESOLVING.0);
    }
    if indexing {
        drop_indexes([IndexKind::Words, IndexKind::Grams, IndexKind::RemovedGrams])?;
        (ledger.removed, redo) = (0, redo | Redo::INDEXING.0);
    }
    writer.put_record(0, &ledger)?;
    writer.execute("INSERT OR IGNORE INTO pending (id) SELECT id FROM documents ORDER BY number", [])?;
    writer.execute("UPDATE pending SET redo = redo | ?", [redo])?;
    let mut versions = stages.iter();
    versions.try_for_each(|(name, version, _)| {
        writer.execute("INSERT OR REPLACE INTO stages VALUES (?, ?)", (name, version)).map(drop)
    })
}
