//! The segments of the indexes. They are rows of the corpus file, so they change in one transaction with the rest.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{Store, Writer, fault};
use crate::error::Result;
use crate::index::{self, Layout, MergeInput, PARTS, Part, Renumber, Segment, Segments};
use crate::progress::Progress;

/// A segment is merged with smaller ones once it is less than so many times their size. Each posting is thus written
/// again a few times in all, and a look-up reads a few segments.
const GROWTH: i64 = 4;

/// No merge makes a larger segment, which bounds its memory and keeps each list within the limit of a row.
const MAX_SEGMENT_BYTES: i64 = 4 << 30;

/// The number of a row is that of its segment, and then so many bits that start with its part.
const ROW_BITS: u32 = 40;
const PART_BITS: u32 = 32;

/// What the keys of an index stand for, and what they lead to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IndexKind {
    /// From words to documents, with positions.
    Words = 0,
    /// From stems, pairs of stems and provisions to documents.
    Grams = 1,
    /// The same for the documents that are gone, so that frequencies stay exact until their postings are dropped.
    RemovedGrams = 2,
    /// From citations and names to the groups that are resolved together.
    Groups = 3,
    /// From citations and names to cases.
    Cases = 4,
    /// From names to the documents that would have to be resolved again if such a case changed.
    Waiting = 5,
}

/// One index of a corpus file.
#[derive(Debug)]
pub(crate) struct StoredIndex<'s> {
    store: &'s Store,
    /// Each segment's number and bytes, the smallest first.
    segments: Vec<(i64, i64)>,
}

fn row(segment: i64, part: usize, place: usize) -> i64 {
    (segment << ROW_BITS) + ((part as i64) << PART_BITS) + place as i64
}

/// How many of the smallest segments are to be merged. Larger ones wait, so that a small `add` does not pay for them.
fn due(sizes: impl Iterator<Item = i64>) -> usize {
    let mut sum = 0;
    let joins = |&bytes: &i64| {
        let is_like = sum == 0 || bytes < GROWTH * sum && sum + bytes <= MAX_SEGMENT_BYTES;
        sum += bytes;
        is_like
    };
    sizes.take_while(joins).count()
}

impl Store {
    pub fn index(&self, kind: IndexKind) -> Result<StoredIndex<'_>> {
        let sql = "SELECT number, bytes FROM segments WHERE kind = ? ORDER BY bytes, number";
        Ok(StoredIndex { store: self, segments: self.query(sql, [kind as i64])? })
    }

    fn checked(&self, table: &str, number: i64, mut stored: Vec<u8>) -> Result<Vec<u8>> {
        let length = fault::verified(&stored, number as u64).ok_or_else(|| self.changed(table, number))?.len();
        stored.truncate(length);
        Ok(stored)
    }

    fn part(&self, segment: i64, part: usize) -> Result<Part> {
        let rows = |table: &str| -> Result<Vec<(u64, Vec<u8>)>> {
            let sql = format!("SELECT number, data FROM {table} WHERE number >= ? AND number < ? ORDER BY number");
            let rows: Vec<(i64, Vec<u8>)> = self.query(&sql, [row(segment, part, 0), row(segment, part + 1, 0)])?;
            let checked =
                |(number, bytes)| Ok(((number - row(segment, 0, 0)) as u64, self.checked(table, number, bytes)?));
            rows.into_iter().map(checked).collect()
        };
        Ok(Part { blocks: rows("blocks")?, long_lists: rows("long_lists")?.into_iter().map(|row| row.1).collect() })
    }
}

impl Segments for StoredIndex<'_> {
    fn count(&self) -> usize {
        self.segments.len()
    }

    fn block(&self, segment: usize, family: u64) -> Result<Option<(u64, Cow<'_, [u8]>)>> {
        let (first, sql) = (row(self.segments[segment].0, 0, 0), "SELECT * FROM blocks WHERE number >= ? LIMIT 1");
        let found: Option<(i64, Vec<u8>)> = self.store.query(sql, [first + family as i64])?.pop();
        let block =
            |(number, bytes)| Ok(((number - first) as u64, self.store.checked("blocks", number, bytes)?.into()));
        found.filter(|found| found.0 >> ROW_BITS == first >> ROW_BITS).map(block).transpose()
    }

    fn long_list(&self, segment: usize, part: usize, place: usize) -> Result<Cow<'_, [u8]>> {
        let number = row(self.segments[segment].0, part, place);
        let stored = self.store.blob("long_lists", number)?.unwrap_or_default();
        self.store.checked("long_lists", number, stored).map(Cow::Owned)
    }
}

impl Writer {
    /// Adds one segment with the postings of some `runs`, and with those of other files' indexes under new numbers.
    pub fn add_segment(
        &self,
        kind: IndexKind,
        mut runs: Vec<Segment>,
        others: &[(StoredIndex<'_>, Renumber<'_>)],
        progress: &dyn Progress,
    ) -> Result<()> {
        runs.retain(|run| !run.is_empty());
        if runs.is_empty() && others.is_empty() {
            return Ok(());
        }
        self.write_segment(kind, progress, |part| {
            let own =
                runs.iter_mut().map(|run| Ok(MergeInput { part: std::mem::take(&mut run.0[part]), renumber: None }));
            let foreign = others.iter().flat_map(|(index, renumber)| {
                let input = move |it: &(i64, _)| {
                    Ok(MergeInput { part: index.store.part(it.0, part)?, renumber: Some(*renumber) })
                };
                index.segments.iter().map(input)
            });
            own.chain(foreign).collect()
        })
    }

    /// Merges the smallest segments of an index for as long as they are of like size.
    pub fn merge_segments(&self, kind: IndexKind, progress: &dyn Progress) -> Result<()> {
        loop {
            let segments = self.index(kind)?.segments;
            let count = due(segments.iter().map(|segment| segment.1));
            if count < 2 {
                return Ok(());
            }
            self.replace_segments(kind, &segments[..count], None, progress)?;
        }
    }

    /// Writes every segment of an index anew, with only the numbers that `kept` gives.
    pub fn purge_index(&self, kind: IndexKind, kept: Renumber<'_>, progress: &dyn Progress) -> Result<()> {
        let segments = self.index(kind)?.segments;
        segments.into_iter().try_for_each(|segment| self.replace_segments(kind, &[segment], Some(kept), progress))
    }

    pub fn drop_index(&self, kind: IndexKind) -> Result<()> {
        for (segment, _) in self.index(kind)?.segments {
            self.delete_parts(segment, 0, PARTS)?;
        }
        self.execute("DELETE FROM segments WHERE kind = ?", [kind as i64]).map(drop)
    }

    fn delete_parts(&self, segment: i64, first: usize, end: usize) -> Result<()> {
        ["blocks", "long_lists"].into_iter().try_for_each(|table| {
            let sql = format!("DELETE FROM {table} WHERE number >= ? AND number < ?");
            self.execute(&sql, [row(segment, first, 0), row(segment, end, 0)]).map(drop)
        })
    }

    /// Each part is deleted as it is read, so that the new segment takes the room of the old ones.
    fn replace_segments(
        &self,
        kind: IndexKind,
        old: &[(i64, i64)],
        renumber: Option<Renumber<'_>>,
        progress: &dyn Progress,
    ) -> Result<()> {
        self.write_segment(kind, progress, |part| {
            let take = |&(segment, _): &(i64, i64)| {
                let input = MergeInput { part: self.part(segment, part)?, renumber };
                self.delete_parts(segment, part, part + 1).map(|()| input)
            };
            old.iter().map(take).collect()
        })?;
        old.iter()
            .try_for_each(|(segment, _)| self.execute("DELETE FROM segments WHERE number = ?", [segment]).map(drop))
    }

    fn write_segment<'i>(
        &self,
        kind: IndexKind,
        progress: &dyn Progress,
        mut inputs: impl FnMut(usize) -> Result<Vec<MergeInput<'i>>> + Send,
    ) -> Result<()> {
        let segment: i64 = self.value("INSERT INTO segments VALUES (NULL, ?, 0) RETURNING number", [kind as i64])?;
        let put = |table: &str, number: i64, bytes: Vec<u8>| {
            let (size, stored) = (bytes.len() as i64, fault::with_checksum(bytes, number as u64));
            self.execute(&format!("INSERT INTO {table} VALUES (?, ?)"), (number, stored)).map(|_| size)
        };
        // While some parts are merged, one thread writes those before them and reads those after.
        let (step, mut bytes) = (2 * rayon::current_num_threads().min(8), 0);
        let (mut read, mut merged) = (Vec::new(), Vec::new());
        for first in (0..PARTS + 2 * step).step_by(step) {
            let exchange = || {
                for (part, Part { blocks, long_lists }) in std::mem::take(&mut merged) {
                    for (family, block) in blocks {
                        bytes += put("blocks", row(segment, 0, 0) + family as i64, block)?;
                    }
                    for (place, list) in long_lists.into_iter().enumerate() {
                        bytes += put("long_lists", row(segment, part, place), list)?;
                    }
                }
                (first..PARTS.min(first + step)).map(|part| Ok((part, inputs(part)?))).collect::<Result<Vec<_>>>()
            };
            let merge = |(part, inputs): (usize, Vec<_>)| (part, index::merge(&inputs, Layout::STORED));
            let (next, done) = rayon::join(exchange, || read.into_par_iter().map(merge).collect());
            (read, merged) = (next?, done);
            progress.check()?;
        }
        self.execute("UPDATE segments SET bytes = ? WHERE number = ?", [bytes, segment]).map(drop)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_small_segment_starts_no_merge_of_large_ones() {
        let due = |megabytes: &[i64]| super::due(megabytes.iter().map(|size| size << 20));
        assert_eq!([due(&[1, 1900, 2000]), due(&[1, 3, 15, 900]), due(&[1500, 1500, 1500]), due(&[])], [1, 3, 2, 0]);
    }
}
