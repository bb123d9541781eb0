//! Cosines between sparse vectors, searched through inverted lists.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::ranking::Ranking;
use super::sums::{Sums, search_each};
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::util::lists::Lists;

/// The extra candidates that are scored in full when a search has used truncated postings.
const SPARE_CANDIDATES: usize = 128;

/// A node's features, which are nodes too, in ascending order and with positive values.
pub(super) type Profile = Vec<(NodeId, f64)>;

/// A profile for each node and draft.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Profiles {
    profiles: Lists<(NodeId, f64)>,
    squared_norms: Vec<f64>,
    /// For each feature, the nodes that have it, with their values for it.
    postings: Lists<(NodeId, f64)>,
    /// The features whose postings were truncated to the nodes that they matter most to, in order.
    cut: Vec<NodeId>,
}

impl Profiles {
    /// Takes the profile of each node.
    pub(super) fn new(mut nodes: Vec<Profile>) -> Self {
        let squared_norms: Vec<_> = nodes.par_iter_mut().map(rescale).collect();
        let features = nodes.iter().filter_map(|profile| Some(profile.last()?.0 as usize + 1)).max().unwrap_or(0);
        let profiles = Lists::of(nodes);
        let postings = profiles.bucketed(features, |node, (feature, value)| (feature as usize, (node, value)));
        Self { profiles, squared_norms, postings, cut: Vec::new() }
    }

    /// The most nodes that have one feature.
    pub(super) fn longest_postings(&self) -> usize {
        self.postings.iter().map(<[_]>::len).max().unwrap_or(0)
    }

    /// Makes a search follow each feature to `most` nodes only. Scores stay exact, but a match may be missed.
    pub(super) fn with_max_postings(self, most: usize) -> Self {
        self.with_hubs_cut(most, most)
    }

    /// The same, but only for the features that more than `hub` nodes have, which is at least `most`.
    pub(super) fn with_hubs_cut(mut self, hub: usize, most: usize) -> Self {
        let share = |&(node, value): &(NodeId, f64)| value * value / self.squared_norms[node as usize];
        self.postings.shorten(|feature, entries| {
            if entries.len() <= hub {
                return entries.len();
            }
            entries.select_nth_unstable_by(most, |a, b| share(b).total_cmp(&share(a)).then(a.0.cmp(&b.0)));
            self.cut.push(feature as NodeId);
            most
        });
        self
    }

    /// Adds the profiles of the drafts, which a search never finds.
    pub(super) fn with_drafts(mut self, drafts: impl IntoIterator<Item = Profile>) -> Self {
        for mut profile in drafts {
            self.squared_norms.push(rescale(&mut profile));
            while profile.last().is_some_and(|last| last.0 as usize >= self.postings.len()) {
                self.postings.push(&[]);
            }
            self.profiles.push(&profile);
        }
        self
    }

    fn cosine(&self, a: NodeId, b: NodeId, dot: f64) -> f64 {
        (dot / (self.squared_norms[a as usize] * self.squared_norms[b as usize]).sqrt()).min(1.0)
    }

    /// How many sums [`search`](Self::search) needs: it keeps both nodes and features in them.
    pub(super) fn sums_needed(&self) -> usize {
        self.profiles.len().max(self.postings.len())
    }

    pub(super) fn search(&self, query: NodeId, top: usize, eligible: &Eligible, dots: &mut Sums) -> Vec<Match> {
        // The terms of each dot product are added in the order of the features, as in `score`.
        let mut partial = false;
        for &(feature, value) in self.profiles.get(query as usize) {
            dots.add(value, self.postings.get(feature as usize).iter().copied());
            partial |= self.cut.binary_search(&feature).is_ok();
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
        query_values.add(1.0, self.profiles.get(query as usize).iter().copied());
        let rescore = |Match { node, .. }| {
            let terms =
                self.profiles.get(node as usize).iter().map(|&(feature, value)| value * query_values.get(feature));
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
        let (mut few, mut many) = (self.profiles.get(a as usize), self.profiles.get(b as usize));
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
