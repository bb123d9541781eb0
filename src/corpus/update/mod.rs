//! Puts documents, or another corpus, into a corpus file.

mod files;
mod loading;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use self::loading::Loading;
use super::reading::{ReadOptions, note_passed_over};
use super::{Changes, Intake};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::read::{self, Skipped, Source};
use crate::store::{Digest, Store, is_corpus_file};
use crate::util::shard::Shard;
use crate::util::words::counted;

/// What adding to a corpus file, or removing from it, did. It prints as a few sentences.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Update {
    /// What became of the documents that were read.
    pub changes: Changes,
    /// The files that were not read, because they are as they were when they were added.
    pub unchanged_files: usize,
    /// The documents that were taken out.
    pub removed: usize,
    /// The documents that the corpus now holds.
    pub documents: usize,
    /// The cases that those belong to.
    pub cases: usize,
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Changes { added, replaced, moved, unchanged } = self.changes;
        let parts = [
            ("Added ", added, "document", ". "),
            ("Replaced ", replaced, "document", " with a new version. "),
            ("Followed ", moved, "document", " to a new place. "),
            ("Removed ", self.removed, "document", ". "),
            ("Already had ", unchanged, "document", ". "),
            ("Skipped ", self.unchanged_files, "unchanged file", ". "),
        ];
        for (before, count, noun, after) in parts.into_iter().filter(|part| part.1 > 0) {
            write!(f, "{before}{}{after}", counted(count, noun))?;
        }
        write!(f, "The corpus holds {} of {}.", counted(self.documents, "document"), counted(self.cases, "case"))
    }
}

/// Stores what the sources hold in the corpus file at `path`, and resolves the citations that this touches.
pub(crate) fn add(
    path: &Path,
    sources: &[Source],
    shard: Option<Shard>,
    reading: &ReadOptions,
    progress: &dyn Progress,
) -> Result<Update> {
    let existing = Store::open_if_present(path)?;
    let (corpora, others): (Vec<Source>, Vec<Source>) =
        sources.iter().cloned().partition(|source| source.path().is_some_and(is_corpus_file));
    let corpora = corpora.iter().filter(|_| shard.is_none_or(Shard::is_first));
    let corpora: Vec<Store> = corpora.map(|source| Store::open(source.name())).collect::<Result<_>>()?;
    let reporters = reporters(reading, existing.as_ref(), &corpora)?;
    if others.is_empty() && reading.changes_fields() {
        return Err(Error::Usage(
            "a corpus is merged as it is; `nodes`, `jurisdiction` and `language` need files".into(),
        ));
    }
    let attributes = reading.node_table(progress)?.map(|table| table.attributes).unwrap_or_default();
    let mut skipped = Skipped::default();
    let listed = read::list(&others, &mut skipped)?;
    let listed = match shard {
        Some(shard) => read::share(listed, shard),
        None => listed,
    };
    let files = files::changed(listed, digest(reading, &attributes), existing.as_ref(), progress)?;
    let (unchanged_files, is_new) = (files.unchanged.len(), existing.is_none());
    drop(existing);
    let mut intake = Intake::new(path, progress);
    let mut loading = Loading::new(&mut intake, &files, reading, &attributes);
    loading.read(&mut skipped, progress)?;
    if !loading.has_found_any() && unchanged_files == 0 && corpora.is_empty() && shard.is_none() {
        return Err(read::nothing_found(&others, skipped));
    }
    if shard.is_some() {
        // A share that holds nothing is an empty corpus, so that all can be merged.
        intake.writing()?;
    }
    note_passed_over(&skipped, progress);
    skipped.unreadable.iter().for_each(|error| progress.skip(error));
    files::note_times(&mut intake, &files)?;
    if !is_new && !others.is_empty() {
        intake.follow_moves(&files::listing(&files, &others))?;
    }
    corpora.iter().try_for_each(|other| intake.merge(other))?;
    reporters.map_or(Ok(()), |rows| intake.writing()?.0.set_reporters(&rows))?;
    Ok(Update { unchanged_files, ..intake.finish(&corpora)? })
}

/// A hash of the options that decide what a file gives.
fn digest(reading: &ReadOptions, attributes: &BTreeMap<String, read::Attributes>) -> Digest {
    let ReadOptions { input, columns, encoding, jurisdiction, language, .. } = reading;
    Digest::of(format!("{input:?} {columns:?} {encoding:?} {jurisdiction:?} {language:?} {attributes:?}"))
}

/// The user's own reporters, if they are to change: those of `reporters`, or else those that the corpora agree on.
fn reporters(reading: &ReadOptions, target: Option<&Store>, corpora: &[Store]) -> Result<Option<String>> {
    if let Some((rows, _)) = reading.reporters()? {
        return Ok(Some(rows));
    }
    let rows = |store| Store::reporters(store).map(|rows| (store.path().display(), rows));
    let mut all: Vec<_> = target.into_iter().chain(corpora).map(rows).collect::<Result<_>>()?;
    let is_set = target.is_some() && !all[0].1.is_empty();
    all.retain(|(_, rows)| !rows.is_empty());
    match all.iter().find(|other| other.1 != all[0].1) {
        Some((other, _)) => Err(Error::Usage(format!(
            "{} and {other} have different reporters of their own; give them all with `reporters`",
            all[0].0
        ))),
        None => Ok(all.into_iter().next().filter(|_| !is_set).map(|(_, rows)| rows)),
    }
}
