//! The columns of a table of nodes that a user names.

use super::Source;
use super::cells;
use super::delimited::heading;
use super::node_table::{first_value, id_column};
use super::sheet::read_rows;
use crate::error::ReadError;
use std::collections::BTreeMap;

/// By id, the cells under `names`, in that order. A missing value is an empty text.
pub(crate) fn read_named_columns(
    source: &Source,
    names: &[String],
) -> Result<BTreeMap<String, Vec<String>>, ReadError> {
    let rows = read_rows(source)?;
    let (header, rows) = (&rows[0], &rows[1..]);
    let headings: Vec<String> = header.cells.iter().map(|cell| heading(cell)).collect();
    let place = |name: &String| {
        let loosely = || headings.iter().position(|cell| !cell.is_empty() && *cell == heading(name));
        header.cells.iter().position(|cell| cell == name).or_else(loosely).ok_or_else(|| {
            let cause = format!("there is no column \"{name}\"; the columns are {}", header.cells.join(", "));
            source.error_at(header.line, cause)
        })
    };
    let places = names.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    let id_column = id_column(header, &headings);
    let mut table = BTreeMap::new();
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        let values: Vec<String> = places.iter().map(|&at| first_value(row, &[at]).unwrap_or_default().into()).collect();
        let id = cells::id(row.cell(id_column));
        if table.insert(id.to_string(), values.clone()).is_some_and(|earlier| earlier != values) {
            return Err(source.error_at(row.line, format!("{id} is listed twice, with different values")));
        }
    }
    Ok(table)
}
