//! The bytes of a file or of an archive's member, decompressed as they are read.

use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;

use super::decode::{Encoding, decode};
use super::{Source, limits};
use crate::error::ReadError;

pub(super) type Stream = Box<dyn Read + Send>;

/// So many bytes show what a table holds.
const HEAD: u64 = 64 << 10;

pub(crate) struct OpenFile {
    /// A member's path goes through its archive, as through a folder.
    pub path: PathBuf,
    stream: Stream,
    /// Known only where nothing is decompressed.
    size: Option<u64>,
    /// Its bytes before any decompression, or 0 if it is in an archive.
    pub stored_size: u64,
    is_on_disk: bool,
    pub(super) packing: Packing,
    /// The one that the user gave.
    pub encoding: Option<Encoding>,
}

/// What encloses a source.
#[derive(Clone, Default)]
pub(super) struct Packing {
    depth: usize,
    /// The bytes read out of the outermost archive so far.
    unpacked: Arc<AtomicU64>,
}

/// The text of a file, compressed or not.
pub fn read_text(source: &Source) -> Result<String, ReadError> {
    OpenFile::of(source)?.text(limits::COLLECTION)
}

/// The bytes of a file, compressed or not.
pub fn read_bytes(source: &Source) -> Result<Vec<u8>, ReadError> {
    OpenFile::of(source)?.bytes(limits::EDGE_LIST)
}

impl OpenFile {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let file = File::open(path).map_err(|error| ReadError::io(path, &error))?;
        let size = file.metadata().ok().map(|metadata| metadata.len());
        let file = Self::new(path, Box::new(file), size, Packing::default());
        Self { stored_size: size.unwrap_or(0), is_on_disk: true, ..file }.decompressed()
    }

    /// The file that a source names, or whose bytes it holds.
    pub fn of(source: &Source) -> Result<Self, ReadError> {
        match source {
            Source::Path(path) => Self::open(path),
            Source::Bytes(name, bytes) => {
                let stored_size = bytes.len() as u64;
                let file = Self::new(name, Box::new(Cursor::new(bytes.clone())), Some(stored_size), Packing::default());
                Self { stored_size, ..file }.decompressed()
            }
            Source::Table(..) => Err(source.error("it is a table, and not a file")),
        }
    }

    fn new(path: &Path, stream: Stream, size: Option<u64>, packing: Packing) -> Self {
        Self { path: path.to_owned(), stream, size, stored_size: 0, is_on_disk: false, packing, encoding: None }
    }

    /// A text that stands for the file at `path`.
    pub fn made_from(path: &Path, text: String) -> Self {
        let size = Some(text.len() as u64);
        Self::new(path, Box::new(Cursor::new(text)), size, Packing::of_streamed_member())
    }

    pub fn in_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Bytes that are already in memory.
    pub(super) fn member(path: &Path, bytes: Vec<u8>, packing: Packing) -> Result<Self, ReadError> {
        Self::streamed_member(path, bytes.len() as u64, Box::new(Cursor::new(bytes)), packing)
    }

    /// A member of `size` bytes that is unpacked as it is read.
    pub(super) fn streamed_member(path: &Path, size: u64, stream: Stream, packing: Packing) -> Result<Self, ReadError> {
        Self::new(path, stream, Some(size), packing).decompressed()
    }

    fn decompressed(mut self) -> Result<Self, ReadError> {
        let mut name = self.path.clone();
        while let Some((compression, inner_name)) = compression(&name) {
            self.packing = self.inner_packing()?;
            self.size = None;
            self.stream = compression.decoder(self.stream).map_err(|error| ReadError::io(&self.path, &error))?;
            name = inner_name;
        }
        Ok(self)
    }

    /// The packing of what this source holds.
    pub(super) fn inner_packing(&self) -> Result<Packing, ReadError> {
        self.packing.inner(&self.path)
    }

    /// The file itself, for a reader that moves about in it, unless it is packed or in memory.
    pub fn file(&self) -> Result<Option<File>, ReadError> {
        (self.is_on_disk && self.packing.depth == 0)
            .then(|| File::open(&self.path))
            .transpose()
            .map_err(|error| ReadError::io(&self.path, &error))
    }

    /// The first bytes, which will be read again.
    pub fn head(&mut self) -> Result<Vec<u8>, ReadError> {
        self.peek(HEAD)
    }

    /// Whether there are more bytes than `length`.
    pub fn is_longer_than(&mut self, length: u64) -> Result<bool, ReadError> {
        match self.size {
            Some(size) => Ok(size > length),
            None => Ok(self.peek(length + 1)?.len() as u64 > length),
        }
    }

    /// Adds the next `length` bytes to `bytes`, or fewer at the end, and says how many.
    pub fn read_onto(&mut self, bytes: &mut Vec<u8>, length: u64) -> Result<u64, ReadError> {
        let count = self.stream.by_ref().take(length).read_to_end(bytes).map_err(|error| self.fault(&error))?;
        Ok(count as u64)
    }

    fn peek(&mut self, length: u64) -> Result<Vec<u8>, ReadError> {
        let mut head = Vec::new();
        self.read_onto(&mut head, length)?;
        let rest = std::mem::replace(&mut self.stream, Box::new(std::io::empty()));
        self.stream = Box::new(Cursor::new(head.clone()).chain(rest));
        Ok(head)
    }

    /// All the bytes, unless there are more than `limit`.
    pub fn bytes(mut self, limit: u64) -> Result<Vec<u8>, ReadError> {
        if self.size.is_some_and(|size| size > limit) {
            return Err(ReadError::new(&self.path, limits::too_large(limit)));
        }
        let mut bytes = Vec::with_capacity(self.size.unwrap_or(0) as usize);
        self.read_onto(&mut bytes, limit + 1)?;
        if self.packing.depth > 0 {
            self.packing.spend(bytes.len());
        }
        if bytes.len() as u64 > limit {
            return Err(ReadError::new(&self.path, limits::too_large(limit)));
        }
        Ok(bytes)
    }

    /// All the text, unless it has more bytes than `limit`.
    pub fn text(self, limit: u64) -> Result<String, ReadError> {
        let (path, encoding) = (self.path.clone(), self.encoding);
        decode(&path, &self.bytes(limit)?, encoding)
    }

    /// The bytes, without a limit, for a reader that does not keep them.
    pub fn into_stream(self) -> Stream {
        self.stream
    }

    fn fault(&self, error: &std::io::Error) -> ReadError {
        match self.size {
            Some(_) => ReadError::io(&self.path, error),
            None => ReadError::new(&self.path, format!("it cannot be unpacked, and may have been cut short: {error}")),
        }
    }
}

impl Packing {
    /// That of a member of an archive on disk which is streamed, and so has no limit as a whole.
    pub fn of_streamed_member() -> Self {
        Self { depth: 1, ..Self::default() }
    }

    /// That of what the file at `path` holds.
    pub fn inner(&self, path: &Path) -> Result<Self, ReadError> {
        if self.depth == limits::PACKING_DEPTH {
            return Err(ReadError::new(path, format!("it is packed more than {} deep", limits::PACKING_DEPTH)));
        }
        Ok(Self { depth: self.depth + 1, ..self.clone() })
    }

    /// Counts bytes that were unpacked.
    pub fn spend(&self, bytes: usize) {
        self.unpacked.fetch_add(bytes as u64, Ordering::Relaxed);
    }

    /// Whether the outermost archive has given more than any may.
    pub fn is_spent(&self) -> bool {
        self.unpacked.load(Ordering::Relaxed) > limits::COLLECTION
    }
}

fn last_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    fn decoder(self, stream: Stream) -> std::io::Result<Stream> {
        Ok(match self {
            Self::Gzip => Box::new(MultiGzDecoder::new(stream)),
            Self::Bzip2 => Box::new(MultiBzDecoder::new(stream)),
            Self::Xz => {
                Box::new(XzReader::new_mem_limit(BufReader::new(stream), true, (limits::DICTIONARY >> 10) as u32))
            }
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(stream)?;
                // Large data sets are packed in zstd's long mode, which the decoder refuses unless it is told.
                decoder.window_log_max(limits::DICTIONARY.ilog2())?;
                Box::new(decoder)
            }
        })
    }
}

/// The compression that a name ends in, and the name of what is in it.
fn compression(path: &Path) -> Option<(Compression, PathBuf)> {
    let extension = last_extension(path);
    let compression = match &*extension {
        "gz" | "tgz" => Compression::Gzip,
        "bz2" | "tbz" | "tbz2" => Compression::Bzip2,
        "xz" | "txz" => Compression::Xz,
        "zst" | "zstd" | "tzst" => Compression::Zstd,
        _ => return None,
    };
    Some((compression, path.with_extension(if extension.starts_with('t') { "tar" } else { "" })))
}

pub(super) fn is_compressed(path: &Path) -> bool {
    compression(path).is_some()
}

fn without_compression(path: &Path) -> PathBuf {
    let mut name = path.to_owned();
    while let Some((_, inner_name)) = compression(&name) {
        name = inner_name;
    }
    name
}

/// The extension in lower case, before any of compression: `a.CSV.gz` has `csv`.
pub(super) fn extension(path: &Path) -> String {
    last_extension(&without_compression(path))
}

/// The file's name before that extension.
pub(crate) fn stem(path: &Path) -> String {
    without_compression(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
