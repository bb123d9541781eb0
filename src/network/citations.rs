//! Who cites whom, and the two networks that follow from it.

use rayon::prelude::*;

use super::projection::shared_pairs;
use super::{Network, Node, Subject};
use crate::cite::treatment::Treatment;
use crate::corpus::{Authority, Cite, Corpus, StoredCorpus, case_order};
use crate::error::Result;
use crate::graph::{Adjacency, Direction, Graph, Layer, Multilayer, NodeId};
use crate::progress::Progress;
use crate::util::lists::Lists;

/// An edge from each case to each that it cites, in one layer per treatment that occurs, weighted by the number of
/// mentions. Nodes are the corpus's authorities.
///
/// # Errors
/// If the corpus file is damaged, or the work is cancelled.
pub fn citations(corpus: &Corpus, progress: &dyn Progress) -> Result<Network> {
    Ok(of_cites(corpus, corpus.cites(progress)?))
}

/// `cites` has what each held case cites.
pub(crate) fn of_cites(corpus: &Corpus, cites: &[Vec<Cite>]) -> Network {
    let cites = (0..).zip(cites).flat_map(|(case, cites)| cites.iter().map(move |&cite| (case, cite)));
    of_cases(corpus.authorities().par_iter().map(node).collect(), &Vec::from_iter(cites))
}

/// The same from a corpus file, without reading any document; and the number that each node has there.
pub(crate) fn in_file(stored: &StoredCorpus) -> Result<(Network, Vec<u32>)> {
    let mut nodes = stored.all_cases(|number, case| (number, node(&case)))?;
    nodes.par_sort_unstable_by(|(_, a), (_, b)| case_order((!a.is_only_cited, &a.id), (!b.is_only_cited, &b.id)));
    let (numbers, mut positions) = (Vec::from_iter(nodes.iter().map(|node| node.0)), vec![0; stored.case_limit()]);
    (0..).zip(&numbers).for_each(|(position, &number)| positions[number as usize] = position);
    let mut edges = Vec::new();
    for (case, cites) in stored.all_cites()? {
        edges.extend(
            cites.into_iter().map(|it| (positions[case as usize], Cite { case: positions[it.case as usize], ..it })),
        );
    }
    Ok((of_cases(nodes.into_iter().map(|node| node.1).collect(), &edges), numbers))
}

/// Each edge is a citing node, and what it cites.
pub(crate) fn of_cases(nodes: Vec<Node>, edges: &[(NodeId, Cite)]) -> Network {
    let layer = |treatment: Treatment| {
        let in_layer = edges.iter().filter(move |edge| edge.1.treatment == treatment);
        let in_layer = in_layer.map(|&(citing, cite)| (citing, cite.case, f64::from(cite.mentions)));
        (treatment == Treatment::Cited || in_layer.clone().next().is_some()).then(|| Layer {
            name: treatment.as_str().to_owned(),
            graph: Graph::from_weighted_edges(nodes.len(), Direction::Directed, in_layer),
        })
    };
    let layers = Multilayer::new(nodes.len(), Treatment::ALL.into_par_iter().filter_map(layer).collect());
    Network { subject: Subject::Cases, nodes, layers, measures_use_weights: false }
}

pub(crate) fn node(authority: &Authority) -> Node {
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
        citations(&Corpus::new(texts.iter().enumerate().map(document).collect(), &Silent), &Silent).unwrap()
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
