//! The header and mentions of one document, cached in a corpus file so that a change to others does not reread it.

use serde::{Deserialize, Serialize};

use super::Entry;
use crate::cite::Lexicon;
use crate::document::{CleanText, Metadata, Span};
use crate::store::Digest;

#[derive(Serialize, Deserialize)]
pub(super) struct Findings {
    /// Unresolved, and with only the parts of its metadata.
    entry: Entry,
    /// Where each mention is, in characters of the source.
    pub places: Vec<Span>,
}

impl Findings {
    pub fn of(metadata: Metadata, digest: Digest, text: &CleanText, lexicon: &Lexicon) -> Self {
        let mut entry = Entry::read(metadata, digest, text, lexicon);
        entry.readings(|| text.as_str().into());
        entry.metadata = Metadata { parts: entry.metadata.parts, ..Metadata::default() };
        let mut source = text.source();
        let places = entry.mentions.iter().map(|mention| source.characters(&mention.span)).collect();
        Self { entry, places }
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// The entry of the document that they were found in, and the places of its mentions.
    pub fn into_entry(mut self, metadata: Metadata) -> (Entry, Vec<Span>) {
        self.entry.metadata = Metadata { parts: self.entry.metadata.parts, ..metadata };
        (self.entry, self.places)
    }
}

pub(super) fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("what a document shows is plain data")
}
