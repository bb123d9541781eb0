//! Cases from outside a network, each described as if it alone had been added: it cites, and nothing cites it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::cite::treatment::Treatment;
use crate::corpus::{Corpus, Draft};
use crate::document::{Date, Document};
use crate::error::Result;
use crate::graph::{Graph, Layer, Multilayer, NodeId};
use crate::metrics::{Embedding, Measure, MeasureOptions};
use crate::network::{Network, NetworkOptions, Node, Subject, View};
use crate::progress::Progress;
use crate::similar::Collection;

/// A case, with the id, the layer and the weight of each of its citations.
pub(super) struct Newcomer {
    node: Node,
    cites: Vec<(String, String, f64)>,
}

fn later_cases(latest: &Network, date: Date) -> impl Iterator<Item = (NodeId, &Node)> {
    let is_later = move |node: &Node| !node.is_only_cited && node.date.and_then(|it| it.is_by(date)) == Some(false);
    (0..).zip(&latest.nodes).filter(move |(_, node)| is_later(node))
}

/// The cases after `date`, each as one document with all its opinions.
pub(super) fn later_documents(latest: &Network, corpus: &Corpus, date: Date) -> Result<Vec<Document>> {
    let document = |(_, node): (NodeId, &Node)| {
        let case = &corpus.authorities()[corpus.authority(&node.id)? as usize];
        let texts = case.texts.iter().map(|copies| Ok(corpus.text(copies[0])?.to_string())).collect::<Result<Vec<_>>>();
        let mut metadata = corpus.entries()[case.texts[0][0]].metadata.clone();
        (metadata.id, metadata.name, metadata.date, metadata.parts) =
            (node.id.clone(), node.name.clone(), node.date, Vec::new());
        Some(texts.map(|texts| Document { metadata, text: texts.join("\n\n") }))
    };
    later_cases(latest, date).filter_map(document).collect()
}

impl Newcomer {
    /// The nodes of an edge list that are dated after `date`.
    pub fn later_nodes(latest: &Network, date: Date) -> Vec<Self> {
        let newcomer = |(number, node): (NodeId, &Node)| {
            let cites = latest.layers.layers().iter().flat_map(|layer| {
                let cite = |(to, weight)| (latest.node(to).id.clone(), layer.name.clone(), weight);
                layer.graph.outgoing().weighted(number).map(cite)
            });
            Self { node: node.clone(), cites: cites.collect() }
        };
        later_cases(latest, date).map(newcomer).collect()
    }

    pub fn of_draft(draft: &Draft, corpus: &Corpus) -> Self {
        let (header, mentions) = (&draft.entry.header, &draft.mentions);
        let id = |case: u32| (Some(case) != draft.same_as).then(|| corpus.authorities()[case as usize].id.clone());
        let cite = |(place, reading): (usize, &crate::cite::treatment::Reading)| {
            let source = mentions.list[place].source(&mentions.list);
            let unknown = || source.citations.first().filter(|_| source.is_case_address()).map(ToString::to_string);
            Some((mentions.targets[place].case().map_or_else(unknown, id)?, reading.treatment.as_str().to_owned(), 1.0))
        };
        let mut cites = Vec::from_iter(draft.readings().iter().enumerate().filter_map(cite));
        let linked = mentions.links.iter().filter_map(|&case| id(case)).filter(|id| cites.iter().all(|it| it.0 != *id));
        cites.extend(Vec::from_iter(linked.map(|id| (id, Treatment::Cited.as_str().to_owned(), 1.0))));
        let node = Node {
            id: draft.entry.metadata.id.clone(),
            name: header.name.clone(),
            date: header.date,
            court: header.court.clone(),
            citations: header.citations.iter().map(ToString::to_string).collect(),
            ..Node::default()
        };
        Self { node, cites }
    }
}

/// The nodes of a network and then some newcomers, which have no edges among them.
pub(super) struct Newcomers {
    /// After those come the cases that only newcomers cite.
    pub all: Network,
    pub numbers: std::ops::Range<NodeId>,
    /// By newcomer, the known nodes that it cites in the graph that measures see, with their weights.
    cited: Vec<(Vec<NodeId>, Vec<f64>)>,
}

impl Newcomers {
    pub fn new(View { network, options, .. }: &View<'_>, newcomers: Vec<Newcomer>) -> Self {
        let known = network.nodes.len() as NodeId;
        let numbers = known..known + newcomers.len() as NodeId;
        let mut nodes = Vec::from_iter(network.nodes.iter().chain(newcomers.iter().map(|it| &it.node)).cloned());
        let mut by_id: HashMap<&str, NodeId> = network.nodes.iter().map(|node| &*node.id).zip(0..).collect();
        // A known case's degree counts the cases that only it cites, so a newcomer's must too.
        let uncut = NetworkOptions {
            kind: options.kind,
            layers: options.layers.clone(),
            weighted: options.weighted,
            ..Default::default()
        };
        let adds_cited = network.subject == Subject::Cases && *options == uncut;
        let layers = Vec::from_iter(network.layers.layers().iter().chain(network.layers.unselected()));
        let mut added = vec![Vec::new(); layers.len()];
        for (from, Newcomer { cites, .. }) in numbers.clone().zip(&newcomers) {
            for (id, layer, weight) in cites {
                if adds_cited && !by_id.contains_key(&**id) {
                    by_id.insert(id, nodes.len() as NodeId);
                    nodes.push(Node { id: id.clone(), is_only_cited: true, ..Node::default() });
                }
                let place = |name: &str| layers.iter().position(|layer| layer.name == name);
                if let Some((layer, &to)) = place(layer).or(place(Treatment::Cited.as_str())).zip(by_id.get(&**id)) {
                    added[layer].push((from, to, *weight));
                }
            }
        }
        let extended = |(Layer { name, graph }, added): (&&Layer, &Vec<_>)| {
            let with =
                Graph::from_weighted_edges(nodes.len(), graph.direction(), graph.edges().chain(added.iter().copied()));
            Layer { name: name.clone(), graph: if graph.is_weighted() { with } else { with.to_unweighted() } }
        };
        let layers = Multilayer::new(nodes.len(), layers.iter().zip(&added).map(extended).collect());
        let layers = layers.select(|name| network.layers.layers().iter().any(|layer| layer.name == name));
        let all = Network { nodes, layers, ..*network };
        let graph = all.graph();
        let cited =
            numbers.clone().map(|node| graph.outgoing().weighted(node).filter(|edge| edge.0 < known).unzip()).collect();
        drop(graph);
        Self { all, numbers, cited }
    }

    /// The known nodes that a newcomer cites, in order.
    pub fn cited(&self, node: NodeId) -> &[NodeId] {
        &self.cited[(node - self.numbers.start) as usize].0
    }

    /// Their values, given those of the `known` nodes.
    pub fn measured(
        &self,
        measure: Measure,
        known: &[f64],
        cases: &Collection<'_>,
        progress: &dyn Progress,
    ) -> Result<Vec<f64>> {
        use Measure::*;
        let same = |value: f64| vec![value; self.cited.len()];
        Ok(match measure {
            Betweenness | Closeness | Harmonic | Authority | Eigenvector => same(0.0),
            // What nothing cites has the least.
            Pagerank | MultiplexPagerank | Katz => same(known.iter().copied().reduce(f64::min).unwrap_or(0.0)),
            Hub => {
                let authority =
                    crate::metrics::hits(cases.graph()).map_or_else(|_| vec![f64::NAN; known.len()], |it| it.authority);
                let total: f64 = cases.graph().edges().map(|(_, to, weight)| weight * authority[to as usize]).sum();
                let hub = |(nodes, weights): &(Vec<NodeId>, Vec<f64>)| {
                    nodes
                        .iter()
                        .zip(weights)
                        .fold(0.0, |sum, (&to, weight)| sum + weight * authority[to as usize] / total)
                };
                self.cited.iter().map(hub).collect()
            }
            // The greatest k for which k of the cases that it cites are in the k-core.
            Core => Vec::from_iter(self.numbers.clone().map(|node| {
                let mut cores = Vec::from_iter(self.cited(node).iter().map(|&to| known[to as usize]));
                cores.sort_by(|a, b| b.total_cmp(a));
                (1..).zip(cores).take_while(|&(count, core)| core.max(1.0) >= f64::from(count)).count() as f64
            })),
            // These depend only on a node's own edges, and on those among its neighbours.
            Degree | InDegree | OutDegree | Strength | Clustering | MultiplexDegree | LayerDegree | Neighbourhood
            | Relevance | ExclusiveRelevance | Participation => {
                let scores = self.all.scores(&[measure], &MeasureOptions::default(), progress)?;
                self.numbers.clone().map(|node| scores.get(measure, node)).collect()
            }
        })
    }

    /// For each, the community that it cites most, if it cites any; of equals, the larger.
    pub fn communities(&self, membership: &[u32]) -> impl Iterator<Item = Option<u32>> {
        self.cited.iter().map(|(nodes, _)| {
            let mut counts = BTreeMap::<u32, usize>::new();
            nodes.iter().for_each(|&node| *counts.entry(membership[node as usize]).or_default() += 1);
            counts.into_iter().rev().max_by_key(|count| count.1).map(|count| count.0)
        })
    }
}

/// The mean of some nodes' vectors, which stands for a case that cites them.
pub(super) fn mean_vector(embedding: &Embedding, nodes: impl Iterator<Item = NodeId> + Clone) -> Vec<f32> {
    let (mut mean, count) = (vec![0.0; embedding.dimensions()], nodes.clone().count() as f32);
    nodes.for_each(|node| mean.iter_mut().zip(embedding.vector(node)).for_each(|(mean, value)| *mean += value / count));
    mean
}
