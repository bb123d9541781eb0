//! Finds the documents of a corpus file that have moved: gone from one file, and read again from another.
//!
//! A document that is only missing stays: a folder may be emptied for the next volume, or be on an unplugged drive.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::offer::is_known_by_place;
use super::{copies, versions};
use crate::document::{Document, Metadata};
use crate::error::Result;
use crate::store::{Digest, DocumentRow, Store};
use crate::text::clean;

/// The size of a text's MinHash sketch. Two texts that share half their words are missed once in 600 times.
const SKETCH: usize = 16;

/// The most documents listed under one key, so that boilerplate which thousands share does not take quadratic time.
const MAX_POSTINGS: usize = 32;

/// A document is compared with this many candidates, those that share the most keys with it.
const MAX_COMPARED: usize = 4;

/// What stands for the full path of a source in memory starts with this.
pub(super) const IN_MEMORY: &str = "memory:";

/// What the sources of one `add` hold.
pub(crate) struct Listing<'l> {
    /// Each file by its full path, and whether it was new or changed.
    pub was_read: HashMap<&'l str, bool>,
    /// The full paths of the sources that are folders.
    pub folders: Vec<PathBuf>,
}

pub(super) struct Moves {
    /// The rows that a later row supersedes.
    pub outdated: Vec<DocumentRow>,
    /// How many of those later ones this run has read.
    pub arrived: usize,
    /// Files with a publisher's records of decisions, which have been read again under another name.
    pub renamed_records: Vec<String>,
    /// Files that no longer exist. They are forgotten, so that they are read if they come back and not sought again.
    pub gone: BTreeSet<String>,
}

impl Moves {
    pub fn find(store: &Store, listing: &Listing<'_>, this_run: Option<i64>) -> Result<Self> {
        let files_added = listing.was_read.iter().filter(|(_, was_read)| **was_read);
        let beside: HashSet<&Path> = files_added.filter_map(|(file, _)| Path::new(file).parent()).collect();
        let whole_files = files_near(store, listing, &beside)?;
        let is_listed = |file: &str| listing.was_read.contains_key(file);
        let vanished = whole_files.keys().filter(|file| !is_listed(file) && is_gone(file));
        let mut gone: BTreeSet<String> = vanished.cloned().collect();
        let rows = rows_concerned(store, listing.was_read.keys().copied().chain(gone.iter().map(String::as_str)))?;
        let mut last_read: HashMap<&str, i64> = HashMap::default();
        for DocumentRow { provenance, .. } in &rows {
            let seen = last_read.entry(&provenance.file).or_default();
            *seen = provenance.seen.max(*seen);
        }
        let is_latest = |row: &DocumentRow| row.provenance.seen == last_read[&*row.provenance.file];
        let (present, others): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| is_listed(&row.provenance.file) && is_latest(row));
        let has_left = |row: &DocumentRow| match &row.provenance.file {
            file if is_listed(file) => whole_files.contains_key(file),
            file => is_gone(file),
        };
        let by_name = |row: &DocumentRow| Ok(names(row));
        let (mut moved, rest) = MoveSearch { store, has_left: &has_left }.run(&others, &present, &by_name)?;

        // A document that was both renamed and corrected can be matched only by its text. That is costly, so it is
        // tried once, and only if it has left a file or a folder that is being added.
        let has_just_left = |row: &&DocumentRow| {
            let file = &row.provenance.file;
            gone.contains(file) || listing.was_read.get(&**file) == Some(&true)
        };
        let by_words = |row: &DocumentRow| Ok(sketch(&store.text(row.digest)?.0));
        let rest = Vec::from_iter(rest.into_iter().filter(has_just_left));
        moved.extend(MoveSearch { store, has_left: &has_left }.run(&rest, &present, &by_words)?.0);

        let listed_digests: HashSet<&Digest> =
            listing.was_read.keys().filter_map(|file| whole_files.get(*file)).collect();
        let mut renamed_records = Vec::new();
        for file in store.files_of_decisions()?.into_iter().filter(|file| !is_listed(file) && is_gone(file)) {
            renamed_records
                .extend(store.file(&file)?.filter(|state| listed_digests.contains(&state.digest)).map(|_| file));
        }
        let left = moved.iter().map(|(old, _)| &old.provenance.file).filter(|file| !is_listed(file));
        gone.extend(left.chain(&renamed_records).cloned());
        let arrived = moved.iter().filter(|(_, new)| Some(new.provenance.seen) == this_run).map(|(_, new)| new.number);
        let arrived = HashSet::from_iter(arrived).len();
        Ok(Self { outdated: moved.into_iter().map(|(old, _)| old.clone()).collect(), arrived, renamed_records, gone })
    }
}

/// The files that are stored whole, with their digests, if they are listed, in a listed folder or `beside` a new one.
fn files_near(store: &Store, listing: &Listing<'_>, beside: &HashSet<&Path>) -> Result<HashMap<String, Digest>> {
    let mut files = HashMap::default();
    for folder in &listing.folders {
        files.extend(store.files_in(folder)?);
    }
    for &folder in beside.iter().filter(|folder| !listing.folders.iter().any(|top| folder.starts_with(top))) {
        files.extend(store.files_in(folder)?.into_iter().filter(|(file, _)| Path::new(file).parent() == Some(folder)));
    }
    for &file in listing.was_read.keys() {
        if !files.contains_key(file) {
            files.extend(store.file(file)?.map(|state| (file.to_owned(), state.digest)));
        }
    }
    Ok(files)
}

/// In order, the rows of some files, and any others that have the id or the text of one of those.
fn rows_concerned<'f>(store: &Store, files: impl Iterator<Item = &'f str>) -> Result<Vec<DocumentRow>> {
    let mut rows = BTreeMap::new();
    for file in files {
        rows.extend(store.rows("file = ?", [file])?.into_iter().map(|row| (row.number, row)));
    }
    let mut others: Vec<i64> = Vec::new();
    for id in BTreeSet::from_iter(rows.values().map(|row| &row.metadata.id)) {
        others.extend(store.column::<i64>("SELECT number FROM documents WHERE id = ?", [id])?);
    }
    for digest in BTreeSet::from_iter(rows.values().map(|row| row.digest)) {
        others.extend(store.column::<i64>("SELECT number FROM documents WHERE digest = ?", [digest])?);
    }
    for number in others {
        if !rows.contains_key(&number) {
            rows.extend(store.rows("number = ?", [number])?.pop().map(|row| (number, row)));
        }
    }
    Ok(rows.into_values().collect())
}

/// An old row, and the row that supersedes it.
type Move<'r> = (&'r DocumentRow, &'r DocumentRow);

struct MoveSearch<'s> {
    store: &'s Store,
    has_left: &'s (dyn Fn(&DocumentRow) -> bool + Sync),
}

impl MoveSearch<'_> {
    /// Pairs each of `old` that it can with a later one of `new` that shares a key with it, and gives the rest too.
    fn run<'r>(
        &self,
        old: &[&'r DocumentRow],
        new: &[&'r DocumentRow],
        keys: &(dyn Fn(&DocumentRow) -> Result<Vec<u64>> + Sync),
    ) -> Result<(Vec<Move<'r>>, Vec<&'r DocumentRow>)> {
        let earliest = old.iter().map(|row| row.provenance.seen).min().unwrap_or(i64::MAX);
        let new: Vec<&DocumentRow> = new.iter().rev().copied().filter(|row| row.provenance.seen > earliest).collect();
        let mut postings: HashMap<u64, Vec<usize>> = HashMap::default();
        for (place, keys) in new.par_iter().map(|row| keys(row)).collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
            for key in keys {
                let places = postings.entry(key).or_default();
                places.extend((places.len() < MAX_POSTINGS).then_some(place));
            }
        }
        let successor = |old: &&DocumentRow| {
            let keys = if new.is_empty() { Vec::new() } else { keys(old)? };
            let mut places: Vec<usize> = keys.iter().filter_map(|key| postings.get(key)).flatten().copied().collect();
            places.retain(|&place| new[place].provenance.seen > old.provenance.seen);
            places.sort_unstable();
            let mut candidates = Vec::from_iter(places.chunk_by(|a, b| a == b));
            candidates.sort_by_key(|shared| Reverse(shared.len()));
            candidates.truncate(if !candidates.is_empty() && (self.has_left)(old) { MAX_COMPARED } else { 0 });
            for candidate in candidates.into_iter().map(|shared| new[shared[0]]) {
                if self.supersedes(candidate, old)? {
                    return Ok(Some(candidate));
                }
            }
            Ok(None)
        };
        let (mut moved, mut rest) = (Vec::new(), Vec::new());
        for (&old, successor) in old.iter().zip(old.par_iter().map(successor).collect::<Result<Vec<_>>>()?) {
            match successor {
                Some(new) => moved.push((old, new)),
                None => rest.push(old),
            }
        }
        Ok((moved, rest))
    }

    fn supersedes(&self, new: &DocumentRow, old: &DocumentRow) -> Result<bool> {
        // An id from the record itself, unlike one from its file's name, survives a move: another id is another record.
        if new.metadata.id != old.metadata.id && !(is_known_by_place(&new.metadata) && is_known_by_place(&old.metadata))
        {
            return Ok(false);
        }
        let document = |row: &DocumentRow| -> Result<Document> {
            Ok(Document { metadata: row.metadata.clone(), text: self.store.text(row.digest)?.0 })
        };
        let is_unchanged = new.digest == old.digest && fields(new) == fields(old);
        Ok(is_unchanged || versions::is_moved(&document(old)?, &document(new)?))
    }
}

/// Whether no file has this full path any more. If a link stands in its place, the file has another.
fn is_gone(file: &str) -> bool {
    match Path::new(file).canonicalize() {
        // It never was on a disk, so its absence says nothing.
        _ if file.starts_with(IN_MEMORY) => false,
        Ok(full_path) => full_path != Path::new(file),
        Err(error) => matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
    }
}

/// A document's metadata without its id and origin, as text to compare.
fn fields(row: &DocumentRow) -> String {
    format!("{:?}", Metadata { id: String::new(), origin: PathBuf::new(), ..row.metadata.clone() })
}

/// The keys that a document keeps if it is only renamed, or only moved and corrected.
fn names(row: &DocumentRow) -> Vec<u64> {
    let (DocumentRow { metadata: Metadata { id, name, .. }, digest, .. }, hasher) = (row, FixedState::default());
    vec![hasher.hash_one(id), hasher.hash_one(digest), hasher.hash_one((id, digest)), hasher.hash_one((digest, name))]
}

fn sketch(text: &str) -> Vec<u64> {
    let mut runs = copies::runs(&String::from(clean(text)));
    runs.sort_unstable();
    runs.dedup();
    runs[..SKETCH.min(runs.len())].to_vec()
}
