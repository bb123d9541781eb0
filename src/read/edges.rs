//! Edge lists: `source target [weight]`, `layer source target weight`, or a table with a header.

use std::path::Path;

use super::edge_shape::{Columns, Separator, Shape, is_comment};
use super::labelled::{GraphBuilder, LabelledGraph};
use super::sheet::for_each_row;
use crate::error::ReadError;

/// Beyond these, sums and reciprocals of weights would overflow.
const WEIGHTS: std::ops::RangeInclusive<f64> = 1e-100..=1e100;

/// Adds the edges in `text` to `graph`.
pub(super) fn read(path: &Path, text: &str, shape: Shape, graph: &mut GraphBuilder) -> Result<(), ReadError> {
    let mut columns: Option<Columns> = None;
    let mut header: Vec<String> = Vec::new();
    let mut take = |line: usize, cells: &[&str]| {
        if line < shape.header_line || cells == header {
            return Ok(());
        }
        if line == shape.header_line {
            (columns, header) = (Columns::named(cells), cells.iter().map(|&cell| cell.to_owned()).collect());
            return Ok(());
        }
        columns = columns.or_else(|| Columns::unnamed(cells.len()));
        let added = match columns {
            Some(columns) => add_row(cells, columns, shape.separator, graph),
            None => Err(format!("expected source, target and perhaps a weight, but found {}", count(cells))),
        };
        added.map_err(|cause| ReadError::at(path, line, cause))
    };
    match shape.separator {
        Separator::Delimiter(delimiter) => for_each_row(path, text, delimiter, |line, cells| {
            // Under a header, "#12" may be an id.
            let is_note =
                is_comment(cells[0]) && (shape.header_line == 0 || cells.len() == 1 || cells[0].starts_with("# "));
            if is_note { Ok(()) } else { take(line, cells) }
        }),
        Separator::WhiteSpace => {
            let mut cells = Vec::new();
            (1..).zip(text.lines()).try_for_each(|(line, row)| {
                cells.clear();
                cells.extend(row.split_whitespace().take_while(|cell| *cell != "#"));
                if cells.first().is_none_or(|first| is_comment(first)) { Ok(()) } else { take(line, &cells) }
            })
        }
    }
}

fn count(cells: &[&str]) -> String {
    format!("{} {}", cells.len(), if cells.len() == 1 { "field" } else { "fields" })
}

fn add_row(cells: &[&str], columns: Columns, separator: Separator, graph: &mut GraphBuilder) -> Result<(), String> {
    if cells.len() > columns.count {
        return Err(format!("found {} where the first row has {}", count(cells), columns.count));
    }
    let cell = |column: usize, name: &str| {
        cells.get(column).copied().filter(|cell| !cell.is_empty()).ok_or_else(|| format!("the {name} is missing"))
    };
    let (source, target) = (cell(columns.source, "source")?, cell(columns.target, "target")?);
    let weight = columns.weight.map(|column| parse_weight(cell(column, "weight")?, separator)).transpose()?;
    let layer = columns.layer.map(|column| cell(column, "layer")).transpose()?;
    graph.add_edge(layer.unwrap_or(LabelledGraph::DEFAULT_LAYER), source, target, weight);
    Ok(())
}

/// A weight that is 0, which means no edge, or within [`WEIGHTS`].
pub(super) fn parse_weight(cell: &str, separator: Separator) -> Result<f64, String> {
    let could_be_thousands =
        cell.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !whole.starts_with('0'));
    // Spreadsheets part cells with semicolons where the comma is the decimal mark.
    if could_be_thousands && separator != Separator::Delimiter(b';') {
        return Err(format!("the comma in the weight {cell} could mark decimals or thousands; write it without"));
    }
    match cell.parse().or_else(|_| cell.replacen(',', ".", 1).parse::<f64>()) {
        Ok(weight) if weight == 0.0 || WEIGHTS.contains(&weight) => Ok(weight),
        Ok(weight) if !weight.is_finite() => Err(format!("the weight {cell} is not a finite number")),
        Ok(weight) if weight < 0.0 => Err(format!("the weight {cell} is negative; a weight is a strength")),
        Ok(_) => Err(format!("the weight {cell} is outside the range from 1e-100 to 1e100")),
        Err(_) => Err(format!("the weight \"{cell}\" is not a number")),
    }
}

/// Whether the first row of a table without a known header is an edge like the others, and not some other header.
pub(super) fn starts_with_data(text: &str, delimiter: u8) -> bool {
    let mut rows = text.lines().filter(|row| !row.trim().is_empty() && !is_comment(row));
    let cells = |row| str::split(row, char::from(delimiter)).map(str::trim);
    let Some(first) = rows.next() else { return false };
    cells(first).any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
        || rows.flat_map(cells).any(|cell| cells(first).any(|own| own == cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::edge_shape::shape;

    fn edges(text: &str) -> Result<String, String> {
        let mut builder = GraphBuilder::default();
        read(Path::new("e"), text, shape(text, false).unwrap(), &mut builder).map_err(|error| error.to_string())?;
        let LabelledGraph { ids, layers, .. } = builder.finish();
        let rows = layers.layers().iter().flat_map(|layer| {
            layer
                .graph
                .edges()
                .map(|(a, b, weight)| format!("{} {}>{} {weight}", layer.name, ids[a as usize], ids[b as usize]))
        });
        Ok(rows.collect::<Vec<_>>().join(", "))
    }

    #[test]
    fn every_layout_gives_the_same_edges() {
        for text in [
            "a b 1.5\n# note\n\nb  c 2\n",
            "b\tc\t2\r\na\tb\t1.5\r\n",
            "source target weight\na b 1.5\nb c 2",
            "cited a b 1\ncited a b 0.5\ncited b c 2\ncited c a 0",
            "Edges;;\n\nWeight;Target;Source\n1,5;b;a\n;;\n2;c;b",
            "\"\",\"from\",\"to\",\"weight\"\n\"1\",\"a\",\"b\",1.5\n2, \"b\", c ,2,",
        ] {
            assert_eq!(edges(text).unwrap(), "cited a>b 1.5, cited b>c 2", "{text}");
        }
    }

    #[test]
    fn a_repeated_edge_counts_once_without_weights() {
        assert_eq!(edges("10 9\n10 9\n9 9\n9 10").unwrap(), "cited 9>10 1, cited 10>9 1");
    }

    #[test]
    fn a_bad_row_is_named_with_its_line_and_cause() {
        for (text, message) in [
            ("a b\nc\nd e", "e, line 2: the target is missing"),
            ("a b\nb c\nc d e", "e, line 3: found 3 fields where the first row has 2"),
            ("a b 1\nb c heavy", "e, line 2: the weight \"heavy\" is not a number"),
            ("a b 1\nb c -2", "e, line 2: the weight -2 is negative"),
            ("a b 1\nb c NaN", "e, line 2: the weight NaN is not a finite number"),
            ("a b 1\nb c 1,234", "e, line 2: the comma in the weight"),
            ("source,target\r\n\r\n\r\na,b\r\n\r\n,c\r\n", "e, line 6: the source is missing"),
            ("source,target\na,\"b\nc,d\n", "e, line 2: a quotation mark is never closed"),
        ] {
            let error = edges(text).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
