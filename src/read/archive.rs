//! Zip archives, which DOCX and xlsx files are too.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::limits;

/// Cloning one is cheap, so that members can be unpacked in parallel.
#[derive(Clone)]
pub(super) struct Archive<'b>(ZipArchive<Cursor<&'b [u8]>>);

pub(super) struct Member {
    pub name: String,
    index: usize,
    size: u64,
}

impl<'b> Archive<'b> {
    pub fn open(bytes: &'b [u8]) -> Result<Self, String> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(|error| format!("it is damaged or cut short ({error})"))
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
        let fault = |error: &dyn std::fmt::Display| format!("it cannot be unpacked: {error}");
        let entry = self.0.by_index(member.index).map_err(|error| fault(&error))?;
        let mut bytes = Vec::new();
        entry.take(member.size + 1).read_to_end(&mut bytes).map_err(|error| fault(&error))?;
        if bytes.len() as u64 > member.size { Err(fault(&"it is larger than its archive says")) } else { Ok(bytes) }
    }
}
