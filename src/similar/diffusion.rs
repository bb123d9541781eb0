//! Diffusion: two nodes are alike if short random walks from them end in the same places.
//!
//! Where a node's walks end after t steps is a mean of where its neighbours' walks end after t - 1.
//! Keeping only the largest entries of each mean makes a step linear in the edges, hubs or not.

use std::borrow::Cow;
use std::cell::LazyCell;

use rayon::prelude::*;

use super::Match;
use super::edges::Edges;
use super::profiles::{Profile, Profiles};
use super::ranking::Ranking;
use super::sums::{Sums, map_with_sums};
use crate::graph::{Adjacency, NodeId};
use crate::metrics::sampling::shares;
use crate::progress::Progress;

/// The steps in a walk.
const STEPS: usize = 4;

/// The entries that a profile keeps after each step.
const PROFILE_LEN: usize = 64;

/// The most postings searched for one end node, or a hub would make a search for every node quadratic.
const MAX_POSTINGS: usize = 2048;

pub(super) fn fit(Edges { graph, drafts, cases, cache }: &Edges<'_>, progress: &dyn Progress) -> Profiles {
    let undirected =
        LazyCell::new(|| if graph.is_directed() { Cow::Owned(graph.to_undirected()) } else { Cow::Borrowed(&**graph) });
    let all_but_last = || before_last_step(undirected.outgoing(), progress);
    // No walk leads to a draft, so its profile is one step from the nodes' profiles before their last step.
    let earlier = LazyCell::new(|| cache.get_or_make("diffusion for drafts", progress, all_but_last));
    let profiles = cache.get_or_make("diffusion", progress, || {
        let last_step = |earlier: &[Profile]| step_all(undirected.outgoing(), earlier, progress);
        let mut profiles =
            if drafts.iter().all(Vec::is_empty) { last_step(&all_but_last()) } else { last_step(&earlier) };
        profiles.truncate(*cases);
        Profiles::new(profiles.into_par_iter().map(finished).collect()).with_max_postings(MAX_POSTINGS)
    });
    let mut sums = LazyCell::new(|| Sums::new(graph.node_count()));
    profiles.with_drafts(drafts.iter().map(|cited| match cited[..] {
        [] => Profile::new(),
        _ => finished(mean(&earlier, cited.iter().copied(), 1.0, &mut sums)),
    }))
}

fn before_last_step(edges: &Adjacency, progress: &dyn Progress) -> Vec<Profile> {
    progress.start("Diffusing", (STEPS * edges.node_count()) as u64);
    // An end counts for less the more edges it has, or all profiles around hubs would list the same hubs.
    let discounted = |node: NodeId| vec![(node, 1.0 / (edges.degree(node) as f64 + 1.0))];
    let start = (0..edges.node_count() as NodeId).map(discounted).collect();
    (1..STEPS).fold(start, |profiles, _| step_all(edges, &profiles, progress))
}

fn step_all(edges: &Adjacency, profiles: &[Profile], progress: &dyn Progress) -> Vec<Profile> {
    let nodes = Vec::from_iter(0..edges.node_count() as NodeId);
    map_with_sums(&nodes, nodes.len(), progress, |node, sums| step(edges, profiles, node, sums))
}

fn finished(mut profile: Profile) -> Profile {
    // Roots keep a few likely ends from deciding the cosine alone.
    profile.iter_mut().for_each(|entry| entry.1 = entry.1.sqrt());
    profile.sort_unstable_by_key(|entry| entry.0);
    profile
}

/// The largest entries of the mean of the profiles around `node`, its own included, scaled to sum to 1.
fn step(edges: &Adjacency, profiles: &[Profile], node: NodeId, sums: &mut Sums) -> Profile {
    let degree = edges.degree(node) as f64;
    if degree == 0.0 {
        return Profile::new();
    }
    // Staying put is as likely as taking an average edge. Without it, a case and what it cites would never meet.
    let stay = 1.0 / (degree + 1.0);
    sums.add(stay, profiles[node as usize].iter().copied());
    mean(profiles, edges.weighted(node), 1.0 - stay, sums)
}

/// Adds `part` of the weighted mean of some nodes' profiles to `sums`, and drains the largest, scaled to sum to 1.
fn mean(
    profiles: &[Profile],
    nodes: impl Iterator<Item = (NodeId, f64)> + Clone,
    part: f64,
    sums: &mut Sums,
) -> Profile {
    for ((node, _), share) in nodes.clone().zip(shares(nodes.map(|node| node.1))) {
        sums.add(part * share, profiles[node as usize].iter().copied());
    }
    let mut largest = Ranking::new(PROFILE_LEN);
    sums.drain(|node, score| {
        if largest.admits(score) {
            largest.offer(Match { node, score });
        }
    });
    let ends = largest.finish();
    let total: f64 = ends.iter().map(|end| end.score).sum();
    ends.into_iter().map(|end| (end.node, end.score / total)).collect()
}
