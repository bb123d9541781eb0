//! Splits delimited text into rows and cells, and normalises headings.

use std::path::Path;

use csv::StringRecord;
use csv_nose::{Quote, SampleSize, Sniffer};

use crate::error::ReadError;
use crate::table::unguarded;

/// One row that is not empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Its cells, trimmed, without the empty ones at its end.
    pub cells: Vec<String>,
}

impl Row {
    /// In a header, the column of the first of `names` that it has, whatever its case and punctuation.
    pub(super) fn column_headed(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.cells.iter().position(|cell| heading(cell) == *name))
    }

    /// The cell in `column`, which is empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// A heading in lower case, with only its letters and digits: "Date Filed" and `date_filed` are one.
pub(super) fn heading(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The character that parts the cells of `text`.
pub(super) fn delimiter(text: &str) -> u8 {
    // R's write.table parts quoted headings with spaces.
    if text.lines().next().is_some_and(|header| header.contains("\" \"") && !header.contains([',', ';', '\t', '|'])) {
        return b' ';
    }
    let mut sniffer = Sniffer::new();
    let sniffed = sniffer.quote(Quote::Some(b'"')).sample_size(SampleSize::Records(100)).sniff_bytes(text.as_bytes());
    sniffed.map(|table| table.dialect.delimiter).ok().filter(|found| b";\t|".contains(found)).unwrap_or(b',')
}

/// Calls `visit` with the line, the cells and the written form of each row that has cells.
pub(super) fn for_each_row(
    path: &Path,
    text: &str,
    delimiter: u8,
    mut visit: impl FnMut(usize, &[&str], &str) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut reader = reader(text, delimiter);
    let mut record = StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| ReadError::new(path, error))? {
        let (line, start) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        // A record's position is the end of the one before, ahead of any empty lines.
        let raw = &text[start..reader.position().byte() as usize];
        let line = line + raw.bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|&byte| byte == b'\n').count();
        if raw.matches('"').count() % 2 == 1 && record.iter().any(|cell| cell.contains('\n')) {
            return Err(ReadError::at(path, line, "a quotation mark is never closed"));
        }
        let mut cells: Vec<&str> = record.iter().map(|cell| unguarded(unquoted(cell))).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if !cells.is_empty() {
            visit(line, &cells, raw)?;
        }
    }
    Ok(())
}

/// The length of the rows of `text` that are sure to be whole, if more may follow. It leaves out the break after them.
pub(super) fn whole_rows(text: &str, delimiter: u8) -> usize {
    let (mut reader, mut record, mut last) = (reader(text, delimiter), csv::ByteRecord::new(), 0);
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        last = record.position().map_or(0, |at| at.byte() as usize);
    }
    last.saturating_sub(1)
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).escape((delimiter == b' ').then_some(b'\\'));
    builder.from_reader(text.as_bytes())
}

/// Trims a cell. In `a, "b"` the space kept the CSV reader from seeing the quotes.
fn unquoted(cell: &str) -> &str {
    let quoted = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    quoted.unwrap_or(cell).trim()
}
