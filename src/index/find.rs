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
        // Keys are hashes, so a block lies near the place that its share of the part's keys gives it.
        let mut at = ((u64::from(family as u32) * blocks.len() as u64) >> u32::BITS) as usize;
        at -= blocks[..at].iter().rev().take_while(|block| block.0 >= family).count();
        let block = blocks[at..].iter().find(|block| block.0 >= family);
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
    /// Each with the position of its key, in order; and by position, the first of those.
    places: Vec<(usize, Place)>,
    starts: Vec<u32>,
    copied: Vec<u8>,
}

impl<'s> Found<'s> {
    /// Looks up keys, which is fastest if they are in order. Only the bits of `mask` count: all, or [`FAMILY`].
    pub fn new(segments: &'s dyn Segments, keys: &[u64], mask: u64) -> Result<Self> {
        let (sizes, places) = (vec![(0, 0); keys.len()], Vec::with_capacity(keys.len()));
        let mut found = Self { segments, sizes, places, starts: vec![0; keys.len() + 1], copied: Vec::new() };
        for segment in 0..segments.count() {
            // Each block, with the position of the first key that it serves.
            let mut blocks: Vec<(usize, Option<Block<'_>>)> = Vec::with_capacity(keys.len());
            let family_at = |position: usize| (keys[position] & mask) >> MEMBER_BITS;
            for position in 0..keys.len() {
                let family = family_at(position);
                if !matches!(blocks.last(), Some((first, Some((last, _)))) if (family_at(*first)..=*last).contains(&family))
                {
                    blocks.push((position, segments.block(segment, family)?));
                }
            }
            // Touched in a loop of their own, the blocks come from memory together.
            let lines = blocks
                .iter()
                .flat_map(|it| &it.1)
                .map(|(_, block)| block[0] ^ block[block.len() / 2] ^ block[block.len() - 1]);
            std::hint::black_box(lines.fold(0, |all, byte| all ^ byte));
            let (mut blocks, mut open) = (blocks.into_iter().peekable(), None);
            for (position, key) in keys.iter().map(|key| key & mask).enumerate() {
                open = blocks.next_if(|next| next.0 == position).map_or(open, |next| next.1);
                let Some((_, block)) = &open else { continue };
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
        found.places.iter().for_each(|place| found.starts[place.0 + 1] += 1);
        (0..keys.len()).for_each(|position| found.starts[position + 1] += found.starts[position]);
        Ok(found)
    }

    /// The lists of the key at a position: one from each segment, and for each member of a family.
    pub fn lists(&self, position: usize) -> impl Iterator<Item = Result<Cow<'_, [u8]>>> {
        let places = &self.places[self.starts[position] as usize..self.starts[position + 1] as usize];
        places.iter().map(|(_, place)| match *place {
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
