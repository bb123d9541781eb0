//! Latent Dirichlet allocation, by stochastic collapsed variational inference (after Foulds et al., 2013).

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::metrics::linear::{Sparse, add_scaled, dot};
use crate::metrics::sampling::{Generator, draw_uniform};
use crate::progress::Progress;

/// The Dirichlet priors on a document's topics and on a topic's words.
const ALPHA: f32 = 0.1;
const ETA: f32 = 0.01;

/// The documents that make one step.
const BATCH: usize = 64;

/// Training takes this many steps, unless they would not read every document.
const STEPS: usize = 100;

/// The rounds in which a document's topics settle, in training and afterwards.
const TRAINING_ROUNDS: usize = 10;
const FINAL_ROUNDS: usize = 30;

/// Topics, each a distribution over words.
pub(crate) struct Topics {
    /// For each word, its expected count in each topic, plus the prior.
    counts: Vec<f32>,
    /// Each topic's sum of those.
    totals: Vec<f32>,
}

impl Topics {
    /// Learns `count` topics from the words below `words` and their positive counts. No size is 0.
    pub(crate) fn learn(
        documents: &[&Sparse],
        words: usize,
        count: usize,
        random: &mut Generator,
        progress: &dyn Progress,
    ) -> Self {
        let mut topics = Self::seeded(documents, words, count, random);
        let mut order = documents.to_vec();
        order.shuffle(random);
        let batch = BATCH.min(order.len());
        let mut credits = vec![0.0; topics.counts.len()];
        for step in 0..STEPS.max(order.len().div_ceil(batch)) {
            for place in step * batch..(step + 1) * batch {
                dispatch!(Level::new(), _ => topics.credit(order[place % order.len()], &mut credits));
            }
            if progress.is_cancelled() {
                break;
            }
            let rate = 1.0 / (1.0 + step as f32 / 8.0).sqrt() / 2.0;
            topics.step(&mut credits, order.len() as f32 / batch as f32, rate);
        }
        topics
    }

    /// Each topic starts as noise and one document: from noise alone, topics are slow to part.
    fn seeded(documents: &[&Sparse], words: usize, count: usize, random: &mut Generator) -> Self {
        let mut counts: Vec<f32> = (0..words * count).map(|_| random.random_range(0.5..1.5)).collect();
        for topic in 0..count {
            let document = documents[draw_uniform(documents.len(), random)];
            document.iter().for_each(|&(word, uses)| counts[word as usize * count + topic] += uses);
        }
        let mut totals = vec![0.0; count];
        counts.chunks(count).for_each(|counts| add_scaled(&mut totals, 1.0, counts));
        Self { counts, totals }
    }

    /// The share of a document's words that each topic explains. The document is not empty.
    pub(crate) fn mixture(&self, document: &Sparse) -> Vec<f32> {
        let uses = dispatch!(Level::new(), _ => self.uses(document, FINAL_ROUNDS));
        let total: f32 = uses.iter().sum();
        uses.iter().map(|uses| uses / total).collect()
    }

    #[inline(always)]
    fn of_word(&self, word: u32) -> &[f32] {
        &self.counts[word as usize * self.totals.len()..][..self.totals.len()]
    }

    /// A word's chance of a topic is in proportion to its count there times this.
    #[inline(always)]
    fn weights(&self, uses: &[f32]) -> Vec<f32> {
        uses.iter().zip(&self.totals).map(|(uses, total)| (uses + ALPHA) / total).collect()
    }

    /// The expected number of a document's words in each topic.
    #[inline(always)]
    fn uses(&self, document: &Sparse, rounds: usize) -> Vec<f32> {
        let mut uses = vec![0.0; self.totals.len()];
        for _ in 0..rounds {
            let weights = self.weights(&uses);
            uses.fill(0.0);
            for &(word, count) in document {
                add_scaled(&mut uses, count / dot(&weights, self.of_word(word)), self.of_word(word));
            }
            uses.iter_mut().zip(weights).for_each(|(uses, weight)| *uses *= weight);
        }
        uses
    }

    /// Adds the document's expected counts to `credits`, each as a multiple of the present count.
    #[inline(always)]
    fn credit(&self, document: &Sparse, credits: &mut [f32]) {
        let weights = self.weights(&self.uses(document, TRAINING_ROUNDS));
        for &(word, count) in document {
            let credits = &mut credits[word as usize * weights.len()..];
            add_scaled(credits, count / dot(&weights, self.of_word(word)), &weights);
        }
    }

    /// Moves towards the counts of a corpus that is `scale` times the batch, and clears `credits`.
    fn step(&mut self, credits: &mut [f32], scale: f32, rate: f32) {
        let topics = self.totals.len();
        self.totals.fill(0.0);
        for (counts, credits) in self.counts.chunks_mut(topics).zip(credits.chunks_mut(topics)) {
            for (count, credit) in counts.iter_mut().zip(credits) {
                *count += rate * (ETA + scale * *count * std::mem::take(credit) - *count);
            }
            add_scaled(&mut self.totals, 1.0, counts);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics::sampling::generator;

    /// Each of three topics has ten words of its own, all as likely.
    fn document(shares: [f32; 3]) -> Vec<(u32, f32)> {
        (0..30).map(|word| (word, 10.0 * shares[word as usize / 10])).filter(|word| word.1 > 0.0).collect()
    }

    #[test]
    fn planted_topics_and_mixtures_are_recovered() {
        let random = &mut generator(1, "test", 0);
        let mixed = |number: usize| {
            let mut shares = [random.random(), 0.0, 0.0];
            shares[1] = 1.0 - shares[0];
            shares.rotate_left(number % 3);
            document(shares)
        };
        let documents: Vec<_> = (0..90).map(mixed).collect();
        let topics = Topics::learn(
            &documents.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            30,
            3,
            random,
            &crate::progress::Silent,
        );

        let planted = [0.6, 0.3, 0.1];
        let found = topics.mixture(&document(planted));
        for (word, share) in [0, 10, 20].into_iter().zip(planted) {
            let topic = topics.mixture(&[(word, 5.0)]).iter().position(|&share| share > 0.95).unwrap();
            assert!((found[topic] - share).abs() < 0.05, "{found:?}");
        }
    }
}
