//! A table of cases and their classes.

use super::Source;
use super::cells;
use super::delimited::{Row, heading};
use super::sheet::read_rows;
use crate::error::ReadError;
use crate::table::marks_missing;

const ID_HEADINGS: &[&str] = &["id", "caseid", "docid", "documentid", "node", "case", "document", "file", "filename"];
const CLASS_HEADINGS: &[&str] = &["class", "classes", "label", "labels", "category", "type", "target"];

/// What one row says of a case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Classed {
    /// The line that says so, from 1.
    pub line: usize,
    /// The case, as written.
    pub id: String,
    /// Its classes: none if the cell is empty.
    pub classes: Vec<String>,
    /// Its group, if a column of groups was asked for.
    pub group: String,
}

/// Reads `id, class` with an optional header. Semicolons or bars part several classes in a cell.
/// `class` and `group` name columns by their headings, and `is_case` tells a first row from an unusual header.
pub fn read_classes(
    source: &Source,
    class: Option<&str>,
    group: Option<&str>,
    is_case: impl Fn(&str) -> bool,
) -> Result<Vec<Classed>, ReadError> {
    let rows = read_rows(source)?;
    let first = &rows[0];
    let find = |names: &[&str]| first.column_headed(names);
    let named = |name: &str| {
        let problem = || format!("no column is headed \"{name}\"; there are: {}", first.cells.join(", "));
        find(&[&heading(name)]).ok_or_else(|| source.error(problem()))
    };
    let (class, group) = (class.map(named).transpose()?, group.map(named).transpose()?);
    let has_header = source.has_header()
        || class.or(group).is_some()
        || !is_case(&cells::id(first.cell(0)))
            && (find(ID_HEADINGS).is_some() || rows[1..].iter().all(|row| row.cell(1) != first.cell(1)));
    let find = |names| find(names).filter(|_| has_header);
    let id = find(ID_HEADINGS).unwrap_or((first.cells.len() > 2 && cells::heads_row_numbers(first.cell(0))).into());
    let class = class.or(find(CLASS_HEADINGS)).unwrap_or(if id + 1 == first.cells.len() { 0 } else { id + 1 });
    if class == id {
        return Err(source.error("expected a column of ids and a column of classes"));
    }
    let classed = |row: &Row| {
        let classes = row.cell(class).split([';', '|']).map(str::trim);
        let classes = classes.filter(|name| !name.is_empty() && !marks_missing(name));
        Classed {
            line: row.line,
            id: cells::id(row.cell(id)).into_owned(),
            classes: classes.map(|name| cells::id(name).into_owned()).collect(),
            group: group.map_or("", |column| row.cell(column)).to_owned(),
        }
    };
    match &rows[has_header.into()..] {
        [] => Err(source.error("it has a header and no labels")),
        rows => Ok(rows.iter().map(classed).collect()),
    }
}
