//! Decides whether a table in memory holds documents or edges, and reads the documents.

use std::sync::Arc;

use super::content::{FileContent, Finding, Request};
use super::edge_shape::EdgeColumns;
use super::graph_input::GraphInput;
use super::record::Roles;
use super::records::Records;
use super::{InputKind, Source, cells, columns, tables};
use crate::error::ReadError;
use crate::table::{Column, Table, Value};

/// What the table of `source` holds, and a fault if some of its documents have no text.
pub(super) fn read(source: &Source, table: &Arc<Table>, request: Request<'_>) -> Vec<Finding> {
    let content = content(source, table, request);
    let first_blank = match &content {
        Ok(FileContent::Records(Records { documents, .. })) => {
            filled_rows(table).zip(documents).find(|(_, document)| document.text.trim().is_empty()).map(|found| found.0)
        }
        _ => None,
    };
    let mut findings = vec![Finding::new(source.name(), content, request)];
    if let (Some(row), Ok(FileContent::Records(records))) = (first_blank, &mut findings[0].content) {
        // Taking the count spares a note that would say the same.
        let cause = match std::mem::take(&mut records.blanks) {
            1 => "it has no text".into(),
            count => format!("it is the first of {count} rows that have no text"),
        };
        findings.push(Finding::new(source.name(), Err(ReadError { row: Some(row), ..source.error(cause) }), request));
    }
    findings
}

/// Its names are always a header.
fn content(source: &Source, table: &Arc<Table>, request: Request<'_>) -> Result<FileContent, ReadError> {
    let headings: Vec<&str> = table.names().map(str::trim).collect();
    let check = || columns::check(&headings, request.columns).map_err(|cause| source.error_at(1, cause));
    if headings.is_empty() {
        return Err(source.error("it is empty"));
    } else if tables::are_of_documents(&headings, request) {
        return check().map(|()| FileContent::Records(documents(table, &Roles::of(&headings, request.columns))));
    } else if !request.takes_edges() {
        return Ok(FileContent::Other(tables::NO_DOCUMENTS));
    }
    let is_in_order = request.kind == Some(InputKind::Edges);
    let unnamed = || EdgeColumns::numbered(&headings).or(EdgeColumns::unnamed(headings.len()).filter(|_| is_in_order));
    match EdgeColumns::named(&headings, request.columns).or_else(|| unnamed().filter(|_| request.columns.is_empty())) {
        Some(columns) => check().map(|()| FileContent::Graph(GraphInput::Table { table: table.clone(), columns })),
        None if request.columns.is_empty() => Ok(FileContent::Other(tables::NO_HEADINGS)),
        None => Ok(FileContent::Other(tables::NO_GIVEN_HEADINGS)),
    }
}

fn documents(table: &Table, roles: &Roles) -> Records {
    let columns: Vec<&Column> = table.columns().map(|(_, column)| column).collect();
    Records::of_rows(filled_rows(table).collect(), |row, bad_dates| {
        roles.document(|column| cells::text(columns[column].get(row)), bad_dates)
    })
}

fn filled_rows(table: &Table) -> impl Iterator<Item = usize> {
    (0..table.row_count()).filter(|&row| table.row(row).any(|value| value != Value::Missing))
}
