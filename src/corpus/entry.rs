//! What a document is, apart from its text and its mentions.

use serde::{Deserialize, Serialize};

use super::{AuthorityId, DocumentId, Mentions};
use crate::cite::{self, Header, Lexicon};
use crate::document::{CleanText, Metadata, Text};
use crate::store::Digest;
use crate::text::{Language, Places, Prose, sentences};

/// What the corpus knows of one document.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its id, its origin and its file's fields.
    pub metadata: Metadata,
    /// Its identity, from those fields and its first lines.
    pub header: Header,
    /// The language that its fields give, or else the one that its words show.
    pub language: Language,
    /// The case that it belongs to.
    pub case: AuthorityId,
    pub(super) digest: Digest,
    /// The bytes of its clean text.
    pub(super) length: usize,
}

impl Entry {
    /// Finds the header and the mentions of a text.
    pub(super) fn read(
        mut metadata: Metadata,
        digest: Digest,
        text: &CleanText,
        lexicon: &Lexicon,
    ) -> (Self, Mentions) {
        crate::acts::move_to_clean(&mut metadata.parts, text);
        let header = Header::read_with(text, &metadata, lexicon);
        let (found, language) =
            (cite::find_with(text, &header, lexicon), language_of(&metadata, text).unwrap_or_default());
        let entry = Self { metadata, header, language, case: 0, digest, length: text.len() };
        let mentions = Mentions::new(found, &entry, lexicon);
        (entry, mentions)
    }

    /// Whether it has articles or sections.
    pub fn is_act(&self) -> bool {
        !self.metadata.parts.is_empty()
    }

    /// The pages and paragraphs of its text.
    pub(crate) fn places<'t>(&self, text: &'t str) -> Places<'t> {
        Places::new(text, self.header.citations.iter().find(|it| !it.is_neutral()).and_then(cite::Citation::page))
    }

    /// Its sentences, without its header and its mentions.
    pub(crate) fn prose<'t>(&self, mentions: &Mentions, document: DocumentId, text: Text<'t>) -> Prose<'t> {
        let mut masked = mentions.spans();
        let sentences = sentences(&text, &masked);
        masked.splice(..self.header.below.len(), std::iter::once(0..self.header.end));
        Prose { document, text, language: self.language, sentences, masked, with_provisions: false }
    }
}

pub(super) fn language_of(metadata: &Metadata, text: &str) -> Option<Language> {
    metadata.language.as_ref().and_then(|code| code.parse().ok()).or_else(|| Language::detect(text))
}
