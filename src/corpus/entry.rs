//! One document: the header and mentions found in its text, and what they resolve to in the corpus.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{AuthorityId, DocumentId, Target};
use crate::cite::treatment::{self, Reading};
use crate::cite::{self, Header, Kind, Lexicon, Mention, Opinions};
use crate::document::{CleanText, Metadata, PublisherLink, Span, Text};
use crate::store::Digest;
use crate::text::{Language, Prose, sentences};

/// What the corpus knows of one document.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    /// Its id, its origin and its file's fields.
    pub metadata: Metadata,
    /// Its identity, from those fields and its first lines.
    pub header: Header,
    /// The language that its fields give, or else the one that its words show.
    pub language: Language,
    /// The case that it belongs to.
    pub case: AuthorityId,
    /// Its mentions, in order.
    pub mentions: Vec<Mention>,
    /// What each mention leads to.
    pub targets: Vec<Target>,
    /// The cases that its publisher says it cites, in order.
    pub links: Vec<AuthorityId>,
    /// The publisher's citations, as if they were mentions.
    pub(super) linked: Vec<Mention>,
    #[serde(with = "crate::util::once::as_option")]
    pub(super) readings: OnceLock<Vec<Reading>>,
    /// The mentions that resolving turned into case citations, each with its earlier kind, so that it can be undone.
    promoted: Vec<(usize, Kind)>,
    pub(super) digest: Digest,
    /// The bytes of its clean text.
    pub(super) length: usize,
}

/// What the mentions and the publisher's links of one document lead to.
pub(super) struct Resolution {
    pub targets: Vec<Target>,
    pub links: Vec<AuthorityId>,
}

impl Entry {
    /// Finds the header and the mentions of a text.
    pub(super) fn read(mut metadata: Metadata, digest: Digest, text: &CleanText, lexicon: &Lexicon) -> Self {
        crate::acts::move_to_clean(&mut metadata.parts, text);
        let header = Header::read_with(text, &metadata, lexicon);
        let mentions = cite::find_with(text, &header, lexicon);
        let language = language_of(&metadata, text).unwrap_or_default();
        Self { digest, length: text.len(), ..Self::new(metadata, header, language, mentions, lexicon) }
    }

    /// With its mentions yet to be resolved.
    pub(super) fn new(
        metadata: Metadata,
        header: Header,
        language: Language,
        mentions: Vec<Mention>,
        lexicon: &Lexicon,
    ) -> Self {
        let cited = |link: &PublisherLink| match link {
            PublisherLink::Citation(written) => lexicon.parse(written, Some(header.jurisdiction)),
            PublisherLink::Document(_) => None,
        };
        let linked = metadata.links.iter().filter_map(cited).map(Mention::outside_text).collect();
        let (targets, links, readings, promoted, digest, length) = Default::default();
        Self {
            metadata,
            header,
            language,
            case: 0,
            mentions,
            targets,
            links,
            linked,
            readings,
            promoted,
            digest,
            length,
        }
    }

    pub(super) fn resolve(&mut self, Resolution { targets, links }: Resolution) {
        for (place, (mention, target)) in self.mentions.iter_mut().zip(&targets).enumerate() {
            if *target != Target::Unknown && mention.kind != Kind::Case {
                self.promoted.push((place, std::mem::replace(&mut mention.kind, Kind::Case)));
                self.readings.take();
            }
        }
        (self.targets, self.links) = (targets, links);
    }

    /// A copy as it was before it was resolved.
    pub(super) fn unresolved(&self) -> Self {
        let mut copy = self.clone();
        for (place, kind) in copy.promoted.drain(..) {
            copy.mentions[place].kind = kind;
            copy.readings.take();
        }
        copy
    }

    /// How it treats each of its mentions. `text` is asked for only if that is not yet known.
    pub(super) fn readings<'t>(&self, text: impl FnOnce() -> Text<'t>) -> &[Reading] {
        self.readings.get_or_init(|| {
            let text = text();
            let sentences = sentences(&text, &self.mention_spans());
            let opinions = Opinions::of(&text, &sentences, self.metadata.extent);
            treatment::read(&text, &sentences, &self.mentions, &opinions, &self.header)
        })
    }

    pub(super) fn prose<'t>(&self, document: DocumentId, text: Text<'t>) -> Prose<'t> {
        let mut masked = self.mention_spans();
        let sentences = sentences(&text, &masked);
        masked.splice(..self.header.below.len(), std::iter::once(0..self.header.end));
        Prose { document, text, language: self.language, sentences, masked, with_provisions: false }
    }

    /// The spans of its mentions.
    pub fn mention_spans(&self) -> Vec<Span> {
        self.mentions.iter().map(|mention| mention.span.clone()).collect()
    }
}

pub(super) fn language_of(metadata: &Metadata, text: &str) -> Option<Language> {
    metadata.language.as_ref().and_then(|code| code.parse().ok()).or_else(|| Language::detect(text))
}
