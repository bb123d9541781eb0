//! Tar archives, which can only be read from their start to their end.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{SyncSender, sync_channel};

use super::limits;
use super::open_file::{OpenFile, Stream};
use super::pipe::pipe;
use crate::error::ReadError;

/// So many members are unpacked ahead of their reader.
const MEMBERS_AHEAD: usize = 4;

/// The bytes of a member's header.
const HEADER: u64 = 512;

pub(super) struct TarMember {
    pub name: String,
    pub size: u64,
    pub stream: Stream,
}

/// The files in an archive, up to `limit` bytes in all, and at last any fault. One with more bytes than `piece` is
/// unpacked as it is read, so it must be read or dropped before the next is asked for.
pub(super) fn members(source: OpenFile, piece: u64, limit: u64) -> impl Iterator<Item = Result<TarMember, ReadError>> {
    let (path, (sender, members)) = (source.path.clone(), sync_channel(MEMBERS_AHEAD));
    // A member's reader borrows its archive, so a thread owns both. It ends when its members are no longer taken.
    std::thread::spawn(move || {
        if let Err(error) = unpack(source.into_stream(), piece, limit, &sender) {
            // The library's message may quote a header, whatever bytes are in it.
            let detail: String = error.to_string().chars().take_while(|c| matches!(c, ' '..='~')).collect();
            sender.send(Err(format!("it is damaged or cut short ({detail})"))).ok();
        }
    });
    members.into_iter().map(move |member| member.map_err(|cause| ReadError::new(&path, cause)))
}

fn unpack(stream: Stream, piece: u64, limit: u64, sender: &SyncSender<Result<TarMember, String>>) -> io::Result<()> {
    let (mut archive, mut total) = (tar::Archive::new(io::BufReader::new(stream)), 0u64);
    for entry in archive.entries()? {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        total = total.saturating_add(entry.size()).saturating_add(HEADER);
        if total > limit {
            sender.send(Err(limits::too_large(limit))).ok();
            return Ok(());
        }
        if !kind.is_file() && !kind.is_contiguous() && !kind.is_gnu_sparse() {
            continue;
        }
        let (name, size) = (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.size());
        let cut_short = || io::Error::other(format!("it ends inside {name}"));
        let send =
            |stream: Stream| sender.send(Ok(TarMember { name: name.clone(), size, stream })).map_err(|_| cut_short());
        if size <= piece {
            let mut bytes = Vec::with_capacity(size.min(limits::PIECE) as usize);
            if (entry.read_to_end(&mut bytes)? as u64) < size {
                return Err(cut_short());
            }
            send(Box::new(Cursor::new(bytes)))?;
        } else {
            let (mut writer, reader) = pipe();
            send(Box::new(reader))?;
            let copied =
                io::copy(&mut entry, &mut writer).and_then(|count| (count == size).then_some(()).ok_or_else(cut_short));
            writer.close(copied.map_err(|error| error.to_string()));
        }
    }
    // Empty blocks close an archive, and the checksum of its compression comes after them.
    match io::copy(&mut archive.into_inner().take(1 << 24), &mut io::sink())? {
        0 => Err(io::Error::other("its end is missing")),
        _ => Ok(()),
    }
}
