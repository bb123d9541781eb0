//! A zip archive that is read where it lies, a member at a time.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::ReadError;
use crate::read::Source;
use crate::read::archive::{Archive, Member};
use crate::read::open_file::{OpenFile, Packing};
use crate::read::pipe::pipe;

pub(super) struct DiskArchive {
    archive: Archive<SharedFile>,
    pub members: Vec<Member>,
}

impl DiskArchive {
    pub fn open(source: &Source) -> Result<Self, ReadError> {
        let path = source.name();
        let file = SharedFile::open(source).map_err(|error| ReadError::io(path, &error))?;
        let fault = |cause| ReadError::new(path, cause);
        let mut archive = Archive::new(file).map_err(fault)?;
        Ok(Self { members: archive.members(u64::MAX).map_err(fault)?, archive })
    }

    /// A member, which is unpacked at once if it has no more bytes than `piece`.
    pub fn source(&self, member: &Member, path: &Path, piece: u64) -> Result<OpenFile, ReadError> {
        let (mut archive, packing) = (self.archive.clone(), Packing::of_streamed_member());
        if member.size <= piece {
            return OpenFile::member(
                path,
                archive.unpack(member).map_err(|cause| ReadError::new(path, cause))?,
                packing,
            );
        }
        // A member's reader borrows its archive, so a thread owns both. It ends when its blocks are no longer taken.
        let ((mut writer, reader), size, member) = (pipe(), member.size, member.clone());
        let unpack = move || {
            let outcome = archive.unpack_into(&member, &mut writer);
            writer.close(outcome);
        };
        std::thread::Builder::new().spawn(unpack).map_err(|error| ReadError::io(path, &error))?;
        OpenFile::streamed_member(path, size, Box::new(reader), packing)
    }
}

trait ReadSeek: Read + Seek + Send {}

impl<R: Read + Seek + Send> ReadSeek for R {}

type Buffered = BufReader<Box<dyn ReadSeek>>;

/// An open file, in which each clone keeps a position.
#[derive(Clone)]
struct SharedFile {
    /// With the position that it was left at.
    file: Arc<Mutex<(Buffered, u64)>>,
    size: u64,
    at: u64,
}

impl SharedFile {
    fn open(source: &Source) -> io::Result<Self> {
        let mut file: Box<dyn ReadSeek> = match source {
            Source::Bytes(_, bytes) => Box::new(Cursor::new(bytes.clone())),
            _ => Box::new(File::open(source.name())?),
        };
        let size = file.seek(SeekFrom::End(0))?;
        Ok(Self { file: Arc::new(Mutex::new((BufReader::new(file), size))), size, at: 0 })
    }
}

impl Read for SharedFile {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let (file, left_at) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek_relative(self.at.wrapping_sub(*left_at) as i64)?;
        *left_at = self.at;
        let count = file.read(out)?;
        self.at += count as u64;
        *left_at = self.at;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
            SeekFrom::End(by) => self.size.checked_add_signed(by),
        };
        self.at = at.filter(|&at| i64::try_from(at).is_ok()).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
