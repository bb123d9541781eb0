//! The rows of a table in any format: delimited text, a workbook, Parquet or data in memory.

use super::cells::with_line_feeds;
use super::decode::Encoding;
use super::delimited::{Row, delimiter, for_each_row};
use super::format::Format;
use super::open_file::OpenFile;
use super::workbook::{self, Sheet};
use super::{Source, limits, parquet};
use crate::error::ReadError;
use crate::table::{Table, Value};

/// The rows of a table, from the first with two cells: those above it are its title.
pub fn read_rows(source: &Source) -> Result<Vec<Row>, ReadError> {
    read_table(source, None).map(|(rows, _)| rows)
}

/// As [`read_rows`], with a warning for each further sheet of a workbook.
pub(super) fn read_table(source: &Source, encoding: Option<Encoding>) -> Result<(Vec<Row>, Vec<String>), ReadError> {
    if let Source::Table(_, table) = source {
        return Ok((rows_in_memory(source, table)?, Vec::new()));
    }
    let (path, source, mut warnings) = (source.name(), OpenFile::of(source)?.in_encoding(encoding), Vec::new());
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

fn rows_in_memory(source: &Source, table: &Table) -> Result<Vec<Row>, ReadError> {
    let header = Row { line: 1, cells: table.names().map(String::from).collect() };
    let row = |row: usize| {
        let mut cells: Vec<String> = table.row(row).map(|cell: Value<'_>| cell.to_string().trim().to_owned()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line: row + 2, cells })
    };
    let rows =
        Vec::from_iter(source.has_header().then_some(header).into_iter().chain((0..table.row_count()).filter_map(row)));
    if rows.is_empty() { Err(source.error("it is empty")) } else { Ok(rows) }
}
