//! A zip archive that is read where it lies, a member at a time.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::ReadError;
use crate::read::archive::{Archive, Member};
use crate::read::open_file::{OpenFile, Packing};
use crate::read::pipe::pipe;

pub(super) struct DiskArchive {
    archive: Archive<SharedFile>,
    pub members: Vec<Member>,
}

impl DiskArchive {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let file = File::open(path).map_err(|error| ReadError::io(path, &error))?;
        let file = SharedFile { file: Arc::new(Mutex::new((BufReader::new(file), 0))), at: 0 };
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

/// An open file, in which each clone has its own place.
#[derive(Clone)]
struct SharedFile {
    /// With the place that it was left at.
    file: Arc<Mutex<(BufReader<File>, u64)>>,
    at: u64,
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
            SeekFrom::End(by) => {
                let (file, _) = &*self.file.lock().unwrap_or_else(PoisonError::into_inner);
                file.get_ref().metadata()?.len().checked_add_signed(by)
            }
        };
        self.at = at.filter(|&at| i64::try_from(at).is_ok()).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
