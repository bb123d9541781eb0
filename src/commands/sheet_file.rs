//! The CSV files that people fill in by hand: sheets of pairs, and gold files.

use std::path::Path;

use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::read::{Answer, read_answers};
use crate::table::Table;
use crate::write::{self, TableFormat};

/// A place where a sheet may be written without the loss of anyone's labels.
pub(super) struct SheetFile<'p>(&'p Path);

impl<'p> SheetFile<'p> {
    /// Takes the value of `option`, unless it is not CSV or already holds labels.
    pub fn new(path: &'p Path, option: &str) -> Result<Self> {
        let refuse = |problem: &str| Err(Error::Usage(format!("{}{problem}", path.display())));
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("csv")) {
            return refuse(": a sheet is written as .csv; a spreadsheet may then save it as .xlsx");
        }
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(Self(path));
        }
        match read_answers(path) {
            Ok(rows) if rows.iter().all(|row| row.1 == Answer::Blank) => Ok(Self(path)),
            Ok(_) => refuse(&format!(" already holds labels; choose another {option}")),
            // One mistyped label makes a whole sheet unreadable.
            Err(_) => refuse(&format!(" exists and may hold labels; choose another {option}")),
        }
    }

    /// Writes it, with the byte order mark without which Excel does not read UTF-8.
    pub fn save(self, sheet: &Table, guard: &Guard) -> Result<()> {
        guard.write(self.0, &|out| out.write_all("\u{feff}".as_bytes()).and(write::table(sheet, TableFormat::Csv, out)))
    }
}
