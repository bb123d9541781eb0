//! Stems, and the sentences that they share.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::projection::shared_pairs;
use super::{Evidence, Network, Node, Subject, Usage};
use crate::corpus::{Corpus, DocumentId};
use crate::error::{Error, Result};
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};
use crate::progress::Progress;
use crate::text::{Stemmed, Term, TermRules, is_provision, npmi};
use crate::util::lists::Lists;

/// The sentences that two stems share to get an edge, unless the user decides.
pub const DEFAULT_MIN_SHARED: u32 = 4;

/// What a term edge weighs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum TermWeight {
    /// The number of sentences that hold both stems
    #[default]
    Count,
    /// Normalised pointwise mutual information; pairs that meet no more often than by chance are left out
    Npmi,
}

/// The sentences of some documents, each as its set of stems. Headers and mentions give no stems.
#[derive(Debug)]
pub struct TermIndex {
    /// In order of id, which is the stem.
    stems: Vec<Node>,
    /// Where each sentence is.
    places: Vec<Evidence>,
    stems_of: Lists,
    sentences_of: Lists,
    /// What it counts: "sentence", "part" or "link".
    unit: &'static str,
}

fn stemmed(corpus: &Corpus, documents: &[DocumentId], rules: &TermRules, progress: &dyn Progress) -> Result<Stemmed> {
    Stemmed::by_rules(rules, documents.len(), |place| Ok(vec![corpus.prose(documents[place])?]), progress)
}

impl TermIndex {
    /// The layer of its network.
    pub const LAYER: &str = "cooccurrence";

    /// Splits and stems `documents`.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn new(corpus: &Corpus, documents: &[DocumentId], progress: &dyn Progress) -> Result<Self> {
        Self::by_rules(corpus, documents, &TermRules::default(), progress)
    }

    pub(crate) fn by_rules(
        corpus: &Corpus,
        documents: &[DocumentId],
        rules: &TermRules,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Ok(Self::of(&stemmed(corpus, documents, rules, progress)?))
    }

    /// As [`new`](Self::new), for one copy of each text.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn of_corpus(corpus: &Corpus, progress: &dyn Progress) -> Result<Self> {
        let make = || stemmed(corpus, &corpus.distinct_documents(), &TermRules::default(), progress);
        Ok(Self::of(&corpus.cache().try_get_or_make("sentences", progress, make)?))
    }

    /// Indexes the sentences of the known texts.
    pub fn of(texts: &Stemmed) -> Self {
        let sentences = 0..texts.known().checked_sub(1).map_or(0, |last| texts.sentences_of(last).end);
        let is_word: Vec<bool> = texts.terms().iter().map(|term| !is_provision(&term.stem)).collect();
        let add_set = |(mut sets, mut set): (Lists, Vec<u32>), sentence| {
            texts.sentence(sentence).clone_into(&mut set);
            set.retain(|&stem| is_word[stem as usize]);
            set.sort_unstable();
            set.dedup();
            sets.push(&set);
            (sets, set)
        };
        let mut stems_of = Lists::default();
        for (sets, _) in sentences.clone().into_par_iter().fold(Default::default, add_set).collect::<Vec<_>>() {
            stems_of.append(&sets);
        }
        let places = sentences.map(|sentence| texts.place(sentence));
        let places: Vec<Evidence> = places.map(|(document, sentence)| Evidence { document, sentence }).collect();
        Self::of_sets(texts, places, stems_of, "sentence")
    }

    /// Indexes pairs of texts in the place of sentences, each as the stems that both hold. `unit` says what a pair is.
    pub(super) fn of_pairs(texts: &Stemmed, pairs: impl Iterator<Item = (usize, usize)>, unit: &'static str) -> Self {
        let (mut places, mut stems_of) = (Vec::new(), Lists::default());
        let set = |text: usize| texts.stems(text).iter().copied().collect::<BTreeSet<u32>>();
        for (a, b) in pairs.filter(|pair| !texts.sentences_of(pair.0).is_empty()) {
            let sentences = texts.sentences_of(a);
            let ((document, first), (_, last)) = (texts.place(sentences.start), texts.place(sentences.end - 1));
            places.push(Evidence { document, sentence: first.start..last.end });
            stems_of.push_from(set(a).intersection(&set(b)).copied());
        }
        Self::of_sets(texts, places, stems_of, unit)
    }

    fn of_sets(texts: &Stemmed, places: Vec<Evidence>, stems_of: Lists, unit: &'static str) -> Self {
        let node = |Term { stem, word }: &Term| Node { id: stem.clone(), name: Some(word.clone()), ..Node::default() };
        let mut stems: Vec<Node> = texts.terms().iter().map(node).collect();
        let sentences_of = stems_of.transposed(stems.len());
        stems.par_iter_mut().enumerate().for_each(|(stem, node)| {
            let sentences = sentences_of.get(stem);
            let documents = sentences.chunk_by(|&a, &b| places[a as usize].document == places[b as usize].document);
            node.usage = Usage { sentences: sentences.len() as u32, documents: documents.count() as u32 };
        });
        Self { stems, places, stems_of, sentences_of, unit }
    }

    /// What it counts: "sentence", "part" or "link".
    pub fn unit(&self) -> &'static str {
        self.unit
    }

    /// Each sentence in order, with its stems in alphabetical order.
    pub fn sentences(&self) -> impl Iterator<Item = (&Evidence, impl Iterator<Item = &str>)> {
        let named = |stems| <[u32]>::iter(stems).map(|&stem| self.stems[stem as usize].id.as_str());
        self.places.iter().zip(self.stems_of.iter().map(named))
    }

    /// The commonest word that has this stem.
    pub fn word(&self, stem: &str) -> Option<&str> {
        self.number(stem).map(|at| self.stems[at].label())
    }

    /// Calls `visit` with the document and the stems of each sentence that holds `stem`, in order.
    pub(super) fn for_each_sentence_with(&self, stem: usize, mut visit: impl FnMut(DocumentId, &[u32])) {
        for &sentence in self.sentences_of.get(stem) {
            visit(self.places[sentence as usize].document, self.stems_of.get(sentence as usize));
        }
    }

    /// The stems, by their numbers.
    pub(super) fn stems(&self) -> &[Node] {
        &self.stems
    }

    fn number(&self, stem: &str) -> Option<usize> {
        self.stems.binary_search_by(|node| node.id.as_str().cmp(stem)).ok()
    }

    /// The first sentence that holds both stems.
    pub fn evidence(&self, a: &str, b: &str) -> Option<Evidence> {
        let sentences = |stem: &str| self.number(stem).map(|at| self.sentences_of.get(at));
        let (a, b) = (sentences(a)?, sentences(b)?);
        let (fewer, more) = if a.len() < b.len() { (a, b) } else { (b, a) };
        fewer
            .iter()
            .find(|sentence| more.binary_search(sentence).is_ok())
            .map(|&first| self.places[first as usize].clone())
    }

    /// An edge between two stems that share at least `min_shared` sentences. A stem with no edge is left out.
    pub fn network(&self, min_shared: u32, weight: TermWeight, progress: &dyn Progress) -> Result<Network> {
        let total = Usage {
            sentences: self.stems_of.iter().filter(|stems| !stems.is_empty()).count() as u32,
            documents: self.places.chunk_by(|a, b| a.document == b.document).count() as u32,
        };
        let sentences = |stem: NodeId| self.stems[stem as usize].usage.sentences;
        let weigh = |&(a, b, both): &(NodeId, NodeId, u32)| match weight {
            TermWeight::Count => (a, b, f64::from(both)),
            TermWeight::Npmi => (a, b, npmi(f64::from(both), sentences(a), sentences(b), total.sentences)),
        };
        let pairs = shared_pairs(&self.stems_of, &self.sentences_of, min_shared, progress)?;
        let edges = pairs.iter().map(weigh).filter(|edge| edge.2 > 0.0);
        let mut is_linked = vec![false; self.stems.len()];
        edges.clone().for_each(|(a, b, _)| (is_linked[a as usize], is_linked[b as usize]) = (true, true));
        let (mut nodes, mut place) = (Vec::new(), Vec::new());
        for (stem, is_linked) in self.stems.iter().zip(is_linked) {
            place.push(nodes.len() as NodeId);
            nodes.extend(is_linked.then(|| stem.clone()));
        }
        if nodes.is_empty() {
            let (count, unit) = (total.sentences, self.unit);
            return Err(Error::NoTerms { cause: format!("no two stems share {min_shared} of the {count} {unit}s") });
        }
        let edges = edges.map(|(a, b, weight)| (place[a as usize], place[b as usize], weight));
        let layers =
            Multilayer::single(Self::LAYER, Graph::from_weighted_edges(nodes.len(), Direction::Undirected, edges));
        Ok(Network { subject: Subject::Terms(total, weight), nodes, layers, measures_use_weights: true })
    }
}

/// The networks of several indexes as the layers of one. A layer may be empty, but not all.
pub(crate) fn term_layers(
    indexes: &[(String, TermIndex)],
    min_shared: u32,
    weight: TermWeight,
    progress: &dyn Progress,
) -> Result<Network> {
    let mut networks = Vec::new();
    for (_, index) in indexes {
        networks.push(match index.network(min_shared, weight, progress) {
            Ok(network) => Some(network),
            Err(Error::NoTerms { .. }) => None,
            Err(error) => return Err(error),
        });
    }
    let mut nodes: Vec<Node> = networks.iter().flatten().flat_map(|network| network.nodes.iter().cloned()).collect();
    nodes.sort_by(|a, b| a.id.cmp(&b.id));
    nodes.dedup_by(|a, b| a.id == b.id);
    if nodes.is_empty() {
        return Err(Error::NoTerms { cause: format!("no two stems share {min_shared} links of one label") });
    }
    let places = indexes.iter().flat_map(|(_, index)| index.places.iter().map(|place| place.document));
    let sentences = indexes.iter().map(|(_, index)| index.places.len() as u32).sum();
    let total = Usage { sentences, documents: places.collect::<BTreeSet<_>>().len() as u32 };
    for node in &mut nodes {
        let uses = indexes.iter().filter_map(|(_, index)| Some(index.stems[index.number(&node.id)?].usage));
        node.usage.sentences = uses.map(|usage| usage.sentences).sum();
    }
    let layer = |((name, _), network): (&(String, TermIndex), &Option<Network>)| {
        let place = |network: &Network, node| nodes.partition_point(|other| other.id < network.node(node).id) as NodeId;
        let edges = network.iter().flat_map(|network| {
            let graph = &network.layers.layers()[0].graph;
            graph.edges().map(move |(a, b, weight)| (place(network, a), place(network, b), weight))
        });
        Layer { name: name.clone(), graph: Graph::from_weighted_edges(nodes.len(), Direction::Undirected, edges) }
    };
    let layers = Multilayer::new(nodes.len(), indexes.iter().zip(&networks).map(layer).collect());
    Ok(Network { subject: Subject::Terms(total, weight), nodes, layers, measures_use_weights: true })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Document;
    use crate::progress::Silent;

    fn index(text: &str) -> TermIndex {
        let corpus = Corpus::new(vec![Document { text: text.into(), ..Document::default() }], &Silent);
        TermIndex::new(&corpus, &[0], &Silent).unwrap()
    }

    #[test]
    fn an_edge_counts_sentences_and_a_stem_takes_its_commonest_word() {
        let text = "The searches were warrantless searches. A search is warrantless, as in Holt v. Marsh, 5 U.S. 1. \
            Warrantless searches are void. It is void, see Holt v. Marsh, 5 U.S. 1.";
        let network = index(text).network(2, TermWeight::Count, &Silent).unwrap();
        let labels: Vec<_> = network.nodes.iter().map(|node| (&*node.id, node.label())).collect();
        assert_eq!(labels, [("search", "searches"), ("warrantless", "warrantless")]);
        assert_eq!(network.graph().edges().collect::<Vec<_>>(), [(0, 1, 3.0)]);
        assert_eq!(&text[index(text).evidence("void", "search").unwrap().sentence], "Warrantless searches are void.");
    }
}
