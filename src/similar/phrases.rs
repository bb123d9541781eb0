//! The words and phrases of each case, indexed for the methods that match them.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::weighting;
use crate::graph::NodeId;
use crate::progress::{Progress, Silent};
use crate::shelf::{Cells, Shelf};
use crate::store::Cache;
use crate::text::{Gram, GramIndex, Stemmed};

/// The most stems in a phrase, unless the user says.
pub(super) const DEFAULT_NGRAMS: usize = 2;

/// A gram's number in the index, and how often a text has it. Lists of them are in order of number.
pub(super) type GramCount = (u32, u32);

/// Runs of consecutive sentences, by their numbers.
pub(super) type Excerpts = Vec<Range<usize>>;

/// Some text for each node and draft. Only the nodes' is indexed.
#[derive(Debug)]
pub(super) struct Phrases {
    pub texts: Arc<Stemmed>,
    pub index: GramIndex,
    excerpts: Shelf<Excerpts>,
    /// The number of each one's stems.
    lengths: Shelf<u32>,
    longest: usize,
    /// The inverse document frequency for each document frequency.
    idfs: Shelf<f64>,
    /// One over the length of each node's TF-IDF vector.
    pub scales: Shelf<f64>,
    counts: Cells<Vec<GramCount>>,
    /// Keyed by the nodes and by `longest`.
    cache: Cache,
    name: &'static str,
}

impl Phrases {
    /// The whole text of each.
    pub fn of_whole(texts: Arc<Stemmed>, longest: usize, cache: &Cache, progress: &dyn Progress) -> Self {
        let whole = |texts: &Stemmed| (0..texts.known()).map(|text| vec![texts.sentences_of(text)]).collect();
        Self::new("phrases", texts, whole, longest, cache, progress)
    }

    /// `excerpts` gives those of each node. A draft has its whole text.
    pub fn new(
        name: &'static str,
        texts: Arc<Stemmed>,
        excerpts: impl FnOnce(&Stemmed) -> Vec<Excerpts>,
        longest: usize,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Self {
        let length = |excerpts: &Excerpts| excerpts.iter().map(|run| texts.run(run.clone()).len() as u32).sum::<u32>();
        let cache = cache.keyed_by(longest);
        let (index, mut excerpts, mut lengths, idfs, scales) = cache.get_or_make_paged(name, progress, || {
            progress.start("Indexing", 1);
            let excerpts = excerpts(&texts);
            let lengths: Shelf<u32> = excerpts.iter().map(length).collect();
            let all = lengths.iter().filter(|&&length| length > 0).count();
            // Lucene's form, which stays above zero for a word that every text has.
            let idfs: Shelf<f64> = (0..=all).map(|df| ((all as f64 + 1.0) / (df as f64 + 0.5)).ln()).collect();
            let runs = |node: usize| excerpts[node].iter().map(|run| texts.run(run.clone()));
            let index = GramIndex::new(excerpts.len(), runs, longest);
            let scales = Shelf::from(weighting::scales(&index, excerpts.len(), &idfs));
            (index, Shelf::from(excerpts), lengths, idfs, scales)
        });
        for draft in (texts.known()..texts.count()).map(|draft| vec![texts.sentences_of(draft)]) {
            lengths.tail().push(length(&draft));
            excerpts.tail().push(draft);
        }
        Self { index, counts: Cells::new(texts.count()), texts, excerpts, lengths, longest, idfs, scales, cache, name }
    }

    /// A cached value that depends only on the nodes' text.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(&self, name: &str, make: impl FnOnce() -> T) -> T {
        self.cache.get_or_make(&format!("{name} of {}", self.name), &Silent, make)
    }

    /// The number of nodes.
    pub fn known(&self) -> usize {
        self.texts.known()
    }

    pub fn excerpts(&self, item: NodeId) -> &Excerpts {
        &self.excerpts[item as usize]
    }

    /// The stems of each of an item's excerpts.
    pub fn runs(&self, item: NodeId) -> impl Iterator<Item = &[u32]> + Clone {
        self.excerpts(item).iter().map(|run| self.texts.run(run.clone()))
    }

    /// The number of an item's stems.
    pub fn length(&self, item: NodeId) -> usize {
        self.lengths[item as usize] as usize
    }

    /// The inverse document frequency of a gram.
    pub fn idf(&self, gram: u32) -> f64 {
        self.idfs[self.index.document_frequency(gram)]
    }

    /// Those grams of `runs` that the index has.
    pub fn counts_in<'r>(&self, runs: impl IntoIterator<Item = &'r [u32]>) -> Vec<GramCount> {
        let counted = Gram::counted(runs, self.longest).into_iter();
        counted.filter_map(|(gram, count)| Some((self.index.number(gram)?, count))).collect()
    }

    /// An item's own grams, which are kept for the next pair that it is in.
    pub fn counts(&self, item: NodeId) -> &[GramCount] {
        self.counts.get_or_init(item as usize, || self.counts_in(self.runs(item)))
    }

    /// Keeps the rarest grams, up to `budget` postings in all, and at least one.
    pub fn keep_rarest(&self, counts: &mut Vec<GramCount>, budget: usize) {
        let df = |&(gram, _): &GramCount| self.index.document_frequency(gram);
        if counts.iter().map(df).sum::<usize>() <= budget {
            return;
        }
        counts.sort_by_cached_key(df);
        let spent = counts.iter().scan(0, |spent, count| {
            *spent += df(count);
            Some(*spent)
        });
        counts.truncate(spent.take_while(|&spent| spent <= budget).count().max(1));
    }
}
