//! Excel workbooks, as the CSV that the readers of tables take.

use std::io::Cursor;

use calamine::{DataRef, DataType, Reader, Xlsx};

use super::archive::Archive;
use super::limits;
use super::source::Source;
use crate::contained::contained;
use crate::error::ReadError;

/// Excel's own limits.
const LAST_CELL: (u32, u32) = (1 << 20, 1 << 14);

/// The first sheet that `is_wanted`, or else the first that has a value in it.
pub(super) fn as_csv(source: Source, is_wanted: impl Fn(&str) -> bool) -> Result<String, ReadError> {
    let path = source.path.clone();
    let bytes = source.bytes(limits::DOCUMENT)?;
    contained(|| sheet(&bytes, is_wanted)).map_err(|cause| ReadError::new(&path, cause))
}

fn sheet(bytes: &[u8], is_wanted: impl Fn(&str) -> bool) -> Result<String, String> {
    // calamine unpacks without a limit, so each part is first held to its declared size.
    let mut archive = Archive::open(bytes)?;
    for member in archive.members(limits::COLLECTION)? {
        archive.unpack(&member)?;
    }
    let damaged = |error| format!("it is not a workbook that can be read ({error})");
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut first = String::new();
    for name in workbook.sheet_names() {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let (mut csv, mut last) = (String::new(), None);
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (value, (row, column)) = (written(cell.get_value()), cell.get_position());
            if value.is_empty() {
                continue;
            }
            if row >= LAST_CELL.0 || column >= LAST_CELL.1 || last.is_some_and(|last| last >= (row, column)) {
                return Err("its cells are out of order or out of range".into());
            }
            let (last_row, last_column) = last.replace((row, column)).unwrap_or((0, 0));
            csv.push_str(&"\n".repeat((row - last_row) as usize));
            csv.push_str(&",".repeat((column - if row == last_row { last_column } else { 0 }) as usize));
            csv.push_str(&quoted(&value));
            if csv.len() as u64 > limits::COLLECTION {
                return Err(limits::too_large(limits::COLLECTION));
            }
        }
        if is_wanted(&csv) {
            return Ok(csv);
        }
        if first.is_empty() {
            first = csv;
        }
    }
    Ok(first)
}

fn written(value: &DataRef<'_>) -> String {
    match value {
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::DateTimeIso(date) => date.clone(),
        DataRef::Error(_) => "#N/A".into(),
        value => value.as_string().unwrap_or_default(),
    }
}

/// A value as a cell of CSV.
pub(super) fn quoted(value: &str) -> String {
    if value.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.to_owned()
    }
}
