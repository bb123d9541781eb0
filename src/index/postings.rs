//! Lists of postings as bytes. Numbers and positions are stored as LEB128 gaps.

pub(super) fn put_varint(bytes: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

#[inline(always)]
pub(super) fn take_varint(bytes: &mut &[u8]) -> u64 {
    if let [byte @ ..0x80, rest @ ..] = *bytes {
        *bytes = rest;
        return (*byte).into();
    }
    let (mut value, mut shift) = (0, 0);
    while let [byte, rest @ ..] = *bytes {
        *bytes = rest;
        value |= u64::from(byte & 0x7f) << shift;
        if *byte < 0x80 {
            break;
        }
        shift += 7;
    }
    value
}

#[inline]
pub(super) fn take_bytes<'b>(bytes: &mut &'b [u8], count: usize) -> &'b [u8] {
    let taken;
    (taken, *bytes) = bytes.split_at(count);
    taken
}

/// One number in a key's list, such as a document that has a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Posting<'b> {
    pub number: u32,
    /// How often it has the key.
    pub count: u32,
    /// Where, as [`put_positions`] writes them, if that is kept.
    pub positions: &'b [u8],
}

impl Posting<'_> {
    pub fn positions(&self) -> impl Iterator<Item = u32> {
        let (mut bytes, mut position) = (self.positions, 0);
        std::iter::from_fn(move || {
            (!bytes.is_empty()).then(|| {
                position += take_varint(&mut bytes) as u32;
                position
            })
        })
    }
}

/// Writes positions, which are in order.
pub(crate) fn put_positions(bytes: &mut Vec<u8>, positions: impl Iterator<Item = u32>) {
    let mut last = 0;
    positions.for_each(|position| put_varint(bytes, (position - std::mem::replace(&mut last, position)).into()));
}

/// Writes one list, in order of number.
#[derive(Debug, Default)]
pub(crate) struct ListWriter {
    pub(super) bytes: Vec<u8>,
    last: u32,
    pub(super) len: u32,
    /// The sum of the counts.
    pub(super) total: u64,
}

impl ListWriter {
    #[inline]
    pub fn push(&mut self, Posting { number, count, positions }: Posting<'_>) {
        // Most postings are a number alone.
        let has_more = count != 1 || !positions.is_empty();
        put_varint(&mut self.bytes, u64::from(number - self.last) << 1 | u64::from(has_more));
        if has_more {
            // Most positions take one or two bytes, so what is stored is the excess over one each.
            let excess = positions.len().checked_sub(count as usize).map_or(0, |excess| excess as u64 + 1);
            put_varint(&mut self.bytes, u64::from(count) << 2 | excess.min(3));
            if excess >= 3 {
                put_varint(&mut self.bytes, excess - 3);
            }
            self.bytes.extend_from_slice(positions);
        }
        (self.last, self.len, self.total) = (number, self.len + 1, self.total + u64::from(count));
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.last, self.len, self.total) = (0, 0, 0);
    }
}

/// The gap, the count and the length of the usual posting, which has a gap of one byte or two, a count of none or one,
/// and no positions. Which of those it has cannot be predicted, so it is read without a branch.
#[inline(always)]
fn short_posting(&bytes: &[u8; 4]) -> Option<(u32, u32, usize)> {
    let word = u32::from_le_bytes(bytes);
    let (is_long, has_more) = (word >> 7 & 1, word & 1);
    let (high, head) = ((word >> 8 & 0xff) * is_long, (word >> (8 + 8 * is_long) & 0xff) * has_more);
    let posting = (((word & 0x7f) | high << 7) >> 1, head >> 2 | (1 - has_more), (1 + is_long + has_more) as usize);
    (high & 0x80 | head & 0x83 == 0).then_some(posting)
}

/// The postings that a [`ListWriter`] wrote.
pub(crate) fn postings(bytes: &[u8]) -> Postings<'_> {
    Postings { bytes, number: 0 }
}

/// It is no closure, since a search takes a sixth longer unless `next` is inlined.
pub(crate) struct Postings<'b> {
    bytes: &'b [u8],
    number: u32,
}

impl<'b> Iterator for Postings<'b> {
    type Item = Posting<'b>;

    #[inline(always)]
    fn next(&mut self) -> Option<Posting<'b>> {
        let Self { bytes, number } = self;
        if let Some((gap, count, length)) = bytes.first_chunk().and_then(short_posting) {
            (*bytes, *number) = (&bytes[length..], *number + gap);
            return Some(Posting { number: *number, count, positions: &[] });
        }
        if bytes.is_empty() {
            return None;
        }
        let gap = take_varint(bytes);
        *number += (gap >> 1) as u32;
        let head = if gap & 1 == 0 { 1 << 2 } else { take_varint(bytes) };
        let (count, excess) = (head >> 2, if head & 3 == 3 { 3 + take_varint(bytes) } else { head & 3 });
        let length = if excess == 0 { 0 } else { count + excess - 1 };
        Some(Posting { number: *number, count: count as u32, positions: take_bytes(bytes, length as usize) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_and_counts_of_every_length_are_read_back() {
        let (mut list, mut number, mut written) = (ListWriter::default(), 0, Vec::new());
        for (gap, count) in [0, 63, 64, 8191, 8192].into_iter().flat_map(|gap| [1, 2, 31, 32, 5000].map(|it| (gap, it)))
        {
            number += gap;
            written.push(Posting { number, count, positions: &[] });
        }
        written.iter().for_each(|&posting| list.push(posting));
        assert_eq!(Vec::from_iter(postings(&list.bytes)), written);
    }
}
