//! A table of what is known about nodes, by their ids.

use std::collections::BTreeMap;

use super::attributes::{Attributes, CITATION, COURT, DATE, NAME};
use super::dates::BadDates;
use super::decode::Encoding;
use super::delimited::{Row, heading};
use super::sheet::read_table;
use super::{Source, cells};
use crate::error::ReadError;
use crate::progress::Progress;

/// A table of nodes, with all its columns.
#[derive(Debug)]
pub(crate) struct NodeTable {
    pub source: Source,
    /// What the columns with the usual headings say, by id.
    pub attributes: BTreeMap<String, Attributes>,
    /// The headings of all but the column of ids, each with its place.
    pub headings: Vec<(usize, String)>,
    /// The rows of each id.
    rows: BTreeMap<String, Vec<Row>>,
}

impl NodeTable {
    pub fn read(source: &Source, encoding: Option<Encoding>, progress: &dyn Progress) -> Result<Self, ReadError> {
        read(source, encoding, progress)
    }

    /// The place of the column with this heading, or else with one that differs only in case and marks.
    pub fn column(&self, name: &str) -> Option<usize> {
        let loosely = || self.headings.iter().find(|(_, it)| !heading(name).is_empty() && heading(it) == heading(name));
        self.headings.iter().find(|(_, it)| it == name).or_else(loosely).map(|column| column.0)
    }

    /// The cell of an id, which is empty if it has no value.
    ///
    /// # Errors
    /// If the id has several rows, and they differ in this column.
    pub fn cell(&self, id: &str, column: usize) -> Result<&str, ReadError> {
        let rows = self.rows.get(id).map_or(&[][..], Vec::as_slice);
        let first = rows.first().and_then(|row| first_value(row, &[column]));
        match rows.iter().find(|row| first_value(row, &[column]) != first) {
            Some(row) => Err(self.source.error_at(row.line, listed_twice(id))),
            None => Ok(first.unwrap_or_default()),
        }
    }
}

fn listed_twice(id: &str) -> String {
    format!("{id} is listed twice, with different values")
}

fn read(source: &Source, encoding: Option<Encoding>, progress: &dyn Progress) -> Result<NodeTable, ReadError> {
    let (mut rows, warnings) = read_table(source, encoding)?;
    let header = &rows.remove(0);
    let headings: Vec<String> = header.cells.iter().map(|cell| heading(cell)).collect();
    let columns =
        |names: &[&str]| names.iter().filter_map(|name| headings.iter().position(|heading| heading == name)).collect();
    let [name, date, citation, court]: [Vec<usize>; 4] = [NAME, DATE, CITATION, COURT].map(columns);
    let id_column = id_column(header, &headings);
    if name.is_empty() && date.is_empty() && citation.is_empty() && !headings[id_column].ends_with("id") {
        return Err(source.error_at(header.line, "expected a header such as id,name,date"));
    }
    let (mut table, mut by_id, mut bad_dates) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new(), BadDates::default());
    for whole_row in rows.into_iter().filter(|row| row.cells != header.cells) {
        let row = &whole_row;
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
            court: first_value(row, &court).map(str::to_owned),
        };
        let id = cells::id(row.cell(id_column));
        if id.is_empty() {
            return Err(fault("the id is missing".into()));
        }
        if table.insert(id.to_string(), attributes.clone()).is_some_and(|earlier| earlier != attributes) {
            return Err(fault(listed_twice(&id)));
        }
        by_id.entry(id.into_owned()).or_default().push(whole_row);
    }
    for warning in warnings.into_iter().chain(bad_dates.warning()) {
        progress.note(&format!("{source}: {warning}."));
    }
    let is_value = |(column, heading): &(usize, String)| *column != id_column && !cells::heads_row_numbers(heading);
    let headings = header.cells.iter().cloned().enumerate().filter(is_value).collect();
    Ok(NodeTable { source: source.clone(), attributes: table, headings, rows: by_id })
}

/// The first column, unless its heading or another's shows that the ids are elsewhere.
fn id_column(header: &Row, headings: &[String]) -> usize {
    let is_attribute = |heading: &str| [NAME, DATE, CITATION].iter().any(|names| names.contains(&heading));
    let names_id = |heading: &String| heading.ends_with("id") && !is_attribute(heading);
    if names_id(&headings[0]) {
        return 0;
    }
    let first_is_other = cells::heads_row_numbers(header.cell(0)) || is_attribute(&headings[0]);
    let exact = headings.iter().position(|heading| heading == "id");
    exact.or_else(|| headings.iter().position(names_id).filter(|_| first_is_other)).unwrap_or(0)
}

fn first_value<'r>(row: &'r Row, columns: &[usize]) -> Option<&'r str> {
    let is_missing =
        |cell: &str| ["", "NA", "N/A", "#N/A", "NaN", "NULL", "-"].iter().any(|word| word.eq_ignore_ascii_case(cell));
    columns.iter().map(|&column| row.cell(column)).find(|cell| !is_missing(cell))
}
