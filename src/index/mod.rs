//! An inverted index made of segments: from 64-bit keys to lists of numbers. It knows nothing of text or of files.
//!
//! A segment is never changed. New postings make a new one, and merging keeps their number small. Keys are hashes, so
//! their first byte cuts every segment into 256 even parts, and a merge holds only a few of those at a time.

mod find;
mod merge;
mod part;
mod postings;
#[cfg(test)]
mod tests;

pub(crate) use self::find::{FAMILY, Found, Segments};
pub(crate) use self::merge::{MergeInput, Renumber, merge};
pub(crate) use self::part::{Layout, PARTS, Part, Segment, SegmentWriter};
pub(crate) use self::postings::{ListWriter, Posting, postings, put_positions};
