//! Documents whose citations are not yet resolved. Filters apply here, so that what they drop cannot affect a corpus.

use std::sync::Arc;

use rayon::prelude::*;

use super::stored;
use super::texts::CorpusTexts;
use super::{Entry, Mentions, scope};
use crate::cite::{Header, Lexicon};
use crate::document::{CleanText, Date, Document, Metadata, PublisherLink};
use crate::error::Result;
use crate::read::natural_order;
use crate::store::{Digest, DocumentRow, Store};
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
    pub fn new(mut metadata: Metadata, digest: Digest, row: Option<i64>) -> Self {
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

    /// The key of what is found in it: a hash of all that this depends on.
    pub fn stamp(&self, lexicon: &Lexicon) -> Digest {
        let fields = Metadata { origin: Default::default(), ..self.metadata.clone() };
        hashed(&(lexicon.digest(), self.digest, fields))
    }
}

fn hashed(value: &impl serde::Serialize) -> Digest {
    Digest::of(postcard::to_stdvec(value).expect("fields and spans are plain data"))
}

/// Unresolved documents, whose texts may be in memory or in corpus files.
#[derive(Debug, Default)]
pub(crate) struct UnresolvedDocuments {
    pub(super) list: Vec<Unresolved>,
    pub(super) texts: CorpusTexts,
    /// Those of the corpus files whose findings this version would make too.
    with_findings: Vec<Arc<Store>>,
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
        self.with_findings.extend(stored::is_current(&store)?.then(|| store.clone()));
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
    pub fn keep_until(&mut self, date: Date, lexicon: &Lexicon) -> Result<usize> {
        let own_date = |paper: &Unresolved| match self.found(paper, lexicon)? {
            Some((entry, _)) => Ok(entry.header.date),
            None => Ok(Header::read_with(&self.texts.get(paper.digest)?, &paper.metadata, lexicon).date),
        };
        let dates: Vec<_> = self.list.par_iter().map(own_date).collect::<Result<_>>()?;
        let dated: Vec<_> = self.list.iter().map(|paper| &paper.metadata).zip(dates).collect();
        let (is_early, undated) = scope::until(&dated, date);
        let mut is_early = is_early.into_iter();
        self.list.retain(|_| is_early.next() == Some(true));
        Ok(undated)
    }

    /// Leaves out concurrences and dissents.
    pub fn keep_majorities(&mut self) -> Result<()> {
        let blanked = |paper: Unresolved| {
            let text = self.texts.get(paper.digest)?;
            let separate = scope::separate_opinions(&text, &paper.metadata);
            // A new digest, since the cached findings of the whole text do not apply to the cut one.
            let digest = if separate.is_empty() { paper.digest } else { hashed(&(paper.digest, &separate)) };
            Ok((Unresolved { digest, row: None, ..paper }, text.blanked(&separate)))
        };
        let papers = std::mem::take(&mut self.list).into_par_iter().map(blanked).collect::<Result<_>>()?;
        self.texts.in_memory.clear();
        self.extend(papers);
        Ok(())
    }

    pub(super) fn make_ids_unique(&mut self) {
        make_ids_unique(&mut self.list);
    }

    /// A document's entry and unresolved mentions, from a corpus file or else from its text.
    pub(super) fn entry(&self, paper: &Unresolved, lexicon: &Lexicon) -> Result<(Entry, Mentions)> {
        let read = || Ok(Entry::read(paper.metadata.clone(), paper.digest, &*self.texts.get(paper.digest)?, lexicon));
        self.found(paper, lexicon)?.map_or_else(read, Ok)
    }

    fn found(&self, paper: &Unresolved, lexicon: &Lexicon) -> Result<Option<(Entry, Mentions)>> {
        self.with_findings.iter().find_map(|store| stored::found(store, paper, lexicon).transpose()).transpose()
    }
}

/// Puts documents in order of id. One that is given twice is kept once, and different ones that share an id each get a
/// suffix that depends on their text alone.
pub(super) fn make_ids_unique(list: &mut Vec<Unresolved>) {
    let by_id = |a: &Unresolved, b: &Unresolved| natural_order(&a.metadata.id, &b.metadata.id);
    let by_content =
        |a: &Unresolved, b: &Unresolved| (a.digest, &a.metadata.origin).cmp(&(b.digest, &b.metadata.origin));
    list.sort_by(|a, b| by_id(a, b).then_with(|| by_content(a, b)));
    list.dedup_by(|a, b| a.metadata.id == b.metadata.id && a.digest == b.digest);
    let namesakes = list.chunk_by_mut(|a, b| a.metadata.id == b.metadata.id).filter(|group| group.len() > 1);
    for Unresolved { metadata, digest, .. } in namesakes.flatten() {
        metadata.id += &suffix(*digest);
    }
    list.sort_by(by_id);
}

/// The suffix that tells a document from others with the same id.
pub(super) fn suffix(digest: Digest) -> String {
    format!("-{:012x}", digest.0 >> 80)
}
