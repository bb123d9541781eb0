//! Describes each case by what other courts say where they cite it.

use std::ops::Range;

use rayon::prelude::*;

use super::phrases::{Excerpts, Phrases};
use crate::corpus::{AuthorityId, Corpus};
use crate::graph::NodeId;
use crate::shelf::Shelf;
use crate::text::Stemmed;

/// A citation often has a sentence to itself, so sentences are added on each side until it has this many stems.
const CONTEXT: usize = 35;

/// A sentence of more stems is a list and is not used. The context extends at most `REACH` sentences each way.
const LONGEST_SENTENCE: usize = 250;
const REACH: usize = 8;

/// For each node, the sentences around its citations.
pub(super) fn describe(
    corpus: &Corpus,
    texts: &Stemmed,
    node_of: impl Fn(AuthorityId) -> Option<NodeId> + Sync,
) -> Vec<Excerpts> {
    let said_by = |citing: NodeId| {
        let mut found = Vec::new();
        let sentences: Vec<usize> = texts.sentences_of(citing as usize).collect();
        for in_document in sentences.chunk_by(|&a, &b| texts.place(a).0 == texts.place(b).0) {
            let entry = &corpus.entries()[texts.place(in_document[0]).0];
            for (mention, target) in entry.mentions.iter().zip(&entry.targets) {
                let cited = target.case().and_then(&node_of);
                let Some(cited) = cited.filter(|&cited| cited != citing) else { continue };
                let place = in_document.partition_point(|&sentence| texts.place(sentence).1.end <= mention.span.start);
                found.extend(context(texts, in_document, place).map(|context| (cited, context)));
            }
        }
        found
    };
    let mut found: Vec<_> = (0..texts.known() as NodeId).into_par_iter().flat_map_iter(said_by).collect();
    found.par_sort_unstable_by_key(|(cited, context)| (*cited, context.start, context.end));
    let mut excerpts: Vec<Excerpts> = vec![Vec::new(); texts.known()];
    for (cited, context) in found {
        let merged = &mut excerpts[cited as usize];
        match merged.last_mut() {
            Some(last) if context.start < last.end => last.end = last.end.max(context.end),
            _ => merged.push(context),
        }
    }
    excerpts
}

/// The sentences around the one at `place` among a document's.
fn context(texts: &Stemmed, sentences: &[usize], place: usize) -> Option<Range<usize>> {
    let length = |&sentence: &usize| Some(texts.sentence(sentence).len()).filter(|&len| len <= LONGEST_SENTENCE);
    let middle = length(sentences.get(place)?)?;
    let taken = |side: &mut dyn Iterator<Item = &usize>| {
        let mut stems = middle / 2;
        let is_wanted = |&length: &usize| {
            stems += length;
            stems - length < CONTEXT
        };
        side.take(REACH).map_while(length).take_while(is_wanted).count()
    };
    let (before, after) = (taken(&mut sentences[..place].iter().rev()), taken(&mut sentences[place + 1..].iter()));
    Some(sentences[place] - before..sentences[place] + after + 1)
}

/// Tells a passage that states the law from one that tells the facts, by how often its words stand near citations.
pub(super) struct LegalLanguage {
    /// For each stem, the log ratio of its chance of standing near a citation to that of the average stem.
    log_ratios: Shelf<f64>,
}

impl LegalLanguage {
    /// Smoothing: each stem gets this many more uses, at the average rate.
    const PRIOR: f64 = 20.0;

    pub fn new(descriptions: &Phrases) -> Self {
        Self { log_ratios: descriptions.get_or_make("leanings", || Self::log_ratios(descriptions)) }
    }

    fn log_ratios(descriptions: &Phrases) -> Shelf<f64> {
        let texts = &descriptions.texts;
        let mut is_near = vec![false; texts.sentence_count()];
        let nodes = 0..texts.known();
        let excerpts = nodes.clone().flat_map(|node| descriptions.excerpts(node as NodeId));
        excerpts.for_each(|sentences| is_near[sentences.clone()].fill(true));
        let mut uses = vec![(0.0, 0.0); texts.terms().len()];
        for sentence in nodes.flat_map(|node| texts.sentences_of(node)) {
            for &stem in texts.sentence(sentence) {
                let (near, all) = &mut uses[stem as usize];
                (*near, *all) = (*near + f64::from(is_near[sentence]), *all + 1.0);
            }
        }
        let (near, all) = uses.iter().fold((1.0, 1.0), |sum, stem| (sum.0 + stem.0, sum.1 + stem.1));
        let usual = near / all;
        let log_ratio = |(near, all): (f64, f64)| ((near / usual + Self::PRIOR) / (all + Self::PRIOR)).ln();
        uses.into_iter().map(log_ratio).collect()
    }

    /// The mean log ratio of some stems: above 0 for law, and below it for facts.
    pub fn of(&self, stems: &[u32]) -> f64 {
        stems.iter().map(|&stem| self.log_ratios[stem as usize]).sum::<f64>() / stems.len().max(1) as f64
    }
}
