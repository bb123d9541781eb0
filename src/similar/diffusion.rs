//! Diffusion: two nodes are alike if short random walks from them end in the same places.
//!
//! Where a node's walks end after t steps is a mean of where its neighbours' walks end after t - 1.
//! Keeping only the largest entries of each mean makes a step linear in the edges, hubs or not.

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

/// A search follows an end to this many nodes at most, or a hub would make searching for all quadratic.
const MAX_HOLDERS: usize = 2048;

pub(super) fn fit(Edges { graph, drafts, cases }: &Edges<'_>, progress: &dyn Progress) -> Profiles {
    let undirected = graph.is_directed().then(|| graph.to_undirected());
    let edges = undirected.as_ref().unwrap_or(graph).outgoing();
    let nodes: Vec<_> = graph.nodes().collect();
    progress.start("Diffusing", (STEPS * nodes.len()) as u64);

    // An end counts for less the more edges it has, or all profiles around hubs would list the same hubs.
    let discounted = |&node: &NodeId| vec![(node, 1.0 / (edges.degree(node) as f64 + 1.0))];
    let mut profiles: Vec<Profile> = nodes.iter().map(discounted).collect();
    let (mut of_drafts, mut sums) = (Vec::new(), Sums::new(nodes.len()));
    for taken in 1..=STEPS {
        if taken == STEPS {
            // No walk leads to a draft, so it takes the last step only.
            of_drafts.extend(drafts.iter().map(|cited| mean(&profiles, cited.iter().copied(), 1.0, &mut sums)));
        }
        profiles = map_with_sums(&nodes, nodes.len(), progress, |node, sums| step(edges, &profiles, node, sums));
    }
    profiles.truncate(*cases);
    profiles.extend(of_drafts);
    for profile in &mut profiles {
        // Roots keep a few likely ends from deciding the cosine alone.
        profile.iter_mut().for_each(|entry| entry.1 = entry.1.sqrt());
        profile.sort_unstable_by_key(|entry| entry.0);
    }
    Profiles::new(profiles, *cases).with_max_holders(MAX_HOLDERS)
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
