//! Who cites whom, and the two networks that follow from it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::projection::shared_pairs;
use super::{Network, Node, Subject};
use crate::cite::treatment::Treatment;
use crate::corpus::{Authority, AuthorityId, Corpus, DocumentId};
use crate::error::Result;
use crate::graph::{Adjacency, Direction, Graph, Layer, Multilayer, NodeId};
use crate::progress::Progress;
use crate::util::lists::Lists;

/// An edge from each case to each that it cites, in one layer per treatment that occurs, weighted by the number of
/// mentions. Nodes are the corpus's authorities.
pub fn citations(corpus: &Corpus, progress: &dyn Progress) -> Network {
    corpus.cache().get_or_make("citations", progress, || of_mentions(corpus, progress))
}

fn of_mentions(corpus: &Corpus, progress: &dyn Progress) -> Network {
    progress.start("Reading treatments", corpus.held().len() as u64);
    let cited_by = |(case, authority): (usize, &Authority)| {
        progress.advance(1);
        let mut counts: Vec<_> = authority.texts.iter().flat_map(|copies| mention_counts(corpus, copies)).collect();
        // A publisher's link that the text does not repeat counts as one plain mention.
        let mut linked: BTreeSet<AuthorityId> =
            authority.texts.iter().flatten().flat_map(|&copy| corpus.entries()[copy].links.iter().copied()).collect();
        counts.iter().for_each(|((_, cited), _)| _ = linked.remove(cited));
        counts.extend(linked.into_iter().map(|cited| ((Treatment::Cited, cited), 1)));
        let others = counts.into_iter().filter(|&((_, cited), _)| cited as usize != case);
        others
            .map(|((treatment, cited), count)| (treatment, (case as NodeId, cited, f64::from(count))))
            .collect::<Vec<_>>()
    };
    let edges: Vec<_> =
        corpus.held().par_iter().enumerate().filter(|_| !progress.is_cancelled()).flat_map_iter(cited_by).collect();
    let nodes: Vec<Node> =
        (0..corpus.authorities().len()).into_par_iter().map(|case| node(&corpus.authorities()[case])).collect();
    let layer = |treatment: Treatment| {
        let in_layer = edges.iter().filter(move |edge| edge.0 == treatment).map(|edge| edge.1);
        Layer {
            name: treatment.as_str().to_owned(),
            graph: Graph::from_weighted_edges(nodes.len(), Direction::Directed, in_layer).with_incoming(),
        }
    };
    let layers = Treatment::ALL
        .map(layer)
        .into_iter()
        .enumerate()
        .filter(|(place, layer)| *place == 0 || layer.graph.edge_count() > 0);
    let layers = Multilayer::new(nodes.len(), layers.map(|(_, layer)| layer).collect());
    Network { subject: Subject::Cases, nodes: nodes.into(), layers, measures_use_weights: false }
}

/// How often one text mentions each case under each label.
fn mention_counts(corpus: &Corpus, copies: &[DocumentId]) -> BTreeMap<(Treatment, AuthorityId), u32> {
    let labelled = |copy| corpus.citations(copy).map(|(_, reading, case)| (case, reading.treatment));
    let mut counts = BTreeMap::new();
    for (case, labels) in fullest_mentions(copies, labelled) {
        labels.into_iter().for_each(|label| *counts.entry((label, case)).or_insert(0) += 1);
    }
    counts
}

/// A text's mentions by target. For each target, the copy of the text that mentions it most is used.
pub(super) fn fullest_mentions<T: Ord, M, I: Iterator<Item = (T, M)>>(
    copies: &[DocumentId],
    mentions: impl Fn(DocumentId) -> I,
) -> BTreeMap<T, Vec<M>> {
    let mut most: BTreeMap<T, Vec<M>> = BTreeMap::new();
    for &copy in copies {
        let mut of_copy: BTreeMap<T, Vec<M>> = BTreeMap::new();
        mentions(copy).for_each(|(target, mention)| of_copy.entry(target).or_default().push(mention));
        of_copy.retain(|target, mentions| most.get(target).is_none_or(|known| known.len() < mentions.len()));
        most.extend(of_copy);
    }
    most
}

pub(super) fn node(authority: &Authority) -> Node {
    Node {
        id: authority.id.clone(),
        name: authority.name.clone(),
        date: authority.date,
        court: authority.court.clone(),
        years: authority.years,
        citations: authority.citations.iter().map(ToString::to_string).collect(),
        is_only_cited: !authority.is_held(),
        ..Node::default()
    }
}

/// An edge between two cases that at least `min_shared` others cite together, weighted by the number of those.
pub fn cocitation(citations: Network, min_shared: u32, progress: &dyn Progress) -> Result<Network> {
    let graph = project(citations.layers.flatten().outgoing(), min_shared, progress)?;
    Ok(Network { layers: Multilayer::single("cocitation", graph), measures_use_weights: true, ..citations })
}

/// An edge between two cases that both cite at least `min_shared` authorities, weighted by the number of those.
pub fn coupling(citations: Network, min_shared: u32, progress: &dyn Progress) -> Result<Network> {
    let graph = project(citations.layers.flatten().incoming(), min_shared, progress)?;
    Ok(Network { layers: Multilayer::single("coupling", graph), measures_use_weights: true, ..citations })
}

/// Joins the nodes that share rows of `adjacency`.
fn project(adjacency: &Adjacency, min_shared: u32, progress: &dyn Progress) -> Result<Graph> {
    let node_count = adjacency.node_count();
    let mut groups = Lists::default();
    (0..node_count as NodeId).for_each(|node| groups.push(adjacency.neighbours(node)));
    let pairs = shared_pairs(&groups, &groups.transposed(node_count), min_shared, progress)?;
    let edges = pairs.iter().map(|&(a, b, shared)| (a, b, f64::from(shared)));
    Ok(Graph::from_weighted_edges(node_count, Direction::Undirected, edges))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Document, Metadata};
    use crate::progress::Silent;

    fn network(texts: &[&str]) -> Network {
        let document = |(id, text): (usize, &&str)| Document {
            metadata: Metadata { id: id.to_string(), ..Metadata::default() },
            text: (*text).into(),
        };
        citations(&Corpus::new(texts.iter().enumerate().map(document).collect(), &Silent), &Silent)
    }

    fn edges(network: &Network) -> Vec<String> {
        let id = |node| &network.node(node).id;
        network.layers.flatten().edges().map(|(a, b, weight)| format!("{} > {}: {weight}", id(a), id(b))).collect()
    }

    #[test]
    fn copies_count_once_and_separate_opinions_add_up() {
        let opinion = "512 U.S. 201\nHolt v. Marsh\nThe tax is void, as was held long ago in Kent v. Lyle, 9 How. 10. Id., at 12.";
        let dissent = "512 U.S. 201\nHolt v. Marsh\nI dissent, since nobody today believes Kent v. Lyle, 50 U.S. 10.";
        assert_eq!(edges(&network(&[opinion, &opinion.replace("void", "bad"), dissent])), ["0 > 50 U.S. 10: 3"]);
    }

    #[test]
    fn coupling_joins_the_citing_and_cocitation_the_cited() {
        let cited = network(&["So 1 U.S. 1; 2 U.S. 2; 3 U.S. 3.", "So 1 U.S. 1; 2 U.S. 2."]);
        assert_eq!(edges(&coupling(cited.clone(), 1, &Silent).unwrap()), ["0 > 1: 2"]);
        assert_eq!(edges(&cocitation(cited, 2, &Silent).unwrap()), ["1 U.S. 1 > 2 U.S. 2: 2"]);
    }
}
