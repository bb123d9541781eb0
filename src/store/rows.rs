//! A document's fields as the columns of a row. This is the file's format: what is written here must always be read.

use rusqlite::types::{FromSqlError, Type};
use rusqlite::{Connection, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Digest, Writer};
use crate::document::{Date, Metadata};
use crate::error::Result;

/// Where and when something was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Provenance {
    /// The full path of the file or the archive.
    pub file: String,
    /// When that was last changed, in nanoseconds since 1970.
    pub modified: i64,
    /// The number of the last run of `add` that read it.
    pub seen: i64,
}

/// A row of `documents`.
#[derive(Debug, Clone)]
pub(crate) struct DocumentRow {
    pub number: i64,
    pub digest: Digest,
    pub provenance: Provenance,
    pub metadata: Metadata,
}

/// The documents that meet an SQL condition, in the order in which they were stored.
pub(super) fn select(
    connection: &Connection,
    condition: &str,
    params: impl Params,
) -> rusqlite::Result<Vec<DocumentRow>> {
    let sql = format!(
        "SELECT number, digest, file, modified, seen, id, origin, name, title, court, date, citations, decision, \
         extent, jurisdiction, language, links, parts FROM documents WHERE {condition} ORDER BY number"
    );
    connection.prepare_cached(&sql)?.query_map(params, stored)?.collect()
}

fn stored(row: &Row<'_>) -> rusqlite::Result<DocumentRow> {
    let metadata = Metadata {
        id: row.get(5)?,
        origin: row.get::<_, String>(6)?.into(),
        name: row.get(7)?,
        title: row.get(8)?,
        court: row.get(9)?,
        date: date(row, 10)?,
        citations: from_json(row, 11)?,
        decision: row.get(12)?,
        extent: from_word(row, 13)?,
        jurisdiction: from_word(row, 14)?,
        language: row.get(15)?,
        links: from_json(row, 16)?,
        parts: from_json(row, 17)?,
    };
    let provenance = Provenance { file: row.get(2)?, modified: row.get(3)?, seen: row.get(4)? };
    Ok(DocumentRow { number: row.get(0)?, digest: row.get(1)?, provenance, metadata })
}

impl Writer {
    /// Adds a row, in place of any with the same id, file and text.
    pub(super) fn put_row(&self, digest: Digest, provenance: &Provenance, metadata: &Metadata) -> Result<()> {
        let Provenance { file, modified, seen } = provenance;
        let Metadata { id, origin, name, title, court, date, citations, decision, .. } = metadata;
        let Metadata { extent, jurisdiction, links, language, parts, .. } = metadata;
        let (origin, date) = (origin.to_string_lossy(), date.map(|date| date.to_string()));
        let (extent, jurisdiction) = (word(extent), word(jurisdiction));
        let (citations, links, parts) = (json(citations), json(links), json(parts));
        #[rustfmt::skip]
        let values = rusqlite::params![
            digest, file, modified, seen, id, origin, name, title, court, date, citations, decision, extent,
            jurisdiction, language, links, parts
        ];
        // The derived tables may still have the number of a deleted row, so it is not used again.
        let sql = "INSERT OR REPLACE INTO documents VALUES (1 + max((SELECT coalesce(max(number), 0) FROM documents), \
                   (SELECT coalesce(max(document), 0) FROM case_documents)), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.execute(sql, values).map(drop)
    }
}

fn misread(column: usize, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, Box::new(FromSqlError::Other(cause.into())))
}

pub(super) fn date(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<Date>> {
    let written: Option<String> = row.get(column)?;
    written.map(|written| written.parse().map_err(|cause: String| misread(column, cause))).transpose()
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("fields are plain data")
}

pub(super) fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|error| misread(column, error))
}

/// The name of an enum's variant.
fn word(value: &impl Serialize) -> Option<String> {
    Some(serde_json::to_value(value).ok()?.as_str()?.to_owned())
}

fn from_word<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    let word: Option<String> = row.get(column)?;
    serde_json::from_value(word.map_or(Value::Null, Value::String)).map_err(|error| misread(column, error))
}
