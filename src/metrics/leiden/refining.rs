//! Splits communities into parts that can later move as one.

use super::level::{Level, expected};
use super::rows::GroupWeights;
use crate::graph::NodeId;
use crate::metrics::sampling::Generator;

/// By node, its part. Every node starts as a part, and one that is still alone joins the part of its community that
/// gains most by it. Both must be well connected: tied to the rest of the community at least as chance would have it.
pub fn refine(level: &Level, membership: &[u32], random: &mut Generator) -> Vec<u32> {
    let node_count = membership.len();
    let is_with = |node: NodeId, other: NodeId| membership[other as usize] == membership[node as usize];
    let communities = level.volumes.grouped(membership, node_count);
    let (mut parts, mut volumes): (Vec<u32>, _) = (level.nodes().collect(), level.volumes.clone());
    let mut to_rest: Vec<f64> = level.nodes().map(|node| level.rows.weight_to(node, |to| is_with(node, to))).collect();
    let mut is_alone = vec![true; node_count];
    let mut links = GroupWeights::new(node_count);

    for node in level.shuffled_nodes(random) {
        let (volume, community) = (level.volumes.of(node), communities.of(membership[node as usize]));
        let is_well_connected = |part: u32| {
            let of_part = volumes.of(part);
            to_rest[part as usize] >= expected(of_part, community) - expected(of_part, of_part)
        };
        if !is_alone[node as usize] || !is_well_connected(node) {
            continue;
        }
        links.clear();
        links.add(level.rows.of(node), &parts);
        // A part has the number of one of its nodes.
        let gains = links
            .iter()
            .filter(|link| is_with(node, link.0))
            .map(|(part, weight)| (part, weight - expected(volume, volumes.of(part))));
        let choices = gains.filter(|&(part, gain)| gain >= 0.0 && is_well_connected(part));
        if let Some((part, _)) = choices.max_by(|a, b| a.1.total_cmp(&b.1)) {
            parts[node as usize] = part;
            is_alone[part as usize] = false;
            volumes.add(part, volume);
            to_rest[part as usize] += to_rest[node as usize] - 2.0 * links.to(part);
        }
    }
    parts
}
