//! Pretrained word vectors: GloVe text, fastText `.vec`, and word2vec text and binary.
//!
//! All but GloVe start with a line that gives the number of words and of dimensions.

mod binary;
#[cfg(test)]
mod tests;
mod text;

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use foldhash::HashMap;

use super::open_file::OpenFile;
use super::read_text;
use crate::error::ReadError;

/// Far more dimensions than any published vectors have.
const MAX_DIMENSIONS: usize = 16_384;

/// The bytes of a row; the first must fit in so many too, since it shows the format.
const LONGEST_ROW: u64 = 1 << 20;

const FASTTEXT_MODEL: [u8; 4] = 793_712_314_i32.to_le_bytes();
const GZIP: &[u8] = b"\x1f\x8b";
const NOT_VECTORS: &str = "it is not a GloVe, fastText .vec or word2vec file, whose rows are a word and its numbers";

/// The vectors of some words.
#[derive(Debug, Clone, PartialEq)]
pub struct WordVectors {
    /// The length of each.
    pub dimensions: usize,
    /// For each word that was asked for, its vector if the file has one.
    pub vectors: Vec<Option<Vec<f32>>>,
}

/// Reads the vectors of `words`, which are distinct and in lower case, and keeps nothing else of the file.
///
/// A word that the file has only with capitals gets the first such row: files list the commonest forms first.
///
/// # Errors
/// If the file is of another kind or cut short, or a row has the wrong length or a number that is not finite.
pub fn read_word_vectors(path: &Path, words: &[&str]) -> Result<WordVectors, ReadError> {
    let (head, stream) = open(path)?;
    let mut lines = head.splitn(2, |&byte| byte == b'\n');
    let (first, rest) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let (count, dimensions) = match header(first) {
        Some((count, dimensions)) => (Some(count), dimensions),
        None => (None, text::numbers_in(head.trim_ascii_start())),
    };
    if dimensions == 0 {
        return Err(ReadError::new(path, if head.trim_ascii().is_empty() { "it is empty" } else { NOT_VECTORS }));
    }
    if dimensions > MAX_DIMENSIONS {
        return Err(ReadError::at(path, 1, format!("{dimensions} dimensions are over the limit of {MAX_DIMENSIONS}")));
    }
    let is_binary = text::numbers_in(rest) != dimensions && !is_text(rest);
    let mut rows = Cursor::new(if count.is_some() { rest } else { &head }).chain(stream);
    let mut kept = Kept::new(words, dimensions);
    match count {
        Some(count) if is_binary => binary::read(path, &mut rows, count, &mut kept)?,
        _ => text::read(path, &mut rows, count, &mut kept)?,
    }
    Ok(kept.found)
}

/// The first bytes and the rest, unpacked and without a byte-order mark.
fn open(path: &Path) -> Result<(Vec<u8>, impl BufRead), ReadError> {
    let mut source = OpenFile::open(path)?;
    let mut stream: Box<dyn Read> = match source.head()?.as_slice() {
        head if head.starts_with(GZIP) => Box::new(MultiGzDecoder::new(source.into_stream())),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Box::new(Cursor::new(read_text(&path.into())?)),
        _ => source.into_stream(),
    };
    let mut head = Vec::new();
    stream.by_ref().take(LONGEST_ROW).read_to_end(&mut head).map_err(|error| ReadError::new(path, broken(&error)))?;
    if head.starts_with(&FASTTEXT_MODEL) {
        return Err(ReadError::new(path, "it is a fastText .bin model; use the .vec file of the same vectors"));
    }
    if head.starts_with(b"PK\x03\x04") {
        return Err(ReadError::new(path, "it is a zip archive; unpack it, and name one of its files"));
    }
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head).to_vec();
    Ok((head, BufReader::with_capacity(1 << 16, stream)))
}

/// The number of words and of dimensions, if that is what the line gives.
fn header(line: &[u8]) -> Option<(usize, usize)> {
    let (count, dimensions) = str::from_utf8(line).ok()?.trim().split_once([' ', '\t'])?;
    Some((count.parse().ok()?, dimensions.trim().parse().ok()?))
}

fn is_text(bytes: &[u8]) -> bool {
    // The last character may be cut.
    str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none()) && !bytes.contains(&0)
}

fn broken(error: &std::io::Error) -> String {
    format!("it cannot be read to its end, and may have been cut short: {error}")
}

/// The best rows so far for the words that are wanted.
struct Kept<'w> {
    places: HashMap<&'w str, usize>,
    /// Whether a word's row was in lower case, so that none can better it.
    is_settled: Vec<bool>,
    found: WordVectors,
}

impl<'w> Kept<'w> {
    fn new(words: &[&'w str], dimensions: usize) -> Self {
        let found = WordVectors { dimensions, vectors: vec![None; words.len()] };
        Self { places: words.iter().copied().zip(0..).collect(), is_settled: vec![false; words.len()], found }
    }

    /// Which wanted word this is a form of, and whether it is in lower case.
    fn place(&self, word: &[u8]) -> Option<(usize, bool)> {
        let word = str::from_utf8(word).ok()?;
        let lower = word.to_lowercase();
        Some((*self.places.get(&*lower)?, lower == word))
    }

    fn offer(&mut self, word: &[u8], vector: &[f32]) {
        let Some((place, is_lower)) = self.place(word) else { return };
        if self.found.vectors[place].is_none() || (is_lower && !self.is_settled[place]) {
            self.found.vectors[place] = Some(vector.to_vec());
            self.is_settled[place] = is_lower;
        }
    }
}
