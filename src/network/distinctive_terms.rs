//! The terms that set the cases or parts of a community apart.

use foldhash::HashMap;

use crate::corpus::{Corpus, DocumentId};
use crate::network::parts::PartPlace;
use crate::network::{Network, Subject, TermIndex};
use crate::progress::Progress;
use crate::text::Stemmed;

const TERMS: usize = 5;

/// Some of the words of a node.
enum Words {
    Document(DocumentId),
    Part(PartPlace),
}

/// By community, its most distinctive terms as one text, which is empty if the corpus holds none of its cases.
pub(super) fn distinctive(
    corpus: &Corpus,
    network: &Network,
    membership: &[u32],
    community_count: usize,
    progress: &dyn Progress,
) -> Vec<String> {
    let by_id: HashMap<&str, u32> =
        network.nodes.iter().map(|node| node.id.as_str()).zip(membership.iter().copied()).collect();
    let of_document = |document: DocumentId| {
        let case = &corpus.authorities()[corpus.entries()[document].case as usize];
        Some((Words::Document(document), *by_id.get(case.id.as_str())?))
    };
    let sources: Vec<(Words, u32)> = if network.subject == Subject::Parts {
        network
            .nodes
            .iter()
            .zip(membership)
            .filter_map(|(node, &community)| Some((Words::Part(node.part?), community)))
            .collect()
    } else {
        corpus.distinct_documents().into_iter().filter_map(of_document).collect()
    };
    let prose = |text: usize| match sources[text].0 {
        Words::Document(document) => vec![corpus.prose(document)],
        Words::Part(place) => vec![place.prose(corpus)],
    };
    let texts = Stemmed::new(sources.len(), prose, progress);
    let index = TermIndex::of(&texts);

    let (mut tallies, mut whole) = (vec![StemUses::default(); community_count], StemUses::default());
    let mut sentences = index.sentences();
    for (text, &(_, community)) in sources.iter().enumerate() {
        let mut counts: HashMap<&str, u32> = HashMap::default();
        for (_, stems) in sentences.by_ref().take(texts.sentences_of(text).len()) {
            stems.for_each(|stem| *counts.entry(stem).or_default() += 1);
        }
        whole.add(&counts);
        tallies[community as usize].add(&counts);
    }
    let words = |tally: &StemUses| {
        tally.most_distinctive(&whole).into_iter().filter_map(|stem| index.word(stem)).collect::<Vec<_>>().join("; ")
    };
    tallies.iter().map(words).collect()
}

/// How much some documents use each stem.
#[derive(Clone, Default)]
struct StemUses<'s> {
    uses: HashMap<&'s str, u64>,
    total: u64,
}

impl<'s> StemUses<'s> {
    /// Adds a document, given each stem's number of sentences. Only their square root counts, so that the names in one
    /// long opinion do not outweigh what many cases share.
    fn add(&mut self, sentences: &HashMap<&'s str, u32>) {
        for (&stem, &count) in sentences {
            let uses = u64::from(count.isqrt());
            *self.uses.entry(stem).or_default() += uses;
            self.total += uses;
        }
    }

    /// The stems that are used more than in the `whole`, by Poisson deviance. In the whole itself, the commonest.
    fn most_distinctive(&self, whole: &Self) -> Vec<&'s str> {
        let score = |stem: &str, uses: f64| {
            if self.total == whole.total {
                return Some(uses);
            }
            let expected = whole.uses[stem] as f64 * self.total as f64 / whole.total as f64;
            (uses > expected).then(|| uses * (uses / expected).ln() - (uses - expected))
        };
        let mut scored: Vec<(f64, &str)> =
            self.uses.iter().filter_map(|(&stem, &uses)| Some((score(stem, uses as f64)?, stem))).collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        scored.into_iter().take(TERMS).map(|(_, stem)| stem).collect()
    }
}
