//! The ways in which pandas lays out a table as one JSON object.

use serde_json::{Map, Value};

use super::{fields, list};
use crate::read::content::Request;
use crate::read::edge_shape::EdgeColumns;
use crate::read::{natural_order, tables};

/// Takes the rows out of `frame`, if it is a table of documents or of edges.
pub(super) fn rows(frame: &mut Value, request: Request<'_>) -> Option<Vec<Value>> {
    let is_table = |headings: &[&str]| {
        tables::are_of_documents(headings, request) || EdgeColumns::named(headings, request.columns).is_some()
    };
    if frame["data"].is_array() && frame["schema"]["fields"].is_array() {
        return frame["data"].as_array_mut().map(std::mem::take);
    }
    if frame["data"].is_array() && frame["columns"].is_array() {
        return Some(split(frame.take()));
    }
    let parts = frame.as_object().filter(|parts| parts.values().all(Value::is_object))?;
    let inner = fields(parts.values().next()?);
    let is_by_column = is_table(&fields(frame));
    let are_numbered = |part| fields(part).iter().all(|label| is_number(label));
    if !parts.values().all(|part| fields(part) == inner || are_numbered(part)) || !(is_by_column || is_table(&inner)) {
        return None;
    }
    let parts = std::mem::take(frame.as_object_mut()?);
    let mut rows: Vec<(String, Value)> = if is_by_column { transposed(parts) } else { parts }.into_iter().collect();
    rows.sort_by(|a, b| natural_order(&a.0, &b.0));
    Some(rows.into_iter().map(|(label, row)| labelled(row, &label)).collect())
}

fn transposed(columns: Map<String, Value>) -> Map<String, Value> {
    let mut rows = Map::new();
    for (heading, mut column) in columns {
        for (label, cell) in column.as_object_mut().map(std::mem::take).unwrap_or_default() {
            rows.entry(label).or_insert(Value::Null)[&heading] = cell;
        }
    }
    rows
}

/// The rows of `orient="split"`.
fn split(mut frame: Value) -> Vec<Value> {
    let rows = frame["data"].as_array_mut().map(std::mem::take).unwrap_or_default();
    let row = |(place, mut cells): (usize, Value)| {
        let headings = list(&frame["columns"]).iter().map(|heading| heading.as_str().unwrap_or_default());
        let cells = cells.as_array_mut().map(std::mem::take).unwrap_or_default();
        labelled(headings.zip(cells).collect(), frame["index"][place].as_str().unwrap_or_default())
    };
    rows.into_iter().enumerate().map(row).collect()
}

/// A row's label is its id, unless it is only a number or the row has another.
fn labelled(mut row: Value, label: &str) -> Value {
    if row.get("id").is_none() && !is_number(label) {
        row["id"] = label.into();
    }
    row
}

fn is_number(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_digit())
}
