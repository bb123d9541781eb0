//! Each passage of the query is a BM25 query of its own, and a case scores the mean of its best three.
//!
//! A judgment deals with several points, and a precedent usually matters for one of them.

use super::bm25::Bm25;
use super::phrases::GramCount;
use super::sums::{Sums, search_each};
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::text::is_provision;

/// The stems in a passage. Each starts half-way through the one before.
pub(super) const WINDOW: usize = 40;

/// The passages that count for a case.
const COUNTED: usize = 3;

pub(super) struct Passages(pub Bm25);

/// A case's highest scores, the highest first.
#[derive(Clone, Copy, Default)]
pub(super) struct TopScores([f64; COUNTED]);

impl TopScores {
    pub fn offer(&mut self, mut score: f64) {
        for kept in &mut self.0 {
            // `max` and `min` would be slower, since they look for NaN.
            (*kept, score) = (if score > *kept { score } else { *kept }, if score < *kept { score } else { *kept });
        }
    }

    pub fn sum(self) -> f64 {
        self.0.iter().sum()
    }
}

/// The passages of a run of so many stems.
pub(super) fn windows(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    (0..length.saturating_sub(WINDOW / 2).max(1))
        .step_by(WINDOW / 2)
        .map(move |start| start..length.min(start + WINDOW))
}

impl Passages {
    /// The grams of each passage of `runs`.
    fn windows<'r>(&self, runs: impl Iterator<Item = &'r [u32]>) -> impl Iterator<Item = Vec<GramCount>> {
        let phrases = &*self.0.phrases;
        let cut = move |run: &[u32]| {
            // Many acts have a section 12. In a few words it is the question; in a long text it would match by chance.
            let counts = |&stem: &u32| run.len() <= WINDOW || !is_provision(&phrases.texts.terms()[stem as usize].stem);
            let run: Vec<u32> = run.iter().copied().filter(counts).collect();
            windows(run.len()).map(move |window| phrases.counts_in([&run[window]]))
        };
        runs.flat_map(cut)
    }

    /// The most that a case could score for a passage.
    fn ceiling(&self, window: &[GramCount]) -> f64 {
        window.iter().map(|&(gram, _)| self.0.phrases.idf(gram)).sum()
    }

    /// Adds each node's score for `runs`, as a share of the most that it could be.
    fn add_scores<'r>(&self, runs: impl Iterator<Item = &'r [u32]>, sums: &mut Sums) {
        let (mut highest, mut ceiling) = (vec![TopScores::default(); self.0.phrases.known()], TopScores::default());
        let mut touched = Vec::new();
        for window in self.windows(runs) {
            ceiling.offer(self.ceiling(&window));
            self.0.add_scores(&window, sums);
            sums.drain(|node, score| {
                let best = &mut highest[node as usize];
                touched.extend((best.sum() == 0.0).then_some(node));
                best.offer(score);
            });
        }
        if ceiling.sum() > 0.0 {
            sums.add(ceiling.sum().recip(), touched.into_iter().map(|node| (node, highest[node as usize].sum())));
        }
    }

    fn one_way(&self, query: NodeId, item: NodeId) -> f64 {
        let (mut highest, mut ceiling) = (TopScores::default(), TopScores::default());
        for window in self.windows(self.0.phrases.runs(query)) {
            ceiling.offer(self.ceiling(&window));
            highest.offer(self.0.score_for(&window, item));
        }
        if highest.sum() > 0.0 { highest.sum() / ceiling.sum() } else { 0.0 }
    }
}

impl Similarity for Passages {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        f64::midpoint(self.one_way(a, b), self.one_way(b, a)).sqrt()
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.0.phrases.known(), progress, |query, sums| {
            self.add_scores(self.0.phrases.runs(query), sums);
            sums.best(query, top, eligible, f64::sqrt)
        })
    }
}
