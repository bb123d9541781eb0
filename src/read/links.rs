//! A table of links between the parts of an act.

use super::Source;
use super::cells;
use super::delimited::Row;
use super::sheet::read_rows;
use crate::error::ReadError;

const SOURCE: &[&str] = &["source", "from", "recital"];
const TARGET: &[&str] = &["target", "to", "article"];
const LABEL: &[&str] = &["layer", "label", "type"];

/// One row of a table of links.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LinkRow {
    /// The line that it is on, from 1.
    pub line: usize,
    /// The id of the part that it leads from, as written.
    pub source: String,
    /// The id of the part that it leads to, as written.
    pub target: String,
    /// What sort of link it is, if the row says.
    pub label: Option<String>,
}

/// The rows of a table of `source`, `target` and perhaps a label, headed `layer`, `label` or `type`.
/// Without a header, those are its first three columns.
///
/// # Errors
/// If the file cannot be read, holds no links, or has a row that lacks an end.
pub fn read_links(source: &Source) -> Result<Vec<LinkRow>, ReadError> {
    let rows = read_rows(source)?;
    let column = |names: &[&str]| rows[0].column_headed(names);
    let first = usize::from(rows[0].cells.len() > 2 && cells::heads_row_numbers(rows[0].cell(0)));
    let is_id = |cell: &str| cell.contains(|c: char| c.is_ascii_digit()) || cell.contains("ANNEX");
    let has_header = source.has_header()
        || first == 1
        || !(is_id(rows[0].cell(0)) || is_id(rows[0].cell(1)))
        || cells::are_default_headings(&[rows[0].cell(0), rows[0].cell(1)], false);
    let (from, to, label) = match column(SOURCE).zip(column(TARGET)) {
        Some((from, to)) => (from, to, column(LABEL)),
        None => (first, first + 1, if has_header { column(LABEL) } else { Some(2) }),
    };
    let link = |row: &Row| {
        let end = |column: usize, name: &str| match row.cell(column) {
            "" => Err(source.error_at(row.line, format!("the link has no {name}"))),
            id => Ok(cells::id(id).into_owned()),
        };
        let label = label.map(|column| row.cell(column)).filter(|label| !["", "NA"].contains(label));
        Ok(LinkRow {
            line: row.line,
            source: end(from, "source")?,
            target: end(to, "target")?,
            label: label.map(str::to_owned),
        })
    };
    let body = rows.iter().filter(|row| !has_header || row.cells != rows[0].cells);
    let links = body.map(link).collect::<Result<Vec<_>, _>>()?;
    if links.is_empty() { Err(source.error("it has a header and no links")) } else { Ok(links) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<String>, String> {
        let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
        std::fs::write(&file, text).unwrap();
        let line =
            |row: LinkRow| format!("{} {} {} {}", row.line, row.source, row.target, row.label.unwrap_or_default());
        let links = read_links(&file.path().into()).map_err(|error| format!("{:?} {}", error.line, error.cause))?;
        Ok(links.into_iter().map(line).collect())
    }

    #[test]
    fn links_are_read_by_heading_or_by_position() {
        assert_eq!(read("\u{feff}Type;Target;Source\r\naim;A1;R2\r\n;A3;R4\r\n").unwrap(), ["2 R2 A1 aim", "3 R4 A3 "]);
        assert_eq!(read("R2,A1,aim\n\nR4,A3\n").unwrap(), ["1 R2 A1 aim", "3 R4 A3 "]);
        assert_eq!(read(",a,b,score\n0,R2,A1,0.5\n").unwrap(), ["2 R2 A1 "]);
        assert_eq!(read("source,target\nR1,A1\nR2,\n").unwrap_err(), "Some(3) the link has no target");
        assert_eq!(read("source,target\n").unwrap_err(), "None it has a header and no links");
    }
}
