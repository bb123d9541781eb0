//! SQLite's errors in the user's terms, and the checksums that find the damage which SQLite cannot.

use std::io;
use std::path::Path;

use rusqlite::ErrorCode;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::{Error, ReadError};

pub(super) fn damaged(path: &Path, detail: impl std::fmt::Display) -> Error {
    let remedy = "restore it from a copy, or add its sources to a new corpus; if only derived data is damaged, the file itself can be added";
    ReadError::new(path, format!("this corpus is damaged ({detail}); {remedy}")).into()
}

pub(super) fn overtaken(path: &Path) -> Error {
    ReadError::new(path, "its owner changed it while it was being read; open it again").into()
}

pub(super) fn in_reading(path: &Path, error: &rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => damaged(path, error),
        Some(_) => ReadError::new(path, error).into(),
    }
}

pub(super) fn in_writing(path: &Path, error: &rusqlite::Error) -> Error {
    let source = match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => {
            io::Error::new(io::ErrorKind::ResourceBusy, "another program is writing to it")
        }
        Some(ErrorCode::DiskFull) => io::Error::new(io::ErrorKind::StorageFull, "the disk is full"),
        Some(ErrorCode::SystemIoFailure) => io::Error::other("the disk failed, or is full"),
        Some(ErrorCode::ReadOnly) => return read_only(path),
        Some(ErrorCode::CannotOpen | ErrorCode::TooBig | ErrorCode::OutOfMemory) => io::Error::other(error.to_string()),
        _ => return in_reading(path, error),
    };
    Error::Write { path: path.to_owned(), source }
}

pub(super) fn read_only(path: &Path) -> Error {
    let source = io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only, or its folder is");
    Error::Write { path: path.to_owned(), source }
}

/// `bytes` and their checksum. The seed depends on their location, so that intact bytes in a wrong place fail too.
pub(super) fn with_checksum(mut bytes: Vec<u8>, seed: u64) -> Vec<u8> {
    bytes.extend(xxh3_64_with_seed(&bytes, seed).to_le_bytes());
    bytes
}

pub(super) fn verified(stored: &[u8], seed: u64) -> Option<&[u8]> {
    let (bytes, checksum) = stored.split_last_chunk()?;
    (xxh3_64_with_seed(bytes, seed) == u64::from_le_bytes(*checksum)).then_some(bytes)
}
