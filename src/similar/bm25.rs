//! BM25 over words and phrases, as a share of what the query would score against itself.

use std::sync::Arc;

use super::phrases::{GramCount, Phrases};
use super::sums::{Sums, search_each};
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::util::lists::shared;

/// The usual values: k1 saturates the term frequency, and b normalises for length.
const K1: f64 = 1.2;
const B: f64 = 0.75;

pub(super) struct Bm25 {
    pub phrases: Arc<Phrases>,
    mean_length: f64,
}

/// BM25's term-frequency factor, from 0 to 1, for a gram that a text of some length has `count` times.
#[inline]
pub(super) fn saturation(count: u32, length: usize, mean_length: f64) -> f64 {
    let scaled = f64::from(count) * mean_length;
    scaled / (scaled + K1 * (1.0 - B) * mean_length + K1 * B * length as f64)
}

impl Bm25 {
    pub fn new(phrases: Arc<Phrases>) -> Self {
        let lengths = (0..phrases.known() as NodeId).map(|node| phrases.length(node)).filter(|&length| length > 0);
        Self { mean_length: lengths.clone().sum::<usize>().max(1) as f64 / lengths.count().max(1) as f64, phrases }
    }

    #[inline]
    fn saturation(&self, item: NodeId, count: u32) -> f64 {
        saturation(count, self.phrases.length(item), self.mean_length)
    }

    /// Adds to each node its score for a query of these grams. Repeats in the query are ignored.
    pub fn add_scores(&self, query: &[GramCount], sums: &mut Sums) {
        for &(gram, _) in query {
            let postings = self.phrases.index.postings(gram).iter();
            sums.add(self.phrases.idf(gram), postings.map(|&(node, count)| (node, self.saturation(node, count))));
        }
    }

    /// One item's score for a query of these grams.
    pub fn score_for(&self, query: &[GramCount], item: NodeId) -> f64 {
        let counts = self.phrases.counts(item);
        let count = |gram: u32| Some(counts[counts.binary_search_by_key(&gram, |count| count.0).ok()?].1);
        let term = |&(gram, _): &GramCount| Some(self.phrases.idf(gram) * self.saturation(item, count(gram)?));
        query.iter().filter_map(term).fold(0.0, |sum, term| sum + term)
    }

    /// The score of a query against its own text.
    fn self_score(&self, query: NodeId, counts: &[GramCount]) -> f64 {
        counts.iter().map(|&(gram, count)| self.phrases.idf(gram) * self.saturation(query, count)).sum()
    }
}

impl Similarity for Bm25 {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        let (of_a, of_b) = (self.phrases.counts(a), self.phrases.counts(b));
        let term = |(gram, x, y)| self.phrases.idf(gram) * (self.saturation(a, x) + self.saturation(b, y));
        let both: f64 = shared(of_a, of_b).map(term).sum();
        if both > 0.0 { (both / (self.self_score(a, of_a) + self.self_score(b, of_b))).min(1.0).sqrt() } else { 0.0 }
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.phrases.known(), progress, |query, sums| {
            let counts = self.phrases.counts_in(self.phrases.runs(query));
            let most: f64 = counts.iter().map(|&(gram, _)| self.phrases.idf(gram)).sum();
            self.add_scores(&counts, sums);
            sums.best(query, top, eligible, |score| (score / most).sqrt())
        })
    }
}
