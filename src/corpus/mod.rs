//! Documents grouped into cases, and their mentions resolved to authorities.

mod authorities;
mod cases;
mod catalogue;
mod claim;
mod copies;
mod drafts;
mod duplicates;
mod entry;
mod findings;
mod intake;
mod misprints;
mod moves;
mod offer;
pub mod provisions;
mod reading;
mod registry;
mod resolve;
mod scope;
mod stored;
pub(crate) mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod texts;
mod unresolved;
mod update;
mod versions;
mod volumes;
mod wordings;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::catalogue::Catalogue;
pub use self::drafts::Draft;
pub use self::entry::Entry;
pub use self::intake::Changes;
pub(crate) use self::intake::Intake;
pub use self::reading::ReadOptions;
pub(crate) use self::reading::note_passed_over;
use self::resolve::Resolver;
pub(crate) use self::stored::lexicon_of;
use self::texts::CorpusTexts;
pub(crate) use self::unresolved::UnresolvedDocuments;
pub use self::update::Update;
pub(crate) use self::update::add;
use self::wordings::Wordings;
use crate::cite::treatment::Reading;
use crate::cite::{Citation, Court, Kind, Lexicon, Parties};
use crate::document::{Date, Document, Span, Text};
use crate::progress::Progress;
use crate::read::natural_order;
use crate::shelf::Shelf;
use crate::store::Cache;
use crate::text::{Language, Prose, sentences};
use crate::util::idle::with_idle_work;

/// A document's position in the corpus.
pub type DocumentId = usize;

/// An authority's position in the corpus, which is also its node in a network of cases.
pub type AuthorityId = u32;

/// A case that the corpus holds or cites.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Authority {
    /// The least id of its documents or, if it has none, its canonical citation.
    pub id: String,
    /// The name in its header, or else the commonest among its mentions.
    pub name: Option<String>,
    /// The date in its header, or else the commonest year among its mentions, or else the year of its volume.
    pub date: Option<Date>,
    /// If it has no date, the first and the last year that its volume may cover.
    pub years: Option<(i16, i16)>,
    /// The deciding court, if a header names it.
    pub court: Option<String>,
    /// Its citations, the canonical one first.
    pub citations: Vec<Citation>,
    /// Its documents. Each inner list holds copies of one text, the longest first.
    pub texts: Vec<Vec<DocumentId>>,
    /// The deciding court, as far as its headers identify it.
    decided_by: Court,
    /// The parties in the header that names it.
    parties: Option<Parties>,
    /// Whether it is held, and so short as to leave room on its page for another decision.
    is_order: bool,
}

impl Authority {
    /// Whether the corpus has a document of it.
    pub fn is_held(&self) -> bool {
        !self.texts.is_empty()
    }
}

/// What a mention leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// One case.
    Case(AuthorityId),
    /// It fits several documents, and neither its name nor its year says which.
    Ambiguous,
    /// It is not a case, or nothing says which case it is.
    Unknown,
}

impl Target {
    /// The one case that it is.
    pub fn case(self) -> Option<AuthorityId> {
        if let Self::Case(case) = self { Some(case) } else { None }
    }
}

/// How the mentions of a corpus were resolved. Each counts under one heading; [`Corpus::statutes`] counts statutes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// They lead to another case that the corpus holds.
    pub held: usize,
    /// They lead to a case that it does not hold.
    pub not_held: usize,
    /// They lead to the citing case itself.
    pub own: usize,
    /// They fit several documents.
    pub ambiguous: usize,
    /// They refer to a case, but nothing says which.
    pub unresolved: usize,
    /// They cite neither a case nor a statute.
    pub other: usize,
}

/// A set of judgments, with every mention in them resolved.
///
/// ```
/// use lexgraph::corpus::Corpus;
/// use lexgraph::document::{Document, Metadata};
/// use lexgraph::progress::Silent;
///
/// let metadata = Metadata { id: "erie".into(), ..Metadata::default() };
/// let text = "We doubt Swift v. Tyson, 16 Pet. 1 (1842).".to_owned();
/// let corpus = Corpus::new(vec![Document { metadata, text }], &Silent);
/// assert_eq!(corpus.authorities()[1].id, "41 U.S. 1");
/// ```
#[derive(Debug)]
pub struct Corpus {
    entries: Shelf<Entry>,
    catalogue: Catalogue,
    texts: Arc<CorpusTexts>,
    lexicon: Lexicon,
    cache: Cache,
    statutes: OnceLock<provisions::Statutes>,
}

impl Corpus {
    /// Finds and resolves the mentions in `documents`. Their order changes nothing.
    pub fn new(documents: Vec<Document>, progress: &dyn Progress) -> Self {
        let mut papers = UnresolvedDocuments::default();
        papers.add(documents);
        Self::of(papers, Lexicon::default(), progress)
    }

    pub(crate) fn of(mut papers: UnresolvedDocuments, lexicon: Lexicon, progress: &dyn Progress) -> Self {
        papers.make_ids_unique();
        progress.start("Finding citations", papers.list.len() as u64);
        let entries =
            papers.list.par_iter().filter(|_| !progress.is_cancelled()).map(|paper| papers.entry(paper, &lexicon));
        let entries = entries.inspect(|_| progress.advance(1)).collect();
        Self::resolved(entries, Arc::new(papers.texts), lexicon)
    }

    fn resolved(mut entries: Vec<Entry>, texts: Arc<CorpusTexts>, lexicon: Lexicon) -> Self {
        let held = cases::group(&mut entries, &texts);
        let mut wordings = Wordings::default();
        wordings.add(&Vec::from_iter(&entries), Cow::Borrowed);
        // Resolving is serial, and nearly every job wants the treatments next.
        let read_treatments = |entry: &Entry| _ = entry.readings(|| texts.get(entry.digest).into());
        let (resolver, authorities) =
            with_idle_work(|| Resolver::new(&entries, &held, &wordings), &entries, read_treatments);
        let resolutions: Vec<_> = entries.par_iter().map(|entry| resolver.resolution(entry)).collect();
        drop(resolver);
        drop(wordings);
        entries.iter_mut().zip(resolutions).for_each(|(entry, resolution)| entry.resolve(resolution));
        let (catalogue, (cache, statutes)) = (Catalogue::new(&entries, authorities), Default::default());
        Self { entries: entries.into(), catalogue, texts, lexicon, cache, statutes }
    }

    /// The corpus of the documents decided by the end of `date`, and the number of those whose dates do not say.
    pub(crate) fn until(&self, date: Date) -> (Self, usize) {
        let dated: Vec<_> = self.entries.iter().map(|entry| (&entry.metadata, entry.header.date)).collect();
        let (is_early, undated) = scope::until(&dated, date);
        let early = (0..dated.len()).into_par_iter().filter(|&document| is_early[document]);
        let entry = |document| {
            // Treatments are read here once, and not again for each date.
            self.readings(document);
            self.entries[document].unresolved()
        };
        (Self::resolved(early.map(entry).collect(), self.texts.clone(), self.lexicon.clone()), undated)
    }

    /// The cache of derived data. It is enabled only if this is a corpus file's corpus, uncut.
    pub(crate) fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Whether it reads from a corpus file, which stays open until it is dropped.
    pub fn has_open_files(&self) -> bool {
        !self.texts.stores.is_empty()
    }

    /// Whether only the parties' names tie a mention to the document that it leads to.
    pub fn is_resolved_by_name(&self, document: DocumentId, mention: usize) -> bool {
        let Entry { mentions, targets, .. } = &self.entries[document];
        let Target::Case(case) = targets[mention] else { return false };
        let source = mentions[mention].source(mentions);
        let mut documents = self.authorities()[case as usize].texts.iter().flatten().peekable();
        let has_no_citation =
            documents.peek().is_some() && documents.all(|&document| self.entries[document].header.citations.is_empty());
        has_no_citation || source.citations.is_empty() && source.within.is_none()
    }

    /// The documents, in order of id.
    pub fn entries(&self) -> &Shelf<Entry> {
        &self.entries
    }

    /// The number of documents that are acts.
    pub fn act_count(&self) -> usize {
        self.catalogue.acts
    }

    /// The document with this id.
    pub fn document(&self, id: &str) -> Option<DocumentId> {
        self.entries.search(|entry| natural_order(&entry.metadata.id, id))
    }

    /// A document's [clean](crate::text::clean) text, which all spans are of.
    pub fn text(&self, document: DocumentId) -> Text<'_> {
        self.texts.get(self.entries[document].digest).into()
    }

    /// Every case: those held, in order of id, then those only cited, in order of id.
    pub fn authorities(&self) -> &Shelf<Authority> {
        &self.catalogue.authorities
    }

    /// The case with this id.
    pub fn authority(&self, id: &str) -> Option<AuthorityId> {
        let (all, held) = (self.authorities(), self.held_count());
        let cited = || all.search_in(held..all.len(), |case| case.id.as_str().cmp(id));
        all.search_in(0..held, |case| natural_order(&case.id, id)).or_else(cited).map(|case| case as AuthorityId)
    }

    /// The cases that the corpus holds.
    pub fn held(&self) -> &[Authority] {
        self.authorities().slice(0..self.held_count())
    }

    /// The number of cases that the corpus holds.
    pub fn held_count(&self) -> usize {
        self.catalogue.held
    }

    /// One copy of each text.
    pub fn distinct_documents(&self) -> Vec<DocumentId> {
        self.held().iter().flat_map(|case| case.texts.iter().map(|copies| copies[0])).collect()
    }

    /// A document's sentences.
    pub fn sentences(&self, document: DocumentId) -> Vec<Span> {
        sentences(&self.text(document), &self.entries[document].mention_spans())
    }

    /// A document's sentences, without its header and its mentions.
    pub fn prose(&self, document: DocumentId) -> Prose<'_> {
        self.entries[document].prose(document, self.text(document))
    }

    /// The sentences of the part at this position in a document's `parts`, with those of the parts inside
    /// it, and without its number and its mentions.
    pub fn part_prose(&self, document: DocumentId, part: usize) -> Prose<'_> {
        let (entry, text) = (&self.entries[document], self.text(document));
        let part = &entry.metadata.parts[part];
        let (start, end) = (part.body.min(part.span.end), part.span.end);
        let later = entry.mentions[entry.mentions.partition_point(|mention| mention.span.start < start)..].iter();
        let masked: Vec<Span> = later.map(|mention| mention.span.clone()).take_while(|span| span.end <= end).collect();
        let within: Vec<Span> = masked.iter().map(|span| span.start - start..span.end - start).collect();
        let sentences = sentences(&text[start..end], &within).into_iter().map(|at| start + at.start..start + at.end);
        Prose {
            document,
            text,
            language: entry.language,
            sentences: sentences.collect(),
            masked,
            with_provisions: false,
        }
    }

    /// The languages of its documents, the commonest first.
    pub fn languages(&self) -> Vec<Language> {
        self.catalogue.languages.clone()
    }

    /// How a document treats each of its mentions. It is worked out on first use.
    pub fn readings(&self, document: DocumentId) -> &[Reading] {
        self.entries[document].readings(|| self.text(document))
    }

    /// Each mention in a document that leads to a case: its position, its reading and that case.
    pub fn citations(&self, document: DocumentId) -> impl Iterator<Item = (usize, &Reading, AuthorityId)> {
        let targets = self.entries[document].targets.iter().zip(self.readings(document)).enumerate();
        targets.filter_map(|(mention, (target, reading))| Some((mention, reading, target.case()?)))
    }

    /// Counts the mentions by what became of them.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for entry in &self.entries {
            for (mention, target) in entry.mentions.iter().zip(&entry.targets) {
                *match (*target, mention.kind) {
                    (Target::Case(case), _) if case == entry.case => &mut tally.own,
                    (Target::Case(case), _) if self.authorities()[case as usize].is_held() => &mut tally.held,
                    (Target::Case(_), _) => &mut tally.not_held,
                    (Target::Ambiguous, _) => &mut tally.ambiguous,
                    (Target::Unknown, Kind::Case) => &mut tally.unresolved,
                    (Target::Unknown, Kind::Statute) => continue,
                    (Target::Unknown, Kind::Other) => &mut tally.other,
                } += 1;
            }
        }
        tally
    }
}
