//! Tells an edge list from a document by its first rows, and finds its columns.

use super::cells::{self, fields, is_dictionary};
use super::columns::{ColumnName, Role, named_column};
use super::delimited::heading;

/// So many rows decide.
const FIRST_ROWS: usize = 20;

const SOURCE: &[&str] = &["source", "src", "from", "citing", "node1", "id1", "fromnode"];
const TARGET: &[&str] = &["target", "dst", "to", "cited", "node2", "id2", "tonode", "destination"];
const WEIGHT: &[&str] = &["weight", "weights", "count"];
pub(super) const LAYER: &[&str] = &["layer", "relation", "treatment"];
const TIME: &[&str] = &["time", "timestamp", "date", "year"];

/// Where an edge's parts are in its row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct EdgeColumns {
    pub source: usize,
    pub target: usize,
    pub weight: Option<usize>,
    pub layer: Option<usize>,
    /// Gephi's `Type`, which may say that an edge is undirected.
    pub way: Option<usize>,
    /// The most cells that a row has.
    pub count: usize,
}

impl EdgeColumns {
    /// The columns that a header names, if `cells` are one.
    pub fn named(cells: &[&str], given: &[ColumnName]) -> Option<Self> {
        let is_named = |cell: &str, names: &[&str]| {
            let heading = heading(cell);
            let suffixes = ["", "id", "case", "caseid", "opinionid"];
            names.iter().any(|name| heading.strip_prefix(name).is_some_and(|rest| suffixes.contains(&rest)))
        };
        let usual = |names| cells.iter().position(|cell| is_named(cell, names));
        let find = |role, names| named_column(cells, role, given).unwrap_or_else(|| usual(names));
        // Only in CourtListener's citation map is a depth known to be a number of mentions.
        let depth = || usual(&["citedopinion"]).and(usual(&["depth"]));
        Some(Self {
            source: find(Role::Source, SOURCE)?,
            target: find(Role::Target, TARGET)?,
            weight: find(Role::Weight, WEIGHT).or_else(depth),
            layer: find(Role::Layer, LAYER),
            way: cells.iter().position(|cell| heading(cell) == "type"),
            count: cells.len(),
        })
    }

    /// The columns under a header that only numbers them, such as `V1,V2`, if `cells` are one.
    pub fn numbered(cells: &[&str]) -> Option<Self> {
        let has_row_numbers = cells::heads_row_numbers(cells.first()?);
        let headings = &cells[has_row_numbers.into()..];
        let columns = Self::unnamed(headings.len()).filter(|_| cells::are_default_headings(headings, true))?;
        Some(if has_row_numbers { columns.after_row_names() } else { columns })
    }

    /// The same columns, with one more in front.
    pub fn after_row_names(self) -> Self {
        Self {
            source: self.source + 1,
            target: self.target + 1,
            weight: self.weight.map(|column| column + 1),
            layer: self.layer.map(|column| column + 1),
            way: self.way.map(|column| column + 1),
            count: self.count + 1,
        }
    }

    /// The columns of a list that has `count` of them and no header.
    pub fn unnamed(count: usize) -> Option<Self> {
        match count {
            2 | 3 => {
                Some(Self { source: 0, target: 1, weight: (count == 3).then_some(2), layer: None, way: None, count })
            }
            4 => Some(Self { source: 1, target: 2, weight: Some(3), layer: Some(0), way: None, count }),
            _ => None,
        }
    }
}

/// What parts the cells of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    WhiteSpace,
    Delimiter(u8),
}

impl Separator {
    const ALL: [Self; 5] =
        [Self::Delimiter(b'\t'), Self::Delimiter(b','), Self::Delimiter(b';'), Self::Delimiter(b'|'), Self::WhiteSpace];

    /// The cells of a line, roughly: a delimiter parts them even within quotation marks.
    fn split(self, line: &str) -> Vec<&str> {
        match self {
            Self::WhiteSpace => fields(line).collect(),
            Self::Delimiter(byte) => line.split(char::from(byte)).map(|cell| cell.trim().trim_matches('"')).collect(),
        }
    }
}

/// How an edge list is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    pub separator: Separator,
    /// The line of the header, or 0 if there is none.
    pub header_line: usize,
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%'])
}

/// The layout of `text`, if its first rows are those of an edge list. With `is_certain`, it is known to be one.
pub(super) fn shape(text: &str, is_certain: bool) -> Option<Shape> {
    let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !is_comment(line));
    let headed = lines().take(FIRST_ROWS / 2).filter(|(_, line)| line.len() < 400).find_map(|(header_line, line)| {
        let is_header = |separator: &Separator| {
            let cells = separator.split(line);
            let Some(columns) = EdgeColumns::named(&cells, &[]) else { return false };
            let known = 2 + [columns.weight, columns.layer, columns.way].iter().flatten().count();
            let is_timed = cells.last().is_some_and(|last| TIME.contains(last));
            // R quotes every heading; a judgment quotes whole sentences, with "from" and "to" among their words.
            let is_all_quoted = line.matches('"').count() >= 2 * cells.len();
            *separator != Separator::WhiteSpace || is_all_quoted || known + usize::from(is_timed) == cells.len()
        };
        // Few lines name both ends of an edge, and splitting each one five ways would slow the reading of documents.
        let lower = line.to_ascii_lowercase();
        let may_be = SOURCE.iter().any(|name| lower.contains(name)) && TARGET.iter().any(|name| lower.contains(name));
        Separator::ALL.into_iter().filter(|_| may_be).find(is_header).map(|separator| Shape { separator, header_line })
    });
    headed.or_else(|| {
        let rows: Vec<&str> = lines().take(FIRST_ROWS).map(|(_, line)| line).collect();
        if let Some(separator) = numbered_header(&rows) {
            return lines().next().map(|(header_line, _)| Shape { separator, header_line });
        }
        let is_prose = |row: &&str| row.len() > 400 || (!row.contains('\t') && fields(row).nth(6).is_some());
        if !is_certain && rows.iter().any(is_prose) {
            return None;
        }
        let fits = |separator: &Separator| {
            let fitting = rows.iter().filter(|row| is_edge(row, *separator, is_certain)).count();
            fitting > 0 && fitting * 2 >= rows.len()
        };
        let separator = Separator::ALL.into_iter().find(fits).or(is_certain.then_some(Separator::WhiteSpace))?;
        Some(Shape { separator, header_line: 0 })
    })
}

/// The layout of a table that has a source and a target under the headings that the user gave, or the usual ones.
pub(super) fn named_shape(text: &str, given: &[ColumnName]) -> Option<Shape> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(FIRST_ROWS).find_map(
        |(header_line, line)| {
            let is_header = |separator: &Separator| EdgeColumns::named(&separator.split(line), given).is_some();
            Separator::ALL.into_iter().find(is_header).map(|separator| Shape { separator, header_line })
        },
    )
}

/// The separator of a first row such as `V1,V2` or `0,1`, unless later rows show that those are the ids of nodes.
fn numbered_header(rows: &[&str]) -> Option<Separator> {
    let (first, rest) = rows.split_first().filter(|(first, _)| first.len() < 50)?;
    Separator::ALL.into_iter().find(|separator| {
        let headings = separator.split(first);
        let prefix = headings[headings.len() - 1].trim_end_matches(|c: char| c.is_ascii_digit());
        let is_alike = |cell: &str| cell.strip_prefix(prefix).is_some_and(|number| number.parse::<u64>().is_ok());
        let ends = || rest.iter().flat_map(|row| separator.split(row).into_iter().take(2));
        let is_marked = cells::heads_row_numbers(headings[0]) || first.starts_with('"') && !prefix.is_empty();
        let is_alone = rest.is_empty() && prefix.is_empty();
        EdgeColumns::numbered(&headings).is_some() && (is_marked || !is_alone && !ends().any(is_alike))
    })
}

/// Whether a list of four columns without a header is plainly KONECT's `source target weight time`.
pub(super) fn ends_in_times(text: &str, separator: Separator) -> bool {
    /// Seconds since 1970 have been past this since 1973.
    const EARLIEST: u64 = 100_000_000;
    let is_declared = ["% sym ", "% asym ", "% bip "].iter().any(|start| text.starts_with(start));
    let rows = text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).take(FIRST_ROWS);
    let is_time = |cell: &&str| cell.parse::<u64>().is_ok_and(|seconds| seconds >= EARLIEST);
    is_declared || rows.into_iter().all(|row| separator.split(row).get(3).is_some_and(is_time))
}

fn is_edge(row: &str, separator: Separator, is_certain: bool) -> bool {
    let cells = separator.split(row);
    let Some(columns) = EdgeColumns::unnamed(cells.len()) else { return false };
    // "512 U.S. 201", "Appeal dismissed." and "Ann Holt, plaintiff" are lines of a document.
    let is_word_of_text = |cell: &&str| match separator {
        Separator::Delimiter(b'\t') => false,
        _ if is_dictionary(cell) => false,
        Separator::Delimiter(_) => cell.is_empty() || cell.contains(' ') || cell.ends_with('.'),
        Separator::WhiteSpace => cell.ends_with(['.', ',', ':', ';']),
    };
    let is_number = |cell: &str| is_dictionary(cell) || cell.replace(',', ".").parse::<f64>().is_ok();
    columns.weight.is_none_or(|weight| is_number(cells[weight])) && (is_certain || !cells.iter().any(is_word_of_text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_documents_are_not_edge_lists() {
        for text in [
            "512 U.S. 201\n114 S.Ct. 9\nHOLT v. MARSH.\nNo. 5.",
            "ORDER\nAppeal dismissed.",
            "SUPREME COURT\nOCTOBER TERM\nThe appeal is taken from a decree, to which both sides object.",
            "Appeal from Ohio to us",
            "",
        ] {
            assert_eq!(shape(text, false), None, "{text}");
        }
    }

    #[test]
    fn a_header_shows_the_separator() {
        let found = shape("Citations of 1930\n\nCited ID;Citing ID\n1;2", false);
        assert_eq!(found, Some(Shape { separator: Separator::Delimiter(b';'), header_line: 3 }));
    }
}
