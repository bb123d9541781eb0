//! Finds the files among the sources.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use walkdir::WalkDir;

use super::Skipped;
use super::format::Format;
use crate::error::{ReadError, Result};
use crate::shard::Shard;

/// A file to be read.
#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub path: PathBuf,
    /// Whether the user named it, and not only its folder.
    pub is_named: bool,
}

/// The files that the sources name or hold, in the order in which `read` takes them.
pub(crate) fn list(sources: &[PathBuf], skipped: &mut Skipped) -> Result<Vec<Listed>> {
    let mut files = Vec::new();
    for source in sources {
        if source.metadata().map_err(|error| ReadError::io(source, &error))?.is_dir() {
            add_files_in(source, &mut files, skipped);
        } else {
            files.push(Listed { path: source.clone(), is_named: true });
        }
    }
    Ok(files)
}

/// A shard's files. The XML files of one folder stay together, since they may be the pieces of one Formex act.
pub(crate) fn share(mut files: Vec<Listed>, shard: Shard) -> Vec<Listed> {
    let mut first_xml = HashMap::default();
    let leader = |(place, file): (usize, &Listed)| match Format::of(&file.path) {
        Format::Xml => *first_xml.entry(file.path.parent().map(Path::to_owned)).or_insert(place),
        _ => place,
    };
    let own = shard.of(files.len());
    let mut leaders = Vec::from_iter(files.iter().enumerate().map(leader)).into_iter();
    files.retain(|_| leaders.next().is_some_and(|leader| own.contains(&leader)));
    files
}

fn add_files_in(folder: &Path, files: &mut Vec<Listed>, skipped: &mut Skipped) {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_type().is_dir() || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && !is_beside_corpus(entry.path()) => {
                files.push(Listed { path: entry.into_path(), is_named: false });
            }
            Ok(_) => {}
            // A link back up the tree leads to files that are read anyway.
            Err(error) => skipped
                .unreadable
                .extend(error.io_error().map(|cause| ReadError::io(error.path().unwrap_or(folder), cause))),
        }
    }
}

pub(super) fn is_corpus(path: &Path) -> bool {
    has_extension(path, "lexgraph")
}

/// Whether it is one of the files that SQLite keeps beside an open corpus.
fn is_beside_corpus(path: &Path) -> bool {
    ["lexgraph-wal", "lexgraph-shm", "lexgraph-journal"].iter().any(|extension| has_extension(path, extension))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
