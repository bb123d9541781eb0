//! Tells which files have changed since they were added.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rayon::prelude::*;

use crate::corpus::Intake;
use crate::corpus::moves::{IN_MEMORY, Listing};
use crate::error::Result;
use crate::progress::Progress;
use crate::read::{Listed, Source};
use crate::store::{Digest, FileState, Store, is_corpus_file};
use crate::table::Value;

/// Some file systems count time in steps of two seconds, so a file this fresh can change again without a sign.
const FRESH: Duration = Duration::from_secs(3);

/// The files, by what they need.
#[derive(Default)]
pub(super) struct Files {
    /// Those to be read.
    pub listed: Vec<Listed>,
    /// What is known of each of those.
    pub facts: Vec<Facts>,
    /// Those whose content is stored, under other times.
    touched: Vec<Facts>,
    /// The full paths of those that need not be read.
    pub unchanged: Vec<String>,
}

pub(super) struct Facts {
    /// For a source in memory, its name and the hash of its content.
    pub full_path: String,
    /// In nanoseconds since 1970.
    pub modified: i64,
    /// Unless it cannot be read, or can be read only once, as a pipe.
    pub state: Option<FileState>,
    /// The run that last read it, if that read the same bytes with other options.
    pub read_in: Option<i64>,
}

enum Verdict {
    Unchanged(String),
    Touched(Facts),
    /// Only the options have changed.
    Reread(Facts),
    Changed(Facts),
}

pub(super) fn changed(
    listed: Vec<Listed>,
    options: Digest,
    store: Option<&Store>,
    progress: &dyn Progress,
) -> Result<Files> {
    progress.start("Comparing files", listed.len() as u64);
    let verdicts = listed.par_iter().map(|file| verdict(&file.source, options, store)).inspect(|_| progress.advance(1));
    let (verdicts, mut files) = (verdicts.collect::<Result<Vec<_>>>()?, Files::default());
    for (file, verdict) in listed.into_iter().zip(verdicts) {
        match verdict {
            Verdict::Unchanged(full_path) => files.unchanged.push(full_path),
            Verdict::Touched(facts) => {
                files.unchanged.push(facts.full_path.clone());
                files.touched.push(facts);
            }
            Verdict::Reread(facts) => {
                files.listed.push(file);
                let read_in = store.map_or(Ok(None), |store| store.last_run(&facts.full_path))?;
                files.facts.push(Facts { read_in, ..facts });
            }
            Verdict::Changed(facts) => {
                files.listed.push(file);
                files.facts.push(facts);
            }
        }
    }
    Ok(files)
}

/// Saves hashing the touched files again.
pub(super) fn note_times(intake: &mut Intake<'_>, files: &Files) -> Result<()> {
    files.touched.iter().try_for_each(|facts| intake.writing()?.0.put_file(&facts.full_path, facts.state.as_ref()))
}

/// What the sources were found to hold.
pub(super) fn listing<'f>(files: &'f Files, sources: &[Source]) -> Listing<'f> {
    let read = files.facts.iter().map(|facts| (&*facts.full_path, true));
    Listing {
        was_read: files.unchanged.iter().map(|path| (&**path, false)).chain(read).collect(),
        folders: sources
            .iter()
            .filter_map(Source::path)
            .filter(|path| path.is_dir())
            .flat_map(Path::canonicalize)
            .collect(),
    }
}

fn verdict(source: &Source, options: Digest, store: Option<&Store>) -> Result<Verdict> {
    let (path, in_memory) = (source.name(), digest_in_memory(source));
    let full_path = match in_memory {
        Some(digest) => format!("{IN_MEMORY}{digest}:{}", path.display()),
        None => path.canonicalize().as_deref().unwrap_or(path).to_string_lossy().into_owned(),
    };
    let metadata = source.path().and_then(|path| path.metadata().ok());
    let metadata = metadata.filter(|metadata| metadata.is_file() && !is_part_of_corpus(path));
    let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok());
    let stat = metadata.as_ref().and_then(stat);
    let stored = store.map(|store| store.file(&full_path)).transpose()?.flatten();
    if stat.is_some() && stored.as_ref().is_some_and(|stored| stored.options == options && stored.stat == stat) {
        return Ok(Verdict::Unchanged(full_path));
    }
    let digest = in_memory.or_else(|| metadata.and_then(|_| Digest::of_file(path).ok()));
    let state = digest.map(|digest| FileState { options, digest, stat });
    let facts = Facts { full_path, modified: modified.unwrap_or_default().as_nanos() as i64, state, read_in: None };
    Ok(match stored.zip(facts.state.as_ref()) {
        Some((stored, state)) if stored == *state => Verdict::Unchanged(facts.full_path),
        Some((stored, state)) if stored.digest != state.digest => Verdict::Changed(facts),
        Some((stored, _)) if stored.options == options => Verdict::Touched(facts),
        Some(_) => Verdict::Reread(facts),
        None => Verdict::Changed(facts),
    })
}

/// A hash of the content of a source in memory. It has no path, so other content counts as another file.
fn digest_in_memory(source: &Source) -> Option<Digest> {
    let hash =
        |cells: Vec<Value<'_>>| Digest::of(serde_json::to_vec(&cells).expect("any cell is JSON")).0.to_le_bytes();
    match source {
        Source::Path(_) => None,
        Source::Bytes(_, bytes) => Some(Digest::of(bytes)),
        Source::Table(_, table) => {
            let mut rows = vec![hash(table.names().map(Value::Text).collect())];
            rows.par_extend((0..table.row_count()).into_par_iter().map(|row| hash(table.row(row).collect())));
            Some(Digest::of(rows.as_flattened()))
        }
    }
}

/// The corpus may lie among its sources, and only SQLite may open it or its log.
fn is_part_of_corpus(path: &Path) -> bool {
    let name = path.to_string_lossy();
    is_corpus_file(Path::new(name.trim_end_matches("-wal").trim_end_matches("-shm")))
}

fn stat(metadata: &Metadata) -> Option<String> {
    let times = [metadata.modified().ok()?, status_changed(metadata)?];
    let [modified, changed] = times.map(|time| time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos());
    (times[1].elapsed().ok()? > FRESH).then(|| format!("{} {modified} {changed}", metadata.len()))
}

/// Copying and unpacking can keep a file's time of modification, but not this one.
#[cfg(unix)]
fn status_changed(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Some(UNIX_EPOCH + Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn status_changed(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok().max(metadata.created().ok())
}
