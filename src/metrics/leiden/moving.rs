//! Moves single nodes to the community that suits them best.

use std::collections::VecDeque;

use super::level::{Level, expected};
use super::rows::GroupWeights;
use crate::metrics::sampling::Generator;

/// A move must gain this share of the node's strength, so that rounding cannot send a node to and fro.
const MARGIN: f64 = 1e-9;

/// Tries every node, and again whenever a neighbour has moved. Communities are numbered below the number of nodes.
pub fn move_nodes(level: &Level, membership: &mut [u32], random: &mut Generator) {
    let (rows, node_count) = (&level.rows, membership.len());
    let mut totals = level.volumes.grouped(membership, node_count);
    let mut sizes = vec![0_u32; node_count];
    membership.iter().for_each(|&community| sizes[community as usize] += 1);
    let mut vacant: Vec<u32> = level.nodes().filter(|&community| sizes[community as usize] == 0).collect();
    let (mut queue, mut is_queued) = (VecDeque::from(level.shuffled_nodes(random)), vec![true; node_count]);
    let mut links = GroupWeights::new(node_count);

    while let Some(node) = queue.pop_front() {
        is_queued[node as usize] = false;
        let (old, volume) = (membership[node as usize], level.volumes.of(node));
        links.clear();
        links.add(rows.of(node), membership);
        totals.subtract(old, volume);
        sizes[old as usize] -= 1;

        let gain = |community: u32| links.to(community) - expected(volume, totals.of(community));
        let staying = gain(old) + MARGIN * links.iter().map(|(_, weight)| weight).sum::<f64>();
        let alone = vacant.last().filter(|_| sizes[old as usize] > 0).map(|&community| (community, 0.0));
        let choices = links.iter().map(|(community, _)| (community, gain(community))).chain(alone);
        let (new, _) = choices.fold((old, staying), |best, other| if other.1 > best.1 { other } else { best });

        totals.add(new, volume);
        sizes[new as usize] += 1;
        if new == old {
            continue;
        }
        membership[node as usize] = new;
        vacant.pop_if(|community| *community == new);
        vacant.extend((sizes[old as usize] == 0).then_some(old));
        for &neighbour in rows.of(node).0 {
            if membership[neighbour as usize] != new && !std::mem::replace(&mut is_queued[neighbour as usize], true) {
                queue.push_back(neighbour);
            }
        }
    }
}
