//! Narrows documents before anything is learnt from them, so that what is left out can leave no trace.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::cite::{Header, Opinions, Voice};
use crate::document::{Date, Document};
use crate::text::sentences;

/// Keeps the documents decided by the end of `date`. Gives the number left out because their dates do not say.
pub fn keep_until(documents: &mut Vec<Document>, date: Date) -> usize {
    let own: Vec<Option<Date>> =
        documents.par_iter().map(|document| Header::read(&document.text, &document.metadata).date).collect();
    let dated = documents
        .iter()
        .zip(&own)
        .filter_map(|(document, date)| Some((document.metadata.decision.as_ref()?, (*date)?)));
    let of_decision: HashMap<&String, Date> = dated.collect();
    let is_early = |(document, own): (&Document, &Option<Date>)| {
        own.or_else(|| of_decision.get(document.metadata.decision.as_ref()?).copied())?.is_by(date)
    };
    let verdicts: Vec<Option<bool>> = documents.iter().zip(&own).map(is_early).collect();
    let mut next = verdicts.iter();
    documents.retain(|_| next.next() == Some(&Some(true)));
    verdicts.iter().filter(|verdict| verdict.is_none()).count()
}

/// Turns concurrences and dissents into spaces, which leaves every other character where it was.
pub fn blank_separate_opinions(Document { metadata, text }: &mut Document) {
    if !metadata.parts.is_empty() {
        return;
    }
    let header_end = Header::read(text, metadata).end;
    let opinions = Opinions::of(text, &sentences(text, &[]), metadata.extent);
    let mut kept = text[..header_end].to_owned();
    for (span, voice) in opinions.stretches(text.len()) {
        let stretch = &text[span.start.max(header_end)..span.end.max(header_end)];
        match voice {
            Voice::Majority | Voice::Reporter => kept.push_str(stretch),
            Voice::Concurrence | Voice::Dissent => {
                kept.extend(stretch.chars().map(|c| if c == '\n' { c } else { ' ' }))
            }
        }
    }
    *text = kept;
}
