//! The words and phrases of each case, indexed for the methods that match them.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, OnceLock};

use super::weighting;
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::store::Cache;
use crate::text::{Gram, GramIndex, Stemmed};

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
    pub fn of_whole(
        texts: Arc<Stemmed>,
        gram_lengths: RangeInclusive<usize>,
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let whole = |texts: &Stemmed| Ok((0..texts.known()).map(|text| vec![texts.sentences_of(text)]).collect());
        Self::new(&cache.keyed_by("whole"), texts, &whole, &|_| true, gram_lengths, progress)
    }

    /// The sentences of each that are kept, by their numbers in `texts`.
    pub fn of_some(
        texts: Arc<Stemmed>,
        is_kept: &dyn Fn(usize) -> bool,
        gram_lengths: RangeInclusive<usize>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let some = |texts: &Stemmed| Ok((0..texts.known()).map(|text| kept(texts, text, is_kept)).collect());
        Self::new(&Cache::default(), texts, &some, is_kept, gram_lengths, progress)
    }

    /// `excerpts` gives those of each node. A draft has its sentences that are kept.
    pub fn new(
        cache: &Cache,
        texts: Arc<Stemmed>,
        excerpts: &dyn Fn(&Stemmed) -> Result<Vec<Excerpts>>,
        is_kept: &dyn Fn(usize) -> bool,
        gram_lengths: RangeInclusive<usize>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let length = |excerpts: &Excerpts| excerpts.iter().map(|run| texts.run(run.clone()).len() as u32).sum::<u32>();
        let (cache, longest) = (cache.keyed_by(&gram_lengths), *gram_lengths.end());
        let (index, mut excerpts, mut lengths, idfs, scales) = cache.try_get_or_make("phrases", progress, || {
            progress.start("Indexing", 1);
            let excerpts = excerpts(&texts)?;
            let lengths: Vec<u32> = excerpts.iter().map(length).collect();
            let all = lengths.iter().filter(|&&length| length > 0).count();
            // Lucene's form, which stays above zero for a word that every text has.
            let idfs: Vec<f64> = (0..=all).map(|df| ((all as f64 + 1.0) / (df as f64 + 0.5)).ln()).collect();
            let runs = |node: usize| excerpts[node].iter().map(|run| texts.run(run.clone()));
            let index = GramIndex::new(excerpts.len(), runs, &gram_lengths);
            let scales = weighting::scales(&index, excerpts.len(), &idfs);
            Ok((index, excerpts, lengths, idfs, scales))
        })?;
        for draft in (texts.known()..texts.count()).map(|draft| kept(&texts, draft, is_kept)) {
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

fn kept(texts: &Stemmed, text: usize, is_kept: &dyn Fn(usize) -> bool) -> Excerpts {
    let kept = Vec::from_iter(texts.sentences_of(text).filter(|&sentence| is_kept(sentence)));
    kept.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
}
