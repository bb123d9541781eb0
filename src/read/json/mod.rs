//! JSON and JSON Lines: one record, a list, a page of `results`, or a record to a line.

mod caselaw_access;
pub(super) mod courtlistener;
pub(super) mod long;

use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;

use super::columns::{self, document_column};
use super::edge_shape::Columns;
use super::file::{Content, Request};
use super::records::{self, Records};
use super::workbook::quoted;
use super::{InputKind, cells, tables};
use crate::error::ReadError;
use crate::exchange::GraphFormat;

pub(super) fn content(path: &Path, text: String, request: Request<'_>) -> Result<Content, ReadError> {
    let may_be_graph = may_be_graph(&text, request);
    let records = match values(path, &text) {
        Ok(records) => records,
        // Python writes NaN, which only the reader of graphs takes.
        Err(_) if may_be_graph => Vec::new(),
        Err(error) => return Err(error),
    };
    if request.kind != Some(InputKind::Edges) {
        let found = read(path, &records, Place::default(), request)?;
        if !found.documents.is_empty() || !found.clusters.is_empty() {
            return Ok(Content::Records(found));
        }
    }
    Ok(without_documents(&records, text, may_be_graph, request))
}

fn may_be_graph(text: &str, request: Request<'_>) -> bool {
    request.kind != Some(InputKind::Documents) && text.contains("\"nodes\"")
}

fn without_documents(records: &[Value], text: String, may_be_graph: bool, request: Request<'_>) -> Content {
    let fields = records.first().map(fields).unwrap_or_default();
    match Columns::named(&fields, request.columns) {
        Some(_) => tables::edges(&as_csv(&fields, records), request),
        None if may_be_graph || request.kind == Some(InputKind::Edges) => {
            Content::Graph { text, format: GraphFormat::NodeLink }
        }
        None => {
            Content::Other("JSON without a field of text, such as text or html; name one with --columns text=FIELD")
        }
    }
}

fn values(path: &Path, json: &str) -> Result<Vec<Value>, ReadError> {
    let mut records = Vec::new();
    add_values(json, &mut records).1.map_err(|error| bad_json(path, &error, 0))?;
    Ok(records)
}

/// Adds the records in `json` up to any fault, and gives the length that they take.
fn add_values(json: &str, records: &mut Vec<Value>) -> (usize, serde_json::Result<()>) {
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<Value>();
    let outcome = values.try_for_each(|value| {
        let mut value = value?;
        let list = if value["results"].is_array() { &mut value["results"] } else { &mut value };
        match list {
            Value::Array(list) => records.append(list),
            _ => records.push(value),
        }
        Ok(())
    });
    (values.byte_offset(), outcome)
}

fn bad_json(path: &Path, error: &serde_json::Error, lines_before: usize) -> ReadError {
    let at = |line| format!(" at line {line} ");
    ReadError::new(path, format!("bad JSON: {error}").replace(&at(error.line()), &at(lines_before + error.line())))
}

/// Where in their file some records are.
#[derive(Clone, Copy, Default)]
struct Place {
    records_before: usize,
    follows_document: bool,
    has_more: bool,
}

fn read(path: &Path, records: &[Value], place: Place, request: Request<'_>) -> Result<Records, ReadError> {
    let is_alone = place.records_before + records.len() == 1 && !place.has_more;
    let read_one = |record| {
        let mut own = Records::default();
        add(record, request, &mut own).map(|()| own)
    };
    let each: Vec<Result<Records, String>> = records.par_iter().map(read_one).collect();
    let mut found = Records::default();
    for ((number, record), own) in (place.records_before + 1..).zip(records).zip(each) {
        let fault = |cause| ReadError::new(path, if is_alone { cause } else { format!("record {number}: {cause}") });
        if !place.follows_document && found.documents.is_empty() && kind(record, request) == Some(Kind::Row) {
            columns::check(&fields(record), request.columns).map_err(fault)?;
        }
        let own = own.map_err(fault)?;
        found.documents.extend(own.documents);
        found.clusters.extend(own.clusters);
    }
    Ok(found)
}

#[derive(PartialEq)]
enum Kind {
    CaselawAccess,
    Cluster,
    Opinion,
    Row,
}

fn kind(record: &Value, request: Request<'_>) -> Option<Kind> {
    let is_table_row = tables::are_of_documents(&fields(record), request);
    let is_named_row = is_table_row && !request.columns.is_empty();
    match () {
        () if record["casebody"].is_object() => Some(Kind::CaselawAccess),
        () if courtlistener::is_cluster(record) => Some(Kind::Cluster),
        () if courtlistener::is_opinion(record) && !is_named_row => Some(Kind::Opinion),
        () => is_table_row.then_some(Kind::Row),
    }
}

fn add(record: &Value, request: Request<'_>, found: &mut Records) -> Result<(), String> {
    match kind(record, request) {
        Some(Kind::CaselawAccess) => found.documents.extend(caselaw_access::opinions(record)?),
        Some(Kind::Cluster) => {
            let cluster = courtlistener::cluster(record)?;
            for nested in list(&record["sub_opinions"]).iter().filter(|nested| courtlistener::is_opinion(nested)) {
                let mut opinion = courtlistener::opinion(nested)?;
                opinion.metadata.decision = Some(cluster.id.clone()).filter(|id| !id.is_empty());
                cluster.describe(&mut opinion.metadata);
                found.documents.push(opinion);
            }
            found.clusters.push(cluster);
        }
        Some(Kind::Opinion) => found.documents.push(courtlistener::opinion(record)?),
        Some(Kind::Row) => {
            let fields = fields(record);
            let field = |role| {
                let value = &record[fields[document_column(&fields, role, request.columns)?]];
                let between = if role == columns::Role::Text { "\n\n" } else { "; " };
                scalar(value).or_else(|| Some(list(value).iter().filter_map(scalar).collect::<Vec<_>>().join(between)))
            };
            found.documents.push(records::document(field)?);
        }
        None => {}
    }
    Ok(())
}

fn fields(record: &Value) -> Vec<&str> {
    record.as_object().into_iter().flat_map(|object| object.keys().map(String::as_str)).collect()
}

fn as_csv(fields: &[&str], records: &[Value]) -> String {
    let line = |cells: Vec<String>| cells.join(",") + "\n";
    let cell = |value| quoted(&scalar(value).unwrap_or_default());
    let rows = records.iter().map(|record| line(fields.iter().map(|field| cell(&record[field])).collect()));
    std::iter::once(line(fields.iter().map(|field| quoted(field)).collect())).chain(rows).collect()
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
        let records = values(Path::new("a.json"), json).map_err(|error| error.to_string())?;
        Ok(super::read(
            Path::new("a.json"),
            &records,
            Place::default(),
            Request { is_named: true, kind: None, columns: &[], piece: None },
        )
        .map_err(|error| error.to_string())?
        .documents)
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
    fn other_json_holds_no_opinion_and_broken_json_says_where() {
        assert_eq!(read(r#"{"nodes": []}"#), Ok(Vec::new()));
        assert!(read("{\n\"id\": 7,\n\"html\": \"<p>cut").unwrap_err().contains("line 3"));
    }
}
