//! The rows of a delimited table, however a spreadsheet saved it.

use std::path::Path;

use csv::StringRecord;
use csv_nose::{Quote, SampleSize, Sniffer};

use super::cells::with_line_feeds;
use super::decode::Encoding;
use super::format::Format;
use super::open_file::OpenFile;
use super::workbook::{self, Sheet};
use super::{limits, parquet};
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

/// The rows of the table in a file, from the first with two cells: those above it are its title.
pub fn read_rows(path: &Path) -> Result<Vec<Row>, ReadError> {
    read_table(path, None).map(|(rows, _)| rows)
}

/// As [`read_rows`], with a warning for each further sheet of a workbook.
pub(super) fn read_table(path: &Path, encoding: Option<Encoding>) -> Result<(Vec<Row>, Vec<String>), ReadError> {
    let (source, mut warnings) = (OpenFile::open(path)?.in_encoding(encoding), Vec::new());
    let text = match Format::of(path) {
        Format::Parquet => parquet::Rows::open(source)?.as_csv()?,
        Format::Workbook => {
            let mut sheets = workbook::sheets(source)?;
            sheets.drain(..sheets.iter().position(Sheet::is_table).unwrap_or(0));
            warnings.extend(sheets.iter().skip(1).filter_map(Sheet::warning));
            sheets.into_iter().next().map(|sheet| sheet.csv).unwrap_or_default()
        }
        _ => source.text(limits::COLLECTION)?,
    };
    let text = with_line_feeds(&text);
    let (mut rows, mut all_start_quoted) = (Vec::new(), true);
    for_each_row(path, &text, delimiter(&text), |line, cells, written| {
        all_start_quoted &= written.trim_start().starts_with('"');
        rows.push(Row { line, cells: cells.iter().map(|&cell| cell.to_owned()).collect() });
        Ok(())
    })?;
    let is_title = |row: &Row| row.cells.len() < 2 || row.cell(0).starts_with("# ");
    rows.drain(..rows.iter().position(|row| !is_title(row)).unwrap_or(0));
    if rows.is_empty() {
        return Err(ReadError::new(path, "it is empty"));
    }
    // R's write.table gives its row names no heading, not even an empty one.
    if all_start_quoted && rows.len() > 1 && rows[1..].iter().all(|row| row.cells.len() == rows[0].cells.len() + 1) {
        rows[0].cells.insert(0, String::new());
    }
    Ok((rows, warnings))
}
