//! Replaces several files together. Each is written under a temporary name, and renamed once all are complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::paths::resolved;
use super::{Fill, unwritten};
use crate::error::Result;

/// Until it is committed, no older file has changed.
#[derive(Default)]
pub(super) struct Replacement {
    changes: Vec<Change>,
}

struct Change {
    /// As the user gave it, for messages.
    path: PathBuf,
    /// Where it leads, so that a link stays a link.
    target: PathBuf,
    /// Without one, the file is removed.
    draft: Option<TempPath>,
}

impl Replacement {
    /// Writes the new content of `path` to a temporary file, and returns that file's path.
    pub fn draft(&mut self, path: &Path, fill: Fill<'_>) -> Result<PathBuf> {
        let fault = |error| unwritten(path, error);
        // A device or a named pipe cannot be replaced.
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            File::create(path).and_then(|device| buffered(&device, fill)).map_err(fault)?;
            return Ok(path.to_owned());
        }
        let target = resolved(path);
        let draft = draft_beside(&target, fill).map_err(fault)?;
        let place = draft.to_path_buf();
        self.changes.push(Change { path: path.to_owned(), target, draft: Some(draft) });
        Ok(place)
    }

    pub fn remove(&mut self, path: &Path) {
        self.changes.push(Change { path: path.to_owned(), target: path.to_owned(), draft: None });
    }

    /// All old files are moved aside before any new one is moved in, so that not even a kill leaves a mixture. The file
    /// that was drafted last is the last moved out and the first moved in.
    pub fn commit(self) -> Result<()> {
        let (mut old_files, mut renames) = (Vec::new(), Vec::new());
        let is_one_rename = matches!(self.changes[..], [Change { draft: Some(_), .. }]);
        for Change { path, target, .. } in self.changes.iter().filter(|old| !is_one_rename && old.target.exists()) {
            let aside = temporary_beside(target).map_err(|error| unwritten(path, error))?.into_temp_path();
            renames.push((path, target.clone(), aside.to_path_buf()));
            old_files.push(aside);
        }
        for Change { path, target, draft } in self.changes.iter().rev() {
            renames.extend(draft.as_ref().map(|draft| (path, draft.to_path_buf(), target.clone())));
        }
        for (done, (path, from, to)) in renames.iter().enumerate() {
            let Err(error) = fs::rename(from, to) else { continue };
            if renames[..done].iter().rev().try_for_each(|(_, from, to)| fs::rename(to, from)).is_err() {
                // An old file under a temporary name is better than none.
                old_files.iter_mut().for_each(|aside| aside.disable_cleanup(true));
            }
            return Err(unwritten(path, error));
        }
        Ok(())
    }
}

fn draft_beside(target: &Path, fill: Fill<'_>) -> io::Result<TempPath> {
    let draft = temporary_beside(target)?;
    let old = target.metadata().ok();
    old.iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
    buffered(draft.as_file(), fill)?;
    if old.is_some() {
        // A network drive may report a full disk only now.
        draft.as_file().sync_data()?;
    }
    Ok(draft.into_temp_path())
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    // Made this way, the file gets the permissions of any new file and not those of a private temporary one.
    tempfile::Builder::new().prefix(".lexgraph").make_in(folder, |path| File::create_new(path))
}

fn buffered(file: &File, fill: Fill<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out).and_then(|()| out.flush())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(folder: &Path) -> Vec<String> {
        let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut texts: Vec<String> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
        texts.sort();
        texts
    }

    /// Has `a` and `b` replaced and `c` removed, and gives the draft of `a`.
    fn drafted(folder: &Path) -> (Replacement, PathBuf) {
        ["a", "b", "c"].iter().for_each(|name| fs::write(folder.join(name), format!("old {name}")).unwrap());
        let mut replacement = Replacement::default();
        replacement.remove(&folder.join("c"));
        let draft = replacement.draft(&folder.join("a"), &|out| out.write_all(b"new a")).unwrap();
        replacement.draft(&folder.join("b"), &|out| out.write_all(b"new b")).unwrap();
        (replacement, draft)
    }

    #[test]
    fn a_commit_leaves_only_the_new_files() {
        let folder = tempfile::tempdir().unwrap();
        drafted(folder.path()).0.commit().unwrap();
        assert_eq!(contents(folder.path()), ["new a", "new b"]);
    }

    #[test]
    fn a_failed_write_leaves_only_the_old_files() {
        let folder = tempfile::tempdir().unwrap();
        let fill: Fill<'_> = &|out| out.write_all(b"new").and(Err(io::Error::other("disk full")));
        let failure = drafted(folder.path()).0.draft(&folder.path().join("out.csv"), fill);
        assert!(failure.unwrap_err().to_string().ends_with("out.csv: disk full"));
        assert_eq!(contents(folder.path()), ["old a", "old b", "old c"]);
    }

    #[test]
    fn a_failure_of_the_last_rename_undoes_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let (replacement, draft) = drafted(folder.path());
        fs::remove_file(draft).unwrap();
        assert!(replacement.commit().is_err());
        assert_eq!(contents(folder.path()), ["old a", "old b", "old c"]);
        assert_eq!(fs::read(folder.path().join("b")).unwrap(), b"old b");
    }
}
