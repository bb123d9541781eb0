//! Zip archives, which DOCX and xlsx files are too.

use std::io::{Cursor, Read, Seek, Write};

use zip::ZipArchive;

use super::limits;

/// Cloning one is cheap, so that members can be unpacked in parallel.
#[derive(Clone)]
pub(super) struct Archive<R>(ZipArchive<R>);

#[derive(Clone)]
pub(super) struct Member {
    pub name: String,
    index: usize,
    pub size: u64,
}

impl<'b> Archive<Cursor<&'b [u8]>> {
    pub fn open(bytes: &'b [u8]) -> Result<Self, String> {
        Self::new(Cursor::new(bytes))
    }
}

impl<R: Read + Seek> Archive<R> {
    pub fn new(reader: R) -> Result<Self, String> {
        ZipArchive::new(reader).map(Self).map_err(|error| format!("it is damaged or cut short ({error})"))
    }

    /// The files in order of name, unless together they are larger than `limit`.
    pub fn members(&mut self, limit: u64) -> Result<Vec<Member>, String> {
        let damaged = |error| format!("it is damaged ({error})");
        let (mut members, mut total) = (Vec::new(), 0u64);
        for index in 0..self.0.len() {
            let entry = self.0.by_index_raw(index).map_err(damaged)?;
            total = total.saturating_add(entry.size());
            if entry.is_file() {
                members.push(Member { name: entry.name().map_err(damaged)?.into_owned(), index, size: entry.size() });
            }
        }
        members.sort_by(|a, b| a.name.cmp(&b.name));
        if total > limit { Err(limits::too_large(limit)) } else { Ok(members) }
    }

    /// A member's bytes, and never more than the archive declares.
    pub fn unpack(&mut self, member: &Member) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        self.unpack_into(member, &mut bytes).map(|()| bytes)
    }

    pub fn unpack_into(&mut self, member: &Member, out: &mut impl Write) -> Result<(), String> {
        let fault = |error: &dyn std::fmt::Display| format!("it cannot be unpacked: {error}");
        let entry = self.0.by_index(member.index).map_err(|error| fault(&error))?;
        let size = std::io::copy(&mut entry.take(member.size.saturating_add(1)), out).map_err(|error| fault(&error))?;
        if size > member.size { Err(fault(&"it is larger than its archive says")) } else { Ok(()) }
    }
}
