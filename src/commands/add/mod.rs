//! `add`: puts documents, or another corpus, into a corpus file.

mod files;
mod loading;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use self::loading::Loading;
use super::counted;
use super::reading::{ReadOptions, note_passed_over};
use crate::corpus::{Changes, Corpus, Intake};
use crate::error::{Error, Result, catching};
use crate::progress::Progress;
use crate::read::{self, Skipped};
use crate::store::{Digest, Store, is_corpus_file};
use crate::util::shard::Shard;

/// The options of [`add`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct AddOptions {
    /// The corpus file, which is made if it does not exist; its name ends in .lexgraph
    #[arg(value_name = "CORPUS")]
    pub corpus: PathBuf,
    /// Judgments or acts, folders or archives of them, or other corpus files
    #[arg(value_name = "SOURCE", required = true)]
    pub paths: Vec<PathBuf>,
    /// Add only the Kth of N shares of the files, so that N machines can each make a corpus to merge
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// How to read them.
    #[command(flatten)]
    pub reading: ReadOptions,
}

/// What [`add`] or [`remove`](super::remove) did. It prints as a few sentences.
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

impl Update {
    pub(super) fn of(corpus: &Corpus) -> Self {
        Self { documents: corpus.entries().len(), cases: corpus.held_count(), ..Self::default() }
    }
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

/// Stores what the sources hold, and resolves the citations of the whole corpus. A file that cannot be read is
/// reported to `progress`, and adds nothing.
///
/// # Errors
/// If the corpus is some other file, is damaged or cannot be written, or the sources hold nothing. Whatever happens,
/// what was stored before is still there, and the same call completes the work.
pub fn add(options: &AddOptions, progress: &dyn Progress) -> Result<Update> {
    let AddOptions { corpus: path, paths, shard, reading } = options;
    let existing = Store::open_if_present(path)?;
    let (corpora, others): (Vec<PathBuf>, Vec<PathBuf>) = paths.iter().cloned().partition(|own| is_corpus_file(own));
    let corpora = corpora.iter().filter(|_| shard.is_none_or(Shard::is_first));
    let corpora: Vec<Store> = corpora.map(|own| Store::open(own)).collect::<Result<_>>()?;
    let reporters = reporters(reading, existing.as_ref(), &corpora)?;
    if others.is_empty() && reading.changes_fields() {
        return Err(Error::Usage(
            "a corpus is merged as it is; --nodes, --jurisdiction and --language need files".into(),
        ));
    }
    let (attributes, mut skipped) = (reading.attributes(progress)?, Skipped::default());
    let listed = read::list(&others, &mut skipped)?;
    let listed = match shard {
        Some(shard) => read::share(listed, *shard),
        None => listed,
    };
    let files = files::changed(listed, digest(reading, &attributes), existing.as_ref(), progress)?;
    let (unchanged_files, is_new) = (files.unchanged.len(), existing.is_none());
    drop(existing);
    catching(|| {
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
        corpora.into_iter().try_for_each(|other| intake.merge(&other))?;
        reporters.map_or(Ok(()), |rows| intake.writing()?.0.set_reporters(&rows))?;
        let changes = intake.changes;
        Ok(Update { changes, unchanged_files, ..Update::of(&intake.finish()?) })
    })
}

/// A hash of the options that decide what a file gives.
fn digest(reading: &ReadOptions, attributes: &BTreeMap<String, read::Attributes>) -> Digest {
    let ReadOptions { input, columns, encoding, jurisdiction, language, .. } = reading;
    Digest::of(format!("{input:?} {columns:?} {encoding:?} {jurisdiction:?} {language:?} {attributes:?}"))
}

/// The user's own reporters, if they are to change: those of `--reporters`, or else those that the corpora agree on.
fn reporters(reading: &ReadOptions, target: Option<&Store>, corpora: &[Store]) -> Result<Option<String>> {
    if let Some((rows, _)) = reading.reporters()? {
        return Ok(Some(rows));
    }
    let mut own = target.into_iter().chain(corpora).filter(|store| !store.reporters.is_empty());
    let Some(first) = own.next() else { return Ok(None) };
    match own.find(|other| other.reporters != first.reporters) {
        Some(other) => {
            let [a, b] = [first, other].map(Store::path).map(Path::display);
            Err(Error::Usage(format!(
                "{a} and {b} have different reporters of their own; give them all with --reporters"
            )))
        }
        None => Ok(target.is_none_or(|own| own.reporters.is_empty()).then(|| first.reporters.clone())),
    }
}
