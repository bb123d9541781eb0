//! Excel workbooks, as the CSV that the readers of tables take.

use std::io::{Cursor, sink};

use calamine::{DataRef, DataType, Reader, SheetType, Xlsx};

use super::archive::Archive;
use super::dates::day_numbered;
use super::limits;
use super::open_file::OpenFile;
use super::word::COMPOUND_FILE;
use crate::error::ReadError;
use crate::util::catch_panic::catch_panic;

/// Excel's own limits.
const LAST_CELL: (u32, u32) = (1 << 20, 1 << 14);

/// The number of 1 January 1970 where days count from 1900, and where they count from 1904.
const START_OF_1970: (i64, i64) = (25_569, 24_107);

pub(super) struct Sheet {
    pub name: String,
    pub csv: String,
}

impl Sheet {
    /// Whether it has several rows of several cells, unlike a cover or some notes.
    pub fn is_table(&self) -> bool {
        let mut rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(self.csv.as_bytes());
        let is_wide = |row: &csv::ByteRecord| row.iter().filter(|cell| !cell.is_empty()).count() > 1;
        rows.byte_records().flatten().filter(is_wide).nth(1).is_some()
    }

    /// The warning for one that is a table, and is not read.
    pub fn warning(&self) -> Option<String> {
        self.is_table()
            .then(|| format!("the sheet \"{}\" is not read; to use it, save it as a file of its own", self.name))
    }
}

/// The sheets that have a value in them.
pub(super) fn sheets(source: OpenFile) -> Result<Vec<Sheet>, ReadError> {
    let path = source.path.clone();
    let bytes = source.bytes(limits::DOCUMENT)?;
    catch_panic(|| read(&bytes)).map_err(|cause| ReadError::new(&path, cause))
}

fn read(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err("it is in Excel's old format, or has a password; save it as xlsx without one".into());
    }
    // calamine unpacks without a limit, so each part is first held to its declared size.
    let mut archive = Archive::open(bytes)?;
    for member in archive.members(limits::COLLECTION)? {
        archive.unpack_into(&member, &mut sink())?;
    }
    let damaged = |error| format!("it is not a workbook that can be read ({error})");
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let start_of_1970 = if workbook.has_1904_epoch() { START_OF_1970.1 } else { START_OF_1970.0 };
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (mut sheets, mut room) = (Vec::new(), limits::COLLECTION as usize);
    for name in worksheets.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let (mut csv, mut last) = (String::new(), None);
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (value, (row, column)) = (written(cell.get_value(), start_of_1970), cell.get_position());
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
            if csv.len() > room {
                return Err(limits::too_large(limits::COLLECTION));
            }
        }
        room -= csv.len();
        sheets.extend((!csv.is_empty()).then_some(Sheet { name, csv }));
    }
    Ok(sheets)
}

fn written(value: &DataRef<'_>, start_of_1970: i64) -> String {
    match value {
        // Excel has no earlier days, and calamine gives its first for them. Other programs count backwards.
        DataRef::DateTime(date) if date.as_f64() < 0.0 => {
            day_numbered((date.as_f64().floor() as i64).saturating_sub(start_of_1970))
                .unwrap_or_else(|| date.as_f64().to_string())
        }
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
