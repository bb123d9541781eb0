//! Edge lists: `source target [weight]`, `layer source target weight`, or a table with a header.

use std::path::Path;

use super::cells::{self, dictionary_value, fields, is_dictionary};
use super::columns::{ColumnName, check};
use super::delimited::for_each_row;
use super::edge_shape::{EdgeColumns, Separator, Shape, ends_in_times, is_comment};
use super::labelled::{GraphBuilder, LabelledGraph, Way};
use crate::error::ReadError;
use crate::table::marks_missing;

/// Beyond these, sums and reciprocals of weights would overflow.
pub(super) const WEIGHTS: std::ops::RangeInclusive<f64> = 1e-100..=1e100;

/// More layers than this in a list without a header suggest that its first column holds something else.
const PLAUSIBLE_LAYERS: usize = 50;

const FOUR_FIELDS: &str = "four fields are read as layer, source, target and weight";
const ADD_A_HEADER: &str = "name the columns in a first line, such as: source target weight time";

/// Adds the edges in `text` to `graph`, and gives any doubt about its columns.
pub(super) fn read(
    path: &Path,
    text: &str,
    shape: Shape,
    given: &[ColumnName],
    graph: &mut GraphBuilder,
) -> Result<Option<String>, ReadError> {
    let mut rows = EdgeReader::new(path, shape, given, graph);
    rows.add(text, graph)?;
    Ok(rows.doubt(graph))
}

/// Reads the rows of one list, which may come in several texts.
pub(super) struct EdgeReader<'r> {
    path: &'r Path,
    shape: Shape,
    given: &'r [ColumnName],
    earlier_layers: usize,
    earlier_lines: usize,
    columns: Option<EdgeColumns>,
    header: Vec<String>,
    may_have_row_names: bool,
    marks: DecimalMarks,
}

impl<'r> EdgeReader<'r> {
    pub fn new(path: &'r Path, shape: Shape, given: &'r [ColumnName], graph: &GraphBuilder) -> Self {
        let (earlier_layers, header) = (graph.layer_count(), Vec::new());
        Self {
            path,
            shape,
            given,
            earlier_layers,
            earlier_lines: 0,
            columns: None,
            header,
            may_have_row_names: false,
            marks: DecimalMarks::default(),
        }
    }

    /// The columns, once no further row can change them.
    pub fn columns(&self) -> Option<EdgeColumns> {
        self.columns.filter(|_| !self.may_have_row_names)
    }

    /// Counts lines that were read in another way.
    pub fn pass_over(&mut self, lines: usize) {
        self.earlier_lines += lines;
    }

    /// Adds the edges in the next whole rows.
    pub fn add(&mut self, text: &str, graph: &mut GraphBuilder) -> Result<(), ReadError> {
        let (path, shape, earlier) = (self.path, self.shape, self.earlier_lines);
        let mut take = |line: usize, cells: &[&str], written: &str| {
            self.take(earlier + line, cells, written, text, graph).map_err(|cause| ReadError::at(path, line, cause))
        };
        let added = match shape.separator {
            Separator::Delimiter(delimiter) => for_each_row(path, text, delimiter, |line, cells, written| {
                // Under a header, "#12" may be an id.
                let is_note =
                    is_comment(cells[0]) && (shape.header_line == 0 || cells.len() == 1 || cells[0].starts_with("# "));
                if is_note { Ok(()) } else { take(line, cells, written) }
            }),
            Separator::WhiteSpace => {
                let mut cells = Vec::new();
                (1..).zip(text.lines()).try_for_each(|(line, row)| {
                    cells.clear();
                    cells.extend(fields(row).take_while(|cell| *cell != "#"));
                    if cells.is_empty() || is_comment(row.trim_start()) { Ok(()) } else { take(line, &cells, row) }
                })
            }
        };
        self.pass_over(memchr::memchr_iter(b'\n', text.as_bytes()).count());
        added.map_err(|error| ReadError { line: error.line.map(|line| earlier + line), ..error })
    }

    fn take(
        &mut self,
        line: usize,
        cells: &[&str],
        written: &str,
        text: &str,
        graph: &mut GraphBuilder,
    ) -> Result<(), String> {
        let Shape { separator, header_line } = self.shape;
        if line < header_line || cells == self.header {
            return Ok(());
        }
        let starts_quoted = || written.trim_start().starts_with('"');
        if line == header_line {
            check(cells, self.given)?;
            self.columns = EdgeColumns::named(cells, self.given).or_else(|| EdgeColumns::numbered(cells));
            self.header = cells.iter().map(|&cell| cell.to_owned()).collect();
            self.may_have_row_names = starts_quoted();
            return Ok(());
        }
        // R's write.table quotes its row names, and gives them no heading.
        if std::mem::take(&mut self.may_have_row_names) && starts_quoted() && cells.len() == self.header.len() + 1 {
            self.columns = self.columns.map(EdgeColumns::after_row_names);
        }
        if self.columns.is_none() && cells.len() == 4 && ends_in_times(text, separator) {
            return Err(format!("{FOUR_FIELDS}, but the last looks like a time; {ADD_A_HEADER}"));
        }
        self.columns = self.columns.or_else(|| EdgeColumns::unnamed(cells.len()));
        match self.columns {
            Some(columns) => {
                columns.weight.and_then(|column| cells.get(column)).map_or(Ok(()), |weight| self.marks.see(weight))?;
                add_row(cells, |mark| written.contains(&format!("\"{mark}\"")), columns, separator, graph)
            }
            None => Err(format!("expected source, target and perhaps a weight, but found {}", count(cells))),
        }
    }

    /// Any doubt about the columns, once all rows are in `graph`.
    pub fn doubt(&self, graph: &GraphBuilder) -> Option<String> {
        let layers = graph.layer_count() - self.earlier_layers;
        let is_doubtful = self.shape.header_line == 0 && layers > PLAUSIBLE_LAYERS;
        is_doubtful.then(|| format!("{FOUR_FIELDS}, which gives {layers} layers; if that is wrong, {ADD_A_HEADER}"))
    }
}

/// The decimal marks seen so far. Each array holds a weight with a point, then one with a comma: the first with that
/// mark, and the first in which the mark could separate thousands.
#[derive(Default)]
pub(super) struct DecimalMarks {
    any: [Option<String>; 2],
    doubtful: [Option<String>; 2],
}

impl DecimalMarks {
    /// Fails once a list has `1.200` beside `2,5`, or `1,200` beside `2.5`.
    pub fn see(&mut self, weight: &str) -> Result<(), String> {
        let Some((whole, rest)) = weight.split_once(['.', ',']).filter(|_| !is_dictionary(weight)) else {
            return Ok(());
        };
        let mark = usize::from(weight.as_bytes()[whole.len()] == b',');
        self.any[mark].get_or_insert_with(|| weight.to_owned());
        if rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') && !rest.contains(['e', 'E']) {
            self.doubtful[mark].get_or_insert_with(|| weight.to_owned());
        }
        match [0, 1].iter().find_map(|&mark| self.doubtful[mark].as_ref().zip(self.any[1 - mark].as_ref())) {
            Some((doubtful, other)) => Err(format!(
                "beside {other}, the weight {doubtful} could have a mark of decimals or of thousands; use one decimal mark, and none for thousands"
            )),
            None => Ok(()),
        }
    }
}

fn count(cells: &[&str]) -> String {
    format!("{} {}", cells.len(), if cells.len() == 1 { "field" } else { "fields" })
}

/// Adds the edge in a row. A mark of a missing value, such as NA, is an id if it `is_quoted`.
pub(super) fn add_row(
    cells: &[&str],
    is_quoted: impl Fn(&str) -> bool,
    columns: EdgeColumns,
    separator: Separator,
    graph: &mut GraphBuilder,
) -> Result<(), String> {
    if cells.len() > columns.count {
        return Err(format!("found {} where the first row has {}", count(cells), columns.count));
    }
    let cell = |column: usize, name: &str| {
        cells.get(column).copied().filter(|cell| !cell.is_empty()).ok_or_else(|| format!("the {name} is missing"))
    };
    let id = |column: usize, name: &str| match cell(column, name)? {
        mark if marks_missing(mark) && !is_quoted(mark) => Err(format!(
            "the {name} is missing ({mark}); drop the row, or write \"{mark}\" in quotation marks if it is an id"
        )),
        text if separator == Separator::WhiteSpace && text.as_bytes().contains(&b'"') => {
            Ok(text.replace("\\\"", "\"").into())
        }
        text => Ok(cells::id(text)),
    };
    let (source, target) = (id(columns.source, "source")?, id(columns.target, "target")?);
    let layer = columns.layer.map(|column| id(column, "layer")).transpose()?;
    let (layer, weight) = match columns.weight.map(|column| cell(column, "weight")).transpose()? {
        Some(data) if is_dictionary(data) => (dictionary_value(data, "layer"), dictionary_value(data, "weight")),
        weight => (layer.as_deref(), weight),
    };
    let weight = weight.map(|cell| parse_weight(cell, separator)).transpose()?;
    let way = columns.way.and_then(|column| cells.get(column));
    let is_undirected = way.is_some_and(|way| ["undirected", "mutual"].iter().any(|it| it.eq_ignore_ascii_case(way)));
    let way = if is_undirected { Way::Undirected } else { Way::Directed };
    graph.add_edge(layer.unwrap_or(LabelledGraph::DEFAULT_LAYER), &source, &target, way, weight);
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
        || rows.flat_map(cells).any(|cell| cells(first).any(|first_cell| first_cell == cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::edge_shape::shape;

    fn edges(text: &str) -> Result<String, String> {
        let mut builder = GraphBuilder::default();
        read(Path::new("e"), text, shape(text, false).unwrap(), &[], &mut builder)
            .map_err(|error| error.to_string())?;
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
            "a b {'weight': 1.5}\nb c {'kind': 'x y z', 'weight': np.float64(2.0), 'layer': 'cited'}",
            "\"V1\",\"V2\",\"V3\"\n\"a\",\"b\",1.5\n\"b\",\"c\",2",
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",\"a\",\"b\",1.5\n\"2\",\"b\",\"c\",2",
            ",0,1,2\n0,a,b,1.5\n1,b,c,2",
            "\"from\" \"to\" \"weight\" \"court\"\n\"1\" \"a\" \"b\" 1.5 \"x y\"\n\"2\" \"b\" \"c\" 2 NA",
            "\"V1\"\t\"V2\"\t\"V3\"\n\"1\"\t\"a\"\t\"b\"\t1.5\n\"2\"\t\"b\"\t\"c\"\t2",
            "source target weight time\na b 1.5 1100000000\nb c 2 1100000001",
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
    fn ids_are_what_the_writing_program_meant() {
        for (text, expected) in [
            (",source,target\n0,1,2.0\n1,2,1.0", "cited 1>2 1, cited 2>1 1"),
            ("from,to\n\"NA\",b", "cited NA>b 1"),
            ("V1 V2\nV2 V3", "cited V1>V2 1, cited V2>V3 1"),
            ("a b {}", "cited a>b 1"),
            ("\"from\" \"to\"\n\"1 U.S. 2\" \"The \\\"Ann\\\"\"", "cited 1 U.S. 2>The \"Ann\" 1"),
        ] {
            assert_eq!(edges(text).unwrap(), expected);
        }
    }

    #[test]
    fn a_bad_row_is_named_with_its_line_and_cause() {
        for (text, message) in [
            ("a b\nc\nd e", "e, line 2: the target is missing"),
            ("a b\nb c\nc d e", "e, line 3: found 3 fields where the first row has 2"),
            ("a b 1\nb c heavy", "e, line 2: the weight \"heavy\" is not a number"),
            ("from,to\n\"a\",\"b\"\n\"b\",NA", "e, line 3: the target is missing (NA)"),
            ("1 2 1 1100000000\n2 3 1 1100000001", "e, line 1: four fields are read as layer"),
            ("% asym positive\n1 2 1 1954", "e, line 2: four fields are read as layer"),
            ("a b 1\nb c -2", "e, line 2: the weight -2 is negative"),
            ("a b 1\nb c NaN", "e, line 2: the weight NaN is not a finite number"),
            ("from;to;weight\na;b;2,5\nb;c;1.200", "e, line 3: beside 2,5, the weight 1.200 could"),
            ("from;to;weight\na;b;1,200\nb;c;2.5", "e, line 3: beside 2.5, the weight 1,200 could"),
            ("a b 1\nb c 1,234", "e, line 2: the comma in the weight"),
            ("source,target\r\n\r\n\r\na,b\r\n\r\n,c\r\n", "e, line 6: the source is missing"),
            ("source,target\na,\"b\nc,d\n", "e, line 2: a quotation mark is never closed"),
        ] {
            let error = edges(text).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
