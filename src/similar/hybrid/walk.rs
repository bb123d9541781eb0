//! The hybrid's signal from the network: where short walks from the query end. It reads only the edges near the query.

use std::cmp::Reverse;

use crate::error::Result;
use crate::graph::NodeId;
use crate::network::neighbours::{HUB, Neighbours};
use crate::network::why::least_by;
use crate::similar::profiles::Profile;
use crate::similar::sums::{Sums, exact};

/// The steps after the query's own edges.
const STEPS: usize = 3;

/// What being a neighbour counts, beside being reached again by later steps.
const NEIGHBOUR_WEIGHT: f64 = 0.25;

/// The likeliest nodes from which a step goes on, and those that get a score in the end.
const WIDTH: usize = 48;
const SCORED: usize = 200;

/// `start` are the query's neighbours with their weights. `tag` settles ties.
pub(super) fn by_walks(
    graph: &dyn Neighbours,
    start: Profile,
    own_node: Option<NodeId>,
    tag: impl Fn(NodeId) -> u32,
    sums: &mut Sums,
) -> Result<Profile> {
    let likeliest =
        |nodes: Profile, count| least_by(nodes, count, |&(node, chance)| (Reverse(chance.to_bits()), tag(node)));
    let spread = |chance: f64, edges: Profile, sums: &mut Sums| {
        let total: f64 = edges.iter().map(|edge| edge.1).sum();
        sums.add(1.0, edges.into_iter().map(|(node, weight)| (node, exact(chance * weight / total))));
    };
    let mut visits = Profile::new();
    spread(1.0, start, sums);
    for step in 0..=STEPS {
        let mut reached = Profile::new();
        sums.drain(|node, chance| reached.extend((Some(node) != own_node).then_some((node, chance))));
        visits.extend(
            reached
                .iter()
                .map(|&(node, chance)| (node, exact(chance * if step == 0 { NEIGHBOUR_WEIGHT } else { 1.0 }))),
        );
        for (node, chance) in if step < STEPS { likeliest(reached, WIDTH) } else { Vec::new() } {
            // A hub would hand each of its neighbours next to nothing.
            if graph.capped_degree(node)? < HUB {
                spread(chance, graph.weighted_around(node)?, sums);
            }
        }
    }
    sums.add(1.0, std::mem::take(&mut visits));
    sums.drain(|node, chance| visits.push((node, chance)));
    // Walks end at much-cited cases from anywhere, so those count for less.
    let score = |(node, chance): (NodeId, f64)| Ok((node, chance / (graph.capped_degree(node)? as f64 + 1.0).cbrt()));
    likeliest(visits, SCORED).into_iter().map(score).collect()
}
