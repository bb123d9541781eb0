//! The hybrid for a network without documents: the geometric mean of diffusion and of the cosine in a small DeepWalk embedding.
//!
//! Diffusion is sharp but sees only a node's surroundings. The embedding adds their place in the whole graph.

use crate::error::Result;
use crate::graph::NodeId;
use crate::metrics::Node2Vec;
use crate::progress::Progress;
use crate::similar::dense::Dense;
use crate::similar::edges::Edges;
use crate::similar::profiles::Profiles;
use crate::similar::ranking::Ranking;
use crate::similar::sums::{Sums, search_each};
use crate::similar::{Eligible, Match, Similarity, diffusion, embedded};

/// How many more than the matches wanted are taken from diffusion, for the embedding to reorder.
const SPARE_CANDIDATES: usize = 64;

pub(super) struct NetworkHybrid {
    diffusion: Profiles,
    embedded: Dense,
}

/// A small part of the usual work, which is enough to reorder near neighbours.
fn small_embedding(seed: u64) -> Node2Vec {
    Node2Vec { dimensions: 64, length: 20, window: 5, seed, ..Node2Vec::default() }
}

pub(super) fn fit(edges: &Edges<'_>, seed: u64, progress: &dyn Progress) -> Result<NetworkHybrid> {
    let embedded = embedded::fit(edges, &small_embedding(seed), progress)?;
    Ok(NetworkHybrid { diffusion: diffusion::fit(edges, progress), embedded })
}

impl NetworkHybrid {
    fn search(&self, query: NodeId, top: usize, eligible: &Eligible, sums: &mut Sums) -> Vec<Match> {
        let candidates = self.diffusion.search(query, top.saturating_add(SPARE_CANDIDATES), eligible, sums);
        let cosine_with = self.embedded.scorer(query);
        let rescore = |Match { node, score }| Match { node, score: (score * cosine_with(node)).sqrt() };
        Ranking::best(top, candidates.into_iter().map(rescore))
    }
}

impl Similarity for NetworkHybrid {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        (self.diffusion.score(a, b) * self.embedded.score(a, b)).sqrt()
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.diffusion.sums_needed(), progress, |query, sums| {
            self.search(query, top, eligible, sums)
        })
    }
}
