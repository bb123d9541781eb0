//! Hands over what files hold a piece at a time, so that memory does not grow with their text.

mod disk_archive;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;

use self::disk_archive::DiskArchive;
use super::bulk::BulkFile;
use super::file::{self, Content, Finding, Request};
use super::format::Format;
use super::records::{Records, Tally};
use super::source::{self, Source};
use super::window::Window;
use super::{ColumnName, InputKind, Listed, Skipped, annexes, json, limits, tables};
use crate::document::Cluster;
use crate::document::Document;
use crate::error::{Error, ReadError, Result};
use crate::progress::Progress;

/// Small files are parsed together, up to the bytes of so many pieces.
const PIECES_IN_BATCH: u64 = 4;

/// Nor has a batch more files than this, since each may be open.
const FILES_IN_BATCH: usize = 512;

/// A compressed file is reckoned to hold so many times its size.
const COMPRESSION: u64 = 8;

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
    /// read whole. It is also dropped if the file turns out not to be UTF-8, and is then given again.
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
    kind: Option<InputKind>,
    columns: &[ColumnName],
    sink: &mut dyn Sink,
    skipped: &mut Skipped,
    progress: &dyn Progress,
) -> Result<()> {
    Stream { kind, columns, piece: limits::PIECE, sink, skipped, progress, state: State::default() }.run(files)
}

struct Stream<'s> {
    kind: Option<InputKind>,
    columns: &'s [ColumnName],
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

type Open<'o> = &'o dyn Fn() -> std::result::Result<Source, ReadError>;

impl<'s> Stream<'s> {
    fn run(mut self, files: &[Listed]) -> Result<()> {
        self.progress.start("Reading", files.len() as u64);
        let last_in_folder: HashMap<&Path, usize> = files.iter().map(|file| folder(&file.path)).zip(0..).collect();
        let (request, piece) = (self.request(false), self.piece);
        let size = |Listed { path, .. }: &Listed| reckoned(path, path.metadata().map_or(0, |own| own.len()));
        for batch in batches(files.iter().map(size), piece) {
            let read_one = |&Listed { ref path, is_named }: &Listed| {
                (!is_long_archive(path, is_named, piece)).then(|| file::read(path, Request { is_named, ..request }))
            };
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
        Request { is_named, kind: self.kind, columns: self.columns, piece: Some(self.piece) }
    }

    /// A long archive has no findings yet.
    fn hand_over_file(&mut self, file: usize, listed: &Listed, findings: Option<Vec<Finding>>) -> Result<()> {
        (self.state.file, self.state.has_given) = (file, false);
        let (path, faults) = (&listed.path, self.skipped.unreadable.len());
        match findings {
            Some(findings) => self.hand_over(findings, path, &|| Source::open(path))?,
            None => self.long_archive(listed)?,
        }
        self.release_formex(|folder| folder.starts_with(path))?;
        if self.state.has_given && self.skipped.unreadable.len() == faults { self.sink.finish(file) } else { Ok(()) }
    }

    fn long_archive(&mut self, listed: &Listed) -> Result<()> {
        let archive = match DiskArchive::open(&listed.path) {
            Ok(archive) => archive,
            Err(error) => return self.settle(Err(error)),
        };
        let (members, request, piece) = (&archive.members, self.request(false), self.piece);
        let is_named = listed.is_named && file::is_single(members);
        for batch in batches(members.iter().map(|member| reckoned(Path::new(&member.name), member.size)), piece) {
            let read_one = |member| {
                let (path, is_named) = file::place_of(member, &listed.path, is_named);
                let open = || archive.source(member, &path, piece);
                let findings = file::read_from(&path, open, Request { is_named, ..request });
                (member, path, findings)
            };
            for (member, path, findings) in members[batch].par_iter().map(read_one).collect::<Vec<_>>() {
                self.hand_over(findings, &listed.path, &|| archive.source(member, &path, piece))?;
            }
        }
        Ok(())
    }

    /// Hands over what was found in the file `listed`. `open` opens it again, or its member, if that is long.
    fn hand_over(&mut self, findings: Vec<Finding>, listed: &Path, open: Open<'_>) -> Result<()> {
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
                    records.note_blanks(&path, self.progress);
                    Ok(self.take(records)?)
                }
                Ok(Content::Bulk(bulk)) => self.bulk(&path, bulk)?,
                Ok(Content::Long) => match self.long(&path, is_named, open)? {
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
        tally.note_blanks(path, self.progress);
        rows.note_flaws(self.progress);
        Ok(Ok(()))
    }

    /// Hands over long JSON or a long table. There is no outcome to settle if it holds something else.
    fn long(&mut self, path: &Path, is_named: bool, open: Open<'_>) -> Result<Option<Outcome>> {
        let (request, mut encoding) = (self.request(is_named), None);
        loop {
            let mut window = match open().and_then(|source| Window::new(source, encoding, self.piece)) {
                Ok(window) => window,
                Err(error) => return Ok(Some(Err(error))),
            };
            let outcome = match Format::of(path) {
                Format::Json => self.pieces(path, request, json::long::pieces(&mut window, request))?,
                _ => self.pieces(path, request, tables::pieces(&mut window, request))?,
            };
            encoding = window.true_encoding;
            if encoding.is_none() {
                return Ok(outcome);
            }
            self.sink.settle(false)?;
        }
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
        tally.note_blanks(path, self.progress);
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

/// The bytes that a file of this size is reckoned to hold.
fn reckoned(path: &Path, size: u64) -> u64 {
    let is_packed =
        source::is_compressed(path) || matches!(Format::of(path), Format::Zip | Format::Docx | Format::Workbook);
    size.saturating_mul(if is_packed { COMPRESSION } else { 1 })
}

/// Whether it is an archive to be read a member at a time.
fn is_long_archive(path: &Path, is_named: bool, piece: u64) -> bool {
    let unpacked = |archive: DiskArchive| {
        let sizes = archive.members.iter().map(|member| reckoned(Path::new(&member.name), member.size));
        sizes.fold(0, u64::saturating_add)
    };
    Format::of(path) == Format::Zip
        && !source::is_compressed(path)
        && (is_named || !file::is_stray(path))
        && (path.metadata().is_ok_and(|own| own.len() > piece)
            || DiskArchive::open(path).is_ok_and(|archive| unpacked(archive) > piece))
}

/// Parts files of these sizes into runs that are parsed together.
fn batches(sizes: impl Iterator<Item = u64>, piece: u64) -> impl Iterator<Item = Range<usize>> {
    let (mut sizes, mut end) = (sizes.fuse(), 0);
    std::iter::from_fn(move || {
        let (start, mut total) = (end, 0u64);
        while total < piece * PIECES_IN_BATCH && end - start < FILES_IN_BATCH {
            let Some(size) = sizes.next() else { break };
            (end, total) = (end + 1, total.saturating_add(size));
        }
        (start < end).then_some(start..end)
    })
}
