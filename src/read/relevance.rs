//! Relevance judgements: a table of queries and cases, or TREC qrels.

use super::Source;
use super::cells;
use super::delimited::Row;
use super::sheet::read_rows;
use crate::error::ReadError;

const QUERY_HEADINGS: &[&str] = &["query", "queryid", "qid", "topic", "topicid", "source", "citing"];
const CASE_HEADINGS: &[&str] =
    &["id", "doc", "docid", "docno", "document", "documentid", "corpusid", "case", "caseid", "target", "cited"];
const GRADE_HEADINGS: &[&str] = &["relevance", "relevant", "isrelevant", "rel", "grade", "score"];

/// Whether one case answers one query.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relevance {
    /// The line that says so, from 1.
    pub line: usize,
    /// The query, as written.
    pub query: String,
    /// The case, as written.
    pub case: String,
    /// Whether its grade is above 0, or it has none.
    pub is_relevant: bool,
}

/// The column of each field.
struct Layout {
    query: usize,
    case: usize,
    grade: Option<usize>,
}

/// Reads `query, id` with an optional grade and header, or TREC's `query iteration id grade`.
pub fn read_relevance(source: &Source) -> Result<Vec<Relevance>, ReadError> {
    let mut rows = read_rows(source)?;
    let is_spaced = rows.iter().all(|row| row.cells.len() == 1);
    if is_spaced {
        rows.iter_mut().for_each(|row| row.cells = cells::fields(row.cell(0)).map(str::to_owned).collect());
    }
    let layout = if let Some(layout) = by_header(&rows) {
        rows.remove(0);
        layout
    } else if source.has_header() {
        let grade = (rows.remove(0).cells.len() > 2).then_some(2);
        Layout { query: 0, case: 1, grade }
    } else if rows[0].cells.len() == 4 && (is_spaced || rows.iter().all(|row| matches!(row.cell(1), "0" | "Q0"))) {
        Layout { query: 0, case: 2, grade: Some(3) }
    } else {
        Layout { query: 0, case: 1, grade: (rows[0].cells.len() > 2).then_some(2) }
    };
    if rows.is_empty() {
        return Err(source.error("it has a header and no judgements"));
    }
    let judgement = |row: &Row| {
        let [query, case] = [layout.query, layout.case].map(|column| cells::id(row.cell(column)).into_owned());
        if query.is_empty() || case.is_empty() {
            return Err(source.error_at(row.line, "expected a query and a case"));
        }
        let is_relevant = layout.grade.map(|column| row.cell(column)).map_or(Ok(true), |cell| {
            let fault = || source.error_at(row.line, format!("the relevance \"{cell}\" is not a number"));
            is_positive(cell).ok_or_else(fault)
        })?;
        Ok(Relevance { line: row.line, query, case, is_relevant })
    };
    rows.iter().map(judgement).collect()
}

fn by_header(rows: &[Row]) -> Option<Layout> {
    let find = |names: &[&str]| rows[0].column_headed(names);
    let (query, case) = match (find(QUERY_HEADINGS), find(CASE_HEADINGS)) {
        (Some(query), Some(case)) => (query, case),
        (Some(query), None) => (query, query + 1),
        (None, Some(case)) => (case.checked_sub(1)?, case),
        (None, None) => return None,
    };
    let next = query.max(case) + 1;
    let is_graded = rows[1..].iter().all(|row| is_positive(row.cell(next)).is_some());
    let grade = find(GRADE_HEADINGS).filter(|&grade| grade != case).or(is_graded.then_some(next));
    Some(Layout { query, case, grade })
}

fn is_positive(grade: &str) -> Option<bool> {
    match &*grade.to_lowercase() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => number(grade).map(|grade| grade > 0.0),
    }
}

/// The finite number in a cell, with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
