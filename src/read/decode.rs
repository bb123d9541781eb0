//! Turns a file's bytes into text.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::limits;
use super::source::Source;
use crate::error::ReadError;

/// The detector is slow, so it sees only this many bytes, from the first that is not UTF-8.
pub(super) const SAMPLE: usize = 4096;

/// The text of a file in any encoding that browsers know, compressed or not.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    Source::open(path)?.text(limits::COLLECTION)
}

/// The text in `bytes`, which came from `path`.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<String, ReadError> {
    decode_as(path, bytes, guess_encoding(bytes))
}

/// A byte order mark overrides `encoding`.
pub(super) fn decode_as(path: &Path, bytes: &[u8], encoding: &'static Encoding) -> Result<String, ReadError> {
    let (text, ..) = encoding.decode(bytes);
    check(path, &text)?;
    Ok(text.into_owned())
}

/// The encoding of some text, by its bytes from the first that is not UTF-8.
pub(super) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let doubtful = &bytes[Encoding::utf8_valid_up_to(bytes)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&doubtful[..doubtful.len().min(SAMPLE)], false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Fails if what was decoded is not text.
pub(super) fn check(path: &Path, text: &str) -> Result<(), ReadError> {
    if text.contains('\0') {
        return Err(ReadError::new(path, "it holds zero bytes, so it is not text; if it is UTF-16, save it as UTF-8"));
    }
    Ok(())
}
