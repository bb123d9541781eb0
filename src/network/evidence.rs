//! The sentence behind an edge.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::corpus::{Corpus, DocumentId};
use crate::document::Span;

/// A sentence of a document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evidence {
    /// The document.
    pub document: DocumentId,
    /// The sentence.
    pub sentence: Span,
}

impl Evidence {
    /// Of an endless sentence, such as a table of cases, only so many bytes either side are shown.
    const REACH: usize = 1000;

    /// The one of a document's `sentences` that holds `span`.
    pub fn around(corpus: &Corpus, document: DocumentId, sentences: &[Span], span: &Span) -> Self {
        let sentence = sentences.get(sentences.partition_point(|sentence| sentence.end <= span.start)).unwrap_or(span);
        let is_boundary = |at: &usize| corpus.text(document).is_char_boundary(*at);
        let start = (sentence.start.max(span.start.saturating_sub(Self::REACH))..span.start).find(is_boundary);
        let end = (span.end..=sentence.end.min(span.end + Self::REACH)).rfind(is_boundary);
        Self { document, sentence: start.unwrap_or(span.start)..end.unwrap_or(span.end) }
    }
}

/// The sentence in which each case first mentions each other, by the ids of the two.
pub fn citation_evidence(corpus: &Corpus) -> HashMap<(&str, &str), Evidence> {
    let id = |case: u32| corpus.authorities()[case as usize].id.as_str();
    let in_document = |&document: &DocumentId| {
        let (entry, sentences) = (&corpus.entries()[document], corpus.sentences(document));
        entry.citations().map(move |(mention, cited)| {
            ((id(entry.case), id(cited)), Evidence::around(corpus, document, &sentences, &mention.span))
        })
    };
    let documents: Vec<DocumentId> = corpus.held().iter().flat_map(|case| case.texts.concat()).collect();
    let all: Vec<_> = documents.par_iter().flat_map_iter(in_document).collect();
    // Of entries with one key the last stays.
    all.into_iter().rev().collect()
}
