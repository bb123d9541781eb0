//! The default method, which fuses whatever the source has.

mod network;
mod pairs;
mod search;
#[cfg(test)]
mod tests;
mod texts;
mod walk;

use rayon::prelude::*;

use self::pairs::PairScorer;
pub(super) use self::search::Signals;
use super::edges::Edges;
use super::method::Purpose;
use super::question::Question;
use super::sums::{Sums, search_each};
use super::text_index::TextIndex;
use super::{Collection, Eligible, Match, Settings, Shares, Signal, Similarity};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::table::Table;

/// A case without text is scored from the sentences that cite it, so its score is discounted.
const NO_TEXT_DISCOUNT: f64 = 0.5;

const IN_MEMORY: &str = "an index in memory needs no reading";

pub(super) fn fit<'c>(
    collection: &'c Collection<'_>,
    settings: &Settings,
    purpose: Purpose,
    progress: &dyn Progress,
) -> Result<Box<dyn Similarity + 'c>> {
    if collection.corpus().is_none() {
        if !settings.without.is_empty() {
            return Err(Error::option("without", "needs documents, and a network of their cases"));
        }
        return Ok(Box::new(network::fit(&Edges::of_citations(collection), settings.walks.seed, progress)?));
    }
    // What each case cites is read now, so that no search can fail.
    collection.corpus().map(|corpus| corpus.cites(progress)).transpose()?;
    // The pairs need much memory for a while, so they come first.
    let pairs = (purpose != Purpose::Searches).then(|| PairScorer::new(collection, settings, progress)).transpose()?;
    let index = (purpose != Purpose::Pairs).then(|| collection.text_index(usize::MAX, progress)).transpose()?.flatten();
    Ok(Box::new(Hybrid { collection, without: settings.without.clone(), index, pairs }))
}

/// Searches and pairs each need a model that the other does not.
struct Hybrid<'c> {
    collection: &'c Collection<'c>,
    without: Vec<Signal>,
    index: Option<TextIndex<'c>>,
    pairs: Option<PairScorer>,
}

impl Hybrid<'_> {
    fn index(&self) -> &TextIndex<'_> {
        self.index.as_ref().expect("it was fitted for searches")
    }

    fn shares(&self, a: NodeId, b: NodeId) -> Shares {
        self.pairs.as_ref().expect("it was fitted for pairs").shares(a, b)
    }

    fn sums_needed(&self) -> usize {
        self.collection.known().max(self.index().infos.len())
    }

    fn signals(&self, query: NodeId, sums: &mut Sums) -> Signals {
        let question = Question::new(self.index(), self.collection, self.collection.subject(query)).expect(IN_MEMORY);
        Signals::new(&question, self.collection, &self.without, sums).expect(IN_MEMORY)
    }
}

impl Similarity for Hybrid<'_> {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        self.shares(a, b).total()
    }

    fn details(&self, pairs: &[(NodeId, NodeId)]) -> Table {
        Shares::columns(&pairs.par_iter().map(|&(a, b)| self.shares(a, b)).collect::<Vec<_>>())
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.sums_needed(), progress, |query, sums| {
            let eligible = |node| Ok(eligible(query, node));
            self.signals(query, sums).best(self.collection, top, eligible, sums).expect(IN_MEMORY)
        })
    }
}
