//! Keeps the best matches of a stream.

use std::cmp::Ordering;

use super::Match;

/// The best `top` of the matches offered so far, in any order of offering.
pub(super) struct Ranking {
    top: usize,
    /// Up to twice `top`, so that trimming costs a constant time per match.
    kept: Vec<Match>,
    /// A lower score cannot be among the best.
    floor: f64,
}

impl Ranking {
    pub(super) fn new(top: usize) -> Self {
        Self { top, kept: Vec::new(), floor: f64::MIN_POSITIVE }
    }

    /// The best `top` of `matches`, less those that score zero.
    pub(super) fn best(top: usize, matches: impl Iterator<Item = Match>) -> Vec<Match> {
        Self { kept: matches.filter(|found| found.score > 0.0).collect(), ..Self::new(top) }.finish()
    }

    /// Whether a match with this score is worth offering. A score of zero never is.
    #[inline]
    pub(super) fn admits(&self, score: f64) -> bool {
        score >= self.floor
    }

    pub(super) fn offer(&mut self, found: Match) {
        self.kept.push(found);
        if self.kept.len() / 2 > self.top {
            self.floor = self.kept.select_nth_unstable_by(self.top, best_first).1.score;
            self.kept.truncate(self.top);
        }
    }

    /// The best matches, by falling score and then by node.
    pub(super) fn finish(mut self) -> Vec<Match> {
        self.kept.sort_unstable_by(best_first);
        self.kept.truncate(self.top);
        self.kept.shrink_to_fit();
        self.kept
    }
}

fn best_first(a: &Match, b: &Match) -> Ordering {
    b.score.total_cmp(&a.score).then(a.node.cmp(&b.node))
}
