//! The hybrid's score for a pair: a weighted mean of symmetric signals.

use super::{Parts, Shares, Signal};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::similar::Similarity;

pub(super) struct PairScorer {}

impl PairScorer {
    pub fn new(_parts: &Parts<'_>, _seed: u64, _progress: &dyn Progress) -> Self {
        Self {}
    }

    pub fn shares(&self, parts: &Parts<'_>, a: NodeId, b: NodeId) -> Shares {
        Shares(vec![(Signal::Phrases, parts.phrases.score(a, b))])
    }
}
