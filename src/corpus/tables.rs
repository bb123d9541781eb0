//! The resolved corpus as rows, for those who query the file themselves. lexgraph never reads them.

use super::unresolved::Unresolved;
use super::{Authority, Entry};
use crate::cite::Citation;
use crate::document::Span;
use crate::error::Result;
use crate::store::Writer;

/// Writes a document's case and mentions. `places` are theirs in characters.
pub(super) fn put_document(writer: &Writer, paper: &Unresolved, entry: &Entry, places: &[Span]) -> Result<()> {
    writer.execute("INSERT INTO case_documents VALUES (?, ?, ?)", (paper.row, &entry.metadata.id, entry.case))?;
    let readings = entry.readings.get().into_iter().flatten();
    for (((mention, target), reading), place) in entry.mentions.iter().zip(&entry.targets).zip(readings).zip(places) {
        let citation = mention.source(&entry.mentions).citations.first().map(Citation::as_str);
        let (kind, form) = (mention.kind.as_str(), mention.form.as_str());
        let (treatment, opinion) = (reading.treatment.as_str(), reading.voice.as_str());
        let (start, end) = (place.start as i64, place.end as i64);
        let row = (paper.row, start, end, kind, form, citation, &mention.pin, treatment, opinion, target.case());
        writer.execute("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
    }
    Ok(())
}

pub(super) fn put_cases(writer: &Writer, authorities: &[Authority]) -> Result<()> {
    for (number, case) in (0_i64..).zip(authorities) {
        let row = (number, &case.id, &case.name, case.date.map(|date| date.to_string()), &case.court, case.is_held());
        writer.execute("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?)", row)?;
        for citation in &case.citations {
            writer.execute("INSERT INTO aliases VALUES (?, ?)", (number, citation.as_str()))?;
        }
    }
    Ok(())
}
