//! The text of a judgment or an act, and what is known about it, whatever format it came in.

mod clean_text;
mod cluster;
mod date;
mod jurisdiction;
mod order;
mod part;
mod text;

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(crate) use clean_text::Editor;
pub use clean_text::{CleanText, SourceText};
pub(crate) use cluster::Cluster;
pub use date::Date;
pub use jurisdiction::Jurisdiction;
pub(crate) use order::ReadingOrder;
pub use part::{Part, PartFinder, PartKind};
pub use text::Text;

/// A stretch of a text, in bytes. Within a corpus, it is of the [clean text](CleanText).
pub type Span = Range<usize>;

/// One file's worth of a decision: all of it, or one of its opinions.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    /// Everything but the text.
    pub metadata: Metadata,
    /// The text. Of a plain-text file, it is the decoded file, unchanged.
    pub text: String,
}

/// What a document says about itself, in its fields or its header.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Metadata {
    /// The record's `id` field, else the file name without its extension.
    pub id: String,
    /// The file that it was read from.
    #[serde(serialize_with = "as_shown")]
    pub origin: PathBuf,
    /// The case's name.
    pub name: Option<String>,
    /// A title from the file's markup or address. It names the case only if nothing better does.
    pub title: Option<String>,
    /// The deciding court.
    pub court: Option<String>,
    /// The date of decision.
    pub date: Option<Date>,
    /// The case's own citations.
    pub citations: Vec<String>,
    /// The publisher's key for the decision, which its separate opinions share.
    pub decision: Option<String>,
    /// How much of the decision the document holds.
    pub extent: Extent,
    /// Whose courts it comes from, if its format or the user says.
    pub jurisdiction: Option<Jurisdiction>,
    /// The cases that the publisher says it cites.
    pub links: Vec<PublisherLink>,
    /// Its language as two lower-case letters of ISO 639-1, if its format or the user says.
    pub language: Option<String>,
    /// If it is an act, its parts in the order in which they start, each before those inside it. Their spans
    /// are of the text that goes with it: a [`Document`]'s as it was read, and a corpus's clean one.
    pub parts: Vec<Part>,
}

fn as_shown<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    path.to_string_lossy().serialize(serializer)
}

/// A publisher's link to a case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PublisherLink {
    /// By a citation, as written.
    Citation(String),
    /// By the id of a document, which may not be among the sources.
    Document(String),
}

/// How much of a decision a document holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extent {
    /// Every opinion, as far as is known.
    #[default]
    Whole,
    /// The opinion of the court alone.
    Majority,
    /// One concurrence.
    Concurrence,
    /// One dissent, whole or in part.
    Dissent,
}

/// Turns byte offsets into character offsets, in time linear in the distance between successive calls.
#[derive(Debug)]
pub struct CharOffsets<'t> {
    text: &'t str,
    byte: usize,
    chars: usize,
}

impl<'t> CharOffsets<'t> {
    /// Counts in `text`.
    pub fn new(text: &'t str) -> Self {
        Self { text, byte: 0, chars: 0 }
    }

    /// The number of characters before `byte`, which is a character boundary.
    pub fn at(&mut self, byte: usize) -> usize {
        if byte >= self.byte {
            self.chars += self.text[self.byte..byte].chars().count();
        } else {
            self.chars -= self.text[byte..self.byte].chars().count();
        }
        self.byte = byte;
        self.chars
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_count_characters_in_any_order() {
        let mut offsets = CharOffsets::new("§ 5 — é");
        assert_eq!([offsets.at(3), offsets.at(11), offsets.at(2)], [2, 7, 1]);
    }
}
