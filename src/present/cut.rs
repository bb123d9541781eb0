//! Chooses the nodes and edges that a picture or a page has room for.

use std::collections::{BTreeMap, BTreeSet};

use crate::graph::{Graph, NodeId};
use crate::metrics;
use crate::network::{Network, Subject, TermWeight, Usage};
use crate::text::npmi;
use crate::util::words::{counted, in_digits};

/// In a thinned network without direction, each node keeps so many of its strongest edges.
pub const EDGES_A_NODE: usize = 3;

/// Two nodes and a strength.
pub type Edge = (NodeId, NodeId, f64);

/// Times cited, with citations made counting for less; without direction, the weight of a node's edges.
pub fn importance(network: &Network, graph: &Graph) -> Vec<f64> {
    if let Subject::Terms(total, _) = network.subject {
        return distinctiveness(network, total);
    }
    if !graph.is_directed() {
        return metrics::strength(graph);
    }
    let (cited, citing) = (metrics::in_degree(graph), metrics::out_degree(graph));
    cited.into_iter().zip(citing).map(|(cited, citing)| cited as f64 + citing as f64 / 4.0).collect()
}

/// A stem is distinctive if it is used much, in several documents but far from all. In a single one, that is its use alone.
fn distinctiveness(network: &Network, total: Usage) -> Vec<f64> {
    let idf = |usage: Usage| (f64::from(total.documents + 1) / f64::from(usage.documents)).ln();
    let spread = |usage: Usage| f64::from(usage.sentences) * f64::from(usage.documents).sqrt();
    network.nodes.iter().map(|node| spread(node.usage) * idf(node.usage).powi(3)).collect()
}

/// The most important nodes, in order of number, each with an edge to another of them if the graph is cut at all.
pub fn choose(graph: &Graph, importance: &[f64], centres: &[NodeId], max_nodes: usize) -> Vec<NodeId> {
    let mut by_importance: Vec<NodeId> = graph.nodes().collect();
    if graph.node_count() <= max_nodes {
        return by_importance;
    }
    by_importance.sort_by(|&a, &b| importance[b as usize].total_cmp(&importance[a as usize]));
    if !centres.is_empty() {
        return grown(graph, &by_importance, centres, max_nodes);
    }
    let neighbours = |node| graph.adjacent(node);
    let mut is_kept = vec![false; graph.node_count()];
    let mut kept = Vec::new();
    for node in by_importance {
        // A node that would stand alone brings its most important neighbour.
        let is_linked = neighbours(node).any(|other| is_kept[other as usize]);
        let companion = neighbours(node).max_by(|&a, &b| importance[a as usize].total_cmp(&importance[b as usize]));
        if !is_linked && !kept.is_empty() && (companion.is_none() || kept.len() + 2 > max_nodes) {
            continue;
        }
        for node in [node].into_iter().chain(companion.filter(|_| !is_linked)) {
            if kept.len() < max_nodes && !std::mem::replace(&mut is_kept[node as usize], true) {
                kept.push(node);
            }
        }
        if kept.len() == max_nodes {
            break;
        }
    }
    kept.sort_unstable();
    kept
}

/// The centres, and then always the most important node that has an edge to one that is kept; in order of number.
fn grown(graph: &Graph, by_importance: &[NodeId], centres: &[NodeId], max_nodes: usize) -> Vec<NodeId> {
    let mut places = vec![None; by_importance.len()];
    by_importance.iter().zip(0..).for_each(|(&node, place): (_, u32)| places[node as usize] = Some(place));
    let (mut in_reach, mut kept) = (BTreeMap::new(), BTreeSet::from_iter(centres.iter().copied().take(max_nodes)));
    centres.iter().for_each(|&centre| places[centre as usize] = None);
    let first = centres.iter().flat_map(|&centre| graph.adjacent(centre));
    in_reach.extend(first.filter_map(|other| Some((places[other as usize].take()?, other))));
    while let Some((_, node)) = in_reach.pop_first().filter(|_| kept.len() < max_nodes) {
        kept.insert(node);
        in_reach.extend(graph.adjacent(node).filter_map(|other| Some((places[other as usize].take()?, other))));
    }
    kept.into_iter().collect()
}

/// The centres, and then each one's strongest neighbours by turns, up to `max_nodes` in all.
///
/// A term's neighbour is as strong as its sentences with it times their NPMI cubed, so neither the commonest words nor the
/// rarest lead. Of equal neighbours, the more important goes first.
pub fn with_strongest_neighbours(
    network: &Network,
    graph: &Graph,
    importance: &[f64],
    centres: &[NodeId],
    max_nodes: usize,
) -> Vec<NodeId> {
    let mut in_turn = Vec::new();
    for &centre in centres {
        let strength = |other: NodeId| {
            let weight = graph.weight(centre, other).unwrap_or(0.0) + graph.weight(other, centre).unwrap_or(0.0);
            let Subject::Terms(total, TermWeight::Count) = network.subject else { return weight };
            let [a, b] = [centre, other].map(|node| network.node(node).usage.sentences);
            weight * npmi(weight / 2.0, a, b, total.sentences).powi(3)
        };
        let mut others = Vec::from_iter(graph.adjacent(centre).map(|it| (strength(it), importance[it as usize], it)));
        others.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
        in_turn.extend(others.into_iter().map(|other| other.2).enumerate());
    }
    in_turn.sort_by_key(|turn| turn.0);
    let mut seen = BTreeSet::new();
    let all = centres.iter().copied().chain(in_turn.into_iter().map(|turn| turn.1));
    all.filter(|&node| seen.insert(node)).take(max_nodes).collect()
}

/// The edges of `graph`, which is a subgraph on the `kept` nodes. Between terms, an edge is as strong as its
/// NPMI, or the commonest words would have all the strongest.
pub fn strengths(network: &Network, graph: &Graph, kept: &[NodeId]) -> Vec<Edge> {
    let mut edges: Vec<Edge> = graph.edges().collect();
    if let Subject::Terms(total, TermWeight::Count) = network.subject
        && graph.is_weighted()
    {
        let sentences = |place: NodeId| network.node(kept[place as usize]).usage.sentences;
        for (a, b, weight) in &mut edges {
            *weight = npmi(*weight, sentences(*a), sentences(*b), total.sentences).max(0.0);
        }
    }
    edges
}

/// The backbone of a dense network: its telling edges, and each node's `most` strongest. With direction, that is so
/// many in and so many out, so that no node loses all of either. Of equals, the one that comes first stays.
pub fn backbone(
    mut edges: Vec<Edge>,
    graph: &Graph,
    most: usize,
    is_telling: impl Fn(NodeId, NodeId) -> bool,
) -> Vec<Edge> {
    edges.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut stronger = vec![0; 2 * graph.node_count()];
    edges.retain(|&(a, b, _)| {
        let ends = [2 * a as usize, 2 * b as usize + usize::from(graph.is_directed())];
        ends.iter().for_each(|&end| stronger[end] += 1);
        ends.iter().any(|&end| stronger[end] <= most) || is_telling(a, b)
    });
    edges.sort_by_key(|&(a, b, _)| (a, b));
    edges
}

/// The nodes that are shown, unless that is all. `chosen_as` says which, as "most important" does.
pub fn describe_cut(network: &Network, shown: usize, chosen_as: Option<&str>) -> Option<String> {
    let usual = if matches!(network.subject, Subject::Terms(..)) { "most distinctive" } else { "most important" };
    let all = counted(network.nodes.len(), network.subject.noun());
    (shown < network.nodes.len()).then(|| format!("the {} {} of {all}", in_digits(shown), chosen_as.unwrap_or(usual)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction;

    #[test]
    fn a_cut_around_a_node_reaches_important_ones_behind_lesser_ones() {
        let graph = Graph::from_edges(5, Direction::Directed, [(0, 1), (1, 2), (2, 3), (0, 4)]);
        assert_eq!(choose(&graph, &[0.0, 2.0, 9.0, 8.0, 1.0], &[0], 4), [0, 1, 2, 3]);
    }
}
