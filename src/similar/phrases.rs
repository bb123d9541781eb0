//! The words and phrases of each case, indexed for the methods that match them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::weighting;
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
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
    excerpts: Vec<Excerpts>,
    /// The number of each one's stems.
    lengths: Vec<u32>,
    longest: usize,
    /// The inverse document frequency for each document frequency.
    idfs: Vec<f64>,
    /// One over the length of each node's TF-IDF vector.
    pub scales: Vec<f64>,
    counts: Vec<OnceLock<Vec<GramCount>>>,
}

impl Phrases {
    /// The whole text of each.
    pub fn of_whole(texts: Arc<Stemmed>, longest: usize, cache: &Cache, progress: &dyn Progress) -> Result<Self> {
        let whole = |texts: &Stemmed| Ok((0..texts.known()).map(|text| vec![texts.sentences_of(text)]).collect());
        Self::new("phrases", texts, whole, longest, cache, progress)
    }

    /// `excerpts` gives those of each node. A draft has its whole text.
    pub fn new(
        name: &str,
        texts: Arc<Stemmed>,
        excerpts: impl FnOnce(&Stemmed) -> Result<Vec<Excerpts>>,
        longest: usize,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let length = |excerpts: &Excerpts| excerpts.iter().map(|run| texts.run(run.clone()).len() as u32).sum::<u32>();
        let cache = cache.keyed_by(longest);
        let (index, mut excerpts, mut lengths, idfs, scales) = cache.try_get_or_make(name, progress, || {
            progress.start("Indexing", 1);
            let excerpts = excerpts(&texts)?;
            let lengths: Vec<u32> = excerpts.iter().map(length).collect();
            let all = lengths.iter().filter(|&&length| length > 0).count();
            // Lucene's form, which stays above zero for a word that every text has.
            let idfs: Vec<f64> = (0..=all).map(|df| ((all as f64 + 1.0) / (df as f64 + 0.5)).ln()).collect();
            let runs = |node: usize| excerpts[node].iter().map(|run| texts.run(run.clone()));
            let index = GramIndex::new(excerpts.len(), runs, longest);
            let scales = weighting::scales(&index, excerpts.len(), &idfs);
            Ok((index, excerpts, lengths, idfs, scales))
        })?;
        for draft in (texts.known()..texts.count()).map(|draft| vec![texts.sentences_of(draft)]) {
            lengths.push(length(&draft));
            excerpts.push(draft);
        }
        Ok(Self {
            index,
            counts: vec![OnceLock::new(); texts.count()],
            texts,
            excerpts,
            lengths,
            longest,
            idfs,
            scales,
        })
    }

    /// The number of nodes.
    pub fn known(&self) -> usize {
        self.texts.known()
    }

    fn excerpts(&self, item: NodeId) -> &Excerpts {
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
        self.counts[item as usize].get_or_init(|| self.counts_in(self.runs(item)))
    }
}
