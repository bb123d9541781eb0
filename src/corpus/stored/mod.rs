//! The corpus in a file: its documents, cases, edges and indexes, read one at a time and kept up to date as it grows.

mod arrivals;
mod changes;
mod groups;
mod loaded;
mod records;
mod retarget;
mod settle;
mod stages;
mod tables;

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

pub(crate) use self::loaded::Numbering;
use self::records::{Cites, Findings, Ledger, Outline, Resolution, TextInfos, series_number};
pub(super) use self::settle::{is_settled, purge, settle};
pub(super) use self::stages::is_current;
use super::finder::Cases;
use super::indexing::{Invoked, TextInfo};
use super::keys::Key;
use super::texts::CorpusTexts;
use super::totals::{Count, Totals};
use super::unresolved::Unresolved;
use super::volumes::{self, Series};
use super::{Authority, AuthorityId, Cite, DocumentId, Entry, Library, Mentions};
use crate::cite::Lexicon;
use crate::cite::treatment::Readings;
use crate::document::{Date, Text};
use crate::error::{Error, ReadError, Result};
use crate::index::{Found, Segments};
use crate::progress::Progress;
use crate::read::natural_order;
use crate::store::{Cache, Digest, IndexKind, Store, StoredIndex, WhenBusy};
use crate::util::once::try_made_once;

/// A corpus file as it stood when it was opened. Documents and cases have the numbers that they have in the file.
#[derive(Debug)]
pub(crate) struct StoredCorpus {
    store: Arc<Store>,
    lexicon: Lexicon,
    ledger: Ledger,
    texts: Arc<CorpusTexts>,
    cache: Cache,
    infos: OnceLock<Vec<TextInfo>>,
    series: Mutex<HashMap<i64, Arc<Series>>>,
}

/// The built-in reporters, and those that were added to a corpus file.
pub(crate) fn lexicon_of(store: &Store) -> Result<Lexicon> {
    let reporters = store.reporters()?;
    if reporters.is_empty() {
        return Ok(Lexicon::default());
    }
    let fault = |(line, cause)| ReadError::new(store.path(), format!("line {line} of its own reporters: {cause}"));
    Ok(Lexicon::with(&reporters).map_err(fault)?)
}

/// The numbers that an index has under any of some keys. Those are made only if it has anything.
fn numbers_under(store: &Store, kind: IndexKind, keys: impl FnOnce() -> Vec<Key>) -> Result<Vec<u32>> {
    let index = store.index(kind)?;
    let mut keys = if index.count() == 0 { Vec::new() } else { Vec::from_iter(keys().into_iter().map(|key| key.0)) };
    keys.par_sort_unstable();
    keys.dedup();
    Found::new(&index, &keys, u64::MAX)?.numbers(0..keys.len())
}

/// As [`Library::filed_under`], before any case is dated by its volume.
fn filed_under(store: &Store, keys: &[Key]) -> Result<Cases<'static>> {
    let mut cases: Vec<(u32, Authority)> =
        store.find_all(&numbers_under(store, IndexKind::Cases, || keys.to_vec())?)?;
    cases.sort_unstable_by(|a, b| a.1.order(&b.1));
    Ok(cases.into_iter().map(|(number, case)| (number, Cow::Owned(case))).collect())
}

fn case_of_document(store: &Store, id: &str) -> Result<Option<AuthorityId>> {
    Ok(store.column("SELECT case_number FROM case_documents WHERE id = ?", [id])?.pop())
}

fn number_of(store: &Store, stamp: Digest) -> Result<Option<u32>> {
    Ok(store.column("SELECT number FROM entries WHERE stamp = ?", [stamp])?.pop())
}

/// What a file has found in a document, if it has it.
pub(super) fn found(store: &Store, paper: &Unresolved, lexicon: &Lexicon) -> Result<Option<(Entry, Mentions)>> {
    let Some(number) = number_of(store, paper.stamp(lexicon))? else { return Ok(None) };
    let (Outline { mut entry, .. }, Findings { mut mentions, .. }) = (store.get(number)?, store.get(number)?);
    entry.metadata.origin.clone_from(&paper.metadata.origin);
    mentions.readings = store.find::<Readings>(number)?.map_or_else(OnceLock::new, OnceLock::from);
    Ok(Some((entry, mentions)))
}

impl StoredCorpus {
    /// Opens a file, and first does any work that is pending in it. Gives nothing if that cannot be written.
    pub fn open(path: &Path, progress: &dyn Progress) -> Result<Option<Self>> {
        let store = Store::open(path)?;
        if is_settled(&store)? {
            return Self::as_it_is(store).map(Some);
        }
        let (outcome, store) = (settle(store, &[], WhenBusy::GiveUp, progress), Store::open(path)?);
        match outcome {
            Ok(()) => {}
            // Until the other program commits, the corpus is what it was.
            Err(Error::Write { source, .. }) if source.kind() == ErrorKind::ResourceBusy && is_whole(&store)? => {}
            Err(error @ Error::Write { .. }) => {
                progress.note(&format!("The citations are resolved for this question alone: {error}."));
                return Ok(None);
            }
            Err(error) => return Err(error),
        }
        Self::as_it_is(store).map(Some)
    }

    pub(super) fn as_it_is(store: Store) -> Result<Self> {
        let (lexicon, ledger, store) = (lexicon_of(&store)?, Ledger::of(&store)?, Arc::new(store));
        let (texts, cache) = (CorpusTexts::of(store.clone()).into(), Cache::of(store.clone()));
        Ok(Self { store, lexicon, ledger, texts, cache, infos: OnceLock::new(), series: Mutex::default() })
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// No case has this number, or a greater one.
    pub fn case_limit(&self) -> usize {
        self.ledger.next_case as usize
    }

    /// The figures of each document, by number.
    pub fn text_infos(&self) -> Result<&[TextInfo]> {
        try_made_once(&self.infos, || TextInfos::all(&self.store)).map(Vec::as_slice)
    }

    pub fn index(&self, kind: IndexKind) -> Result<StoredIndex<'_>> {
        self.store.index(kind)
    }

    /// A document's mentions, and the provisions that it cites.
    pub fn findings(&self, document: u32) -> Result<(Mentions, Vec<Invoked>)> {
        let (Findings { mut mentions, invoked, .. }, Resolution { leads, readings, .. }) =
            (self.store.get(document)?, self.store.get(document)?);
        mentions.follow(&leads);
        mentions.readings = readings.map_or_else(|| self.store.get(document), Ok)?.into();
        Ok((mentions, invoked))
    }

    fn dated(&self, mut case: Authority) -> Result<Authority> {
        let known = || self.series.lock().unwrap_or_else(PoisonError::into_inner);
        let series = |name: &str| {
            let number = series_number(name);
            if let Some(series) = known().get(&number) {
                return Ok(series.clone());
            }
            let series = Arc::new(Series::of(&self.store.find(number)?.unwrap_or_default()));
            Ok(known().entry(number).or_insert(series).clone())
        };
        volumes::date(&mut case, series).map(|()| case)
    }

    /// What `map` makes of every case, in order of number.
    pub fn all_cases<T: Send>(&self, map: impl Fn(AuthorityId, Authority) -> T + Sync) -> Result<Vec<T>> {
        self.store.scan(|number, case| Ok(map(number, self.dated(case)?)))
    }

    /// What every case cites, in order of number.
    pub fn all_cites(&self) -> Result<Vec<(AuthorityId, Vec<Cite>)>> {
        self.store.scan(|number, cites: Cites| Ok((number, cites.all)))
    }

    /// The cases that have one of these ids or citations, or all of these words in their names, and perhaps others.
    pub fn candidates(&self, texts: &[&str], words: &[String]) -> Result<Vec<Authority>> {
        let keys = || texts.iter().flat_map(|text| [Key::id(text), Key::citation(text)]).collect();
        let mut numbers = numbers_under(&self.store, IndexKind::Cases, keys)?;
        let index = self.store.index(IndexKind::Cases)?;
        let found = Found::new(&index, &Vec::from_iter(words.iter().map(|word| Key::word(word).0)), u64::MAX)?;
        let mut by_rarity = Vec::from_iter(0..words.len());
        by_rarity.sort_by_key(|&word| found.sizes[word].0);
        let mut named: Option<Vec<u32>> = None;
        for word in by_rarity {
            // Reading a few cases costs less than reading the list of "v".
            if named.as_ref().is_some_and(|named| named.len() * 1000 < found.sizes[word].0 as usize) {
                break;
            }
            let with_word = found.numbers(word..word + 1)?;
            named.get_or_insert_with(|| with_word.clone()).retain(|case| with_word.binary_search(case).is_ok());
        }
        numbers.extend(named.into_iter().flatten());
        numbers.sort_unstable();
        numbers.dedup();
        let mut cases: Vec<Authority> =
            self.store.find_all(&numbers)?.into_iter().map(|(_, case)| self.dated(case)).collect::<Result<_>>()?;
        cases.sort_unstable_by(Authority::order);
        Ok(cases)
    }

    /// The cases that one cites, in order of number. Unless `with_history`, only by the edges that measures count.
    pub fn cited_by(&self, case: AuthorityId, with_history: bool) -> Result<Vec<AuthorityId>> {
        let edges = self.store.find::<Cites>(case)?.unwrap_or_default().edges.into_iter();
        Ok(edges.filter(|edge| with_history || edge.1 & Cites::COUNTED != 0).map(|edge| edge.0).collect())
    }

    /// The cases that cite one, in the same way.
    pub fn citing(&self, case: AuthorityId, with_history: bool) -> Result<Vec<AuthorityId>> {
        if with_history {
            return self.store.column("SELECT citing FROM edges WHERE cited = ?", [case]);
        }
        self.citing_with(case, Cites::COUNTED)
    }

    fn citing_with(&self, case: AuthorityId, flag: u8) -> Result<Vec<AuthorityId>> {
        self.store.column("SELECT citing FROM edges WHERE cited = ? AND flags & ?", (case, flag))
    }

    /// The number of counted edges into a case, or `most` if there are more.
    pub fn citing_count(&self, case: AuthorityId, most: usize) -> Result<usize> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM edges WHERE cited = ? AND flags & ? LIMIT ?)";
        Ok(self.store.value::<u32>(sql, (case, Cites::COUNTED, most as u32))? as usize)
    }

    /// The cases that overrule one, and those that say that it is overruled.
    pub fn overruling(&self, case: AuthorityId) -> Result<[Vec<AuthorityId>; 2]> {
        Ok([self.citing_with(case, Cites::OVERRULES)?, self.citing_with(case, Cites::SAYS_OVERRULED)?])
    }

    /// The cases that a chain of appeals joins to one, upwards or downwards.
    pub fn appeals_around(&self, case: AuthorityId) -> Result<Vec<AuthorityId>> {
        let (mut found, mut next) = (vec![case], 0);
        while let Some(&case) = found.get(next) {
            let below = self.store.find::<Cites>(case)?.unwrap_or_default().edges;
            let below = below.into_iter().filter(|edge| edge.1 & Cites::REVIEWS != 0).map(|edge| edge.0);
            for other in below.chain(self.citing_with(case, Cites::REVIEWS)?) {
                found.extend((!found.contains(&other)).then_some(other));
            }
            next += 1;
        }
        Ok(found)
    }

    /// The earliest and the latest date of a held case.
    pub fn period(&self) -> Result<[Option<Date>; 2]> {
        let end = |which: &str| {
            self.store.value::<Option<String>>(&format!("SELECT {which}(date) FROM cases WHERE held"), [])
        };
        Ok([end("min")?, end("max")?].map(|date| date?.parse().ok()))
    }

    /// The documents that are acts, in order of id.
    pub fn acts(&self) -> Result<Vec<Entry>> {
        let numbers: Vec<u32> = self.store.column("SELECT number FROM entries WHERE is_act", [])?;
        let mut acts = Vec::from_iter(self.store.find_all::<Outline>(&numbers)?.into_iter().map(|act| act.1.entry));
        acts.sort_unstable_by(|a, b| natural_order(&a.metadata.id, &b.metadata.id));
        Ok(acts)
    }

    /// The ids of [probable duplicates](super::Corpus::probable_duplicates).
    pub fn duplicates(&self) -> Result<Vec<(String, String)>> {
        let lists: Vec<String> =
            self.store.column("SELECT pairs FROM duplicates WHERE pairs NOT NULL ORDER BY date", [])?;
        Ok(lists.iter().flat_map(|list| serde_json::from_str::<Vec<_>>(list).unwrap_or_default()).collect())
    }
}

/// Whether the derived data is a whole corpus, if not yet of every document.
fn is_whole(store: &Store) -> Result<bool> {
    let is_redone = || store.value::<bool>("SELECT EXISTS (SELECT 1 FROM pending WHERE redo)", []);
    Ok(is_current(store)? && !is_redone()? && Ledger::of(store)?.totals.get(&Count::Documents) > 0)
}

impl Library for StoredCorpus {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn totals(&self) -> &Totals {
        &self.ledger.totals
    }

    fn entry(&self, document: DocumentId) -> Result<Cow<'_, Entry>> {
        let (Outline { entry, .. }, Resolution { case, .. }) =
            (self.store.get(document as u32)?, self.store.get(document as u32)?);
        Ok(Cow::Owned(Entry { case, ..entry }))
    }

    fn mentions_in(&self, document: DocumentId) -> Result<Cow<'_, Mentions>> {
        Ok(Cow::Owned(self.findings(document as u32)?.0))
    }

    fn text_of(&self, entry: &Entry) -> Result<Text<'static>> {
        self.texts.get(entry.digest).map(Text::from)
    }

    fn case(&self, case: AuthorityId) -> Result<Cow<'_, Authority>> {
        self.dated(self.store.get(case)?).map(Cow::Owned)
    }

    fn case_with_id(&self, id: &str) -> Result<Option<AuthorityId>> {
        Ok(filed_under(&self.store, &[Key::id(id)])?.iter().find(|case| case.1.id == id).map(|case| case.0))
    }

    fn case_of_document(&self, id: &str) -> Result<Option<AuthorityId>> {
        case_of_document(&self.store, id)
    }

    fn case_of_text(&self, digest: Digest) -> Result<Option<AuthorityId>> {
        let numbers: Vec<u32> = self.store.column("SELECT number FROM entries WHERE digest = ?", [digest])?;
        let entries: Vec<_> = numbers.into_iter().map(|it| self.entry(it as DocumentId)).collect::<Result<_>>()?;
        Ok(entries.iter().min_by(|a, b| natural_order(&a.metadata.id, &b.metadata.id)).map(|entry| entry.case))
    }

    fn filed_under(&self, keys: &[Key]) -> Result<Cases<'_>> {
        let dated = |(number, case): (_, Cow<'_, Authority>)| Ok((number, Cow::Owned(self.dated(case.into_owned())?)));
        filed_under(&self.store, keys)?.into_iter().map(dated).collect()
    }
}
