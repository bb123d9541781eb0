//! The filters behind `as_of` and `majority_only`.

use foldhash::HashMap;

use crate::cite::{Header, Opinions, Voice};
use crate::document::{Date, Metadata, Span};
use crate::text::sentences;

/// Whether each document, given with the date in its header, was decided by the end of `limit`; and the number whose
/// dates do not say. An opinion without a date has that of its decision.
pub(super) fn until(documents: &[(&Metadata, Option<Date>)], limit: Date) -> (Vec<bool>, usize) {
    let mut of_decision: HashMap<&String, Date> = HashMap::default();
    for (decision, date) in documents.iter().filter_map(|(metadata, date)| metadata.decision.as_ref().zip(*date)) {
        of_decision.entry(decision).and_modify(|latest| *latest = date.max(*latest)).or_insert(date);
    }
    let is_early = |(metadata, date): &(&Metadata, Option<Date>)| {
        date.or_else(|| of_decision.get(metadata.decision.as_ref()?).copied())?.is_by(limit)
    };
    let verdicts = documents.iter().map(is_early);
    (verdicts.clone().map(|verdict| verdict == Some(true)).collect(), verdicts.filter(Option::is_none).count())
}

/// The concurrences and dissents in a text, in order.
pub(super) fn separate_opinions(text: &str, metadata: &Metadata) -> Vec<Span> {
    if !metadata.parts.is_empty() {
        return Vec::new();
    }
    let header_end = Header::read(text, metadata).end;
    let opinions = Opinions::of(text, &sentences(text, &[]), metadata.extent);
    let separate =
        opinions.stretches(text.len()).filter(|(_, voice)| matches!(voice, Voice::Concurrence | Voice::Dissent));
    separate.map(|(span, _)| span.start.max(header_end)..span.end).filter(|span| !span.is_empty()).collect()
}
