//! word2vec's binary rows: a word, a space, and little-endian floats. The C tool adds a line end and gensim does not.

use std::io::{BufRead, ErrorKind, Read};
use std::path::Path;

use super::{Kept, LONGEST_ROW, broken};
use crate::error::ReadError;

/// Reads the `count` rows that the header gave.
pub(super) fn read(path: &Path, rows: &mut impl BufRead, count: usize, kept: &mut Kept) -> Result<(), ReadError> {
    let (mut word, mut bytes, mut vector) = (Vec::new(), vec![0; 4 * kept.found.dimensions], Vec::new());
    for place in 1..=count {
        let fault = |cause: &str| ReadError::new(path, format!("at word {place} of {count}, {cause}"));
        let unreadable = |error: std::io::Error| match error.kind() {
            ErrorKind::UnexpectedEof => fault("it is cut short"),
            _ => fault(&broken(&error)),
        };
        word.clear();
        rows.by_ref().take(LONGEST_ROW).read_until(b' ', &mut word).map_err(unreadable)?;
        rows.read_exact(&mut bytes).map_err(unreadable)?;
        if !word.ends_with(b" ") || word.contains(&0) {
            return Err(fault("there is no word; the row before may have the wrong length"));
        }
        vector.clear();
        vector.extend(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
        if let Some(value) = vector.iter().find(|value| !value.is_finite()) {
            return Err(fault(&format!("{value} is not a finite number")));
        }
        kept.offer(word.trim_ascii(), &vector);
    }
    // Reading to the end also has a packed file's checksum tested.
    word.clear();
    rows.take(LONGEST_ROW).read_to_end(&mut word).map_err(|error| ReadError::new(path, broken(&error)))?;
    if !word.trim_ascii().is_empty() {
        return Err(ReadError::new(path, format!("it holds more than the {count} words that its first line gives")));
    }
    Ok(())
}
