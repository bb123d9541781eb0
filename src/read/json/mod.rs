//! JSON and JSON Lines: one record, a list, a page of `results`, or a record to a line.

mod caselaw_access;
pub(super) mod courtlistener;

use std::path::Path;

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
    let may_be_graph = request.kind != Some(InputKind::Documents) && text.contains("\"nodes\"");
    let records = match values(path, &text) {
        Ok(records) => records,
        // Python writes NaN, which only the reader of graphs takes.
        Err(_) if may_be_graph => Vec::new(),
        Err(error) => return Err(error),
    };
    if request.kind != Some(InputKind::Edges) {
        let found = read(path, &records, request)?;
        if !found.documents.is_empty() || !found.clusters.is_empty() {
            return Ok(Content::Records(found));
        }
    }
    let fields = records.first().map(fields).unwrap_or_default();
    Ok(match Columns::named(&fields, request.columns) {
        Some(_) => tables::edges(&as_csv(&fields, &records), request),
        None if may_be_graph || request.kind == Some(InputKind::Edges) => {
            Content::Graph { text, format: GraphFormat::NodeLink }
        }
        None => {
            Content::Other("JSON without a field of text, such as text or html; name one with --columns text=FIELD")
        }
    })
}

fn values(path: &Path, json: &str) -> Result<Vec<Value>, ReadError> {
    let mut records = Vec::new();
    for value in serde_json::Deserializer::from_str(json).into_iter::<Value>() {
        let mut value = value.map_err(|error| ReadError::new(path, format!("bad JSON: {error}")))?;
        let list = if value["results"].is_array() { &mut value["results"] } else { &mut value };
        match list {
            Value::Array(list) => records.append(list),
            _ => records.push(value),
        }
    }
    Ok(records)
}

fn read(path: &Path, records: &[Value], request: Request<'_>) -> Result<Records, ReadError> {
    let mut found = Records::default();
    for (number, record) in (1..).zip(records) {
        add(record, request, &mut found).map_err(|cause| {
            ReadError::new(path, if records.len() > 1 { format!("record {number}: {cause}") } else { cause })
        })?;
    }
    Ok(found)
}

fn add(record: &Value, request: Request<'_>, found: &mut Records) -> Result<(), String> {
    let fields = fields(record);
    let is_table_row = tables::are_of_documents(&fields, request);
    let is_named_row = is_table_row && !request.columns.is_empty();
    if record["casebody"].is_object() {
        found.documents.extend(caselaw_access::opinions(record)?);
    } else if courtlistener::is_cluster(record) {
        let cluster = courtlistener::cluster(record)?;
        for nested in list(&record["sub_opinions"]).iter().filter(|nested| courtlistener::is_opinion(nested)) {
            let mut opinion = courtlistener::opinion(nested)?;
            opinion.metadata.decision = Some(cluster.id.clone()).filter(|id| !id.is_empty());
            cluster.describe(&mut opinion.metadata);
            found.documents.push(opinion);
        }
        found.clusters.push(cluster);
    } else if courtlistener::is_opinion(record) && !is_named_row {
        found.documents.push(courtlistener::opinion(record)?);
    } else if is_table_row {
        if found.documents.is_empty() {
            columns::check(&fields, request.columns)?;
        }
        let field = |role| {
            let value = &record[fields[document_column(&fields, role, request.columns)?]];
            let between = if role == columns::Role::Text { "\n\n" } else { "; " };
            scalar(value).or_else(|| Some(list(value).iter().filter_map(scalar).collect::<Vec<_>>().join(between)))
        };
        found.documents.push(records::document(field)?);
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
        Ok(super::read(Path::new("a.json"), &records, Request { is_named: true, kind: None, columns: &[] })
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
