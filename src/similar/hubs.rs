//! Keeps a search by coupling or co-citation for every node from taking quadratic time around hubs.

use super::profiles::Profiles;
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::progress::Progress;

/// Up to this many queries are always searched in full.
const FEW_QUERIES: usize = 100;

/// A node with more citations than this, in or out, is a hub.
const HUB: usize = 1000;

/// With more queries, a hub leads to only this many nodes, so as not to crowd out those that share something rarer.
const FOLLOWED: usize = 100;

pub(super) struct AroundHubs(pub Profiles);

impl Similarity for AroundHubs {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        self.0.score(a, b)
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        if queries.len() <= FEW_QUERIES || self.0.longest_postings() <= HUB {
            return self.0.nearest(queries, top, eligible, progress);
        }
        progress.note(&format!(
            "Followed each node that more than {HUB} others share to only {FOLLOWED} of them, so a match may be missed; \
             up to {FEW_QUERIES} queries at a time are searched in full."
        ));
        self.0.clone().with_hubs_cut(HUB, FOLLOWED).nearest(queries, top, eligible, progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    #[test]
    fn matches_that_share_more_than_a_hub_are_those_of_a_full_search() {
        let profiles = Profiles::new((0..1500).map(|node| vec![(0, 1.0), (1 + node / 3, 1.0)]).collect());
        let queries: Vec<NodeId> = (0..1500).collect();
        let full = profiles.nearest(&queries, 2, &|_, _| true, &Silent);
        assert_eq!(AroundHubs(profiles).nearest(&queries, 2, &|_, _| true, &Silent), full);
    }
}
