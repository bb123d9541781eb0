//! Which files are parsed together.

use std::ops::Range;
use std::path::Path;

use super::disk_archive::DiskArchive;
use crate::error::ReadError;
use crate::read::format::Format;
use crate::read::tar::TarMember;
use crate::read::{Listed, Source, file, open_file};

/// Small files are parsed together, up to the bytes of so many pieces.
const PIECES_IN_BATCH: u64 = 4;

/// The most files in a batch, since each may be open.
const FILES_IN_BATCH: usize = 512;

/// The assumed ratio of compression.
const COMPRESSION: u64 = 8;

/// The bytes that a file of this size is estimated to unpack to.
pub(super) fn estimated_size(path: &Path, size: u64) -> u64 {
    let is_packed = open_file::is_compressed(path)
        || matches!(Format::of(path), Format::Zip | Format::Word | Format::Workbook | Format::Parquet);
    size.saturating_mul(if is_packed { COMPRESSION } else { 1 })
}

/// Whether it is an archive to be read a member at a time.
pub(super) fn is_long_archive(Listed { source, is_named, .. }: &Listed, piece: Option<u64>) -> bool {
    let (Some(piece), Source::Path(path) | Source::Bytes(path, _)) = (piece, source) else { return false };
    let unpacked = |archive: DiskArchive| {
        let sizes = archive.members.iter().map(|member| estimated_size(Path::new(&member.name), member.size));
        sizes.fold(0, u64::saturating_add)
    };
    let is_long =
        || stored_size(source) > piece || DiskArchive::open(source).is_ok_and(|archive| unpacked(archive) > piece);
    match Format::of(path) {
        _ if !is_named && file::is_stray(path) => false,
        Format::Zip => !open_file::is_compressed(path) && is_long(),
        format => format == Format::Tar,
    }
}

fn stored_size(source: &Source) -> u64 {
    match source {
        Source::Path(path) => path.metadata().map_or(0, |metadata| metadata.len()),
        Source::Bytes(_, bytes) => bytes.len() as u64,
        Source::Table(..) => 0,
    }
}

/// The runs of files that are parsed together. Where files are read whole they are one run, so that no thread waits.
pub(super) fn file_batches(files: &[Listed], piece: Option<u64>) -> Vec<Range<usize>> {
    let sizes = files.iter().map(|file| estimated_size(file.path(), stored_size(&file.source)));
    piece.map_or_else(|| Vec::from_iter(Some(0..files.len())), |piece| batches(sizes, piece).collect())
}

/// Parts files of these sizes into runs that are parsed together.
pub(super) fn batches(sizes: impl Iterator<Item = u64>, piece: u64) -> impl Iterator<Item = Range<usize>> {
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

/// The next members that are parsed together, and any fault after them. One that is longer than `piece` is the last.
pub(super) fn tar_batch(
    members: &mut impl Iterator<Item = Result<TarMember, ReadError>>,
    piece: u64,
) -> (Vec<TarMember>, Option<ReadError>) {
    let (mut batch, mut total) = (Vec::new(), 0u64);
    while total < piece * PIECES_IN_BATCH && batch.len() < FILES_IN_BATCH {
        let member = match members.next().transpose() {
            Ok(Some(member)) => member,
            end => return (batch, end.err()),
        };
        total =
            if member.size > piece { u64::MAX } else { total + estimated_size(Path::new(&member.name), member.size) };
        batch.push(member);
    }
    (batch, None)
}
