//! The sentence behind an edge.

use std::cmp::Reverse;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::cite::Voice;
use crate::cite::treatment::Reading;
use crate::corpus::{AuthorityId, Corpus, DocumentId};
use crate::document::Span;
use crate::error::Result;
use crate::util::once::try_made_once;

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
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn of_mention(corpus: &Corpus, document: DocumentId, mention: usize) -> Result<Self> {
        let (mentions, readings) = (corpus.mentions(document)?, corpus.readings(document)?);
        Ok(Self::within(&corpus.text(document)?, document, &mentions.list[mention].span, &readings[mention].passage))
    }

    /// Its words on one line, and its page or paragraph.
    pub(crate) fn quoted(&self, corpus: &Corpus) -> Result<[String; 2]> {
        let text = corpus.text(self.document)?;
        let place = corpus.entries()[self.document].places(&text).name_at(self.sentence.start);
        Ok([crate::text::one_line(&text[self.sentence.clone()]), place])
    }

    /// As much of `passage` as is in reach of the mention at `span`.
    pub(crate) fn within(text: &str, document: DocumentId, span: &Span, passage: &Span) -> Self {
        if passage.start >= span.end || passage.end <= span.start {
            return Self { document, sentence: passage.clone() };
        }
        let is_boundary = |at: &usize| text.is_char_boundary(*at);
        let start = (passage.start.max(span.start.saturating_sub(Self::REACH))..span.start).find(is_boundary);
        let end = (span.end..=passage.end.min(span.end + Self::REACH)).rfind(is_boundary);
        Self { document, sentence: start.unwrap_or(span.start)..end.unwrap_or(span.end) }
    }
}

/// Where each edge comes from, by the ids of its ends: `text`, `publisher` or `both`. Empty if no publisher gave a link.
pub fn edge_origins(corpus: &Corpus) -> Result<HashMap<(&str, &str), &'static str>> {
    let id = |case: u32| corpus.authorities()[case as usize].id.as_str();
    let mut origins = HashMap::default();
    for (document, entry) in corpus.entries().iter().enumerate() {
        let links = corpus.mentions(document)?.links.iter();
        origins.extend(links.map(|&cited| ((id(entry.case), id(cited)), "publisher")));
    }
    if origins.is_empty() {
        return Ok(origins);
    }
    for (document, entry) in corpus.entries().iter().enumerate() {
        for (.., cited) in corpus.citations(document)? {
            let origin = origins.entry((id(entry.case), id(cited))).or_insert("text");
            *origin = if *origin == "text" { "text" } else { "both" };
        }
    }
    Ok(origins)
}

/// One mention of a case.
#[derive(Debug, Clone, Copy)]
pub struct CaseMention<'c> {
    target: AuthorityId,
    pub document: DocumentId,
    /// Among the document's mentions.
    pub position: usize,
    pub reading: &'c Reading,
}

impl CaseMention<'_> {
    /// Whether it is the majority's, or a label that the report prints for the majority.
    pub fn is_of_court(self) -> bool {
        self.reading.voice == Voice::Majority
            || self.reading.voice == Voice::Reporter && self.reading.confidence.is_some()
    }

    pub fn evidence(self, corpus: &Corpus) -> Result<Evidence> {
        Evidence::of_mention(corpus, self.document, self.position)
    }
}

/// The mentions behind the edges of a citation network.
#[derive(Debug)]
pub struct CitationEvidence<'c> {
    corpus: &'c Corpus,
    /// For each held case, its mentions of cases, by target.
    mentions: Vec<OnceLock<Vec<CaseMention<'c>>>>,
}

impl<'c> CitationEvidence<'c> {
    /// A case's mentions are indexed when it is first asked about.
    pub fn new(corpus: &'c Corpus) -> Self {
        Self { corpus, mentions: vec![OnceLock::new(); corpus.held_count()] }
    }

    fn of_case(&self, case: usize) -> Result<Vec<CaseMention<'c>>> {
        let mut all = Vec::new();
        for document in self.corpus.authorities()[case].texts.concat() {
            let citations = self.corpus.citations(document)?;
            all.extend(citations.map(|(position, reading, target)| CaseMention {
                target,
                document,
                position,
                reading,
            }));
        }
        all.sort_by_key(|mention| mention.target);
        Ok(all)
    }

    /// The mentions by which `source` cites `target`, in order.
    pub fn all(&self, source: &str, target: &str) -> Result<&[CaseMention<'c>]> {
        let source = self.corpus.authority(source).map(|case| case as usize).filter(|&case| case < self.mentions.len());
        let Some((source, target)) = source.zip(self.corpus.authority(target)) else { return Ok(&[]) };
        let all = try_made_once(&self.mentions[source], || self.of_case(source))?;
        Ok(&all[all.partition_point(|it| it.target < target)..all.partition_point(|it| it.target <= target)])
    }

    /// The mention behind an edge of `layer`. If the edge is undirected, it may have been cited from either end.
    pub fn between(&self, a: &str, b: &str, layer: &str) -> Result<Option<CaseMention<'c>>> {
        self.best(a, b, Some(layer))?.map_or_else(|| self.best(b, a, Some(layer)), |found| Ok(Some(found)))
    }

    /// The first such mention in `layer`, the court's own before a separate opinion's. Of the court's, it is the
    /// one that says most.
    pub fn best(&self, source: &str, target: &str, layer: Option<&str>) -> Result<Option<CaseMention<'c>>> {
        let all = self.all(source, target)?.iter().copied();
        let in_layer = all.filter(|it| layer.is_none_or(|layer| layer == it.reading.treatment.as_str()));
        Ok(in_layer.min_by_key(|it| (!it.is_of_court(), Reverse(it.reading.treatment), it.reading.voice)))
    }
}
