//! The sentences around a citation.

use std::ops::Range;

/// A citation often has a sentence to itself, so sentences are added on each side until it has this many stems.
const CONTEXT: usize = 35;

/// A sentence of more stems is a list and is not used. The context extends at most `REACH` sentences each way.
const LONGEST_SENTENCE: usize = 250;
const REACH: usize = 8;

/// The sentences around the one at `place`, `within` those of a document. `stems` counts those of a sentence.
pub(crate) fn context(within: Range<usize>, place: usize, stems: impl Fn(usize) -> usize) -> Option<Range<usize>> {
    let length = |sentence: usize| Some(stems(sentence)).filter(|&length| length <= LONGEST_SENTENCE);
    let middle = within.contains(&place).then(|| length(place))??;
    let taken = |side: &mut dyn Iterator<Item = usize>| {
        let mut stems = middle / 2;
        let is_wanted = |&length: &usize| {
            stems += length;
            stems - length < CONTEXT
        };
        side.take(REACH).map_while(length).take_while(is_wanted).count()
    };
    let (before, after) = (taken(&mut (within.start..place).rev()), taken(&mut (place + 1..within.end)));
    Some(place - before..place + after + 1)
}

/// Ranges in order, with those that overlap made one.
pub(crate) fn joined(ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut all = Vec::from_iter(ranges);
    all.sort_unstable_by_key(|range| range.start);
    all.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    all
}
