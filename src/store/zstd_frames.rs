//! Zstandard frames, with one context for each thread: making one costs as much as a small frame.

use std::cell::RefCell;

use zstd::bulk::{Compressor, Decompressor};

thread_local! {
    static CONTEXTS: RefCell<(Compressor<'static>, Decompressor<'static>)> = RefCell::default();
}

/// At zstd's default level. Higher ones save a few per cent on a judgment, at several times the work.
pub(super) fn compress(bytes: &[u8]) -> Vec<u8> {
    CONTEXTS.with_borrow_mut(|(context, _)| context.compress(bytes)).expect("any bytes can be compressed")
}

/// Nothing, if the frame is damaged or holds more than `most` bytes.
pub(super) fn decompress(frame: &[u8], most: usize) -> Option<Vec<u8>> {
    let size = zstd::zstd_safe::get_frame_content_size(frame).ok()?.map_or(most, |size| most.min(size as usize));
    CONTEXTS.with_borrow_mut(|(_, context)| context.decompress(frame, size).ok())
}
