//! The terms that set the cases or parts of a community apart.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::{Corpus, DocumentId, Library};
use crate::error::Result;
use crate::network::{Network, Node, TermIndex};
use crate::progress::Progress;
use crate::text::{Prose, Stemmed};

const TERMS: usize = 5;

/// The most cases that are read. A sample names a community as well as all its cases do.
const MAX_CASES: usize = 6000;

/// By community, its most distinctive terms as one text, which is empty if none of its cases is read.
pub(super) fn of_cases(
    library: &dyn Library,
    network: &Network,
    membership: &[u32],
    community_count: usize,
    progress: &dyn Progress,
) -> Result<Vec<String>> {
    let documents = |node: usize| -> Result<Vec<(DocumentId, u32)>> {
        let Some(case) = library.case_with_id(&network.nodes[node].id)? else { return Ok(Vec::new()) };
        Ok(library.case(case)?.texts.iter().map(|copies| (copies[0], membership[node])).collect())
    };
    let nodes = sample(&network.nodes, membership, community_count, MAX_CASES);
    let sources = nodes.into_par_iter().map(documents).collect::<Result<Vec<_>>>()?.concat();
    distinctive(&sources, |document| library.prose_of(document), community_count, progress)
}

/// The same for the parts of acts.
pub(super) fn of_parts(
    corpus: &Corpus,
    network: &Network,
    membership: &[u32],
    community_count: usize,
    progress: &dyn Progress,
) -> Result<Vec<String>> {
    let parts = network.nodes.iter().zip(membership).filter_map(|(node, &community)| Some((node.part?, community)));
    distinctive(&Vec::from_iter(parts), |place| place.prose(corpus), community_count, progress)
}

/// The held nodes in order. If there are over `most`, equally many of each community, which their ids choose.
fn sample(nodes: &[Node], membership: &[u32], community_count: usize, most: usize) -> Vec<usize> {
    let mut held = Vec::from_iter((0..nodes.len()).filter(|&node| !nodes[node].is_only_cited));
    if held.len() <= most {
        return held;
    }
    let mut sizes = vec![0_usize; community_count];
    membership.iter().for_each(|&community| sizes[community as usize] += 1);
    held.par_sort_by_cached_key(|&node| {
        (Reverse(sizes[membership[node] as usize]), membership[node], xxh3_64(nodes[node].id.as_bytes()))
    });
    let groups = Vec::from_iter(held.chunk_by(|&a, &b| membership[a] == membership[b]));
    let fits = |&each: &usize| groups.iter().map(|group| group.len().min(each)).sum::<usize>() <= most;
    let each = (1..=most).take_while(fits).last().unwrap_or(1);
    let mut chosen = Vec::from_iter(groups.iter().flat_map(|group| group.iter().take(each)).take(most).copied());
    chosen.sort_unstable();
    chosen
}

/// Each of `sources` is something that has prose, and its community.
fn distinctive<T: Copy + Sync>(
    sources: &[(T, u32)],
    prose: impl Fn(T) -> Result<Prose<'static>> + Sync,
    community_count: usize,
    progress: &dyn Progress,
) -> Result<Vec<String>> {
    let texts = Stemmed::new(sources.len(), |text| Ok(vec![prose(sources[text].0)?]), progress)?;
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
    Ok(tallies.iter().map(words).collect())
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
