//! Stems, and the sentences that they share.

use foldhash::HashMap;
use rayon::prelude::*;

use super::projection::{Lists, shared_pairs};
use super::{Evidence, Network, Node, Subject, Usage};
use crate::corpus::{Corpus, DocumentId};
use crate::error::{Error, Result};
use crate::graph::{Direction, Graph, Multilayer, NodeId};
use crate::progress::Progress;
use crate::text::{Stemmer, for_each_word};

/// What a term edge weighs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TermWeight {
    /// The number of sentences that hold both stems
    #[default]
    Count,
    /// Normalised pointwise mutual information; pairs that meet no more often than by chance are left out
    Npmi,
}

/// Normalised pointwise mutual information of two stems that are in `a` and `b` of `all` sentences, and share `both`:
/// 0 if they meet by chance, 1 if neither is ever without the other.
pub fn npmi(both: f64, a: u32, b: u32, all: u32) -> f64 {
    let all = f64::from(all);
    if both == all { 1.0 } else { (both * all / (f64::from(a) * f64::from(b))).ln() / (all / both).ln() }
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
}

/// The words of some documents, numbered within them.
#[derive(Default)]
struct Batch {
    numbers: HashMap<Box<str>, u32>,
    uses: Vec<usize>,
    places: Vec<Evidence>,
    words_of: Lists,
}

impl Batch {
    fn read(&mut self, corpus: &Corpus, document: DocumentId) {
        let (text, entry) = (corpus.text(document), &corpus.entries()[document]);
        let mut masked = entry.mention_spans();
        masked.insert(0, 0..entry.header.end);
        let mut words = Vec::new();
        for sentence in corpus.sentences(document) {
            words.clear();
            for_each_word(text, sentence.clone(), &masked, |word| {
                let number = self.numbers.get(word).copied().unwrap_or_else(|| {
                    self.numbers.insert(word.into(), self.uses.len() as u32);
                    self.uses.push(0);
                    self.uses.len() as u32 - 1
                });
                self.uses[number as usize] += 1;
                words.push(number);
            });
            self.words_of.push(&words);
            self.places.push(Evidence { document, sentence });
        }
    }

    fn stems(&self, stem_of: &HashMap<&str, u32>) -> Lists {
        let mut own = vec![None; self.uses.len()];
        self.numbers.iter().for_each(|(word, &number)| own[number as usize] = stem_of.get(&**word).copied());
        let (mut lists, mut stems) = (Lists::default(), Vec::new());
        for words in self.words_of.iter() {
            stems.clear();
            stems.extend(words.iter().filter_map(|&word| own[word as usize]));
            stems.sort_unstable();
            stems.dedup();
            lists.push(&stems);
        }
        lists
    }
}

/// The stems in order, each labelled with its commonest word, and the stem of each word that is not a stop word.
fn vocabulary(batches: &[Batch]) -> (Vec<Node>, HashMap<&str, u32>) {
    let mut uses: HashMap<&str, usize> = HashMap::default();
    for batch in batches {
        batch.numbers.iter().for_each(|(word, &number)| *uses.entry(word).or_default() += batch.uses[number as usize]);
    }
    let stemmer = Stemmer::english();
    let stemmed =
        uses.par_iter().filter_map(|(&word, &uses)| Some((stemmer.stem(word)?, std::cmp::Reverse(uses), word)));
    let mut stemmed: Vec<_> = stemmed.collect();
    stemmed.par_sort_unstable();
    let (mut stems, mut stem_of) = (Vec::new(), HashMap::default());
    for (number, words) in (0..).zip(stemmed.chunk_by(|a, b| a.0 == b.0)) {
        stems.push(Node { id: words[0].0.clone(), name: Some(words[0].2.to_owned()), ..Node::default() });
        stem_of.extend(words.iter().map(|word| (word.2, number)));
    }
    (stems, stem_of)
}

impl TermIndex {
    /// Splits and stems `documents`. Each distinct word is stemmed once.
    pub fn new(corpus: &Corpus, documents: &[DocumentId], progress: &dyn Progress) -> Self {
        progress.start("Reading sentences", documents.len() as u64);
        let read = |documents: &[DocumentId]| {
            let mut batch = Batch::default();
            for &document in documents {
                batch.read(corpus, document);
                progress.advance(1);
            }
            batch
        };
        let batch_size = documents.len().div_ceil(4 * rayon::current_num_threads()).max(1);
        let batches: Vec<Batch> = documents.par_chunks(batch_size).map(read).collect();
        let (mut stems, stem_of) = vocabulary(&batches);
        let mut stems_of = Lists::default();
        for lists in batches.par_iter().map(|batch| batch.stems(&stem_of)).collect::<Vec<_>>() {
            lists.iter().for_each(|sentence| stems_of.push(sentence));
        }
        let places: Vec<Evidence> = batches.into_iter().flat_map(|batch| batch.places).collect();
        let sentences_of = stems_of.transposed(stems.len());
        stems.par_iter_mut().enumerate().for_each(|(stem, node)| {
            let sentences = sentences_of.get(stem);
            let documents = sentences.chunk_by(|&a, &b| places[a as usize].document == places[b as usize].document);
            node.usage = Usage { sentences: sentences.len() as u32, documents: documents.count() as u32 };
        });
        Self { stems, places, stems_of, sentences_of }
    }

    /// Each sentence in order, with its stems in alphabetical order.
    pub fn sentences(&self) -> impl Iterator<Item = (&Evidence, impl Iterator<Item = &str>)> {
        let named = |stems| <[u32]>::iter(stems).map(|&stem| self.stems[stem as usize].id.as_str());
        self.places.iter().zip(self.stems_of.iter().map(named))
    }

    /// The commonest word that has this stem.
    pub fn word(&self, stem: &str) -> Option<&str> {
        self.stems.binary_search_by(|node| node.id.as_str().cmp(stem)).ok().map(|at| self.stems[at].label())
    }

    /// The first sentence that holds both stems.
    pub fn evidence(&self, a: &str, b: &str) -> Option<Evidence> {
        let sentences = |stem: &str| {
            self.stems.binary_search_by(|node| node.id.as_str().cmp(stem)).ok().map(|at| self.sentences_of.get(at))
        };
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
            let count = total.sentences;
            return Err(Error::NoResult(format!(
                "the term network is empty: no two stems share {min_shared} of the {count} sentences; lower --min-shared or give more text"
            )));
        }
        let edges = edges.map(|(a, b, weight)| (place[a as usize], place[b as usize], weight));
        let layers =
            Multilayer::single("cooccurrence", Graph::from_weighted_edges(nodes.len(), Direction::Undirected, edges));
        Ok(Network { subject: Subject::Terms(total, weight), nodes, layers, measures_use_weights: true })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Document;
    use crate::progress::Silent;

    fn index(text: &str) -> TermIndex {
        let corpus = Corpus::new(vec![Document { text: text.into(), ..Document::default() }], &Silent);
        TermIndex::new(&corpus, &[0], &Silent)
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

    #[test]
    fn npmi_has_its_known_values() {
        assert_eq!([npmi(5.0, 5, 5, 20), npmi(5.0, 10, 10, 20), npmi(7.0, 7, 7, 7)], [1.0, 0.0, 1.0]);
        assert!((npmi(4.0, 4, 8, 16) - 0.5).abs() < 1e-15);
    }
}
