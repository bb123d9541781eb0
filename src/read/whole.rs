//! Reads a source whole, and an archive as a folder. An archive that holds a single file stands for that file.

use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;

use super::archive::{Archive, Member};
use super::content::{FileContent, Finding, Request};
use super::file::{self, is_stray};
use super::format::Format;
use super::listing::{self, Listed, Twins};
use super::open_file::{OpenFile, Packing};
use super::tar::{self, TarMember};
use super::{Source, limits, memory_table};
use crate::error::ReadError;

/// Reads a table in memory, a file, or each member of an archive.
pub(super) fn read(&Listed { ref source, is_named, has_twin }: &Listed, request: Request<'_>) -> Vec<Finding> {
    let request = Request { is_named, has_twin, ..request };
    match source {
        Source::Table(_, table) => memory_table::read(source, table, request),
        _ => read_from(source.name(), || OpenFile::of(source), request),
    }
}

fn read_from(path: &Path, open: impl FnOnce() -> Result<OpenFile, ReadError>, request: Request<'_>) -> Vec<Finding> {
    let only = |content| vec![Finding::new(path, content, request)];
    if !request.is_named && listing::is_corpus(path) {
        return only(Ok(FileContent::Other("a corpus file; name the file itself to read it")));
    } else if !request.is_named && is_stray(path) {
        return only(Ok(FileContent::Other("not a kind of file that holds judgments")));
    }
    let findings =
        open().map(|source| source.in_encoding(request.encoding)).and_then(|source| match Format::of(path) {
            Format::Zip => of_zip(source, request),
            Format::Tar => of_tar(source, request),
            _ => file::read(source, request),
        });
    findings.unwrap_or_else(|error| only(Err(error)))
}

/// The names of an archive's members, which decide how each member is read.
pub(super) struct Directory<'a> {
    archive: &'a Path,
    stands_for_member: bool,
    twins: Twins,
}

impl<'a> Directory<'a> {
    pub fn new<'n>(archive: &'a Path, is_named: bool, names: impl Iterator<Item = &'n str> + Clone) -> Self {
        let paths = names.map(Path::new);
        let stands_for_member = is_named && paths.clone().filter(|path| !is_stray(path)).count() == 1;
        Self { archive, stands_for_member, twins: Twins::among(paths) }
    }

    /// Reads the member of this name. `open` gets its path, which goes through the archive.
    pub fn read(
        &self,
        name: &str,
        open: impl FnOnce(&Path) -> Result<OpenFile, ReadError>,
        request: Request<'_>,
    ) -> Vec<Finding> {
        let parts = Path::new(name).components().filter(|part| matches!(part, Component::Normal(_)));
        let path = self.archive.join(parts.collect::<PathBuf>());
        let (is_named, has_twin) = (self.stands_for_member && !is_stray(&path), self.twins.has(Path::new(name)));
        read_from(&path, || open(&path), Request { is_named, has_twin, ..request })
    }
}

/// Reads a zip archive whole.
fn of_zip(source: OpenFile, request: Request<'_>) -> Result<Vec<Finding>, ReadError> {
    let (path, packing) = (source.path.clone(), source.inner_packing()?);
    let bytes = source.bytes(limits::COLLECTION)?;
    let fault = |cause| ReadError::new(&path, cause);
    let mut archive = Archive::open(&bytes).map_err(fault)?;
    let members = archive.members(limits::COLLECTION).map_err(fault)?;
    let open = |member: Member, path: &Path| {
        let bytes = archive.clone().unpack(&member).map_err(|cause| ReadError::new(path, cause))?;
        OpenFile::member(path, bytes, packing.clone())
    };
    read_all(&path, members.into_iter().map(|member| (member.name.clone(), member)).collect(), open, &packing, request)
}

/// Reads a tar archive whole. The members before a fault stand.
fn of_tar(source: OpenFile, request: Request<'_>) -> Result<Vec<Finding>, ReadError> {
    let (path, packing) = (source.path.clone(), source.inner_packing()?);
    let (mut members, mut fault) = (Vec::new(), None);
    for member in tar::members(source, limits::COLLECTION, limits::COLLECTION) {
        match member {
            Ok(TarMember { name, size, stream }) => members.push((name, (size, stream))),
            Err(error) => fault = Some(Finding { path: path.clone(), is_named: request.is_named, content: Err(error) }),
        }
    }
    members.sort_by(|a, b| a.0.cmp(&b.0));
    let open = |(size, stream), path: &Path| OpenFile::streamed_member(path, size, stream, packing.clone());
    Ok(read_all(&path, members, open, &packing, request)?.into_iter().chain(fault).collect())
}

fn read_all<M: Send>(
    archive: &Path,
    members: Vec<(String, M)>,
    open: impl Fn(M, &Path) -> Result<OpenFile, ReadError> + Sync,
    packing: &Packing,
    request: Request<'_>,
) -> Result<Vec<Finding>, ReadError> {
    let directory = Directory::new(archive, request.is_named, members.iter().map(|(name, _)| &**name));
    let read_one = |(name, member): (String, M)| match packing.is_spent() {
        true => Vec::new(),
        false => directory.read(&name, |path| open(member, path), Request { piece: None, ..request }),
    };
    let findings = members.into_par_iter().flat_map_iter(read_one).collect();
    if packing.is_spent() { Err(ReadError::new(archive, limits::too_large(limits::COLLECTION))) } else { Ok(findings) }
}
