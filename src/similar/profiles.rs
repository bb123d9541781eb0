//! Cosines between sparse vectors, searched through inverted lists.

use rayon::prelude::*;

use super::ranking::Ranking;
use super::sums::{Sums, search_each};
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::progress::Progress;

/// How many more than the matches wanted are scored in full, when a search has passed over some holders.
const SPARE_CANDIDATES: usize = 128;

/// A node's features, which are nodes too, in ascending order and with positive values.
pub(super) type Profile = Vec<(NodeId, f64)>;

/// A profile for each node.
#[derive(Clone)]
pub(super) struct Profiles {
    profiles: Vec<Profile>,
    squared_norms: Vec<f64>,
    holders: Vec<Holders>,
}

/// The nodes that have a feature, with their values for it.
#[derive(Clone, Default)]
struct Holders {
    entries: Vec<(NodeId, f64)>,
    /// Whether only those to which the feature matters most are listed.
    cut: bool,
}

impl Profiles {
    /// The profiles after the first `known` are of drafts, which a search never finds.
    pub(super) fn new(mut profiles: Vec<Profile>, known: usize) -> Self {
        let squared_norms: Vec<_> = profiles.par_iter_mut().map(rescale).collect();
        let features = profiles.iter().filter_map(|profile| Some(profile.last()?.0 as usize + 1)).max().unwrap_or(0);
        let mut holders = vec![Holders::default(); features];
        for (node, profile) in (0..).zip(&profiles[..known]) {
            profile.iter().for_each(|&(feature, value)| holders[feature as usize].entries.push((node, value)));
        }
        holders.iter_mut().for_each(|holders| holders.entries.shrink_to_fit());
        Self { profiles, squared_norms, holders }
    }

    /// The most nodes that have one feature.
    pub(super) fn most_holders(&self) -> usize {
        self.holders.iter().map(|holders| holders.entries.len()).max().unwrap_or(0)
    }

    /// Makes a search follow each feature to `most` nodes only. Scores stay exact, but a match may be missed.
    pub(super) fn with_max_holders(self, most: usize) -> Self {
        self.with_hubs_cut(most, most)
    }

    /// The same, but only for the features that more than `hub` nodes have, which is at least `most`.
    pub(super) fn with_hubs_cut(mut self, hub: usize, most: usize) -> Self {
        let share = |&(node, value): &(NodeId, f64)| value * value / self.squared_norms[node as usize];
        self.holders.par_iter_mut().filter(|holders| holders.entries.len() > hub).for_each(
            |Holders { entries, cut }| {
                entries.select_nth_unstable_by(most, |a, b| share(b).total_cmp(&share(a)).then(a.0.cmp(&b.0)));
                entries.truncate(most);
                entries.shrink_to_fit();
                *cut = true;
            },
        );
        self
    }

    fn cosine(&self, a: NodeId, b: NodeId, dot: f64) -> f64 {
        (dot / (self.squared_norms[a as usize] * self.squared_norms[b as usize]).sqrt()).min(1.0)
    }

    /// How many sums [`search`](Self::search) needs: it keeps both nodes and features in them.
    pub(super) fn sums_needed(&self) -> usize {
        self.profiles.len().max(self.holders.len())
    }

    /// Adds to each node its cosine with `query`, or less where a list of holders was cut.
    pub(super) fn add_cosines(&self, query: NodeId, sums: &mut Sums) {
        for &(feature, value) in &self.profiles[query as usize] {
            let holders = self.holders[feature as usize].entries.iter();
            sums.add(1.0, holders.map(|&(node, own)| (node, self.cosine(query, node, value * own))));
        }
    }

    pub(super) fn search(&self, query: NodeId, top: usize, eligible: &Eligible, dots: &mut Sums) -> Vec<Match> {
        // The terms of each dot product are added in the order of the features, as in `score`.
        let mut partial = false;
        for &(feature, value) in &self.profiles[query as usize] {
            let holders = &self.holders[feature as usize];
            dots.add(value, holders.entries.iter().copied());
            partial |= holders.cut;
        }
        let mut ranking = Ranking::new(if partial { top.saturating_add(SPARE_CANDIDATES) } else { top });
        dots.drain(|node, dot| {
            let score = self.cosine(query, node, dot);
            if ranking.admits(score) && node != query && eligible(query, node) {
                ranking.offer(Match { node, score });
            }
        });
        if partial { self.rescored(query, ranking.finish(), top, dots) } else { ranking.finish() }
    }

    /// The best `top` of `candidates` by their full scores.
    fn rescored(&self, query: NodeId, candidates: Vec<Match>, top: usize, query_values: &mut Sums) -> Vec<Match> {
        query_values.add(1.0, self.profiles[query as usize].iter().copied());
        let rescore = |Match { node, .. }| {
            let terms = self.profiles[node as usize].iter().map(|&(feature, value)| value * query_values.get(feature));
            Match { node, score: self.cosine(query, node, terms.sum()) }
        };
        let best = Ranking::best(top, candidates.into_iter().map(rescore));
        query_values.drain(|_, _| ());
        best
    }
}

/// Makes the largest value 1, so that no square overflows, and returns the sum of squares.
fn rescale(profile: &mut Profile) -> f64 {
    let largest = profile.iter().map(|entry| entry.1).fold(0.0, f64::max);
    profile.iter_mut().for_each(|entry| entry.1 /= largest);
    profile.iter().map(|entry| entry.1 * entry.1).sum()
}

impl Similarity for Profiles {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        let (mut few, mut many) = (&self.profiles[a as usize], &self.profiles[b as usize]);
        if few.len() > many.len() {
            (few, many) = (many, few);
        }
        let term = |&(feature, value): &(NodeId, f64)| {
            many.binary_search_by_key(&feature, |entry| entry.0).ok().map(|position| value * many[position].1)
        };
        let dot: f64 = few.iter().filter_map(term).sum();
        if dot > 0.0 { self.cosine(a, b, dot) } else { 0.0 }
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        search_each(queries, self.sums_needed(), progress, |query, dots| self.search(query, top, eligible, dots))
    }
}
