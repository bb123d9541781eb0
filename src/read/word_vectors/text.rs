//! Rows of text: a word and then its numbers.

use std::io::{BufRead, Read};
use std::path::Path;

use super::{Kept, LONGEST_ROW, broken};
use crate::error::ReadError;

/// Reads all the rows, of which the header, if there is one, gave the `count`.
pub(super) fn read(
    path: &Path,
    rows: &mut impl BufRead,
    count: Option<usize>,
    kept: &mut Kept,
) -> Result<(), ReadError> {
    let (mut row, mut seen) = (Vec::new(), 0);
    for line in 1 + usize::from(count.is_some()).. {
        let fault = |cause: String| ReadError::at(path, line, cause);
        row.clear();
        rows.by_ref().take(LONGEST_ROW).read_until(b'\n', &mut row).map_err(|error| fault(broken(&error)))?;
        if row.is_empty() {
            return match count {
                Some(count) if seen < count => Err(fault(format!("it is cut short after {seen} of {count} words"))),
                _ => Ok(()),
            };
        }
        if row.len() as u64 == LONGEST_ROW {
            return Err(fault(format!("the row is longer than the limit of {} MiB", LONGEST_ROW >> 20)));
        }
        if !row.trim_ascii().is_empty() {
            let hint = if row.ends_with(b"\n") { "" } else { "; the file may have been cut short" };
            read_row(row.trim_ascii_end(), kept).map_err(|cause| fault(cause + hint))?;
            seen += 1;
        }
    }
    Ok(())
}

fn read_row(row: &[u8], kept: &mut Kept) -> Result<(), String> {
    let dimensions = kept.found.dimensions;
    let (word, rest) = split_word(row);
    // Nearly all rows end here, without the cost of parsing them.
    if kept.place(word).is_none() && is_plain(rest, dimensions) {
        return Ok(());
    }
    let fields: Vec<&[u8]> = fields(rest).collect();
    let (more_word, numbers) = fields.split_at(fields.len().saturating_sub(dimensions));
    // Some of GloVe's tokens hold spaces, but none ends in a number.
    if numbers.len() < dimensions || more_word.last().is_some_and(|field| number(field).is_some()) {
        return Err(format!("expected {dimensions} numbers after the word, and found {}", fields.len()));
    }
    let vector: Vec<f32> = numbers.iter().copied().map(finite).collect::<Result<_, _>>()?;
    if more_word.is_empty() {
        kept.offer(word, &vector);
    }
    Ok(())
}

/// Whether this looks like so many decimals, each after one space.
fn is_plain(numbers: &[u8], dimensions: usize) -> bool {
    let is_usual = |byte: u8| byte.is_ascii_digit() | matches!(byte, b' ' | b'.' | b'-' | b'e');
    numbers.iter().fold(true, |all, &byte| all & is_usual(byte))
        && memchr::memchr_iter(b' ', numbers).count() == dimensions
}

/// How many numbers end the first row of `rows`, after its word.
pub(super) fn numbers_in(rows: &[u8]) -> usize {
    let row = rows.split(|&byte| byte == b'\n').next().unwrap_or_default();
    fields(split_word(row).1).rev().map_while(number).count()
}

fn split_word(row: &[u8]) -> (&[u8], &[u8]) {
    row.split_at(memchr::memchr2(b' ', b'\t', row).unwrap_or(row.len()))
}

fn fields(row: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    row.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty())
}

fn number(field: &[u8]) -> Option<f32> {
    str::from_utf8(field).ok()?.parse().ok()
}

fn finite(field: &[u8]) -> Result<f32, String> {
    let shown = || String::from_utf8_lossy(&field[..field.len().min(40)]);
    number(field).filter(|value| value.is_finite()).ok_or_else(|| format!("{:?} is not a finite number", shown()))
}
