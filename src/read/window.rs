//! The text of a long file, a stretch at a time.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Decoder, Encoding};

use super::cells::with_line_feeds;
use super::source::Source;
use super::{decode, limits};
use crate::error::ReadError;

pub(super) struct Window {
    /// What has been decoded and not yet passed.
    pub text: String,
    pub lines_before: usize,
    /// Whether `text` reaches the end of the file.
    pub is_last: bool,
    /// The file was taken for UTF-8 and turned out to be in this encoding, so it must be read again from its start.
    pub true_encoding: Option<&'static Encoding>,
    source: Source,
    piece: u64,
    /// None while the file is taken for UTF-8.
    decoder: Option<Decoder>,
    undecoded: Vec<u8>,
    has_bare_returns: bool,
}

impl Window {
    /// One that grows by `piece` bytes.
    pub fn new(mut source: Source, encoding: Option<&'static Encoding>, piece: u64) -> Result<Self, ReadError> {
        let marked = Encoding::for_bom(&source.head()?).map(|(encoding, _)| encoding);
        Ok(Self {
            text: String::new(),
            lines_before: 0,
            is_last: false,
            true_encoding: None,
            source,
            piece,
            decoder: marked.or(encoding).map(Encoding::new_decoder),
            undecoded: Vec::new(),
            has_bare_returns: false,
        })
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Adds more text and says so, unless the end was reached before. Fails if more than `limit` is still unpassed.
    pub fn grow(&mut self, limit: u64) -> Result<bool, ReadError> {
        let held = self.text.len() as u64;
        if self.is_last {
            return Ok(false);
        } else if held > limit {
            return Err(ReadError::at(self.path(), self.lines_before + 1, limits::too_large(limit)));
        }
        // By doubling, a long record is searched for its end only a few times.
        let wanted = self.piece.max(held).min(limit + 1 - held);
        self.is_last = self.source.read_onto(&mut self.undecoded, wanted)? < wanted;
        let more = self.decode()?;
        decode::check(self.path(), &more)?;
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
            return Ok(text);
        }
        let doubtful = bytes.split_off(Encoding::utf8_valid_up_to(bytes));
        if doubtful.len() >= decode::SAMPLE || (self.is_last && !doubtful.is_empty()) {
            self.true_encoding = Some(decode::guess_encoding(&doubtful));
            return Err(ReadError::new(self.path(), "it is not UTF-8"));
        }
        String::from_utf8(std::mem::replace(bytes, doubtful)).map_err(|error| ReadError::new(self.path(), error))
    }
}
