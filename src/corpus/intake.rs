//! Puts documents into a corpus file and takes them out, a transaction at a time.

use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;

use super::moves::{Listing, Moves};
use super::offer::{Offer, Outcome, Precedence};
use super::totals::Count;
use super::{Entry, Library, StoredCorpus, Update, stored, unresolved};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::store::{CompressedText, Digest, DocumentRow, Provenance, Store, WhenBusy, Writer};

/// A transaction is committed once it holds this much text, so an interruption loses no more.
const BYTES_PER_COMMIT: usize = 64 << 20;

/// The documents of another corpus that are in memory at a time.
const BATCH: i64 = 256;

/// What became of the documents that were given to add.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Changes {
    /// They are new.
    pub added: usize,
    /// Each took the place of an earlier version.
    pub replaced: usize,
    /// Each has moved to another file, or within its file, and is now stored only under the new location.
    pub moved: usize,
    /// They were there already, or a later version was.
    pub unchanged: usize,
}

pub(crate) struct Intake<'p> {
    path: &'p Path,
    progress: &'p dyn Progress,
    /// The writer and the number of this run, once there is anything to write. Until then no file is made.
    run: Option<(Writer, i64)>,
    /// The bytes of text in the open transaction, if there is one.
    pending: Option<usize>,
    /// Texts that were compressed before their turn.
    ahead: HashMap<Digest, CompressedText>,
    pub changes: Changes,
}

impl<'p> Intake<'p> {
    pub fn new(path: &'p Path, progress: &'p dyn Progress) -> Self {
        Self { path, progress, run: None, pending: None, ahead: HashMap::default(), changes: Changes::default() }
    }

    /// The writer, within a transaction, and the number of this run.
    pub fn writing(&mut self) -> Result<(&Writer, i64)> {
        let when_busy = WhenBusy::Wait(self.progress);
        let run = match self.run.take() {
            Some(run) if self.pending.is_some() => run,
            Some(run) => run.0.begin(when_busy).map(|_| run)?,
            None => {
                let writer = Store::open_or_create(self.path)?.writer()?;
                let number = writer.begin(when_busy).and_then(|_| writer.next_run())?;
                (writer, number)
            }
        };
        self.pending.get_or_insert(0);
        let (writer, number) = self.run.insert(run);
        Ok((writer, *number))
    }

    /// Commits if the open transaction is large enough.
    pub fn pause(&mut self) -> Result<()> {
        if self.pending >= Some(BYTES_PER_COMMIT) { self.commit() } else { Ok(()) }
    }

    fn commit(&mut self) -> Result<()> {
        self.pending.take().and(self.run.as_ref()).map_or(Ok(()), |(writer, _)| writer.commit())
    }

    /// Compresses the next texts on all threads.
    pub fn compress(&mut self, texts: &[&str]) {
        let texts: Vec<_> = texts.par_iter().map(|text| CompressedText::of(text)).collect();
        self.ahead = texts.into_iter().map(|text| (text.digest, text)).collect();
    }

    /// Stores documents that were just read from a file. `read_in` is an earlier run that read the same bytes, if any.
    pub fn take(&mut self, documents: Vec<Document>, provenance: &Provenance, read_in: Option<i64>) -> Result<()> {
        let ready = Vec::from_iter(documents.iter().map(|document| self.ahead.remove(&Digest::of(&document.text))));
        let compressed =
            |(document, ready): (&Document, Option<_>)| ready.unwrap_or_else(|| CompressedText::of(&document.text));
        let texts: Vec<_> = documents.par_iter().zip(ready).map(compressed).collect();
        let precedence = read_in.map_or(Precedence::Offered, Precedence::Reread);
        let mut offered = documents.iter().zip(&texts);
        offered.try_for_each(|(document, text)| self.upsert(document, text, provenance, precedence))
    }

    /// Copies in everything from another corpus.
    pub fn merge(&mut self, other: &Store) -> Result<()> {
        let last = other.last_number()?;
        self.progress.start("Merging", last as u64);
        for first in (1..=last).step_by(BATCH as usize) {
            let (rows, seen) = (other.rows("number BETWEEN ? AND ?", [first, first + BATCH - 1])?, self.writing()?.1);
            let texts: Vec<_> = rows.par_iter().map(|row| other.text(row.digest)).collect::<Result<_>>()?;
            for (DocumentRow { metadata, provenance, .. }, (text, packed)) in rows.into_iter().zip(texts) {
                self.upsert(
                    &Document { metadata, text },
                    &packed,
                    &Provenance { seen, ..provenance },
                    Precedence::Later,
                )?;
            }
            self.pause()?;
            self.progress.advance(BATCH as u64);
            self.progress.check()?;
        }
        self.writing()?.0.merge_tables(other)
    }

    fn upsert(
        &mut self,
        document: &Document,
        text: &CompressedText,
        provenance: &Provenance,
        precedence: Precedence,
    ) -> Result<()> {
        let (writer, _) = self.writing()?;
        let count = match (Offer { document, text, provenance, precedence }).upsert(writer)? {
            Outcome::Added => &mut self.changes.added,
            Outcome::Replaced => &mut self.changes.replaced,
            Outcome::Unchanged => &mut self.changes.unchanged,
        };
        *count += 1;
        *self.pending.get_or_insert(0) += text.bytes;
        Ok(())
    }

    /// Deletes the old rows of documents that have moved to a listed file.
    pub fn follow_moves(&mut self, listing: &Listing<'_>) -> Result<()> {
        self.commit()?;
        let this_run = self.run.as_ref().map(|&(_, number)| number);
        let moves = Moves::find(&Store::open(self.path)?, listing, this_run)?;
        moves.outdated.iter().try_for_each(|old| self.writing()?.0.delete_row(old))?;
        moves.renamed_records.iter().try_for_each(|file| self.writing()?.0.delete_decisions(file))?;
        moves.gone.iter().try_for_each(|file| self.writing()?.0.put_file(file, None))?;
        self.changes.moved += moves.outdated.len();
        self.changes.added = self.changes.added.saturating_sub(moves.arrived);
        Ok(())
    }

    /// Deletes a document from the corpus file.
    pub fn remove(&mut self, Entry { metadata, digest, .. }: &Entry) -> Result<()> {
        let (writer, _) = self.writing()?;
        for id in [&*metadata.id].into_iter().chain(metadata.id.strip_suffix(&unresolved::suffix(*digest))) {
            writer.forget_files_of(id, *digest)?;
            writer.delete(id, *digest)?;
        }
        Ok(())
    }

    /// Commits the rest, derives what follows from the changes, and counts what the corpus then holds. `merged` are
    /// the corpora that were copied in.
    pub fn finish(&mut self, merged: &[Store]) -> Result<Update> {
        self.commit()?;
        let store = Store::open(self.path)?;
        if !stored::is_settled(&store)? {
            stored::settle(store, merged, WhenBusy::Wait(self.progress), self.progress).map_err(
                |error| match error {
                    Error::Write { path, source } => {
                        let cause =
                            format!("{source}; the documents are stored, and `add` resolves them when it is run again");
                        Error::Write { path, source: std::io::Error::new(source.kind(), cause) }
                    }
                    error => error,
                },
            )?;
        }
        let corpus = StoredCorpus::as_it_is(Store::open(self.path)?)?;
        let [documents, cases] = [Count::Documents, Count::Held].map(|count| corpus.totals().get(&count));
        Ok(Update { changes: self.changes, documents, cases, ..Update::default() })
    }

    /// Drops the words of removed documents from the index at once.
    pub fn purge(&mut self) -> Result<()> {
        let progress = self.progress;
        stored::purge(self.writing()?.0, progress)?;
        self.commit()
    }
}
