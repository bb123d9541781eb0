//! The words and phrases of each case, indexed for the methods that match them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use crate::graph::NodeId;
use crate::text::{Gram, GramIndex, Stemmed};

/// The most stems in a phrase, unless the user says.
pub(super) const USUAL_LONGEST: usize = 2;

/// A gram's number in the index, and how often a text has it. Lists of them are in order of number.
pub(super) type Count = (u32, u32);

/// Runs of consecutive sentences, by their numbers.
pub(super) type Excerpts = Vec<Range<usize>>;

/// Some text for each node and draft. Only the nodes' is indexed.
#[derive(Debug)]
pub(super) struct Phrases {
    pub texts: Arc<Stemmed>,
    pub index: GramIndex,
    excerpts: Vec<Excerpts>,
    longest: usize,
    /// The inverse document frequency for each number of holders.
    rarities: Vec<f64>,
    counts: Vec<OnceLock<Vec<Count>>>,
}

impl Phrases {
    /// The whole text of each.
    pub fn of_whole(texts: Arc<Stemmed>, longest: usize) -> Self {
        let excerpts = (0..texts.count()).map(|text| vec![texts.sentences_of(text)]).collect();
        Self::new(texts, excerpts, longest)
    }

    pub fn new(texts: Arc<Stemmed>, excerpts: Vec<Excerpts>, longest: usize) -> Self {
        let count = |own: &Excerpts| Gram::counted(own.iter().map(|run| texts.run(run.clone())), longest);
        let counted: Vec<_> = excerpts[..texts.known()].par_iter().map(count).collect();
        let all = counted.iter().filter(|grams| !grams.is_empty()).count();
        // Lucene's form, which stays above zero for a word that every text has.
        let rarities = (0..=all).map(|holders| ((all as f64 + 1.0) / (holders as f64 + 0.5)).ln()).collect();
        let counts = excerpts.iter().map(|_| OnceLock::new()).collect();
        Self { index: GramIndex::new(counted), texts, excerpts, longest, rarities, counts }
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
        self.runs(item).map(<[u32]>::len).sum()
    }

    /// The inverse document frequency of a gram.
    pub fn rarity(&self, gram: u32) -> f64 {
        self.rarities[self.index.holders(gram).len()]
    }

    /// Those grams of `runs` that the index has.
    pub fn counts_in<'r>(&self, runs: impl IntoIterator<Item = &'r [u32]>) -> Vec<Count> {
        let counted = Gram::counted(runs, self.longest).into_iter();
        counted.filter_map(|(gram, count)| Some((self.index.number(gram)?, count))).collect()
    }

    /// An item's own grams, which are kept for the next pair that it is in.
    pub fn counts(&self, item: NodeId) -> &[Count] {
        self.counts[item as usize].get_or_init(|| self.counts_in(self.runs(item)))
    }

    /// Keeps the rarest grams, while they have no more than `budget` holders in all, and at least one.
    pub fn keep_rarest(&self, counts: &mut Vec<Count>, budget: usize) {
        let holders = |&(gram, _): &Count| self.index.holders(gram).len();
        if counts.iter().map(holders).sum::<usize>() <= budget {
            return;
        }
        counts.sort_by_cached_key(holders);
        let spent = counts.iter().scan(0, |spent, count| {
            *spent += holders(count);
            Some(*spent)
        });
        counts.truncate(spent.take_while(|&spent| spent <= budget).count().max(1));
    }
}
