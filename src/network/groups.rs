//! Leaves out the groups that would make a co-citation or coupling network grow with the square of its input.

use super::Network;
use super::projection::MAX_PAIRS;
use crate::graph::NodeId;

/// The budget of pairs: this many for each citation, but never less than `FEW_PAIRS`.
const FEW_PAIRS: usize = 20_000_000;
const PAIRS_A_CITATION: usize = 20;

/// The nodes of which every two get an edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// Those that one case cites, in a co-citation network.
    Cited,
    /// Those that cite one authority, in a coupling network.
    Citing,
}

/// The groups that [`leave_out_large_groups`] left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LeftOut {
    /// How many.
    pub count: usize,
    /// Each had more members than this.
    pub limit: usize,
    /// The members of the largest.
    pub largest: usize,
}

/// Removes the citations that make up each group of more than `limit` members. By default that is the greatest limit
/// that keeps the pairs in proportion to the citations.
pub fn leave_out_large_groups(citations: &mut Network, group: Group, limit: Option<usize>) -> Option<LeftOut> {
    let graph = citations.layers.flatten();
    let rows = if group == Group::Cited { graph.outgoing() } else { graph.incoming() };
    let sizes: Vec<usize> = graph.nodes().map(|node| rows.degree(node)).collect();
    let pairs = (PAIRS_A_CITATION * rows.arc_count()).clamp(FEW_PAIRS, MAX_PAIRS);
    let limit = limit.unwrap_or_else(|| greatest_limit(&sizes, pairs));
    let large = || sizes.iter().filter(|&&size| size > limit);
    let left_out = LeftOut { count: large().count(), limit, largest: *large().max()? };
    let is_kept = |from: NodeId, to: NodeId| sizes[if group == Group::Cited { from } else { to } as usize] <= limit;
    citations.map_layers(|layer| {
        layer.filter_edges(|from, to| is_kept(from, to) && (layer.is_directed() || is_kept(to, from)))
    });
    Some(left_out)
}

/// The greatest size up to which the groups hold no more than `most_pairs` pairs.
fn greatest_limit(sizes: &[usize], most_pairs: usize) -> usize {
    let mut sizes = sizes.to_vec();
    sizes.sort_unstable();
    let mut pairs = 0;
    let first_too_large = sizes.iter().find(|&&size| {
        pairs += size * size.saturating_sub(1) / 2;
        pairs > most_pairs
    });
    first_too_large.map_or(usize::MAX, |first| sizes.iter().rfind(|&size| size < first).copied().unwrap_or(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Direction, Graph, Multilayer};
    use crate::network::{Node, Subject, cocitation, coupling};
    use crate::progress::Silent;

    fn network(node_count: usize, edges: impl Iterator<Item = (NodeId, NodeId)> + Clone) -> Network {
        let layers = Multilayer::single("cited", Graph::from_edges(node_count, Direction::Directed, edges));
        let nodes = (0..node_count).map(|_| Node::default()).collect();
        Network { subject: Subject::Listed, nodes, layers, measures_use_weights: true }
    }

    #[test]
    fn a_pair_counts_the_small_groups_that_hold_both() {
        let cites = |a: NodeId, b: NodeId| a > b && (a * a + 3 * b) % 7 < 1 + a % 4;
        let pairs = || (0..30).flat_map(|a| (0..30).map(move |b| (a, b)));
        for group in [Group::Cited, Group::Citing] {
            let holds = |owner, member| if group == Group::Cited { cites(owner, member) } else { cites(member, owner) };
            let is_small = |owner| (0..30).filter(|&member| holds(owner, member)).count() <= 6;
            let shared = |a, b| (0..30).filter(|&owner| is_small(owner) && holds(owner, a) && holds(owner, b)).count();
            let plain = pairs().map(|(a, b)| (a, b, shared(a, b) as f64)).filter(|&(a, b, count)| a < b && count > 0.0);

            let mut cited = network(30, pairs().filter(|&(a, b)| cites(a, b)));
            let left_out = leave_out_large_groups(&mut cited, group, Some(6)).unwrap();
            assert_eq!(left_out.count, (0..30).filter(|&owner| !is_small(owner)).count());
            let joined =
                if group == Group::Cited { cocitation(cited, 1, &Silent) } else { coupling(cited, 1, &Silent) };
            assert_eq!(joined.unwrap().graph().edges().collect::<Vec<_>>(), plain.collect::<Vec<_>>());
        }
    }

    #[test]
    fn by_default_only_a_great_hub_goes() {
        let star = |leaves: NodeId| network(leaves as usize + 1, (1..=leaves).map(|leaf| (leaf, 0)));
        assert_eq!(leave_out_large_groups(&mut star(6000), Group::Citing, None), None);
        assert_eq!(leave_out_large_groups(&mut star(7000), Group::Cited, None), None);
        assert_eq!(leave_out_large_groups(&mut star(7000), Group::Citing, None).unwrap().largest, 7000);
        assert_eq!([5, 6, 9].map(|pairs| greatest_limit(&[3, 0, 2, 3, 1, 2], pairs)), [2, 2, usize::MAX]);
    }
}
