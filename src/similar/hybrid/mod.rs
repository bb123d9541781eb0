//! The default method, which fuses whatever the source has.

mod network;
mod pairs;
mod search;

use std::sync::OnceLock;

use self::pairs::PairScorer;
use self::search::Searcher;
use super::edges::Edges;
use super::profiles::Profiles;
use super::tfidf::Tfidf;
use super::{Collection, Eligible, Match, Settings, Shares, Signal, Similarity, diffusion};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::progress::{Progress, Silent};
use crate::util::once::made_once;

/// A case without text is scored from the sentences that cite it, so its score is discounted.
const NO_TEXT_DISCOUNT: f64 = 0.5;

pub(super) fn fit<'c>(
    collection: &'c Collection<'_>,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Box<dyn Similarity + 'c>> {
    let (edges, seed) = (Edges::of_citations(collection), settings.walks.seed);
    if collection.corpus().is_none() {
        if !settings.without.is_empty() {
            return Err(Error::option("without", "needs documents, and a network of their cases"));
        }
        return Ok(Box::new(network::fit(&edges, seed, progress)?));
    }
    let uses = |signal| !settings.without.contains(&signal);
    let models = Models {
        collection,
        without: settings.without.clone(),
        // It needs much memory for a while, so it comes before the texts are read.
        citations: uses(Signal::Citations).then(|| diffusion::fit(&edges, progress)),
        phrases: Tfidf::new(collection.phrases(None, progress)),
        statutes: uses(Signal::Statutes).then(|| collection.provisions(progress).profiles()),
    };
    Ok(Box::new(Hybrid { models, seed, searcher: OnceLock::new(), pair_scorer: OnceLock::new() }))
}

/// The models that searches and pair scores both use.
struct Models<'c> {
    collection: &'c Collection<'c>,
    without: Vec<Signal>,
    phrases: Tfidf,
    citations: Option<Profiles>,
    statutes: Option<Profiles>,
}

impl Models<'_> {
    fn uses(&self, signal: Signal) -> bool {
        !self.without.contains(&signal)
    }
}

/// Searches and pairs each need a model that the other does not, so neither is made before it is asked for.
struct Hybrid<'c> {
    models: Models<'c>,
    seed: u64,
    searcher: OnceLock<Searcher>,
    pair_scorer: OnceLock<PairScorer>,
}

impl Hybrid<'_> {
    fn searcher(&self, progress: &dyn Progress) -> &Searcher {
        made_once(&self.searcher, || Searcher::new(&self.models, progress))
    }

    fn pair_scorer(&self, progress: &dyn Progress) -> &PairScorer {
        made_once(&self.pair_scorer, || PairScorer::new(&self.models, self.seed, progress))
    }
}

impl Similarity for Hybrid<'_> {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        self.pair_scorer(&Silent).shares(&self.models, a, b).total()
    }

    fn prepare_for_pairs(&self, progress: &dyn Progress) {
        self.pair_scorer(progress);
    }

    fn pair_shares(&self, a: NodeId, b: NodeId) -> Option<Shares> {
        Some(self.pair_scorer(&Silent).shares(&self.models, a, b))
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        self.searcher(progress).nearest(&self.models, queries, top, eligible, progress)
    }

    fn search_shares(&self, query: NodeId, found: &[Match]) -> Option<Vec<Shares>> {
        Some(self.searcher(&Silent).shares(&self.models, query, found))
    }
}
