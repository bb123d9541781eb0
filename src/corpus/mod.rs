//! Documents grouped into cases, and their mentions resolved to authorities.

mod cases;
mod copies;
mod drafts;
mod duplicates;
mod ids;
mod misprints;
pub mod provisions;
mod registry;
mod resolve;
pub mod scope;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rayon::prelude::*;

pub use self::drafts::Draft;

use crate::cite::treatment::{self, Reading};
use crate::cite::{self, Citation, Header, Kind, Lexicon, Mention, Opinions};
use crate::document::{Date, Document, Link, Metadata, Span};
use crate::progress::Progress;
use crate::text::{Language, Prose, sentences};

/// A document's position in the corpus.
pub type DocumentId = usize;

/// An authority's position in the corpus, which is also its node in a network of cases.
pub type AuthorityId = u32;

/// A case that the corpus holds or cites.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Authority {
    /// The least id of its documents or, if it has none, its canonical citation.
    pub id: String,
    /// The name in its header, or else the commonest among its mentions.
    pub name: Option<String>,
    /// The date in its header, or else the commonest year among its mentions.
    pub date: Option<Date>,
    /// The deciding court, if a header names it.
    pub court: Option<String>,
    /// Its citations, the canonical one first.
    pub citations: Vec<Citation>,
    /// Its documents. Each inner list holds copies of one text, the longest first.
    pub texts: Vec<Vec<DocumentId>>,
}

impl Authority {
    /// Whether the corpus has a document of it.
    pub fn is_held(&self) -> bool {
        !self.texts.is_empty()
    }
}

/// What a mention leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

/// What the corpus knows of one document.
#[derive(Debug, Clone)]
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
    linked: Vec<Mention>,
    readings: OnceLock<Vec<Reading>>,
}

impl Entry {
    /// With its mentions yet to be resolved.
    fn new(metadata: Metadata, header: Header, language: Language, mentions: Vec<Mention>, lexicon: &Lexicon) -> Self {
        let cited = |link: &Link| match link {
            Link::Citation(written) => lexicon.parse(written, Some(header.jurisdiction)),
            Link::Document(_) => None,
        };
        let linked = metadata.links.iter().filter_map(cited).map(Mention::outside_text).collect();
        let (targets, links, readings) = Default::default();
        Self { metadata, header, language, case: 0, mentions, targets, links, linked, readings }
    }

    fn prose<'t>(&self, document: DocumentId, text: &'t str) -> Prose<'t> {
        let mut masked = self.mention_spans();
        let sentences = sentences(text, &masked);
        masked.insert(0, 0..self.header.end);
        Prose { document, text, language: self.language, sentences, masked, with_provisions: false }
    }

    /// The spans of its mentions.
    pub fn mention_spans(&self) -> Vec<Span> {
        self.mentions.iter().map(|mention| mention.span.clone()).collect()
    }
}

fn language_of(metadata: &Metadata, text: &str) -> Option<Language> {
    metadata.language.as_ref().and_then(|code| code.parse().ok()).or_else(|| Language::detect(text))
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
    entries: Vec<Entry>,
    texts: Vec<String>,
    authorities: Vec<Authority>,
    lexicon: Lexicon,
    statutes: OnceLock<provisions::Statutes>,
}

impl Corpus {
    /// Finds and resolves the mentions in `documents`. Their order changes nothing.
    pub fn new(documents: Vec<Document>, progress: &dyn Progress) -> Self {
        Self::with_lexicon(documents, Lexicon::default(), progress)
    }

    /// As [`new`](Self::new), with a user's own reporters.
    pub fn with_lexicon(documents: Vec<Document>, lexicon: Lexicon, progress: &dyn Progress) -> Self {
        let documents = ids::made_unique(documents);
        progress.start("Finding citations", documents.len() as u64);
        let read = |Document { metadata, text }| {
            let header = Header::read_with(&text, &metadata, &lexicon);
            let mentions = cite::find_with(&text, &header, &lexicon);
            progress.advance(1);
            let language = language_of(&metadata, &text).unwrap_or_default();
            (Entry::new(metadata, header, language, mentions, &lexicon), text)
        };
        let (mut entries, texts): (Vec<Entry>, Vec<String>) = documents.into_par_iter().map(read).unzip();
        let held = cases::group(&mut entries, &texts);
        let authorities = resolve::resolve(&mut entries, &texts, held);
        Self { entries, texts, authorities, lexicon, statutes: OnceLock::new() }
    }

    /// The reporters that it was read with.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// Whether only the parties' names tie a mention to the document that it leads to.
    pub fn is_resolved_by_name(&self, document: DocumentId, mention: usize) -> bool {
        let Entry { mentions, targets, .. } = &self.entries[document];
        let Target::Case(case) = targets[mention] else { return false };
        let source = mentions[mention].source(mentions);
        let mut own = self.authorities[case as usize].texts.iter().flatten().peekable();
        let has_no_citation =
            own.peek().is_some() && own.all(|&document| self.entries[document].header.citations.is_empty());
        has_no_citation || source.citations.is_empty() && source.within.is_none()
    }

    /// The documents, in order of id.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The document with this id.
    pub fn document(&self, id: &str) -> Option<DocumentId> {
        self.entries.iter().position(|entry| entry.metadata.id == id)
    }

    /// A document's text.
    pub fn text(&self, document: DocumentId) -> &str {
        &self.texts[document]
    }

    /// A copy of each document.
    pub fn to_documents(&self) -> Vec<Document> {
        self.entries
            .iter()
            .zip(&self.texts)
            .map(|(entry, text)| Document { metadata: entry.metadata.clone(), text: text.clone() })
            .collect()
    }

    /// Every case: those held, in order of id, then those only cited, in order of id.
    pub fn authorities(&self) -> &[Authority] {
        &self.authorities
    }

    /// The cases that the corpus holds.
    pub fn held(&self) -> &[Authority] {
        &self.authorities[..self.authorities.partition_point(Authority::is_held)]
    }

    /// One copy of each text.
    pub fn distinct_documents(&self) -> Vec<DocumentId> {
        self.held().iter().flat_map(|case| case.texts.iter().map(|copies| copies[0])).collect()
    }

    /// A document's sentences.
    pub fn sentences(&self, document: DocumentId) -> Vec<Span> {
        sentences(self.text(document), &self.entries[document].mention_spans())
    }

    /// A document's sentences, without its header and its mentions.
    pub fn prose(&self, document: DocumentId) -> Prose<'_> {
        self.entries[document].prose(document, self.text(document))
    }

    /// The sentences of the part at this position in a document's [`Metadata::parts`], with those of the parts inside
    /// it, and without its number and its mentions.
    pub fn part_prose(&self, document: DocumentId, part: usize) -> Prose<'_> {
        let (entry, text) = (&self.entries[document], self.text(document));
        let part = &entry.metadata.parts[part];
        let (start, end) = (part.body.min(part.span.end), part.span.end);
        let later = entry.mentions[entry.mentions.partition_point(|mention| mention.span.start < start)..].iter();
        let masked: Vec<Span> = later.map(|own| own.span.clone()).take_while(|span| span.end <= end).collect();
        let within: Vec<Span> = masked.iter().map(|span| span.start - start..span.end - start).collect();
        let sentences = sentences(&text[start..end], &within).into_iter().map(|own| start + own.start..start + own.end);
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
        let mut all: Vec<Language> = self.entries.iter().map(|entry| entry.language).collect();
        all.sort_unstable();
        let mut runs: Vec<&[Language]> = all.chunk_by(|a, b| a == b).collect();
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        runs.into_iter().map(|run| run[0]).collect()
    }

    /// How a document treats each of its mentions. It is worked out on first use.
    pub fn readings(&self, document: DocumentId) -> &[Reading] {
        let Entry { metadata, header, mentions, readings, .. } = &self.entries[document];
        readings.get_or_init(|| {
            let (text, sentences) = (self.text(document), self.sentences(document));
            treatment::read(text, &sentences, mentions, &Opinions::of(text, &sentences, metadata.extent), header)
        })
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
                    (Target::Case(case), _) if self.authorities[case as usize].is_held() => &mut tally.held,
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
