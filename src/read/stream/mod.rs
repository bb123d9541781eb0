//! The one driver of the readers. It hands what sources hold to a sink: a corpus file takes it a piece at a time, so that
//! memory does not grow with the text, and `memory` gathers it all.

mod batches;
mod disk_archive;
pub(super) mod memory;
mod sink;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use self::batches::{batches, estimated_size, file_batches, is_long_archive, tar_batch};
use self::disk_archive::DiskArchive;
pub(crate) use self::sink::Sink;
use super::archive::Member;
use super::bulk::{BulkFile, BulkKind};
use super::content::{FileContent, Finding, Request};
use super::format::Format;
use super::listing::Twins;
use super::open_file::{OpenFile, Packing};
use super::records::{Records, Tally};
use super::tar::{self, TarMember};
use super::whole::{self, Directory};
use super::window::Window;
use super::{Listed, Skipped, Source, annexes, json, limits, parquet, tables};
use crate::document::Document;
use crate::error::{ReadError, Result};
use crate::progress::Progress;

/// Gives `sink` all that `files` hold, in pieces. Clusters and links are not joined to documents in other files.
///
/// # Errors
/// If the sink fails.
pub(crate) fn stream(
    files: &[Listed],
    request: Request<'_>,
    sink: &mut impl Sink,
    skipped: &mut Skipped,
    progress: &dyn Progress,
) -> Result<()> {
    Driver::new(Request { piece: Some(limits::PIECE), ..request }, sink, skipped, progress).run(files)
}

struct Driver<'s, S> {
    request: Request<'s>,
    sink: &'s mut S,
    skipped: &'s mut Skipped,
    progress: &'s dyn Progress,
    /// The place in the list of the file being read.
    file: usize,
    /// Whether that file has given something that was kept.
    has_given: bool,
    /// Files of Formex by their folder, each with its place in the list and its publication.
    formex: BTreeMap<PathBuf, Vec<(usize, String, Document)>>,
}

impl<'s, S: Sink> Driver<'s, S> {
    fn new(request: Request<'s>, sink: &'s mut S, skipped: &'s mut Skipped, progress: &'s dyn Progress) -> Self {
        Self { request, sink, skipped, progress, file: 0, has_given: false, formex: BTreeMap::new() }
    }

    fn run(&mut self, files: &[Listed]) -> Result<()> {
        let Self { request, progress, .. } = *self;
        progress.start("Reading", files.len() as u64);
        let last_in_folder: HashMap<&Path, usize> = files.iter().map(|file| folder(file.path())).zip(0..).collect();
        // Files that are read whole are done once they are parsed; others once they are handed over.
        let (steps_parsed, steps_handed) = if request.piece.is_none() { (1, 0) } else { (0, 1) };
        for batch in file_batches(files, request.piece) {
            let read_one = |listed| {
                progress
                    .check()
                    .map(|()| (!is_long_archive(listed, request.piece)).then(|| whole::read(listed, request)))
            };
            let read = files[batch.clone()].par_iter().map(read_one).inspect(|_| progress.advance(steps_parsed));
            let read = read.collect::<Result<Vec<_>>>()?;
            self.foresee(read.iter().flatten().flatten());
            for (file, findings) in batch.zip(read) {
                self.hand_over_file(file, &files[file], findings)?;
                let folder = folder(files[file].path());
                if last_in_folder[folder] == file {
                    self.release_formex(|held| held == folder)?;
                }
                progress.advance(steps_handed);
            }
        }
        self.join_formex(self.formex.keys().cloned().collect())
    }

    fn foresee<'f>(&mut self, findings: impl Iterator<Item = &'f Finding>) {
        let documents = findings.flat_map(|finding| match &finding.content {
            Ok(FileContent::Records(records)) => &records.documents[..],
            _ => &[],
        });
        self.sink.foresee(&Vec::from_iter(documents.map(|document| document.text.as_str())));
    }

    /// The bytes that are parsed at a time. Bulk files are read in pieces for every sink.
    fn piece(&self) -> u64 {
        self.request.piece.unwrap_or(limits::PIECE)
    }

    /// `findings` is `None` for a long archive, which is read here a member at a time.
    fn hand_over_file(&mut self, file: usize, listed: &Listed, findings: Option<Vec<Finding>>) -> Result<()> {
        (self.file, self.has_given) = (file, false);
        let (path, faults) = (listed.path(), self.skipped.unreadable.len());
        match findings {
            Some(findings) => self.hand_over(findings, path)?,
            None if Format::of(path) == Format::Tar => self.tar(&listed.source)?,
            None => self.long_zip(listed)?,
        }
        self.release_formex(|folder| folder.starts_with(path))?;
        if self.has_given && self.skipped.unreadable.len() == faults { self.sink.finish(file) } else { Ok(()) }
    }

    fn long_zip(&mut self, listed: &Listed) -> Result<()> {
        let archive = match DiskArchive::open(&listed.source) {
            Ok(archive) => archive,
            Err(error) => return self.settle(Err(error)),
        };
        let (members, request, piece) = (&archive.members, self.request, self.piece());
        let directory = Directory::new(listed.path(), listed.is_named, members.iter().map(|member| &*member.name));
        for batch in batches(members.iter().map(|member| estimated_size(Path::new(&member.name), member.size)), piece) {
            let read_one =
                |member: &Member| directory.read(&member.name, |path| archive.source(member, path, piece), request);
            self.hand_over(members[batch].par_iter().flat_map_iter(read_one).collect(), listed.path())?;
        }
        Ok(())
    }

    fn tar(&mut self, source: &Source) -> Result<()> {
        let (path, request, piece) = (source.name(), self.request, self.piece());
        let open = || OpenFile::of(source).map(|file| tar::members(file, piece, u64::MAX));
        let mut members = match open() {
            Ok(members) => members,
            Err(error) => return self.settle(Err(error)),
        };
        let (mut directory, mut is_listed) = (Directory::new(path, false, std::iter::empty()), false);
        loop {
            let (batch, fault) = tar_batch(&mut members, piece);
            // The names of later members cost a further pass, so they are asked for only when they matter.
            if !is_listed && batch.iter().any(|member| Twins::may_have(Path::new(&member.name))) {
                let names: Vec<String> = open().into_iter().flatten().flatten().map(|member| member.name).collect();
                (directory, is_listed) = (Directory::new(path, false, names.iter().map(String::as_str)), true);
            }
            let is_last = batch.is_empty() || fault.is_some();
            let read_one = |TarMember { name, size, stream }| {
                directory.read(
                    &name,
                    |path| OpenFile::streamed_member(path, size, stream, Packing::of_streamed_member()),
                    request,
                )
            };
            self.hand_over(batch.into_par_iter().flat_map_iter(read_one).collect(), path)?;
            if is_last {
                return self.settle(fault.map_or(Ok(()), Err));
            }
        }
    }

    /// Hands over what was found in the file `listed`.
    fn hand_over(&mut self, findings: Vec<Finding>, listed: &Path) -> Result<()> {
        for Finding { path, is_named, content } in findings {
            // Members come in order of name, so those of one folder are together.
            self.release_formex(|folder| folder.starts_with(listed) && !path.starts_with(folder))?;
            match content {
                Ok(content) => self.content(&path, Request { is_named, ..self.request }, content, listed)?,
                Err(error) => self.settle(Err(error))?,
            }
        }
        Ok(())
    }

    fn content(&mut self, path: &Path, request: Request<'_>, content: FileContent, listed: &Path) -> Result<()> {
        match content {
            FileContent::Records(Records { publication: Some(publication), documents, .. }) => {
                // Where files are read whole, all the acts are held together, and come after the other documents.
                let group = if request.piece.is_some() { folder(path) } else { Path::new("") };
                let held = self.formex.entry(group.to_owned()).or_default();
                held.extend(documents.into_iter().map(|document| (self.file, publication.clone(), document)));
                // A loose file is never finished, so that it is always read with the rest of its act.
                self.has_given |= path != listed;
            }
            FileContent::Records(records) => {
                records.warn(path, self.progress);
                self.take(path, records)?;
                self.settle(Ok(()))?;
            }
            FileContent::Bulk(file) => {
                if let Some(file) = self.sink.postpone(file, request.is_named || request.takes_edges()) {
                    self.bulk(file, None)?;
                }
            }
            FileContent::Long(source) => match long_reader(source, self.piece(), request) {
                Ok(next) => self.pieces(path, request, next, listed)?,
                Err(error) => self.settle(Err(error))?,
            },
            FileContent::Graph(input) => self.sink.take_graph(path, input)?,
            FileContent::Warning(warning) => self.progress.note(&format!("{}: {warning}.", path.display())),
            FileContent::Other(what) => self.skipped.add_other(path.to_owned(), request.is_named, what),
        }
        Ok(())
    }

    /// Hands over a bulk file, or only its rows about the `wanted` ids.
    fn bulk(&mut self, file: BulkFile, wanted: Option<&HashSet<String>>) -> Result<()> {
        let (path, needs_text, mut tally) =
            (&file.source.path.clone(), file.kind() == BulkKind::Opinions, Tally::default());
        let mut rows = match file.rows() {
            Ok(rows) => rows,
            Err(error) => return self.settle(Err(error)),
        };
        while !rows.is_over {
            let records = rows.piece(self.piece(), wanted);
            match records.and_then(|records| tally.complete(records, path, rows.is_over && needs_text)) {
                Ok(records) => self.take(path, records)?,
                Err(error) => return self.settle(Err(error)),
            }
        }
        tally.warn(path, self.progress);
        rows.note_flaws(self.progress);
        self.settle(Ok(()))
    }

    /// Hands over long JSON or a long table.
    fn pieces(&mut self, path: &Path, request: Request<'_>, mut next: LongReader<'_>, listed: &Path) -> Result<()> {
        let (mut tally, mut is_last) = (Tally::default(), false);
        while !is_last {
            let records = match next() {
                Ok(Some(FileContent::Records(records))) => Ok(records),
                Ok(Some(other)) => return self.content(path, request, other.if_wanted(request), listed),
                Ok(None) => {
                    is_last = true;
                    Ok(Records::default())
                }
                Err(error) => Err(error),
            };
            match records.and_then(|records| tally.complete(records, path, is_last)) {
                Ok(records) => self.take(path, records)?,
                Err(error) => return self.settle(Err(error)),
            }
        }
        tally.warn(path, self.progress);
        self.settle(Ok(()))
    }

    fn take(&mut self, path: &Path, records: Records) -> Result<()> {
        self.progress.check()?;
        if records.documents.is_empty() && records.clusters.is_empty() && records.links.is_empty() {
            return Ok(());
        }
        self.has_given = true;
        self.sink.take(self.file, path, records)
    }

    /// Ends a file or a member of an archive. Its fault is listed, and does not end the reading.
    fn settle(&mut self, outcome: std::result::Result<(), ReadError>) -> Result<()> {
        let is_kept = outcome.is_ok();
        self.skipped.unreadable.extend(outcome.err());
        self.sink.settle(is_kept)
    }

    /// Hands over the acts of the folders that have been passed, so that memory stays bounded.
    fn release_formex(&mut self, is_passed: impl Fn(&Path) -> bool) -> Result<()> {
        let passed = self.formex.keys().filter(|folder| self.request.piece.is_some() && is_passed(folder));
        self.join_formex(passed.cloned().collect())
    }

    /// Joins and hands over the acts held for these folders. Each is credited to its main file.
    fn join_formex(&mut self, folders: Vec<PathBuf>) -> Result<()> {
        for held in folders.iter().filter_map(|folder| self.formex.remove(folder)) {
            let files: HashMap<PathBuf, usize> =
                held.iter().map(|(file, _, document)| (document.metadata.origin.clone(), *file)).collect();
            for act in annexes::join(held.into_iter().map(|(_, name, document)| (name, document)).collect()) {
                let path = act.metadata.origin.clone();
                self.sink.take(files[&path], &path, Records { documents: vec![act], ..Records::default() })?;
                self.sink.settle(true)?;
            }
        }
        Ok(())
    }
}

/// Gives the next piece of a file at each call.
type LongReader<'r> = Box<dyn FnMut() -> std::result::Result<Option<FileContent>, ReadError> + 'r>;

fn long_reader(source: OpenFile, piece: u64, request: Request<'_>) -> std::result::Result<LongReader<'_>, ReadError> {
    Ok(match Format::of(&source.path) {
        Format::Parquet => Box::new(parquet::pieces(parquet::Rows::open(source)?, piece, request)),
        Format::Json => Box::new(json::long::pieces(Window::new(source, piece)?, request)),
        _ => Box::new(tables::pieces(Window::new(source, piece)?, request)),
    })
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
