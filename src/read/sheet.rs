//! The rows of a delimited table, however a spreadsheet saved it.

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
    let mut sniffer = Sniffer::new();
    let sniffed = sniffer.quote(Quote::Some(b'"')).sample_size(SampleSize::Records(100)).sniff_bytes(text.as_bytes());
    sniffed.map(|table| table.dialect.delimiter).ok().filter(|found| b";\t|".contains(found)).unwrap_or(b',')
}

/// Calls `visit` with the line and the cells of each row that has any.
pub(super) fn for_each_row(
    path: &Path,
    text: &str,
    delimiter: u8,
    mut visit: impl FnMut(usize, &[&str]) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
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
            visit(line, &cells)?;
        }
    }
    Ok(())
}

/// Trims a cell. In `a, "b"` the space kept the CSV reader from seeing the quotes.
fn unquoted(cell: &str) -> &str {
    let quoted = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    quoted.unwrap_or(cell).trim()
}

/// The rows of the table in a file, from the first with two cells: those above it are its title.
pub fn read_rows(path: &Path) -> Result<Vec<Row>, ReadError> {
    let text = super::read_text(path)?;
    let mut rows = Vec::new();
    for_each_row(path, &text, delimiter(&text), |line, cells| {
        rows.push(Row { line, cells: cells.iter().map(|&cell| cell.to_owned()).collect() });
        Ok(())
    })?;
    let is_title = |row: &Row| row.cells.len() < 2 || row.cell(0).starts_with("# ");
    rows.drain(..rows.iter().position(|row| !is_title(row)).unwrap_or(0));
    if rows.is_empty() {
        return Err(ReadError::new(path, "it is empty"));
    }
    Ok(rows)
}
