//! JSON and JSON Lines: one record, a list, a page of `results`, a table from pandas, or a record to a line.

mod caselaw_access;
mod courtlistener;
pub(super) mod long;
pub(super) mod nan;
mod pandas;
mod record;

use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;

use super::bulk::BulkFile;
use super::content::{FileContent, Request};
use super::edge_shape::EdgeColumns;
use super::graph_input::GraphInput;
use super::records::Records;
use super::workbook::quoted;
use super::{InputKind, cells, columns, tables};
use crate::error::ReadError;
use crate::graph::exchange::GraphFormat;

pub(super) fn content(path: &Path, text: String, request: Request<'_>) -> Result<FileContent, ReadError> {
    let may_be_graph = may_be_graph(&text, request);
    let records = match values(path, &text, request) {
        Ok(records) => records,
        // The reader of graphs names the fault.
        Err(_) if may_be_graph => Vec::new(),
        Err(error) => return Err(error),
    };
    if let Some(map) = courtlistener::citation_map(&records).filter(|_| request.columns.is_empty()) {
        return Ok(FileContent::Bulk(BulkFile::citation_map(path, map)));
    }
    if request.kind != Some(InputKind::Edges) {
        let found = read(path, &records, &mut RecordPosition::default(), request)?;
        if !found.documents.is_empty() || !found.clusters.is_empty() {
            return Ok(FileContent::Records(found));
        }
    }
    Ok(without_documents(&records, text, may_be_graph, request))
}

fn may_be_graph(text: &str, request: Request<'_>) -> bool {
    request.kind != Some(InputKind::Documents) && text.contains("\"nodes\"")
}

fn without_documents(records: &[Value], text: String, may_be_graph: bool, request: Request<'_>) -> FileContent {
    let fields = records.first().map(fields).unwrap_or_default();
    match EdgeColumns::named(&fields, request.columns) {
        Some(_) => tables::edges(&(csv_line(&fields) + &csv_rows(&fields, records).collect::<String>()), request),
        None if may_be_graph || request.kind == Some(InputKind::Edges) => {
            FileContent::Graph(GraphInput::Exchange { text, format: GraphFormat::NodeLink })
        }
        None => {
            FileContent::Other("JSON without a field of text, such as text or html; name one with `columns=text=FIELD`")
        }
    }
}

fn values(path: &Path, json: &str, request: Request<'_>) -> Result<Vec<Value>, ReadError> {
    let mut records = Vec::new();
    add_values(json, &mut records, request).1.map_err(|error| bad_json(path, &error, 0))?;
    Ok(records)
}

/// Adds the records in `json` up to any fault, and gives the length that they take.
fn add_values(json: &str, records: &mut Vec<Value>, request: Request<'_>) -> (usize, serde_json::Result<()>) {
    // An empty text is missing too, and it is as long, so that no place moves.
    let json = nan::replaced(json, "\"\" ");
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<Value>();
    let outcome = values.try_for_each(|value| {
        let mut value = value?;
        let list = if value["results"].is_array() { &mut value["results"] } else { &mut value };
        match list {
            Value::Array(list) => records.append(list),
            _ => match pandas::rows(&mut value, request) {
                Some(rows) => records.extend(rows),
                None => records.push(value),
            },
        }
        Ok(())
    });
    (values.byte_offset(), outcome)
}

fn bad_json(path: &Path, error: &serde_json::Error, lines_before: usize) -> ReadError {
    let at = |line| format!(" at line {line} ");
    ReadError::new(path, format!("bad JSON: {error}").replace(&at(error.line()), &at(lines_before + error.line())))
}

/// How far a file's records have been read.
#[derive(Default)]
pub(super) struct RecordPosition {
    records_before: usize,
    follows_document: bool,
}

/// What the next records of a file hold.
pub(super) fn read(
    path: &Path,
    records: &[Value],
    place: &mut RecordPosition,
    request: Request<'_>,
) -> Result<Records, ReadError> {
    let is_row = |record| tables::are_of_documents(&fields(record), request);
    if !place.follows_document
        && let Some(first) = records.iter().position(is_row)
    {
        let fault = |cause| ReadError::new(path, format!("record {}: {cause}", place.records_before + first + 1));
        columns::check(&fields(&records[first]), request.columns).map_err(fault)?;
    }
    let mut found = Records::default();
    let each: Vec<Records> = records.par_iter().map(|record| record::read(record, request)).collect();
    each.into_iter().for_each(|records| found.extend(records));
    place.records_before += records.len();
    place.follows_document |= !found.documents.is_empty();
    Ok(found)
}

/// Whether records with these fields have a text, or further records that may.
pub(super) fn may_hold_documents(fields: &[&str], request: Request<'_>) -> bool {
    let has_nested =
        request.kind != Some(InputKind::Edges) && fields.iter().any(|field| record::NESTED.contains(field));
    has_nested || tables::are_of_documents(fields, request)
}

fn fields(record: &Value) -> Vec<&str> {
    record.as_object().into_iter().flat_map(|object| object.keys().map(String::as_str)).collect()
}

pub(super) fn csv_line(cells: &[impl AsRef<str>]) -> String {
    cells.iter().map(|cell| quoted(cell.as_ref())).collect::<Vec<_>>().join(",") + "\n"
}

pub(super) fn csv_rows(fields: &[&str], records: &[Value]) -> impl Iterator<Item = String> {
    let cells = |record: &Value| Vec::from_iter(fields.iter().map(|field| scalar(&record[field]).unwrap_or_default()));
    records.iter().map(move |record| csv_line(&cells(record)))
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) => Some(cells::id(&number.to_string()).into_owned()),
        _ => None,
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Document, Extent};

    fn read(json: &str) -> Result<Vec<Document>, String> {
        let (path, request) = (Path::new("a.json"), Request::default());
        let records = values(path, json, request).map_err(|error| error.to_string())?;
        Ok(super::read(path, &records, &mut RecordPosition::default(), request).unwrap().documents)
    }

    #[test]
    fn a_record_gives_its_first_text_and_its_clusters_fields() {
        let json = r#"{"results": [{"id": 7, "type": "040dissent", "html_with_citations": "", "html": "<p>No.</p>",
            "cluster": {"id": 3, "case_name": "Holt v. Marsh", "date_filed": "1994-05-02",
                        "citations": [{"volume": 512, "reporter": "U.S.", "page": "201"}]}}]}"#;
        let Document { metadata, text } = read(json).unwrap().remove(0);
        assert_eq!((&*metadata.id, &*text, metadata.extent), ("7", "No.", Extent::Dissent));
        assert_eq!((metadata.name.unwrap(), metadata.decision.unwrap()), ("Holt v. Marsh".into(), "3".into()));
        assert_eq!(
            (metadata.date.unwrap().to_string(), metadata.citations),
            ("1994-05-02".into(), vec!["512 U.S. 201".into()])
        );
    }

    #[test]
    fn nan_is_missing_unless_it_is_in_a_string() {
        let json = r#"{"id": 1, "name": NaN, "date": NaN, "citations": [NaN], "text": "A \"NaN\" \\", "court":NaN}
            {"id": 2, "name": "NaNa v. Holt", "cluster": NaN, "html": NaN, "text": "So NaN"}"#;
        let nulls = json.replace(": NaN", ": null").replace(":NaN", ":null").replace("[NaN]", "[null]");
        let documents = read(json).unwrap();
        assert_eq!(documents, read(&nulls).unwrap());
        assert_eq!([&*documents[0].text, &*documents[1].text], ["A \"NaN\" \\", "So NaN"]);
    }

    #[test]
    fn other_json_holds_no_opinion_and_broken_json_says_where() {
        assert_eq!(read(r#"{"nodes": []}"#), Ok(Vec::new()));
        assert!(read("{\n\"id\": 7,\n\"html\": \"<p>cut").unwrap_err().contains("line 3"));
    }
}
