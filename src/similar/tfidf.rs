//! The square root of the cosine between TF-IDF vectors of words and phrases.

use std::sync::Arc;

use super::phrases::{GramCount, Phrases};
use super::sums::{Sums, search_each};
use super::weighting::{LogFrequency, scale};
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::util::lists::shared;

pub(super) struct Tfidf {
    pub phrases: Arc<Phrases>,
    frequency: LogFrequency,
}

impl Tfidf {
    pub fn new(phrases: Arc<Phrases>) -> Self {
        Self { phrases, frequency: LogFrequency::new() }
    }

    fn scale_of(&self, counts: &[GramCount]) -> f64 {
        scale(counts.iter().map(|&(gram, count)| (self.frequency.of(count) * self.phrases.idf(gram)).powi(2)).sum())
    }

    /// Adds to each node its cosine with `runs`, from the rarest grams, up to `budget` postings in all.
    pub fn add_cosines<'r>(&self, runs: impl IntoIterator<Item = &'r [u32]>, budget: usize, sums: &mut Sums) {
        let mut counts = self.phrases.counts_in(runs);
        let own_scale = self.scale_of(&counts);
        self.phrases.keep_rarest(&mut counts, budget);
        for (gram, count) in counts {
            let factor = own_scale * self.frequency.of(count) * self.phrases.idf(gram).powi(2);
            let postings = self.phrases.index.postings(gram).iter();
            sums.add(
                factor,
                postings.map(|&(node, count)| (node, self.frequency.of(count) * self.phrases.scales[node as usize])),
            );
        }
    }
}

/// Cosines of long texts crowd near 0, and the root spreads them as people's judgements are spread.
fn spread(cosine: f64) -> f64 {
    cosine.min(1.0).sqrt()
}

impl Similarity for Tfidf {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        let [a, b] = [a, b].map(|item| self.phrases.counts(item));
        let term = |(gram, x, y)| self.frequency.of(x) * self.frequency.of(y) * self.phrases.idf(gram).powi(2);
        spread(shared(a, b).map(term).fold(0.0, |sum, term| sum + term) * (self.scale_of(a) * self.scale_of(b)))
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.phrases.known(), progress, |query, sums| {
            self.add_cosines(self.phrases.runs(query), usize::MAX, sums);
            sums.best(query, top, eligible, spread)
        })
    }
}
