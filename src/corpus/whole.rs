//! A corpus with all its documents and cases at hand, numbered in order of id.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use super::cites::{self, Cite, Said};
use super::finder::{self, Finder};
use super::keys::Key;
use super::leads::{self, Lead, Leads};
use super::stored::Numbering;
use super::texts::CorpusTexts;
use super::totals::{Count, Totals, is_name_alone};
use super::{
    Authority, AuthorityId, DocumentId, Entry, Library, Mentions, UnresolvedDocuments, case_order, cases, provisions,
    resolve, scope, volumes, wordings,
};
use crate::cite::treatment::{Decision, Outcome, Reading, Treatment};
use crate::cite::{Lexicon, Mention};
use crate::document::{Date, Document, Span, Text};
use crate::error::Result;
use crate::progress::Progress;
use crate::read::natural_order;
use crate::store::{Cache, Digest};
use crate::text::{Language, Prose, sentences};
use crate::util::idle::with_idle_work;
use crate::util::once::{made_once, try_made_once};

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
///
/// The texts and mentions of a corpus file are read as they are needed, so asking for them fails if it is damaged.
#[derive(Debug)]
pub struct Corpus {
    pub(super) entries: Vec<Entry>,
    mentions: Vec<OnceLock<Mentions>>,
    authorities: Vec<Authority>,
    totals: Totals,
    texts: Arc<CorpusTexts>,
    lexicon: Lexicon,
    /// Where the mentions are, if they are in a corpus file.
    numbering: Option<Numbering>,
    pub(super) cache: Cache,
    pub(super) statutes: OnceLock<provisions::Statutes>,
    cites: OnceLock<Vec<Vec<Cite>>>,
    case_of_text: OnceLock<HashMap<Digest, AuthorityId>>,
}

impl Corpus {
    /// Finds and resolves the mentions in `documents`. Their order changes nothing.
    pub fn new(documents: Vec<Document>, progress: &dyn Progress) -> Self {
        let mut papers = UnresolvedDocuments::default();
        papers.add(documents);
        Self::of(papers, Lexicon::default(), progress).expect("texts in memory need no reading")
    }

    pub(crate) fn of(mut papers: UnresolvedDocuments, lexicon: Lexicon, progress: &dyn Progress) -> Result<Self> {
        papers.make_ids_unique();
        progress.start("Finding citations", papers.list.len() as u64);
        let found =
            papers.list.par_iter().filter(|_| !progress.is_cancelled()).map(|paper| papers.entry(paper, &lexicon));
        let found = found.inspect(|_| progress.advance(1)).collect::<Result<_>>()?;
        Self::resolved(found, Arc::new(papers.texts), lexicon)
    }

    fn resolved(found: (Vec<Entry>, Vec<Mentions>), texts: Arc<CorpusTexts>, lexicon: Lexicon) -> Result<Self> {
        let (mut entries, mut mentions) = found;
        let held = cases::group(&mut entries, |digest| texts.get(digest), |_| None)?;
        let (all, numbers) = wordings::count(&entries, &mentions);
        // Resolving is serial, and nearly every job wants the treatments next.
        let documents: Vec<_> = entries.iter().zip(&mentions).filter(|(_, it)| it.readings.get().is_none()).collect();
        let read = |(entry, mentions): &(&Entry, &Mentions)| {
            _ = texts.get(entry.digest).map(|text| mentions.read(entry, &text))
        };
        let (mut authorities, cases) = with_idle_work(|| resolve::resolve(&entries, &held, &all), &documents, read);
        let lead = |case: AuthorityId| Lead::to(case, &authorities[case as usize]);
        let of_wording = |mention: &Mention| Some(cases[*numbers.get(&wordings::fingerprint(mention))?].map(lead));
        let asked: Vec<Key> = mentions.par_iter().flat_map_iter(leads::asked_by).collect();
        let leads: Vec<Leads> = Finder::with(&finder::filed_under(&authorities, &asked), |finder| {
            let of_document = |document @ (entry, _): (&Entry, &Mentions)| {
                let of_ids = leads::linked_ids(entry).filter_map(|id| Some(entries[position(&entries, id)?].case));
                Leads::new(document, of_wording, &Leads::default(), finder, of_ids.collect())
            };
            entries.par_iter().zip(&mentions).map(of_document).collect()
        });
        mentions.par_iter_mut().zip(leads).for_each(|(mentions, leads)| mentions.follow(&leads));
        volumes::date_all(&mut authorities);
        let mentions = mentions.into_iter().map(OnceLock::from).collect();
        Ok(Self { mentions, ..Self::assembled(entries, authorities, texts, lexicon, None, Cache::default()) })
    }

    /// The entries and the authorities are in order.
    pub(super) fn assembled(
        entries: Vec<Entry>,
        authorities: Vec<Authority>,
        texts: Arc<CorpusTexts>,
        lexicon: Lexicon,
        numbering: Option<Numbering>,
        cache: Cache,
    ) -> Self {
        let mut totals = Totals::default();
        entries.iter().for_each(|entry| totals.add_entry(entry, 1));
        let (held, cited) = authorities.split_at(authorities.partition_point(Authority::is_held));
        held.iter().for_each(|case| totals.add_case(case, 1));
        totals.add(Count::OnlyCited, cited.len() as i64);
        let mentions = entries.iter().map(|_| OnceLock::new()).collect();
        let (statutes, cites, case_of_text) = Default::default();
        Self { entries, mentions, authorities, totals, texts, lexicon, numbering, cache, statutes, cites, case_of_text }
    }

    /// The corpus of the documents decided by the end of `date`, and the number of those whose dates do not say.
    pub(crate) fn until(&self, date: Date) -> Result<(Self, usize)> {
        let dated: Vec<_> = self.entries.iter().map(|entry| (&entry.metadata, entry.header.date)).collect();
        let (is_early, undated) = scope::until(&dated, date);
        let early = (0..dated.len()).into_par_iter().filter(|&document| is_early[document]);
        let found = |document| {
            // Treatments are read here once, and not again for each date.
            self.readings(document)?;
            Ok((self.entries[document].clone(), self.mentions(document)?.as_found().into_owned()))
        };
        Ok((
            Self::resolved(early.map(found).collect::<Result<_>>()?, self.texts.clone(), self.lexicon.clone())?,
            undated,
        ))
    }

    /// The cache of derived data. It keeps nothing unless this is all of a corpus file's corpus.
    pub(crate) fn cache(&self) -> &Cache {
        &self.cache
    }

    /// The numbers that its documents and cases have in the corpus file that it was read from, as it is.
    pub(crate) fn numbering(&self) -> Option<&Numbering> {
        self.numbering.as_ref()
    }

    /// Whether it reads from a corpus file, which stays open until it is dropped.
    pub fn has_open_files(&self) -> bool {
        !self.texts.stores.is_empty()
    }

    /// The documents, in order of id.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The number of documents that are acts.
    pub fn act_count(&self) -> usize {
        self.totals.get(&Count::Acts)
    }

    /// The document with this id.
    pub fn document(&self, id: &str) -> Option<DocumentId> {
        position(&self.entries, id)
    }

    /// Every case: those held, in order of id, then those only cited, in order of id.
    pub fn authorities(&self) -> &[Authority] {
        &self.authorities
    }

    /// The case with this id.
    pub fn authority(&self, id: &str) -> Option<AuthorityId> {
        let among =
            |is_held| self.authorities.binary_search_by(|case| case_order((case.is_held(), &case.id), (is_held, id)));
        among(true).or_else(|_| among(false)).ok().map(|case| case as AuthorityId)
    }

    /// The cases that the corpus holds.
    pub fn held(&self) -> &[Authority] {
        &self.authorities[..self.held_count()]
    }

    /// The number of cases that the corpus holds.
    pub fn held_count(&self) -> usize {
        self.totals.get(&Count::Held)
    }

    /// One copy of each text.
    pub fn distinct_documents(&self) -> Vec<DocumentId> {
        self.held().iter().flat_map(|case| case.texts.iter().map(|copies| copies[0])).collect()
    }

    /// The languages of its documents, the commonest first.
    pub fn languages(&self) -> Vec<Language> {
        self.totals.languages()
    }

    /// A document's [clean](crate::text::clean) text, which all spans are of.
    pub fn text(&self, document: DocumentId) -> Result<Text<'static>> {
        self.text_of(&self.entries[document])
    }

    /// A document's mentions, which stay in memory from then on.
    pub fn mentions(&self, document: DocumentId) -> Result<&Mentions> {
        try_made_once(&self.mentions[document], || self.mentions_in(document).map(Cow::into_owned))
    }

    /// Whether only the parties' names tie a mention to the document that it leads to.
    pub fn is_resolved_by_name(&self, mentions: &Mentions, mention: usize) -> bool {
        let is_named = || is_name_alone(mentions.list[mention].source(&mentions.list));
        mentions.targets[mention].case().is_some_and(|case| self.authorities[case as usize].is_uncited || is_named())
    }

    /// A document's sentences.
    pub fn sentences(&self, document: DocumentId) -> Result<Vec<Span>> {
        Ok(self.prose(document)?.sentences)
    }

    /// A document's sentences, without its header and its mentions.
    pub fn prose(&self, document: DocumentId) -> Result<Prose<'static>> {
        self.prose_of(document)
    }

    /// The sentences of the part at this position in a document's `parts`, with those of the parts inside
    /// it, and without its number and its mentions.
    pub fn part_prose(&self, document: DocumentId, part: usize) -> Result<Prose<'static>> {
        let (entry, text, mentions) = (&self.entries[document], self.text(document)?, &self.mentions(document)?.list);
        let part = &entry.metadata.parts[part];
        let (start, end) = (part.body.min(part.span.end), part.span.end);
        let later = mentions[mentions.partition_point(|mention| mention.span.start < start)..].iter();
        let masked: Vec<Span> = later.map(|mention| mention.span.clone()).take_while(|span| span.end <= end).collect();
        let within: Vec<Span> = masked.iter().map(|span| span.start - start..span.end - start).collect();
        let sentences = sentences(&text[start..end], &within).into_iter().map(|at| start + at.start..start + at.end);
        let (sentences, language) = (sentences.collect(), entry.language);
        Ok(Prose { document, text, language, sentences, masked, with_provisions: false })
    }

    /// How a document treats each of its mentions. It is worked out on first use.
    pub fn readings(&self, document: DocumentId) -> Result<&[Reading]> {
        let mentions = self.mentions(document)?;
        match mentions.readings.get() {
            Some(readings) => Ok(&readings.mentions),
            None => Ok(&mentions.read(&self.entries[document], &self.text(document)?).mentions),
        }
    }

    /// How a held case disposes of the appeal before it, and the document and the sentence that say so.
    pub fn outcome(&self, case: &Authority) -> Result<Option<(Outcome, DocumentId, Span)>> {
        for document in case.texts.iter().map(|copies| copies[0]) {
            let found = match self.mentions_in(document)?.readings.get() {
                Some(readings) => readings.outcome.clone(),
                None => self.with_decision(document, |it| it.read_by_rule())?.outcome,
            };
            if let Some((outcome, sentence)) = found {
                return Ok(Some((outcome, document, sentence)));
            }
        }
        Ok(None)
    }

    /// Lends a document to `read`, as the readers of treatment take it.
    pub fn with_decision<T>(&self, document: DocumentId, read: impl FnOnce(Decision<'_>) -> T) -> Result<T> {
        let (text, mentions) = (self.text(document)?, self.mentions_in(document)?);
        Ok(mentions.with_decision(&self.entries[document], &text, &sentences(&text, &mentions.spans()), read))
    }

    /// Each mention in a document that leads to a case: its position, its reading and that case.
    pub fn citations(&self, document: DocumentId) -> Result<impl Iterator<Item = (usize, &Reading, AuthorityId)>> {
        let targets = self.mentions(document)?.targets.iter().zip(self.readings(document)?).enumerate();
        Ok(targets.filter_map(|(mention, (target, reading))| Some((mention, reading, target.case()?))))
    }

    /// What each held case cites. It is worked out on first use, in parallel.
    pub(crate) fn cites(&self, progress: &dyn Progress) -> Result<&[Vec<Cite>]> {
        let said = |&document: &DocumentId| Ok(Said::of(self.mentions(document)?, self.readings(document)?));
        try_made_once(&self.cites, || self.cites_by(said, progress)).map(Vec::as_slice)
    }

    /// The same for a job that needs no labels: all but `History` may be `Cited`, which spares the model's work.
    pub(crate) fn plain_cites(&self, progress: &dyn Progress) -> Result<Vec<Vec<Cite>>> {
        let said = |&document: &DocumentId| {
            let mentions = self.mentions(document)?;
            let by_rule = || self.with_decision(document, |it| it.read_by_rule());
            let mut readings = mentions.readings.get().cloned().map_or_else(by_rule, Ok)?.mentions;
            readings
                .iter_mut()
                .filter(|it| it.treatment != Treatment::History)
                .for_each(|it| it.treatment = Treatment::Cited);
            Ok(Said::of(mentions, &readings))
        };
        self.cites_by(said, progress)
    }

    fn cites_by(
        &self,
        said: impl Fn(&DocumentId) -> Result<Said> + Sync,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<Cite>>> {
        let of_case = |(number, case): (usize, &Authority)| {
            progress.check()?;
            progress.advance(1);
            if let Some(numbering) = &self.numbering {
                return numbering.cites(number);
            }
            let texts: Vec<_> =
                case.texts.iter().map(|copies| copies.iter().map(&said).collect()).collect::<Result<_>>()?;
            Ok(cites::of_case(number as AuthorityId, &texts))
        };
        progress.start("Reading treatments", self.held_count() as u64);
        self.held().par_iter().enumerate().map(of_case).collect()
    }

    fn mention_totals(&self) -> Result<Totals> {
        let mut totals = Totals::default();
        for (document, entry) in self.entries.iter().enumerate() {
            let mentions = self.mentions_in(document)?;
            let case = |place: usize| mentions.targets[place].case().map(|case| &self.authorities[case as usize]);
            let kind_of = |place| case(place).map_or((false, false), |case| (case.is_held(), case.is_uncited));
            totals.add_all(&Totals::of_mentions(entry.case, &mentions, kind_of), 1);
        }
        Ok(totals)
    }

    /// Counts the mentions by what became of them.
    pub fn tally(&self) -> Result<Tally> {
        let totals = self.mention_totals()?;
        let [held, not_held, own, ambiguous, unresolved, other] =
            [Count::Resolved, Count::NotHeld, Count::Own, Count::Ambiguous, Count::Unresolved, Count::Other]
                .map(|it| totals.get(&it));
        Ok(Tally { held, not_held, own, ambiguous, unresolved, other })
    }

    /// The counts of documents, cases and mentions.
    pub(crate) fn all_totals(&self) -> Result<Totals> {
        let (mut totals, statutes) = (self.mention_totals()?, self.statutes()?);
        totals.add_all(&self.totals, 1);
        totals.add(Count::Statutes, statutes.count() as i64);
        totals.add(Count::UnknownActs, statutes.count_unresolved() as i64);
        Ok(totals)
    }
}

fn position(entries: &[Entry], id: &str) -> Option<DocumentId> {
    entries.binary_search_by(|entry| natural_order(&entry.metadata.id, id)).ok()
}

impl Library for Corpus {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn totals(&self) -> &Totals {
        &self.totals
    }

    fn entry(&self, document: DocumentId) -> Result<Cow<'_, Entry>> {
        Ok(Cow::Borrowed(&self.entries[document]))
    }

    fn mentions_in(&self, document: DocumentId) -> Result<Cow<'_, Mentions>> {
        match (self.mentions[document].get(), &self.numbering) {
            (Some(mentions), _) => Ok(Cow::Borrowed(mentions)),
            (None, stored) => {
                stored.as_ref().expect("they are in memory or in a file").mentions(document).map(Cow::Owned)
            }
        }
    }

    fn text_of(&self, entry: &Entry) -> Result<Text<'static>> {
        self.texts.get(entry.digest).map(Text::from)
    }

    fn case(&self, case: AuthorityId) -> Result<Cow<'_, Authority>> {
        Ok(Cow::Borrowed(&self.authorities[case as usize]))
    }

    fn case_with_id(&self, id: &str) -> Result<Option<AuthorityId>> {
        Ok(self.authority(id))
    }

    fn case_of_document(&self, id: &str) -> Result<Option<AuthorityId>> {
        Ok(self.document(id).map(|document| self.entries[document].case))
    }

    fn case_of_text(&self, digest: Digest) -> Result<Option<AuthorityId>> {
        let all = || self.entries.iter().rev().map(|entry| (entry.digest, entry.case)).collect();
        Ok(made_once(&self.case_of_text, all).get(&digest).copied())
    }

    fn filed_under(&self, keys: &[Key]) -> Result<Vec<(AuthorityId, Cow<'_, Authority>)>> {
        Ok(finder::filed_under(&self.authorities, keys))
    }
}
