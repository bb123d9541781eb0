//! The terms that set the cases or parts of a community apart.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::{Corpus, DocumentId, Library};
use crate::error::Result;
use crate::network::{Network, Node};
use crate::progress::Progress;
use crate::text::{Prose, Stemmed, Term, TermRules, WordChoice};
use crate::util::lists::counted;

const TERMS: usize = 5;

/// A term names a community only if one of so many of its texts has it.
const SHARED_BY_ONE_IN: u32 = 8;

/// The most cases that are read. A sample names a community as well as all its cases do.
const MAX_CASES: usize = 1500;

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
    let rules = TermRules { finds_phrases: true, words: WordChoice::LowerCase, ..TermRules::default() };
    let texts = Stemmed::by_rules(&rules, sources.len(), |text| Ok(vec![prose(sources[text].0)?]), progress)?;
    let counts: Vec<_> = (0..sources.len()).into_par_iter().map(|text| counted(texts.stems(text).to_vec())).collect();
    let (mut tallies, mut whole) = (vec![TermUses::default(); community_count], TermUses::default());
    for (counts, &(_, community)) in counts.iter().zip(sources) {
        whole.add(counts);
        tallies[community as usize].add(counts);
    }
    Ok(tallies.par_iter().map(|tally| tally.name(&whole, texts.terms())).collect())
}

/// How much some texts use each term.
#[derive(Clone, Default)]
struct TermUses {
    /// By term, its uses and the texts that have it.
    uses: HashMap<u32, (u32, u32)>,
    total: u64,
    texts: u32,
}

impl TermUses {
    /// Adds a text, given each term's count. Only its logarithm counts, so that one long opinion does not outweigh
    /// what many cases share.
    fn add(&mut self, counts: &[(u32, u32)]) {
        for &(term, count) in counts {
            let ((uses, texts), more) = (self.uses.entry(term).or_default(), 1 + count.ilog2());
            (*uses, *texts) = (*uses + more, *texts + 1);
            self.total += u64::from(more);
        }
        self.texts += 1;
    }

    /// The shared terms that are used more than in the `whole`, by Poisson deviance; in the whole itself, the commonest.
    fn name(&self, whole: &Self, terms: &[Term]) -> String {
        let fewest = self.texts.div_ceil(SHARED_BY_ONE_IN).max(self.texts.min(2));
        let score = |(&term, &(uses, texts)): (&u32, &(u32, u32))| {
            let (uses, share) = (f64::from(uses), self.total as f64 / whole.total as f64);
            let expected = f64::from(whole.uses[&term].0) * share;
            let score = if share == 1.0 { uses } else { uses * (uses / expected).ln() - (uses - expected) };
            let Term { stem, word } = &terms[term as usize];
            // A phrase is rarer than its words, and says more.
            let score = if stem.contains(' ') { 2.0 * score } else { score };
            (texts >= fewest && uses >= expected && word.chars().count() > 2).then_some((score, term))
        };
        let mut scored: Vec<(f64, u32)> = self.uses.iter().filter_map(score).collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let (mut said, mut name) = (Vec::new(), Vec::new());
        for Term { stem, word } in scored.iter().map(|scored| &terms[scored.1 as usize]) {
            if name.len() < TERMS && !stem.split(' ').any(|stem| said.contains(&stem)) {
                said.extend(stem.split(' ').filter(|&stem| stem != "of"));
                name.push(word.as_str());
            }
        }
        name.join("; ")
    }
}
