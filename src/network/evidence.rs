//! The sentence behind an edge.

use foldhash::HashMap;

use crate::cite::treatment::Reading;
use crate::corpus::{AuthorityId, Corpus, DocumentId};
use crate::document::Span;
use crate::shelf::Cells;

/// A sentence of a document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evidence {
    /// The document.
    pub document: DocumentId,
    /// The sentence.
    pub sentence: Span,
}

impl Evidence {
    /// The bytes shown on either side of a mention in a very long sentence, such as a table of cases.
    const REACH: usize = 1000;

    /// The passage behind one of a document's mentions.
    pub fn of_mention(corpus: &Corpus, document: DocumentId, mention: usize) -> Self {
        let (span, passage) =
            (&corpus.entries()[document].mentions[mention].span, &corpus.readings(document)[mention].passage);
        Self::within(corpus, document, span, passage)
    }

    /// As much of `passage` as is in reach of the mention at `span`.
    pub(crate) fn within(corpus: &Corpus, document: DocumentId, span: &Span, passage: &Span) -> Self {
        if passage.start >= span.end || passage.end <= span.start {
            return Self { document, sentence: passage.clone() };
        }
        let text = corpus.text(document);
        let is_boundary = |at: &usize| text.is_char_boundary(*at);
        let start = (passage.start.max(span.start.saturating_sub(Self::REACH))..span.start).find(is_boundary);
        let end = (span.end..=passage.end.min(span.end + Self::REACH)).rfind(is_boundary);
        Self { document, sentence: start.unwrap_or(span.start)..end.unwrap_or(span.end) }
    }
}

/// Where each edge comes from, by the ids of its ends: `text`, `publisher` or `both`. Empty if no publisher gave a link.
pub fn edge_origins(corpus: &Corpus) -> HashMap<(&str, &str), &'static str> {
    let id = |case: u32| corpus.authorities()[case as usize].id.as_str();
    let linked = corpus
        .entries()
        .iter()
        .flat_map(|entry| entry.links.iter().map(|&cited| ((id(entry.case), id(cited)), "publisher")));
    let mut origins: HashMap<_, _> = linked.collect();
    if origins.is_empty() {
        return origins;
    }
    for (document, entry) in corpus.entries().iter().enumerate() {
        for (.., cited) in corpus.citations(document) {
            let origin = origins.entry((id(entry.case), id(cited))).or_insert("text");
            *origin = if *origin == "text" { "text" } else { "both" };
        }
    }
    origins
}

/// The mentions behind the edges of a citation network.
#[derive(Debug)]
pub struct CitationEvidence<'c> {
    corpus: &'c Corpus,
    /// For each held case, its mentions of cases: the target, the document and the position there, by target.
    mentions: Cells<Vec<(AuthorityId, DocumentId, usize)>>,
}

impl<'c> CitationEvidence<'c> {
    /// A case's mentions are indexed when it is first asked about.
    pub fn new(corpus: &'c Corpus) -> Self {
        Self { corpus, mentions: Cells::new(corpus.held_count()) }
    }

    fn mentions(&self, source: &str, target: &str) -> Option<&[(AuthorityId, DocumentId, usize)]> {
        let source = Some(self.corpus.authority(source)? as usize).filter(|&case| case < self.corpus.held_count())?;
        let all = self.mentions.get_or_init(source, || {
            let cited =
                |document| self.corpus.citations(document).map(move |(mention, _, case)| (case, document, mention));
            let mut all: Vec<_> =
                self.corpus.authorities()[source].texts.concat().into_iter().flat_map(cited).collect();
            all.sort_by_key(|entry| entry.0);
            all
        });
        let target = self.corpus.authority(target)?;
        Some(&all[all.partition_point(|entry| entry.0 < target)..all.partition_point(|entry| entry.0 <= target)])
    }

    /// The mentions by which `source` cites `target`, each with its reading, in order.
    pub fn all(&self, source: &str, target: &str) -> impl Iterator<Item = (&'c Reading, Evidence)> + use<'_, 'c> {
        let corpus = self.corpus;
        let read = move |&(_, document, mention): &(AuthorityId, DocumentId, usize)| {
            (&corpus.readings(document)[mention], Evidence::of_mention(corpus, document, mention))
        };
        self.mentions(source, target).into_iter().flatten().map(read)
    }

    /// The sentence behind an edge of `layer`. If the edge is undirected, it may have been cited from either end.
    pub fn between(&self, a: &str, b: &str, layer: &str) -> Option<(&'c Reading, Evidence)> {
        self.best(a, b, Some(layer)).or_else(|| self.best(b, a, Some(layer)))
    }

    /// The first such mention in `layer`, the court's own before a separate opinion's. Without a layer, it is in the
    /// one that says most.
    pub fn best(&self, source: &str, target: &str, layer: Option<&str>) -> Option<(&'c Reading, Evidence)> {
        let in_layer = self
            .all(source, target)
            .filter(|(reading, _)| layer.is_none_or(|layer| layer == reading.treatment.as_str()));
        in_layer.min_by_key(|(reading, _)| (std::cmp::Reverse(reading.treatment), reading.voice))
    }
}
