//! A table of what is known about nodes, by the id in its first column.

use std::collections::BTreeMap;
use std::path::Path;

use super::sheet::{Row, heading, read_rows};
use crate::document::Date;
use crate::error::ReadError;

const NAME: &[&str] = &["label", "name", "casename", "title", "parties"];
const DATE: &[&str] = &["date", "datefiled", "datedecided", "datedecision", "decisiondate", "decided", "year"];
const CITATION: &[&str] = &["citation", "cite", "uscite", "usid"];

/// One row of the table.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Attributes {
    /// The node's label.
    pub name: Option<String>,
    /// Its date.
    pub date: Option<Date>,
    /// Its citation, as written.
    pub citation: Option<String>,
}

/// Reads the table. Columns are found by their usual headings, and others are ignored.
pub fn read_attributes(path: &Path) -> Result<BTreeMap<String, Attributes>, ReadError> {
    let rows = read_rows(path)?;
    let (header, rows) = (&rows[0], &rows[1..]);
    let headings: Vec<String> = header.cells.iter().map(|cell| heading(cell)).collect();
    let columns =
        |names: &[&str]| names.iter().filter_map(|name| headings.iter().position(|own| own == name)).collect();
    let [name, date, citation]: [Vec<usize>; 3] = [NAME, DATE, CITATION].map(columns);
    if name.is_empty() && date.is_empty() && citation.is_empty() && !headings[0].ends_with("id") {
        return Err(ReadError::at(path, header.line, "expected a header such as id,name,date"));
    }
    // R and pandas write row numbers under an empty heading.
    let id_column = usize::from(headings[0].is_empty() && headings.get(1).is_some_and(|next| next.ends_with("id")));
    let mut table = BTreeMap::new();
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        let fault = |cause: String| ReadError::at(path, row.line, cause);
        if row.cells.len() > header.cells.len() {
            return Err(fault(format!(
                "{} cells under {} headings; quote a name that holds a comma",
                row.cells.len(),
                header.cells.len()
            )));
        }
        let attributes = Attributes {
            name: first_value(row, &name).map(str::to_owned),
            date: first_value(row, &date).map(str::parse).transpose().map_err(fault)?,
            citation: first_value(row, &citation).map(str::to_owned),
        };
        let id = row.cell(id_column);
        if id.is_empty() {
            return Err(fault("the id is missing".into()));
        }
        if table.insert(id.to_owned(), attributes.clone()).is_some_and(|earlier| earlier != attributes) {
            return Err(fault(format!("{id} is listed twice, with different values")));
        }
    }
    Ok(table)
}

fn first_value<'r>(row: &'r Row, columns: &[usize]) -> Option<&'r str> {
    let is_missing =
        |cell: &str| ["", "NA", "N/A", "#N/A", "NaN", "NULL", "-"].iter().any(|word| word.eq_ignore_ascii_case(cell));
    columns.iter().map(|&column| row.cell(column)).find(|cell| !is_missing(cell))
}
