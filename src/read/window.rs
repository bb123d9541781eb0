//! The text of a long file, a stretch at a time.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::Decoder;

use super::cells::with_line_feeds;
use super::open_file::OpenFile;
use super::{decode, limits};
use crate::error::ReadError;

pub(super) struct Window {
    /// What has been decoded and not yet passed.
    pub text: String,
    pub lines_before: usize,
    /// Whether `text` reaches the end of the file.
    pub is_last: bool,
    source: OpenFile,
    piece: u64,
    /// Only for UTF-16 and its like, which cannot be cut at any ASCII byte.
    decoder: Option<Decoder>,
    undecoded: Vec<u8>,
    has_bare_returns: bool,
}

impl Window {
    /// An empty window, which grows by `piece` bytes at a time.
    pub fn new(mut source: OpenFile, piece: u64) -> Result<Self, ReadError> {
        let wide = decode::wide_encoding(&source.head()?, source.encoding);
        Ok(Self {
            text: String::new(),
            lines_before: 0,
            is_last: false,
            source,
            piece,
            decoder: wide.map(|encoding| encoding.new_decoder()),
            undecoded: Vec::new(),
            has_bare_returns: false,
        })
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Adds more text and says so, unless the end was reached before. Fails if more than `limit` is still unpassed.
    pub fn grow(&mut self, limit: u64) -> Result<bool, ReadError> {
        let held = (self.text.len() + self.undecoded.len()) as u64;
        if self.is_last {
            return Ok(false);
        } else if held > limit {
            return Err(ReadError::at(self.path(), self.lines_before + 1, limits::too_large(limit)));
        }
        // The window at least doubles, so that a long record is searched for its end only a few times.
        let wanted = self.piece.max(held).min(limit + 1 - held);
        self.is_last = self.source.read_onto(&mut self.undecoded, wanted)? < wanted;
        let more = self.decode()?;
        self.text.push_str(&if self.has_bare_returns { more.replace('\r', "\n") } else { more });
        Ok(true)
    }

    /// Drops the first `length` bytes of the text.
    pub fn pass(&mut self, length: usize) {
        self.lines_before += memchr::memchr_iter(b'\n', &self.text.as_bytes()[..length]).count();
        self.text.drain(..length);
    }

    /// From now on gives line feeds, if the lines at hand end in a bare carriage return.
    pub fn use_line_feeds(&mut self) {
        if let Cow::Owned(text) = with_line_feeds(&self.text) {
            (self.text, self.has_bare_returns) = (text, true);
        }
    }

    fn decode(&mut self) -> Result<String, ReadError> {
        let bytes = &mut self.undecoded;
        if let Some(decoder) = &mut self.decoder {
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let (_, length, _) = decoder.decode_to_string(bytes, &mut text, self.is_last);
            bytes.drain(..length);
            return decode::check(self.path(), &text).map(|()| text);
        }
        // In any encoding, a character ends at a space or a line's end.
        let end = bytes.iter().rposition(|&byte| byte <= b' ').map_or(0, |last| last + 1);
        let rest = bytes.split_off(if self.is_last { bytes.len() } else { end });
        decode::decode(&self.source.path, &std::mem::replace(bytes, rest), self.source.encoding)
    }
}
