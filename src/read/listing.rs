//! Finds the files among the sources.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use walkdir::WalkDir;

use super::format::Format;
use super::{Skipped, Source, open_file};
use crate::error::{ReadError, Result};
use crate::util::shard::Shard;

/// A file to be read.
#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub source: Source,
    /// Whether the user named it, and not only its folder.
    pub is_named: bool,
    /// Whether it is one of the [`Twins`].
    pub has_twin: bool,
}

impl Listed {
    /// Its path, or its name if it is in memory.
    pub fn path(&self) -> &Path {
        self.source.name()
    }
}

/// A volume of the Caselaw Access Project has each case twice: `html/0201-01.html` is the twin of `json/0201-01.json`.
pub(super) struct Twins(HashSet<(PathBuf, String)>);

impl Twins {
    pub fn among<'p>(paths: impl Iterator<Item = &'p Path>) -> Self {
        Self(paths.filter_map(|path| Self::case(path, &["json", "cases"], Format::Json)).collect())
    }

    pub fn may_have(page: &Path) -> bool {
        Self::case(page, &["html"], Format::Html).is_some()
    }

    pub fn has(&self, page: &Path) -> bool {
        Self::case(page, &["html"], Format::Html).is_some_and(|case| self.0.contains(&case))
    }

    /// The volume and the name of a file of this format in one of these folders.
    fn case(path: &Path, folders: &[&str], format: Format) -> Option<(PathBuf, String)> {
        let folder = path.parent().filter(|folder| folders.iter().any(|name| folder.ends_with(name)))?;
        (Format::of(path) == format).then_some((folder.parent()?.to_owned(), open_file::stem(path)))
    }
}

/// The files that the sources name or hold, in the order in which `read` takes them.
pub(crate) fn list(sources: &[Source], skipped: &mut Skipped) -> Result<Vec<Listed>> {
    let mut files = Vec::new();
    for source in sources {
        match source.path() {
            Some(path) if path.metadata().map_err(|error| ReadError::io(path, &error))?.is_dir() => {
                add_files_in(path, &mut files, skipped);
            }
            _ => files.push(Listed { source: source.clone(), is_named: true, has_twin: false }),
        }
    }
    let twins = Twins::among(files.iter().map(Listed::path));
    files.iter_mut().for_each(|file| file.has_twin = !file.is_named && twins.has(file.path()));
    Ok(files)
}

/// A shard's files. The XML files of one folder stay together, since they may be the pieces of one Formex act.
pub(crate) fn share(mut files: Vec<Listed>, shard: Shard) -> Vec<Listed> {
    let mut first_xml = HashMap::default();
    let leader = |(place, file): (usize, &Listed)| match Format::of(file.path()) {
        Format::Xml => *first_xml.entry(file.path().parent().map(Path::to_owned)).or_insert(place),
        _ => place,
    };
    let places = shard.of(files.len());
    let mut leaders = Vec::from_iter(files.iter().enumerate().map(leader)).into_iter();
    files.retain(|_| leaders.next().is_some_and(|leader| places.contains(&leader)));
    files
}

fn add_files_in(folder: &Path, files: &mut Vec<Listed>, skipped: &mut Skipped) {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_type().is_dir() || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && !is_beside_corpus(entry.path()) => {
                files.push(Listed { source: entry.into_path().into(), is_named: false, has_twin: false });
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
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
