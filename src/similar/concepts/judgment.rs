//! One judgment's concepts: the communities of its own stem network, each with a vector.

use crate::error::Result;
use crate::graph::{Direction, Graph, NodeId};
use crate::metrics::Leiden;
use crate::network::{DEFAULT_MIN_SHARED, shared_pairs};
use crate::progress::{Progress, Silent};
use crate::similar::Collection;
use crate::text::Stemmed;
use crate::util::lists::{Lists, counted};

/// Only the largest communities are concepts, which bounds the cost of a comparison.
const MAX_CONCEPTS: usize = 32;

/// Stems that a judgment keeps using together.
#[derive(Debug, Clone, PartialEq)]
pub struct Concept {
    /// Its stems, as numbers in the vocabulary of the texts, the weightiest in its vector first.
    pub stems: Vec<u32>,
    /// The number of sentences that are about it more than about any other.
    pub sentences: usize,
    /// Its part of the judgment, by the length of those sentences. A judgment's shares sum to 1.
    pub share: f64,
    /// The TF-IDF vector of those sentences, of length 1 and in order of stem.
    pub(super) vector: Vec<(u32, f32)>,
}

/// The concepts of one judgment.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Judgment {
    /// By falling share. A judgment without words has none.
    pub concepts: Vec<Concept>,
    /// Whether its network has no edge, so that all its terms stand as one concept.
    pub is_plain: bool,
}

/// Finds the concepts of the texts in a collection.
#[derive(Debug)]
pub struct ConceptFinder<'c> {
    texts: &'c Stemmed,
    /// By stem, its inverse document frequency among the known texts.
    idf: Vec<f64>,
    seed: u64,
}

impl<'c> ConceptFinder<'c> {
    /// Weighs the stems of `collection`. Its drafts do not affect the weights.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn new(collection: &'c Collection<'_>, seed: u64, progress: &dyn Progress) -> Result<Self> {
        Ok(Self::of_texts(collection.texts(progress)?, seed))
    }

    pub(crate) fn of_texts(texts: &'c Stemmed, seed: u64) -> Self {
        Self { texts, idf: texts.idfs(), seed }
    }

    /// The concepts of a node or a draft.
    ///
    /// # Errors
    /// If its stem network is too large to hold.
    pub fn find(&self, item: NodeId) -> Result<Judgment> {
        let text = item as usize;
        let mut vocabulary = self.texts.stems(text).to_vec();
        if vocabulary.is_empty() {
            return Ok(Judgment::default());
        }
        vocabulary.sort_unstable();
        vocabulary.dedup();
        let sets = self.sentence_sets(text, &vocabulary);
        let mut communities = self.communities(&sets, vocabulary.len())?;
        let is_plain = communities.is_empty();
        if is_plain {
            communities.push((0..vocabulary.len() as u32).collect());
        }
        let sentences = self.sentences_by_community(text, &sets, &communities, &vocabulary);
        let length = |sentences: &[usize]| sentences.iter().map(|&at| self.texts.sentence(at).len()).sum::<usize>();
        let total = length(&sentences.concat()) as f64;
        let concept = |(members, sentences): (&Vec<u32>, &Vec<usize>)| {
            let stems = members.iter().map(|&member| vocabulary[member as usize]).collect();
            self.concept(stems, sentences, length(sentences) as f64 / total)
        };
        let mut concepts: Vec<Concept> =
            communities.iter().zip(&sentences).filter(|(_, sentences)| !sentences.is_empty()).map(concept).collect();
        concepts.sort_by(|a, b| b.share.total_cmp(&a.share));
        Ok(Judgment { concepts, is_plain })
    }

    /// Each sentence's distinct stems, as places in `vocabulary`.
    fn sentence_sets(&self, text: usize, vocabulary: &[u32]) -> Lists {
        let set = |sentence| {
            let place = |stem: &u32| vocabulary.partition_point(|other| other < stem) as u32;
            let mut set: Vec<u32> = self.texts.sentence(sentence).iter().map(place).collect();
            set.sort_unstable();
            set.dedup();
            set
        };
        self.texts.sentences_of(text).map(set).collect()
    }

    /// The members of each community, the largest first. A stem without an edge is in none.
    fn communities(&self, sets: &Lists, stem_count: usize) -> Result<Vec<Vec<u32>>> {
        let pairs = shared_pairs(sets, &sets.transposed(stem_count), DEFAULT_MIN_SHARED, &Silent)?;
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        let edges = pairs.iter().map(|&(a, b, shared)| (a, b, f64::from(shared)));
        let graph = Graph::from_weighted_edges(stem_count, Direction::Undirected, edges);
        let linked: Vec<NodeId> = graph.nodes().filter(|&stem| graph.adjacent(stem).next().is_some()).collect();
        // One seed for all, so that a text has the same concepts wherever it stands.
        let found = Leiden { seed: self.seed, ..Leiden::default() }.communities(&[&graph.subgraph(&linked)], &Silent);
        let mut members = vec![Vec::new(); found.sizes.len()];
        linked.iter().zip(found.membership).for_each(|(&stem, community)| members[community as usize].push(stem));
        members.truncate(MAX_CONCEPTS);
        Ok(members)
    }

    /// Gives each sentence to the community whose stems weigh most in it, if any has a stem there.
    fn sentences_by_community(
        &self,
        text: usize,
        sets: &Lists,
        communities: &[Vec<u32>],
        vocabulary: &[u32],
    ) -> Vec<Vec<usize>> {
        let mut community_of = vec![None; vocabulary.len()];
        for (community, members) in communities.iter().enumerate() {
            members.iter().for_each(|&member| community_of[member as usize] = Some(community));
        }
        let mut sentences = vec![Vec::new(); communities.len()];
        for (sentence, set) in self.texts.sentences_of(text).zip(sets.iter()) {
            let mut weights = vec![0.0; communities.len()];
            for place in set.iter().map(|&place| place as usize) {
                if let Some(community) = community_of[place] {
                    weights[community] += self.idf[vocabulary[place] as usize];
                }
            }
            let present = (0..weights.len()).filter(|&community| weights[community] > 0.0);
            if let Some(community) = present.min_by(|&a, &b| weights[b].total_cmp(&weights[a])) {
                sentences[community].push(sentence);
            }
        }
        sentences
    }

    fn concept(&self, mut stems: Vec<u32>, sentences: &[usize], share: f64) -> Concept {
        let uses = counted(sentences.iter().flat_map(|&sentence| self.texts.sentence(sentence)).copied().collect());
        let weighed = |(stem, count): (u32, u32)| (stem, f64::from(count) * self.idf[stem as usize]);
        let weights: Vec<(u32, f64)> = uses.into_iter().map(weighed).collect();
        let weight = |stem: &u32| weights.binary_search_by_key(stem, |entry| entry.0).map_or(0.0, |at| weights[at].1);
        stems.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let norm = weights.iter().map(|(_, weight)| weight * weight).sum::<f64>().sqrt();
        let vector = weights.iter().map(|&(stem, weight)| (stem, (weight / norm) as f32)).collect();
        Concept { stems, sentences: sentences.len(), share, vector }
    }
}
