//! Looks keys up in some segments.

use std::borrow::Cow;
use std::ops::Range;

use super::part::{Body, MEMBER_BITS, Segment, entries, part_of};
use super::postings::postings;
use crate::error::Result;

/// The mask that finds all the keys of a family.
pub(crate) const FAMILY: u64 = u64::MAX << MEMBER_BITS;

/// A block, and the family of its last key.
type Block<'s> = (u64, Cow<'s, [u8]>);

/// Where the blocks and the long lists of an index come from.
pub(crate) trait Segments: Sync {
    fn count(&self) -> usize;

    /// The first block of a segment that ends with this family or a later one. It need not look past the family's part.
    fn block(&self, segment: usize, family: u64) -> Result<Option<Block<'_>>>;

    fn long_list(&self, segment: usize, part: usize, place: usize) -> Result<Cow<'_, [u8]>>;
}

impl Segments for Segment {
    fn count(&self) -> usize {
        1
    }

    fn block(&self, _: usize, family: u64) -> Result<Option<Block<'_>>> {
        let blocks = &self.0[part_of(family << MEMBER_BITS)].blocks;
        let block = blocks.get(blocks.partition_point(|block| block.0 < family));
        Ok(block.map(|(last, bytes)| (*last, Cow::Borrowed(&bytes[..]))))
    }

    fn long_list(&self, _: usize, part: usize, place: usize) -> Result<Cow<'_, [u8]>> {
        Ok(Cow::Borrowed(&self.0[part].long_lists[place]))
    }
}

enum Place {
    Copied(Range<usize>),
    Long { segment: usize, part: usize, place: usize },
}

/// What an index has under some keys, by their positions. Long lists are read when they are asked for.
pub(crate) struct Found<'s> {
    segments: &'s dyn Segments,
    /// For each key, its number of postings and the sum of their counts.
    pub sizes: Vec<(u32, u64)>,
    /// Each with the position of its key, in order.
    places: Vec<(usize, Place)>,
    copied: Vec<u8>,
}

impl<'s> Found<'s> {
    /// Looks up keys, which is fastest if they are in order. Only the bits of `mask` count: all, or [`FAMILY`].
    pub fn new(segments: &'s dyn Segments, keys: &[u64], mask: u64) -> Result<Self> {
        let mut found = Self { segments, sizes: vec![(0, 0); keys.len()], places: Vec::new(), copied: Vec::new() };
        for segment in 0..segments.count() {
            let mut open: Option<(u64, Block<'_>)> = None;
            for (position, key) in keys.iter().map(|key| key & mask).enumerate() {
                let family = key >> MEMBER_BITS;
                if !open.as_ref().is_some_and(|(first, (last, _))| (first..=last).contains(&&family)) {
                    open = segments.block(segment, family)?.map(|block| (family, block));
                }
                let Some((_, (_, block))) = &open else { continue };
                for entry in entries(block).skip_while(|entry| entry.key < key).take_while(|it| it.key & mask == key) {
                    let (size, start) = (&mut found.sizes[position], found.copied.len());
                    *size = (size.0 + entry.len, size.1 + entry.total);
                    let place = match entry.body {
                        Body::Long(place) => Place::Long { segment, part: part_of(key), place },
                        Body::Inline(bytes) => {
                            found.copied.extend_from_slice(bytes);
                            Place::Copied(start..found.copied.len())
                        }
                    };
                    found.places.push((position, place));
                }
            }
        }
        found.places.sort_by_key(|place| place.0);
        Ok(found)
    }

    /// The lists of the key at a position: one from each segment, and for each member of a family.
    pub fn lists(&self, position: usize) -> impl Iterator<Item = Result<Cow<'_, [u8]>>> {
        let later = self.places[self.places.partition_point(|place| place.0 < position)..].iter();
        later.take_while(move |place| place.0 == position).map(|(_, place)| match *place {
            Place::Copied(ref range) => Ok(Cow::Borrowed(&self.copied[range.clone()])),
            Place::Long { segment, part, place } => self.segments.long_list(segment, part, place),
        })
    }

    /// The numbers under the keys at some positions, in order and each once.
    pub fn numbers(&self, positions: Range<usize>) -> Result<Vec<u32>> {
        let mut numbers = Vec::new();
        for list in positions.flat_map(|position| self.lists(position)) {
            numbers.extend(postings(&list?).map(|posting| posting.number));
        }
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }
}
