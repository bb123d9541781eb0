//! A table of pairs of nodes.

use super::Source;
use super::cells;
use super::delimited::Row;
use super::sheet::read_rows;
use crate::error::ReadError;

/// The rows of a table of pairs, without a column of row numbers or the header that shows it to be one.
/// Any other header stays, since only the network can tell it from a pair.
pub fn read_pairs(source: &Source) -> Result<Vec<Row>, ReadError> {
    let mut rows = read_rows(source)?;
    let has_row_numbers = rows[0].cells.len() > 2 && cells::heads_row_numbers(rows[0].cell(0));
    let is_default = |row: &Row| cells::are_default_headings(&[row.cell(0), row.cell(1)], false);
    let is_numbered_alike = |row: &Row| row.cells.iter().any(|cell| cell.get(..1) == rows[0].cell(0).get(..1));
    if has_row_numbers || (is_default(&rows[0]) && !rows[1..].iter().all(is_numbered_alike)) {
        rows.remove(0);
    }
    for row in &mut rows {
        row.cells = row.cells.iter().skip(has_row_numbers.into()).map(|cell| cells::id(cell).into_owned()).collect();
    }
    if rows.is_empty() {
        return Err(source.error("it has a header and no pairs"));
    }
    Ok(rows)
}
