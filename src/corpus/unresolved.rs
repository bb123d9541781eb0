//! Documents whose citations are not yet resolved. Filters apply here, so that what they drop cannot affect a corpus.

use std::sync::Arc;

use rayon::prelude::*;

use super::findings::{Findings, bytes};
use super::texts::CorpusTexts;
use super::{Entry, scope};
use crate::cite::{Header, Lexicon};
use crate::document::{CleanText, Date, Document, Metadata, PublisherLink};
use crate::error::Result;
use crate::read::natural_order;
use crate::store::{CODE, Digest, DocumentRow, Store};
use crate::text::clean;

/// A document's metadata and the key to its text.
#[derive(Debug, Clone)]
pub(super) struct Unresolved {
    pub metadata: Metadata,
    /// Of its source text.
    pub digest: Digest,
    /// Its row, if it comes from a corpus file.
    pub row: Option<i64>,
}

impl Unresolved {
    /// The grammars read these fields too, so they are cleaned as the text is.
    fn new(mut metadata: Metadata, digest: Digest, row: Option<i64>) -> Self {
        let Metadata { name, title, court, citations, links, parts, .. } = &mut metadata;
        let cited = links
            .iter_mut()
            .filter_map(|link| if let PublisherLink::Citation(cited) = link { Some(cited) } else { None });
        let headings = parts.iter_mut().flat_map(|part| &mut part.heading);
        for field in [name, title, court].into_iter().flatten().chain(citations).chain(cited).chain(headings) {
            *field = clean(std::mem::take(field)).into();
        }
        Self { metadata, digest, row }
    }

    /// The key of its cached [`Findings`]: a hash of all that they depend on.
    pub fn stamp(&self, lexicon: &Lexicon) -> Digest {
        let fields = Metadata { origin: Default::default(), ..self.metadata.clone() };
        Digest::of(bytes(&(CODE, lexicon.digest(), self.digest, fields)))
    }
}

/// Unresolved documents, whose texts may be in memory or in corpus files.
#[derive(Debug, Default)]
pub(crate) struct UnresolvedDocuments {
    pub(super) list: Vec<Unresolved>,
    pub(super) texts: CorpusTexts,
}

impl UnresolvedDocuments {
    pub fn add(&mut self, documents: Vec<Document>) {
        let read = |Document { metadata, text }| (Unresolved::new(metadata, Digest::of(&text), None), clean(text));
        self.extend(documents.into_par_iter().map(read).collect());
    }

    fn extend(&mut self, papers: Vec<(Unresolved, CleanText)>) {
        for (paper, text) in papers {
            self.texts.in_memory.insert(paper.digest, Arc::new(text));
            self.list.push(paper);
        }
    }

    pub fn add_stored(&mut self, store: Arc<Store>) -> Result<()> {
        let paper = |DocumentRow { metadata, digest, number, .. }| Unresolved::new(metadata, digest, Some(number));
        self.list.extend(store.documents()?.into_iter().map(paper));
        self.texts.stores.push(store);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn metadata(&mut self) -> impl Iterator<Item = &mut Metadata> {
        self.list.iter_mut().map(|paper| &mut paper.metadata)
    }

    /// Keeps those decided by the end of `date`. Gives the number left out because their dates do not say.
    pub fn keep_until(&mut self, date: Date, lexicon: &Lexicon) -> usize {
        let own_date = |paper: &Unresolved| match self.found(paper, lexicon) {
            Some(entry) => entry.header.date,
            None => Header::read_with(&self.texts.get(paper.digest), &paper.metadata, lexicon).date,
        };
        let dated: Vec<_> = self.list.par_iter().map(|paper| (&paper.metadata, own_date(paper))).collect();
        let (is_early, undated) = scope::until(&dated, date);
        let mut is_early = is_early.into_iter();
        self.list.retain(|_| is_early.next() == Some(true));
        undated
    }

    /// Leaves out concurrences and dissents.
    pub fn keep_majorities(&mut self) {
        let blanked = |paper: Unresolved| {
            let text = self.texts.get(paper.digest);
            let separate = scope::separate_opinions(&text, &paper.metadata);
            // A new digest, since the cached findings of the whole text do not apply to the cut one.
            let digest = if separate.is_empty() { paper.digest } else { Digest::of(bytes(&(paper.digest, &separate))) };
            (Unresolved { digest, row: None, ..paper }, text.blanked(&separate))
        };
        let papers = std::mem::take(&mut self.list).into_par_iter().map(blanked).collect();
        self.texts.in_memory.clear();
        self.extend(papers);
    }

    /// Puts them in order of id. One that is given twice is kept once, and different ones that share an id each get a
    /// suffix that depends on their text alone.
    pub(super) fn make_ids_unique(&mut self) {
        let by_id = |a: &Unresolved, b: &Unresolved| natural_order(&a.metadata.id, &b.metadata.id);
        let by_content =
            |a: &Unresolved, b: &Unresolved| (a.digest, &a.metadata.origin).cmp(&(b.digest, &b.metadata.origin));
        self.list.sort_by(|a, b| by_id(a, b).then_with(|| by_content(a, b)));
        self.list.dedup_by(|a, b| a.metadata.id == b.metadata.id && a.digest == b.digest);
        let namesakes = self.list.chunk_by_mut(|a, b| a.metadata.id == b.metadata.id).filter(|group| group.len() > 1);
        for Unresolved { metadata, digest, .. } in namesakes.flatten() {
            metadata.id += &suffix(*digest);
        }
        self.list.sort_by(by_id);
    }

    /// A document's unresolved entry, from the cache or else from its text.
    pub(super) fn entry(&self, paper: &Unresolved, lexicon: &Lexicon) -> Entry {
        let read = || Entry::read(paper.metadata.clone(), paper.digest, &self.texts.get(paper.digest), lexicon);
        self.found(paper, lexicon).unwrap_or_else(read)
    }

    fn found(&self, paper: &Unresolved, lexicon: &Lexicon) -> Option<Entry> {
        let findings = Findings::from_bytes(&self.texts.findings(|| paper.stamp(lexicon))?)?;
        Some(findings.into_entry(paper.metadata.clone()).0)
    }
}

/// The suffix that tells a document from others with the same id.
pub(super) fn suffix(digest: Digest) -> String {
    format!("-{:012x}", digest.0 >> 80)
}
