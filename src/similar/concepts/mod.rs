//! Likeness by concepts, after Wagh and Anand (2020): the communities of each judgment's own stem network.

mod comparison;
mod judgment;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub use self::comparison::Comparison;
pub use self::judgment::{Concept, ConceptFinder, Judgment};
use super::ranking::Ranking;
use super::{Eligible, Match, Similarity};
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::text::Stemmed;
use crate::util::lists::Lists;

/// The concepts of every node and draft.
pub(super) struct Concepts {
    judgments: Vec<Judgment>,
    /// Each node that has concepts, with the number of its first. Drafts are not here.
    indexed: Vec<(NodeId, usize)>,
    concept_count: usize,
    /// By stem, the numbered concepts whose vectors have it, with their values.
    postings: Lists<(u32, f32)>,
}

pub(super) fn fit(texts: &Stemmed, seed: u64, progress: &dyn Progress) -> Result<Concepts> {
    let finder = ConceptFinder::of_texts(texts, seed);
    progress.start("Finding concepts", texts.count() as u64);
    let found = (0..texts.count() as NodeId).into_par_iter().map(|item| finder.find(item));
    let judgments: Vec<Judgment> =
        found.map(|judgment| progress.check().and(judgment)).inspect(|_| progress.advance(1)).collect::<Result<_>>()?;
    let plain = judgments.iter().filter(|judgment| judgment.is_plain).count();
    if plain > 0 {
        let all = judgments.iter().filter(|judgment| !judgment.concepts.is_empty()).count();
        progress
            .note(&format!("{plain} of {all} texts fell back to plain terms: no two stems share over 3 sentences."));
    }
    let (mut indexed, mut vectors) = (Vec::new(), Lists::default());
    for (node, judgment) in (0..).zip(&judgments[..texts.known()]).filter(|(_, text)| !text.concepts.is_empty()) {
        indexed.push((node, vectors.len()));
        judgment.concepts.iter().for_each(|concept| vectors.push(&concept.vector));
    }
    let postings = vectors.bucketed(texts.terms().len(), |concept, (stem, value)| (stem as usize, (concept, value)));
    Ok(Concepts { judgments, indexed, concept_count: vectors.len(), postings })
}

impl Concepts {
    /// The cosines of `concept` with all the numbered ones, each summed in order of stem as in a [`Comparison`].
    fn cosines(&self, concept: &Concept) -> Vec<f64> {
        let mut dots = vec![0.0; self.concept_count];
        for &(stem, value) in &concept.vector {
            for &(other, weight) in self.postings.get(stem as usize) {
                dots[other as usize] += f64::from(value) * f64::from(weight);
            }
        }
        dots
    }

    fn search(&self, query: NodeId, top: usize, eligible: &Eligible) -> Vec<Match> {
        let asked = &self.judgments[query as usize];
        if asked.concepts.is_empty() {
            return Vec::new();
        }
        let cosines: Vec<Vec<f64>> = asked.concepts.iter().map(|concept| self.cosines(concept)).collect();
        let scored = |&(node, first): &(NodeId, usize)| Match {
            node,
            score: comparison::score(asked, &self.judgments[node as usize], |row, column| cosines[row][first + column]),
        };
        Ranking::best(top, self.indexed.iter().filter(|&&(node, _)| node != query && eligible(query, node)).map(scored))
    }
}

impl Similarity for Concepts {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        Comparison::new(&self.judgments[a as usize], &self.judgments[b as usize]).score
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        progress.start("Searching", queries.len() as u64);
        queries
            .par_iter()
            .map(|&query| if progress.is_cancelled() { Vec::new() } else { self.search(query, top, eligible) })
            .inspect(|_| progress.advance(1))
            .collect()
    }
}
