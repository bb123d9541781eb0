//! The parts of a segment: blocks of entries in order of key, and the lists that are too long for a block.

use super::postings::{ListWriter, Posting, put_varint, take_bytes, take_varint};

pub(crate) const PARTS: usize = 256;

/// Keys that differ only in so many of their last bits are a family, and are always in one block.
pub(super) const MEMBER_BITS: u32 = 24;

pub(super) fn part_of(key: u64) -> usize {
    (key >> 56) as usize
}

/// The entries of a segment whose keys have the same first byte.
#[derive(Debug, Clone, Default)]
pub(crate) struct Part {
    /// Each with the family of its last key.
    pub blocks: Vec<(u64, Vec<u8>)>,
    pub long_lists: Vec<Vec<u8>>,
}

/// All the parts of a segment, in memory.
#[derive(Debug)]
pub(crate) struct Segment(pub Vec<Part>);

/// The sizes in a segment, in bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layout {
    block: usize,
    /// A longer list lies outside its block, so that a key's frequency can be read without it.
    inline: usize,
}

impl Layout {
    /// For a file, where each block costs a read.
    pub const STORED: Self = Self { block: 900, inline: 200 };
    /// For looking keys up in memory.
    pub const IN_MEMORY: Self = Self { block: 160, inline: 64 };
    /// For a segment that is only to be merged.
    pub const RUN: Self = Self { block: usize::MAX, inline: usize::MAX };
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Body<'b> {
    Inline(&'b [u8]),
    /// Its place among the long lists of its part.
    Long(usize),
}

/// A key, and its list.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry<'b> {
    pub key: u64,
    pub len: u32,
    pub total: u64,
    pub body: Body<'b>,
}

/// The number of last bits that are 0 in every key of a block.
pub(super) fn shift_of(block: &[u8]) -> u32 {
    block[0].into()
}

/// A block is its shift, and then for each entry: the gap to its key, a head, its length and total unless both are 1,
/// and its list unless that is long. The head is the list's bytes or place, and two flags.
pub(super) fn entries(block: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let (shift, mut bytes, mut key) = (shift_of(block), &block[1..], 0);
    std::iter::from_fn(move || {
        if bytes.is_empty() {
            return None;
        }
        key += take_varint(&mut bytes) << shift;
        let head = take_varint(&mut bytes) as usize;
        let (len, total) = if head & 1 == 1 { (1, 1) } else { (take_varint(&mut bytes), take_varint(&mut bytes)) };
        let body = if head & 2 == 2 { Body::Long(head >> 2) } else { Body::Inline(take_bytes(&mut bytes, head >> 2)) };
        Some(Entry { key, len: len as u32, total, body })
    })
}

/// Writes the entries of one part, in order of key.
pub(super) struct PartWriter {
    part: Part,
    layout: Layout,
    shift: u32,
    block: Vec<u8>,
    last: u64,
}

impl PartWriter {
    pub fn new(layout: Layout, shift: u32) -> Self {
        Self { part: Part::default(), layout, shift, block: Vec::new(), last: 0 }
    }

    #[inline]
    pub fn push(&mut self, key: u64, len: u32, total: u64, list: &[u8]) {
        if self.block.len() >= self.layout.block && key >> MEMBER_BITS != self.last >> MEMBER_BITS {
            self.end_block();
        }
        if self.block.is_empty() {
            self.block.push(self.shift as u8);
        }
        put_varint(&mut self.block, (key - std::mem::replace(&mut self.last, key)) >> self.shift);
        let (is_long, is_single) = (list.len() > self.layout.inline, total == 1);
        let size = if is_long { self.part.long_lists.len() } else { list.len() };
        put_varint(&mut self.block, (size as u64) << 2 | u64::from(is_long) << 1 | u64::from(is_single));
        if !is_single {
            put_varint(&mut self.block, len.into());
            put_varint(&mut self.block, total);
        }
        if is_long { self.part.long_lists.push(list.to_vec()) } else { self.block.extend_from_slice(list) }
    }

    fn end_block(&mut self) {
        self.part.blocks.push((std::mem::take(&mut self.last) >> MEMBER_BITS, self.block.clone()));
        self.block.clear();
    }

    pub fn finish(mut self) -> Part {
        if !self.block.is_empty() {
            self.end_block();
        }
        self.part
    }
}

/// Writes a segment that is to be merged, in order of key.
pub(crate) struct SegmentWriter {
    parts: Vec<Part>,
    open: PartWriter,
}

impl SegmentWriter {
    /// Every key ends in so many bits that are 0.
    pub fn new(shift: u32) -> Self {
        Self { parts: Vec::with_capacity(PARTS), open: PartWriter::new(Layout::RUN, shift) }
    }

    #[inline]
    pub fn push(&mut self, key: u64, list: &ListWriter) {
        self.skip_to(part_of(key));
        self.open.push(key, list.len, list.total, &list.bytes);
    }

    #[inline]
    fn skip_to(&mut self, part: usize) {
        while self.parts.len() < part {
            let next = PartWriter::new(Layout::RUN, self.open.shift);
            self.parts.push(std::mem::replace(&mut self.open, next).finish());
        }
    }

    pub fn finish(mut self) -> Segment {
        self.skip_to(PARTS);
        Segment(self.parts)
    }
}

impl Segment {
    /// The segment that leads from keys to numbers.
    pub fn of_pairs(mut pairs: Vec<(u64, u32)>) -> Self {
        rayon::slice::ParallelSliceMut::par_sort_unstable(&mut pairs[..]);
        pairs.dedup();
        let shift = pairs.iter().fold(1 << MEMBER_BITS, |bits, pair| bits | pair.0).trailing_zeros();
        let (mut segment, mut list) = (SegmentWriter::new(shift), ListWriter::default());
        for same in pairs.chunk_by(|a, b| a.0 == b.0) {
            list.clear();
            same.iter().for_each(|&(_, number)| list.push(Posting { number, count: 1, positions: &[] }));
            segment.push(same[0].0, &list);
        }
        segment.finish()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|part| part.blocks.is_empty())
    }
}
