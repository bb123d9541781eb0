//! Turns a file's bytes into text.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::error::ReadError;

/// The detector is slow, so it sees only this many bytes, from the first that is not UTF-8.
const SAMPLE: usize = 4096;

/// The text of a file in any encoding that browsers know.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let bytes = std::fs::read(path).map_err(|error| ReadError::io(path, &error))?;
    let doubtful = &bytes[Encoding::utf8_valid_up_to(&bytes)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&doubtful[..doubtful.len().min(SAMPLE)], false);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
    if text.contains('\0') {
        return Err(ReadError::new(path, "it holds zero bytes, so it is not text; if it is UTF-16, save it as UTF-8"));
    }
    Ok(text.into_owned())
}
