//! The one way to write an output file, so that no output can overwrite an input or a corpus.

mod paths;
mod replacement;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::paths::{file_id, resolved};
use self::replacement::Replacement;
use crate::error::{Error, Result};
use crate::read::{self, ColumnName, Encoding, InputKind, Listed, Request, Skipped};
use crate::store::belongs_to_corpus;

/// Writes the content of a file.
pub type Fill<'f> = &'f dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Knows what a command reads, and writes its outputs. It replaces no file that is read, and no corpus file.
///
/// ```
/// use lexgraph::guard::Guard;
///
/// let guard = Guard::default().reading(["fixtures"]);
/// assert!(guard.write("fixtures/mapp-v-ohio.txt".as_ref(), &|out| out.write_all(b"id,rank")).is_err());
/// ```
#[derive(Debug, Clone, Default)]
pub struct Guard {
    sources: Vec<GuardedInput>,
}

/// A file or a folder, with the options that decide which files of a folder are passed over.
#[derive(Debug, Clone)]
struct GuardedInput {
    path: PathBuf,
    kind: Option<InputKind>,
    columns: Vec<ColumnName>,
    encoding: Option<Encoding>,
}

impl Guard {
    /// Also protects these files, and the documents in these folders.
    pub fn reading(self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.reading_as(paths, Some(InputKind::Documents), &[], None)
    }

    /// Also protects what [`read::read`] takes from these files and folders.
    pub(crate) fn reading_as(
        mut self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        kind: Option<InputKind>,
        columns: &[ColumnName],
        encoding: Option<Encoding>,
    ) -> Self {
        // The working directory may change before the answer is saved.
        let paths = paths.into_iter().filter_map(|path| std::path::absolute(path).ok());
        self.sources.extend(paths.map(|path| GuardedInput { path, kind, columns: columns.to_vec(), encoding }));
        self
    }

    /// The files and folders that it protects.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().map(|source| &*source.path)
    }

    /// Fails if any of `outputs` may not be written. It needs nothing to have been read, so it can come before the work.
    pub fn check(&self, outputs: &[impl AsRef<Path>]) -> Result<()> {
        let (mut targets, mut replaced) = (Vec::new(), Vec::new());
        for output in outputs.iter().map(AsRef::as_ref) {
            let target = resolved(output);
            if targets.contains(&target) {
                return Err(Error::Usage(format!("{} is named for two outputs", output.display())));
            }
            if belongs_to_corpus(&target) {
                return Err(refusal(output, "a corpus file"));
            }
            match target.metadata() {
                Ok(old) if old.is_dir() => return Err(unwritten(output, io::ErrorKind::IsADirectory.into())),
                Ok(old) if old.is_file() => replaced.push((output, file_id(&target), old.permissions())),
                _ => {}
            }
            targets.push(target);
        }
        for source in self.sources.iter().filter(|_| !replaced.is_empty()) {
            let files = read::list(&[source.path.clone().into()], &mut Skipped::default()).unwrap_or_default();
            let request = Request {
                kind: source.kind,
                columns: &source.columns,
                encoding: source.encoding,
                ..Request::default()
            };
            let clash = |file: &Listed| {
                let id = file_id(file.path());
                let (output, ..) = replaced.iter().find(|(_, old, _)| id.is_some() && *old == id)?;
                let is_read = !read::is_passed_over(file, request);
                is_read.then(|| refusal(output, &format!("the input {}", file.path().display())))
            };
            files.par_iter().find_map_first(clash).map_or(Ok(()), Err)?;
        }
        match replaced.iter().find(|(.., permissions)| permissions.readonly()) {
            Some((output, ..)) => Err(unwritten(output, io::Error::other("it is read-only"))),
            None => Ok(()),
        }
    }

    /// Creates or replaces a file. If that fails, an older file stays as it was.
    pub fn write(&self, path: &Path, fill: Fill<'_>) -> Result<()> {
        self.write_all(&[(path, fill)])
    }

    /// Creates or replaces all of these files, or none.
    pub fn write_all(&self, files: &[(&Path, Fill<'_>)]) -> Result<()> {
        self.check(&Vec::from_iter(files.iter().map(|(path, _)| path)))?;
        let mut replacement = Replacement::default();
        files.iter().try_for_each(|&(path, fill)| replacement.draft(path, fill).map(drop))?;
        replacement.commit()
    }
}

fn refusal(output: &Path, victim: &str) -> Error {
    Error::Usage(format!("writing {} would replace {victim}; choose another output", output.display()))
}

fn unwritten(path: &Path, source: io::Error) -> Error {
    Error::Write { path: path.to_owned(), source }
}
