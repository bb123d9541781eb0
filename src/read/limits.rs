//! What is refused, so that no file can exhaust the memory or the stack. All are far above real use.

/// The bytes of one document, of one part of a DOCX file, or of one row of a bulk file.
pub(super) const DOCUMENT: u64 = 256 << 20;

/// The bytes of a table, a JSON file, a graph file or an archive, and of all that an archive unpacks to.
pub(super) const COLLECTION: u64 = 2 << 30;

/// The bytes of an edge list that is read in pieces.
pub(super) const EDGE_LIST: u64 = 16 << 30;

/// The bytes of a long file that are parsed at a time.
pub(super) const PIECE: u64 = 8 << 20;

/// Layers of compression and archives, one inside another.
pub(super) const PACKING_DEPTH: usize = 4;

/// XML elements, RTF groups or PDF objects, one inside another.
pub(super) const NESTING_DEPTH: usize = 200;

/// The elements of an XML document.
pub(super) const ELEMENTS: usize = 5_000_000;

/// The groups and control words of an RTF file.
pub(super) const RTF_TOKENS: usize = 10_000_000;

/// The bytes that a decompressor may keep of what it has given.
pub(super) const DICTIONARY: u64 = 2 << 30;

/// Why something is refused that is larger than `limit`.
pub(super) fn too_large(limit: u64) -> String {
    format!("it holds more than the limit of {} MiB", limit >> 20)
}
