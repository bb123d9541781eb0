//! The resolved corpus as rows, for those who query the file themselves.

use super::records::Findings;
use crate::cite::Citation;
use crate::corpus::{Authority, AuthorityId};
use crate::error::Result;
use crate::store::Writer;

/// Says which row and case the document with this id has.
pub(super) fn put_document(writer: &Writer, row: i64, id: &str, case: AuthorityId) -> Result<()> {
    writer.execute("INSERT INTO case_documents VALUES (?, ?, ?)", (row, id, case)).map(drop)
}

pub(super) fn set_case(writer: &Writer, row: i64, case: AuthorityId) -> Result<()> {
    writer.execute("UPDATE case_documents SET case_number = ? WHERE document = ?", (case, row)).map(drop)
}

/// Follows a document to another row.
pub(super) fn move_document(writer: &Writer, from: i64, to: i64) -> Result<()> {
    writer.execute("UPDATE case_documents SET document = ? WHERE document = ?", [to, from])?;
    writer.execute("UPDATE mentions SET document = ? WHERE document = ?", [to, from]).map(drop)
}

/// Writes the mentions of a document, which are resolved and read.
pub(super) fn put_mentions(writer: &Writer, row: i64, Findings { mentions, places, .. }: &Findings) -> Result<()> {
    let readings = mentions.readings.get().into_iter().flat_map(|all| &all.mentions);
    let rows = mentions.list.iter().zip(&mentions.targets).zip(readings).zip(places);
    let rows = rows.map(|(((mention, target), reading), place)| {
        let citation = mention.source(&mentions.list).citations.first().map(Citation::as_str);
        let (kind, form) = (mention.kind.as_str(), mention.form.as_str());
        let (treatment, opinion) = (reading.treatment.as_str(), reading.voice.as_str());
        (
            row,
            place.start as i64,
            place.end as i64,
            kind,
            form,
            citation,
            &mention.pin,
            treatment,
            opinion,
            target.case(),
        )
    });
    writer.execute_each("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
}

pub(super) fn delete_mentions(writer: &Writer, row: i64) -> Result<()> {
    writer.execute("DELETE FROM mentions WHERE document = ?", [row]).map(drop)
}

pub(super) fn delete_document(writer: &Writer, row: i64) -> Result<()> {
    writer.execute("DELETE FROM case_documents WHERE document = ?", [row])?;
    delete_mentions(writer, row)
}

pub(super) fn put_case(writer: &Writer, number: AuthorityId, case: &Authority) -> Result<()> {
    let row = (number, &case.id, &case.name, case.date.map(|date| date.to_string()), &case.court, case.is_held());
    writer.execute("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?)", row)?;
    writer.execute_each(
        "INSERT INTO aliases VALUES (?, ?)",
        case.citations.iter().map(|citation| (number, citation.as_str())),
    )
}

pub(super) fn delete_case(writer: &Writer, number: AuthorityId) -> Result<()> {
    writer.execute("DELETE FROM cases WHERE number = ?", [number])?;
    writer.execute("DELETE FROM aliases WHERE case_number = ?", [number]).map(drop)
}
