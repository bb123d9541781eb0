//! The square root of the cosine between TF-IDF vectors of words and phrases.

use std::sync::Arc;

use super::phrases::{GramCount, Phrases};
use super::sums::{Sums, search_each};
use super::weighting::scale;
use super::{Eligible, Match, Similarity};
use crate::corpus::indexing::log_count;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::util::lists::shared;

pub(super) struct Tfidf {
    pub phrases: Arc<Phrases>,
}

impl Tfidf {
    pub fn new(phrases: Arc<Phrases>) -> Self {
        Self { phrases }
    }

    fn scale_of(&self, counts: &[GramCount]) -> f64 {
        scale(counts.iter().map(|&(gram, count)| (log_count(count) * self.phrases.idf(gram)).powi(2)).sum())
    }

    /// Adds to each node its cosine with `runs`.
    pub fn add_cosines<'r>(&self, runs: impl IntoIterator<Item = &'r [u32]>, sums: &mut Sums) {
        let counts = self.phrases.counts_in(runs);
        let own_scale = self.scale_of(&counts);
        for (gram, count) in counts {
            let factor = own_scale * log_count(count) * self.phrases.idf(gram).powi(2);
            let postings = self.phrases.index.postings(gram).iter();
            sums.add(
                factor,
                postings.map(|&(node, count)| (node, log_count(count) * self.phrases.scales[node as usize])),
            );
        }
    }
}

/// Cosines of long texts crowd near 0, and the root spreads them as people's judgements are spread.
pub(super) fn spread(cosine: f64) -> f64 {
    cosine.min(1.0).sqrt()
}

impl Similarity for Tfidf {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        let [a, b] = [a, b].map(|item| self.phrases.counts(item));
        let term = |(gram, x, y)| log_count(x) * log_count(y) * self.phrases.idf(gram).powi(2);
        spread(shared(a, b).map(term).fold(0.0, |sum, term| sum + term) * (self.scale_of(a) * self.scale_of(b)))
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.phrases.known(), progress, |query, sums| {
            self.add_cosines(self.phrases.runs(query), sums);
            sums.best(query, top, eligible, spread)
        })
    }
}
