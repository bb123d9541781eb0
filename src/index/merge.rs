//! Merges segments, a part at a time.

use rayon::prelude::*;

use super::part::{Body, Layout, PARTS, Part, PartWriter, Segment, entries, shift_of};
use super::postings::{ListWriter, Posting, postings};

/// Gives a posting its new number, or drops it.
pub(crate) type Renumber<'r> = &'r (dyn Fn(u32) -> Option<u32> + Sync);

pub(crate) struct MergeInput<'i> {
    pub part: Part,
    pub renumber: Option<Renumber<'i>>,
}

/// One part with the entries of all. A number that several inputs have under one key is kept once.
pub(crate) fn merge(inputs: &[MergeInput<'_>], layout: Layout) -> Part {
    let (mut lists, mut shift) = (Vec::new(), u64::BITS - 1);
    for MergeInput { part, renumber } in inputs {
        for (_, block) in &part.blocks {
            shift = shift.min(shift_of(block));
            lists.extend(entries(block).map(|entry| {
                let bytes = match entry.body {
                    Body::Inline(bytes) => bytes,
                    Body::Long(place) => &part.long_lists[place],
                };
                (entry.key, entry.len, entry.total, bytes, renumber)
            }));
        }
    }
    let mut order: Vec<u128> = lists.iter().zip(0..).map(|(list, place)| u128::from(list.0) << 64 | place).collect();
    order.sort_unstable();
    let (mut merged, mut joined, mut all) = (PartWriter::new(layout, shift), ListWriter::default(), Vec::new());
    for same in order.chunk_by(|a, b| a >> 64 == b >> 64) {
        let (key, len, total, bytes, renumber) = lists[same[0] as u32 as usize];
        if same.len() == 1 && renumber.is_none() {
            merged.push(key, len, total, bytes);
            continue;
        }
        all.clear();
        for &(.., bytes, renumber) in same.iter().map(|&place| &lists[place as u32 as usize]) {
            match renumber {
                None => all.extend(postings(bytes)),
                Some(new) => {
                    all.extend(postings(bytes).filter_map(|old| Some(Posting { number: new(old.number)?, ..old })))
                }
            }
        }
        if !all.is_sorted_by(|a, b| a.number < b.number) {
            all.sort_by_key(|posting| posting.number);
            all.dedup_by_key(|posting| posting.number);
        }
        joined.clear();
        all.iter().for_each(|&posting| joined.push(posting));
        if joined.len > 0 {
            merged.push(key, joined.len, joined.total, &joined.bytes);
        }
    }
    merged.finish()
}

impl Segment {
    /// One segment for looking keys up in memory.
    pub fn merged(mut runs: Vec<Self>) -> Self {
        let mut inputs = |part: usize| {
            Vec::from_iter(
                runs.iter_mut().map(|run| MergeInput { part: std::mem::take(&mut run.0[part]), renumber: None }),
            )
        };
        let parts: Vec<_> = (0..PARTS).map(&mut inputs).collect();
        Self(parts.into_par_iter().map(|inputs| merge(&inputs, Layout::IN_MEMORY)).collect())
    }
}
