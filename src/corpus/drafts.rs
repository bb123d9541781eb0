//! Documents from outside a corpus, read against it without changing it.

use rayon::prelude::*;

use super::claim::Claim;
use super::entry::language_of;
use super::finder::Finder;
use super::keys::{self, Key};
use super::leads::linked_ids;
use super::unresolved::Unresolved;
use super::{AuthorityId, Corpus, Entry, Library, Mentions, Target, UnresolvedDocuments};
use crate::cite::treatment::Reading;
use crate::cite::{self, Header, Mention, Parties};
use crate::document::{CleanText, Document, Metadata};
use crate::error::Result;
use crate::store::Digest;
use crate::text::{Prose, clean, one_line};

/// A text of fewer bytes may be a case's short name, such as "Miranda".
const LONGEST_NAME: usize = 60;

/// A draft, a judgment or some typed words, with its mentions resolved to a corpus's authorities.
#[derive(Debug, Clone)]
pub struct Draft {
    /// Its fields and its header. `case` is unused.
    pub entry: Entry,
    /// Its mentions.
    pub mentions: Mentions,
    /// Its clean text.
    pub text: CleanText,
    /// The authority that it is itself, if the corpus holds or cites it.
    pub same_as: Option<AuthorityId>,
}

impl Draft {
    /// Its sentences, without its header and its mentions.
    pub fn prose(&self) -> Prose<'_> {
        self.entry.prose(&self.mentions, 0, self.text.as_str().into())
    }

    /// The cases that it cites, once for each mention or publisher's link.
    pub fn cited(&self) -> impl Iterator<Item = AuthorityId> + '_ {
        let mentioned = self.mentions.targets.iter().filter_map(|target| target.case());
        mentioned.chain(self.mentions.links.iter().copied()).filter(|&case| Some(case) != self.same_as)
    }

    /// How it treats each of its mentions. It is worked out on first use.
    pub fn readings(&self) -> &[Reading] {
        &self.mentions.read(&self.entry, &self.text).mentions
    }

    /// Its words as parties, if they may be no more than a case's name.
    fn as_name(&self) -> Option<Parties> {
        let is_short = self.mentions.list.is_empty() && self.text.len() < LONGEST_NAME;
        (is_short && self.text.starts_with(char::is_uppercase)).then(|| Parties::of(&self.text))
    }

    /// The keys of all the cases that it may mean or be.
    fn asked(&self) -> Vec<Key> {
        let (mut asked, header) = (Vec::new(), &self.entry.header);
        for source in self.mentions.sources() {
            match source.is_case_address() {
                true => asked.extend(keys::of_wording(source)),
                false => asked.extend(keys::asked_by(source).into_iter().chain(Finder::key_of_name(&source.parties))),
            }
        }
        asked.extend(self.as_name().and_then(|name| Finder::key_of_name(&name)));
        asked.extend(header.citations.iter().map(|citation| Key::citation(citation.key())));
        asked.extend(keys::of_name(Claim::of_header(header)));
        asked
    }

    fn resolved(mut self, library: &dyn Library, finder: &Finder<'_>) -> Result<Self> {
        let header = &self.entry.header;
        let case = |source: &Mention| match source.is_case_address() {
            true => finder.by_claim(Claim::of(source, None)),
            false => (finder.without_address(source, header.date).map(|it| it.0))
                .or_else(|| finder.only_case(&source.parties)),
        };
        let mut cases: Vec<Option<AuthorityId>> = self.mentions.sources().map(case).collect();
        let mut links = cases.split_off(self.mentions.list.len());
        for id in linked_ids(&self.entry) {
            links.push(library.case_of_document(id)?);
        }
        links.push(self.as_name().and_then(|name| finder.only_case(&name)));
        let by_citation = (!header.citations.is_empty()).then(|| finder.by_claim(Claim::of_header(header))).flatten();
        self.same_as = library.case_of_text(self.entry.digest)?.or(by_citation);
        let targets = cases.into_iter().map(|case| case.map_or(Target::Unknown, Target::Case)).collect();
        self.mentions.resolve(targets, links.into_iter().flatten().collect());
        Ok(self)
    }
}

impl Corpus {
    /// Reads `documents`, in order of id, and then `typed` words, which are their own id. None affects another.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn drafts(&self, documents: Vec<Document>, typed: &[String]) -> Result<Vec<Draft>> {
        drafts(self, documents, typed)
    }
}

pub(crate) fn drafts(library: &dyn Library, documents: Vec<Document>, typed: &[String]) -> Result<Vec<Draft>> {
    // A few typed words do not show their jurisdiction or language, so the corpus's are assumed.
    let (totals, lexicon) = (library.totals(), library.lexicon());
    let usual = totals.jurisdictions().max_by_key(|counted| counted.1).unwrap_or_default().0;
    let usual_language = totals.languages().first().copied().unwrap_or_default();
    let read = |(Unresolved { mut metadata, digest, .. }, text, is_typed): (Unresolved, CleanText, bool)| {
        crate::acts::move_to_clean(&mut metadata.parts, &text);
        metadata.jurisdiction = metadata.jurisdiction.or(cite::detect_jurisdiction(&text).is_none().then_some(usual));
        let mut header = Header::read_with(&text, &metadata, lexicon);
        // "Holt v. Marsh" alone asks about a case, and is not the caption of one.
        if is_typed || !text[header.end..].contains(char::is_alphabetic) {
            header = Header { jurisdiction: header.jurisdiction, ..Header::default() };
        }
        let found = cite::find_in_draft(&text, &header, lexicon);
        let language = language_of(&metadata, &text).unwrap_or(usual_language);
        let entry = Entry { metadata, header, language, case: 0, digest, length: text.len() };
        Draft { mentions: Mentions::new(found, &entry, lexicon), entry, text, same_as: None }
    };
    let mut papers = UnresolvedDocuments::default();
    papers.add(documents);
    papers.make_ids_unique();
    let mut unread = Vec::new();
    for paper in &papers.list {
        unread.push((paper.clone(), CleanText::clone(&*papers.texts.get(paper.digest)?), false));
    }
    unread.extend(typed.iter().map(|text| {
        let metadata = Metadata { id: one_line(text), ..Metadata::default() };
        (Unresolved { metadata, digest: Digest::of(text), row: None }, clean(text), true)
    }));
    let drafts: Vec<Draft> = unread.into_par_iter().map(read).collect();
    let cases = library.filed_under(&drafts.par_iter().flat_map_iter(Draft::asked).collect::<Vec<_>>())?;
    Finder::with(&cases, |finder| drafts.into_par_iter().map(|draft| draft.resolved(library, finder)).collect())
}
