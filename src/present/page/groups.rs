//! The communities on a page, and their names.

use crate::error::Result;
use crate::graph::{Direction, Graph, NodeId};
use crate::metrics::Leiden;
use crate::network::Subject;
use crate::network::View;
use crate::network::communities::leaders_first;
use crate::progress::Progress;
use crate::write::page::{PageGroup, PageLayer};

/// At most so many communities are named and coloured. Each needs `SMALLEST` members, and one node in `MIN_SHARE`.
const MAX_NAMED: usize = 40;
const SMALLEST: usize = 3;
const MIN_SHARE: usize = 300;

const LEADERS: usize = 3;

/// The community of each of the `kept` nodes, and those that are named.
///
/// They are those of `communities`. But all terms occur with all others, and parts share terms likewise, so theirs are
/// found among the edges of `layers`.
pub(super) fn of(
    view: &View<'_>,
    kept: &[NodeId],
    layers: &[PageLayer],
    seed: u64,
    progress: &dyn Progress,
) -> Result<(Vec<u32>, Vec<PageGroup>)> {
    let network = &view.network;
    let is_of_terms = matches!(network.subject, Subject::Terms(..));
    let graph = if is_of_terms || network.subject == Subject::Parts {
        let edges = layers.iter().filter(|layer| layer.affects_layout).flat_map(|layer| layer.graph.edges());
        let edges = edges.map(|(a, b, _)| (kept[a as usize], kept[b as usize]));
        Graph::from_edges(network.nodes.len(), Direction::Undirected, edges)
    } else {
        network.graph().into_owned()
    };
    let found = Leiden { seed, ..Leiden::default() }.communities(&[&graph], progress);
    let least = SMALLEST.max(kept.len() / MIN_SHARE);
    let sizes = found.sizes.iter().take(MAX_NAMED).take_while(|&&size| size >= least);
    let mut groups: Vec<PageGroup> = sizes.map(|&size| PageGroup { size, ..PageGroup::default() }).collect();
    let mut places = vec![None; network.nodes.len()];
    kept.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = Some(place));
    for node in if is_of_terms { kept.to_vec() } else { leaders_first(&graph, &found.membership) } {
        let group =
            groups.get_mut(found.membership[node as usize] as usize).filter(|group| group.leaders.len() < LEADERS);
        if let Some(group) = group {
            group.leaders.extend(places[node as usize]);
            group.name.extend((is_of_terms || group.name.is_empty()).then(|| network.node(node).label().to_owned()));
        }
    }
    if let Some(terms) = view.terms_of_groups(network, &found.membership, found.sizes.len(), progress)? {
        for (group, terms) in groups.iter_mut().zip(terms).filter(|named| !named.1.is_empty()) {
            group.name = terms.split("; ").map(String::from).collect();
        }
    }
    Ok((kept.iter().map(|&node| found.membership[node as usize]).collect(), groups))
}
