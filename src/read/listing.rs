//! Finds the files among the sources.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Skipped;
use crate::error::{ReadError, Result};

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
