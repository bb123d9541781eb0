//! A table of what is known about nodes, by their ids.

use std::collections::BTreeMap;

use super::attributes::{Attributes, CITATION, DATE, NAME};
use super::dates::BadDates;
use super::decode::Encoding;
use super::delimited::{Row, heading};
use super::sheet::read_table;
use super::{Source, cells};
use crate::error::ReadError;
use crate::progress::Progress;

/// Reads the table. Columns are found by their usual headings, and others are ignored.
pub fn read_attributes(
    source: &Source,
    encoding: Option<Encoding>,
    progress: &dyn Progress,
) -> Result<BTreeMap<String, Attributes>, ReadError> {
    let (rows, warnings) = read_table(source, encoding)?;
    let (header, rows) = (&rows[0], &rows[1..]);
    let headings: Vec<String> = header.cells.iter().map(|cell| heading(cell)).collect();
    let columns =
        |names: &[&str]| names.iter().filter_map(|name| headings.iter().position(|heading| heading == name)).collect();
    let [name, date, citation]: [Vec<usize>; 3] = [NAME, DATE, CITATION].map(columns);
    let id_column = id_column(header, &headings);
    if name.is_empty() && date.is_empty() && citation.is_empty() && !headings[id_column].ends_with("id") {
        return Err(source.error_at(header.line, "expected a header such as id,name,date"));
    }
    let (mut table, mut bad_dates) = (BTreeMap::new(), BadDates::default());
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        let fault = |cause: String| source.error_at(row.line, cause);
        if row.cells.len() > header.cells.len() {
            return Err(fault(format!(
                "{} cells under {} headings; quote a name that holds a comma",
                row.cells.len(),
                header.cells.len()
            )));
        }
        let attributes = Attributes {
            name: first_value(row, &name).map(str::to_owned),
            date: first_value(row, &date).and_then(|date| bad_dates.read(date)),
            citation: first_value(row, &citation).map(str::to_owned),
        };
        let id = cells::id(row.cell(id_column));
        if id.is_empty() {
            return Err(fault("the id is missing".into()));
        }
        if table.insert(id.to_string(), attributes.clone()).is_some_and(|earlier| earlier != attributes) {
            return Err(fault(format!("{id} is listed twice, with different values")));
        }
    }
    for warning in warnings.into_iter().chain(bad_dates.warning()) {
        progress.note(&format!("{source}: {warning}."));
    }
    Ok(table)
}

/// The first column, unless its heading or another's shows that the ids are elsewhere.
pub(super) fn id_column(header: &Row, headings: &[String]) -> usize {
    let is_attribute = |heading: &str| [NAME, DATE, CITATION].iter().any(|names| names.contains(&heading));
    let names_id = |heading: &String| heading.ends_with("id") && !is_attribute(heading);
    if names_id(&headings[0]) {
        return 0;
    }
    let first_is_other = cells::heads_row_numbers(header.cell(0)) || is_attribute(&headings[0]);
    let exact = headings.iter().position(|heading| heading == "id");
    exact.or_else(|| headings.iter().position(names_id).filter(|_| first_is_other)).unwrap_or(0)
}

pub(super) fn first_value<'r>(row: &'r Row, columns: &[usize]) -> Option<&'r str> {
    let is_missing =
        |cell: &str| ["", "NA", "N/A", "#N/A", "NaN", "NULL", "-"].iter().any(|word| word.eq_ignore_ascii_case(cell));
    columns.iter().map(|&column| row.cell(column)).find(|cell| !is_missing(cell))
}
