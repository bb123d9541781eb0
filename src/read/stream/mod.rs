//! Hands over what files hold a piece at a time, so that memory does not grow with their text.

mod batches;
mod disk_archive;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;

use self::batches::{batches, is_long_archive, reckoned, tar_batch};
use self::disk_archive::DiskArchive;
use super::archive::Member;
use super::bulk::BulkFile;
use super::file::{self, Content, Finding, Request};
use super::format::Format;
use super::listing::Twins;
use super::members::Directory;
use super::open_file::{OpenFile, Packing};
use super::records::{Records, Tally};
use super::tar::{self, TarMember};
use super::window::Window;
use super::{Listed, Skipped, annexes, json, limits, parquet, tables};
use crate::document::Cluster;
use crate::document::Document;
use crate::error::{Error, ReadError, Result};
use crate::progress::Progress;

/// Some of what a file holds.
#[derive(Debug)]
pub(crate) enum Piece {
    Documents(Vec<Document>),
    Clusters(Vec<Cluster>),
    /// The ids of a citing and a cited document.
    Links(Vec<(String, String)>),
}

/// Receives what is read, on the calling thread and in a fixed order.
pub(crate) trait Sink {
    /// Some of what the file at this place in the list holds.
    fn take(&mut self, file: usize, piece: Piece) -> Result<()>;

    /// What was taken since the last call is kept, or else dropped because its file (or archive member) could not be
    /// read whole.
    fn settle(&mut self, is_kept: bool) -> Result<()>;

    /// All of this file was read without a fault and gave something, so it need not be read again while it is unchanged.
    fn finish(&mut self, file: usize) -> Result<()>;
}

/// Gives `sink` all that `files` hold. Clusters and links are not joined to documents in other files.
///
/// # Errors
/// If the sink fails, or an edge list or a graph file is named.
pub(crate) fn stream(
    files: &[Listed],
    request: Request<'_>,
    sink: &mut dyn Sink,
    skipped: &mut Skipped,
    progress: &dyn Progress,
) -> Result<()> {
    Stream { request, piece: limits::PIECE, sink, skipped, progress, state: State::default() }.run(files)
}

struct Stream<'s> {
    request: Request<'s>,
    /// The bytes that are parsed at a time.
    piece: u64,
    sink: &'s mut dyn Sink,
    skipped: &'s mut Skipped,
    progress: &'s dyn Progress,
    state: State,
}

#[derive(Default)]
struct State {
    /// The place in the list of the file being read.
    file: usize,
    /// Whether that file has given something that was kept.
    has_given: bool,
    /// Files of Formex by their folder, each with its place in the list and its publication.
    formex: BTreeMap<PathBuf, Vec<(usize, String, Document)>>,
}

/// Whether a file could be read whole. Unlike an [`Error`], its fault does not end the stream.
type Outcome = std::result::Result<(), ReadError>;

impl<'s> Stream<'s> {
    fn run(mut self, files: &[Listed]) -> Result<()> {
        self.progress.start("Reading", files.len() as u64);
        let last_in_folder: HashMap<&Path, usize> = files.iter().map(|file| folder(&file.path)).zip(0..).collect();
        let (request, piece) = (self.request(false), self.piece);
        let size = |Listed { path, .. }: &Listed| reckoned(path, path.metadata().map_or(0, |own| own.len()));
        for batch in batches(files.iter().map(size), piece) {
            let read_one = |listed| (!is_long_archive(listed, piece)).then(|| file::read(listed, request));
            let read: Vec<Option<Vec<Finding>>> = files[batch.clone()].par_iter().map(read_one).collect();
            for (file, findings) in batch.zip(read) {
                self.hand_over_file(file, &files[file], findings)?;
                let folder = folder(&files[file].path);
                if last_in_folder[folder] == file {
                    self.release_formex(|own| own == folder)?;
                }
                self.progress.advance(1);
            }
        }
        Ok(())
    }

    fn request(&self, is_named: bool) -> Request<'s> {
        Request { is_named, piece: Some(self.piece), ..self.request }
    }

    /// A long archive has no findings yet.
    fn hand_over_file(&mut self, file: usize, listed: &Listed, findings: Option<Vec<Finding>>) -> Result<()> {
        (self.state.file, self.state.has_given) = (file, false);
        let (path, faults) = (&listed.path, self.skipped.unreadable.len());
        match findings {
            Some(findings) => self.hand_over(findings, path)?,
            None if Format::of(path) == Format::Tar => self.tar(path)?,
            None => self.long_zip(listed)?,
        }
        self.release_formex(|folder| folder.starts_with(path))?;
        if self.state.has_given && self.skipped.unreadable.len() == faults { self.sink.finish(file) } else { Ok(()) }
    }

    fn long_zip(&mut self, listed: &Listed) -> Result<()> {
        let archive = match DiskArchive::open(&listed.path) {
            Ok(archive) => archive,
            Err(error) => return self.settle(Err(error)),
        };
        let (members, request, piece) = (&archive.members, self.request(false), self.piece);
        let directory = Directory::new(&listed.path, listed.is_named, members.iter().map(|member| &*member.name));
        for batch in batches(members.iter().map(|member| reckoned(Path::new(&member.name), member.size)), piece) {
            let read_one =
                |member: &Member| directory.read(&member.name, |path| archive.source(member, path, piece), request);
            self.hand_over(members[batch].par_iter().flat_map_iter(read_one).collect(), &listed.path)?;
        }
        Ok(())
    }

    fn tar(&mut self, path: &Path) -> Result<()> {
        let (request, piece) = (self.request(false), self.piece);
        let open = || OpenFile::open(path).map(|source| tar::members(source, piece, u64::MAX));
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
            let outcome = match content {
                Ok(Content::Records(Records { publication: Some(publication), documents, .. })) => {
                    let State { file, formex, has_given } = &mut self.state;
                    let held = formex.entry(folder(&path).to_owned()).or_default();
                    held.extend(documents.into_iter().map(|document| (*file, publication.clone(), document)));
                    // A loose file is never finished, so that it is always read with the rest of its act.
                    *has_given |= path != listed;
                    continue;
                }
                Ok(Content::Records(records)) => {
                    records.warn(&path, self.progress);
                    Ok(self.take(records)?)
                }
                Ok(Content::Bulk(bulk)) => self.bulk(&path, bulk)?,
                Ok(Content::Warning(warning)) => {
                    self.progress.note(&format!("{}: {warning}.", path.display()));
                    continue;
                }
                Ok(Content::Long(source)) => match self.long(source, is_named)? {
                    Some(outcome) => outcome,
                    None => continue,
                },
                Ok(other) => {
                    self.refuse(&path, is_named, &other)?;
                    continue;
                }
                Err(error) => Err(error),
            };
            self.settle(outcome)?;
        }
        Ok(())
    }

    fn refuse(&mut self, path: &Path, is_named: bool, content: &Content) -> Result<()> {
        let what = match content {
            Content::Other(what) => {
                self.skipped.add_other(path.to_owned(), is_named, what);
                return Ok(());
            }
            Content::Graph { .. } => "a graph file",
            _ => "an edge list",
        };
        Err(Error::Usage(format!("{} is {what}, and a corpus holds documents", path.display())))
    }

    fn bulk(&mut self, path: &Path, bulk: BulkFile) -> Result<Outcome> {
        let (holds_opinions, mut tally) = (bulk.holds_opinions(), Tally::default());
        let mut rows = match bulk.rows() {
            Ok(rows) => rows,
            Err(error) => return Ok(Err(error)),
        };
        while !rows.is_over {
            let records = rows.piece(self.piece);
            match records.and_then(|records| tally.complete(records, path, rows.is_over && holds_opinions)) {
                Ok(records) => self.take(records)?,
                Err(error) => return Ok(Err(error)),
            }
        }
        tally.warn(path, self.progress);
        rows.note_flaws(self.progress);
        Ok(Ok(()))
    }

    /// Hands over long JSON or a long table. There is no outcome to settle if it holds something else.
    fn long(&mut self, source: OpenFile, is_named: bool) -> Result<Option<Outcome>> {
        let (path, request, piece) = (&source.path.clone(), self.request(is_named), self.piece);
        let opened = match Format::of(path) {
            Format::Parquet => parquet::Rows::open(source)
                .map(|rows| self.pieces(path, request, parquet::pieces(rows, piece, request))),
            Format::Json => {
                Window::new(source, piece).map(|text| self.pieces(path, request, json::long::pieces(text, request)))
            }
            _ => Window::new(source, piece).map(|text| self.pieces(path, request, tables::pieces(text, request))),
        };
        opened.unwrap_or_else(|error| Ok(Some(Err(error))))
    }

    fn pieces(
        &mut self,
        path: &Path,
        request: Request<'_>,
        mut next: impl FnMut() -> std::result::Result<Option<Content>, ReadError>,
    ) -> Result<Option<Outcome>> {
        let (mut tally, mut is_last) = (Tally::default(), false);
        while !is_last {
            let records = match next() {
                Ok(Some(Content::Records(records))) => Ok(records),
                Ok(Some(other)) => {
                    return self.refuse(path, request.is_named, &other.if_wanted(request)).map(|()| None);
                }
                Ok(None) => {
                    is_last = true;
                    Ok(Records::default())
                }
                Err(error) => Err(error),
            };
            match records.and_then(|records| tally.complete(records, path, is_last)) {
                Ok(records) => self.take(records)?,
                Err(error) => return Ok(Some(Err(error))),
            }
        }
        tally.warn(path, self.progress);
        Ok(Some(Ok(())))
    }

    fn take(&mut self, Records { documents, clusters, links, .. }: Records) -> Result<()> {
        let pieces = [
            (!documents.is_empty()).then_some(Piece::Documents(documents)),
            (!clusters.is_empty()).then_some(Piece::Clusters(clusters)),
            (!links.is_empty()).then_some(Piece::Links(links)),
        ];
        for piece in pieces.into_iter().flatten() {
            self.state.has_given = true;
            self.sink.take(self.state.file, piece)?;
        }
        Ok(())
    }

    fn settle(&mut self, outcome: Outcome) -> Result<()> {
        let is_kept = outcome.is_ok();
        self.skipped.unreadable.extend(outcome.err());
        self.sink.settle(is_kept)
    }

    /// Joins and hands over the acts of the folders that have been passed. Each counts as its main file's.
    fn release_formex(&mut self, is_passed: impl Fn(&Path) -> bool) -> Result<()> {
        let passed: Vec<PathBuf> = self.state.formex.keys().filter(|folder| is_passed(folder)).cloned().collect();
        for held in passed.iter().filter_map(|folder| self.state.formex.remove(folder)) {
            let files: HashMap<PathBuf, usize> =
                held.iter().map(|(file, _, document)| (document.metadata.origin.clone(), *file)).collect();
            for act in annexes::join(held.into_iter().map(|(_, name, document)| (name, document)).collect()) {
                self.sink.take(files[&act.metadata.origin], Piece::Documents(vec![act]))?;
                self.sink.settle(true)?;
            }
        }
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
