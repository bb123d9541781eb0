//! The edges of a table in memory.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::edge_shape::{EdgeColumns, Separator};
use super::edges::{DecimalMarks, WEIGHTS, add_row};
use super::labelled::{Edges, GraphBuilder};
use super::node_keys::FIRST_NAME;
use super::{Source, cells};
use crate::error::ReadError;
use crate::table::{Column, Table, Value};

/// Adds an edge for each row that is not empty.
pub(super) fn read(
    name: &Path,
    table: Arc<Table>,
    columns: EdgeColumns,
    graph: &mut GraphBuilder,
) -> Result<(), ReadError> {
    if let Some(edges) = numbered_edges(&table, columns) {
        graph.add_numbered(&edges);
        return Ok(());
    }
    let (source, mut marks) = (Source::Table(name.to_owned(), table.clone()), DecimalMarks::default());
    let used = [Some(columns.source), Some(columns.target), columns.weight, columns.layer, columns.way];
    let mut texts: Vec<Cow<'_, str>> = vec!["".into(); columns.count];
    for row in (0..table.row_count()).filter(|&row| table.row(row).any(|value| value != Value::Missing)) {
        for (column, value) in table.row(row).enumerate().filter(|(column, _)| used.contains(&Some(*column))) {
            texts[column] = cells::text(value).unwrap_or_default();
        }
        let cells: Vec<&str> = texts.iter().map(|text| text.trim()).collect();
        let checked = columns.weight.map_or(Ok(()), |column| marks.see(cells[column]));
        // A table has its own way to say that a value is missing, so the text "NA" is an id.
        checked
            .and_then(|()| add_row(&cells, |_| true, columns, Separator::Delimiter(b','), graph))
            .map_err(|cause| source.error_at(row + 2, cause))?;
    }
    Ok(())
}

/// An edge for each row, if all the ids are small whole numbers and all the weights are positive. Those need no text.
fn numbered_edges(table: &Table, columns: EdgeColumns) -> Option<Edges> {
    let all: Vec<&Column> =
        table.columns().map(|(_, column)| column).filter(|_| columns.layer.or(columns.way).is_none()).collect();
    let mut edges = Edges::default();
    for row in 0..table.row_count() {
        let number = |column: usize| match all.get(column)?.get(row) {
            value @ (Value::Integer(_) | Value::Float(_)) => Some(value.as_number()),
            _ => None,
        };
        let key = |column| {
            number(column).and_then(|id| Some(id as u32).filter(|&key| f64::from(key) == id && key < FIRST_NAME))
        };
        let weight = match columns.weight {
            Some(column) => Some(number(column).filter(|weight| WEIGHTS.contains(weight))?),
            None => None,
        };
        edges.push((key(columns.source)?, key(columns.target)?), weight);
    }
    Some(edges)
}
