//! Joins each part to the few that share most of its stems.

use rayon::prelude::*;

use super::{PartEdge, Reason};
use crate::graph::NodeId;
use crate::network::Evidence;
use crate::text::Stemmed;
use crate::util::lists::{self, counted};

/// A part is joined to its nearest few, if their cosine is high enough.
const NEAREST: usize = 5;
const MIN_COSINE: f64 = 0.2;

/// Candidates come from the top postings of a part's top stems, which bounds the cost for each part.
const STEMS_SOUGHT: usize = 40;
const POSTINGS_SOUGHT: usize = 300;
const CANDIDATES: usize = 60;

/// The shared words that are given as an edge's reason.
const NAMED: usize = 5;

/// Numbers with their weights.
type Weights = Vec<(u32, f64)>;

/// Undirected edges between texts that share at least `min_shared` stems, each weighing its TF-IDF cosine.
/// A stem does not count if its commonest word `is_left_out`.
pub(super) fn edges(texts: &Stemmed, min_shared: u32, is_left_out: impl Fn(&str) -> bool) -> Vec<PartEdge> {
    let vectors = vectors(texts, &Vec::from_iter(texts.terms().iter().map(|term| is_left_out(&term.word))));
    let mut postings = vec![Weights::new(); texts.terms().len()];
    for (text, vector) in (0..).zip(&vectors) {
        vector.iter().for_each(|&(stem, weight)| postings[stem as usize].push((text, weight)));
    }
    let postings: Vec<Weights> = postings.into_par_iter().map(|list| heaviest(list, POSTINGS_SOUGHT)).collect();
    let nearest = |(text, vector): (usize, &Weights)| {
        let mut sums = foldhash::HashMap::<u32, f64>::default();
        for (stem, weight) in heaviest(vector.clone(), STEMS_SOUGHT) {
            postings[stem as usize].iter().for_each(|&(other, its)| *sums.entry(other).or_default() += weight * its);
        }
        sums.remove(&(text as u32));
        let cosines = heaviest(sums.into_iter().collect(), CANDIDATES).into_iter().filter_map(|(other, _)| {
            let shared = products(vector, &vectors[other as usize]);
            (total(&shared) >= MIN_COSINE && shared.len() >= min_shared as usize).then(|| (other, total(&shared)))
        });
        let text = text as NodeId;
        heaviest(cosines.collect(), NEAREST).into_iter().map(move |(other, _)| (text.min(other), text.max(other)))
    };
    let mut pairs: Vec<(NodeId, NodeId)> = vectors.par_iter().enumerate().flat_map_iter(nearest).collect();
    pairs.par_sort_unstable();
    pairs.dedup();
    let edge = |(source, target): (NodeId, NodeId)| {
        let shared = products(&vectors[source as usize], &vectors[target as usize]);
        let weight = total(&shared).min(1.0);
        PartEdge { source, target, weight, reason: reason(texts, source, heaviest(shared, NAMED)) }
    };
    pairs.into_par_iter().map(edge).collect()
}

/// Each text's stems in order, weighted by (1 + ln tf) × idf and scaled to length 1.
fn vectors(texts: &Stemmed, is_left_out: &[bool]) -> Vec<Weights> {
    let idfs = texts.idfs();
    let vector = |text| {
        let uses = counted(texts.stems(text).iter().copied().filter(|&stem| !is_left_out[stem as usize]).collect());
        let weighed = |(stem, uses): (u32, u32)| (stem, (1.0 + f64::from(uses).ln()) * idfs[stem as usize]);
        let mut vector: Weights = uses.into_iter().map(weighed).collect();
        let length = vector.iter().map(|entry| entry.1 * entry.1).sum::<f64>().sqrt();
        vector.iter_mut().for_each(|entry| entry.1 /= length);
        vector
    };
    (0..texts.count()).into_par_iter().map(vector).collect()
}

fn heaviest(mut all: Weights, count: usize) -> Weights {
    let order = |a: &(u32, f64), b: &(u32, f64)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
    if all.len() > count {
        all.select_nth_unstable_by(count, order);
        all.truncate(count);
    }
    all.sort_unstable_by(order);
    all
}

/// What each shared stem adds to the cosine.
fn products(a: &Weights, b: &Weights) -> Weights {
    lists::shared(a, b).map(|(stem, x, y)| (stem, x * y)).collect()
}

fn total(weights: &Weights) -> f64 {
    weights.iter().map(|entry| entry.1).sum()
}

/// The words of the `shared` stems, and the sentence of `text` that has most of their weight.
fn reason(texts: &Stemmed, text: NodeId, shared: Weights) -> Reason {
    let weight =
        |sentence| shared.iter().filter(|stem| texts.sentence(sentence).contains(&stem.0)).map(|stem| stem.1).sum();
    let weighed = texts.sentences_of(text as usize).map(|sentence| (sentence as u32, weight(sentence))).collect();
    let best = heaviest(weighed, 1).first().map(|best| texts.place(best.0 as usize));
    Reason {
        evidence: best.map(|(document, sentence)| Evidence { document, sentence }),
        terms: shared.iter().map(|stem| texts.terms()[stem.0 as usize].word.clone()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    #[test]
    fn an_edge_weighs_the_cosine_and_names_the_shared_words() {
        let texts = Stemmed::plain(&["Hives and swarms", "A hive, a swarm and wax", "Fees"], &Silent);
        let [PartEdge { source: 0, target: 1, weight, reason }] = &edges(&texts, 2, |_| false)[..] else {
            panic!("one edge")
        };
        // The two shared stems weigh ln 2 each, and "wax" twice that.
        assert!((weight - (2.0_f64 / 6.0).sqrt()).abs() < 1e-12);
        assert_eq!(reason.terms, ["hive", "swarm"]);
        assert!(edges(&texts, 3, |_| false).is_empty());
    }
}
