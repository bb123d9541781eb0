//! The central sentences of a text, by PageRank over their cosines (LexRank; Erkan and Radev, 2004).

use foldhash::HashMap;

use crate::util::lists::{counted, shared};

const DAMPING: f64 = 0.85;

/// They leave an error of under 1e-4 in all.
const ROUNDS: usize = 60;

/// A sentence whose cosine with a more central one is this much says it again.
const REPEAT: f64 = 0.6;

/// The terms of a sentence in order, with their tf × idf, scaled to length 1.
type Vector = Vec<(u32, f64)>;

/// Up to `count` of some sentences, each given by its terms: the most central first, and none that repeats another.
pub(crate) fn central_sentences(sentences: &[&[u32]], count: usize) -> Vec<usize> {
    let (vectors, terms) = vectors(sentences);
    let ranks = ranks(&vectors, terms);
    let (mut order, mut chosen) = (Vec::from_iter(0..sentences.len()), Vec::<usize>::new());
    order.sort_by(|&a, &b| ranks[b].total_cmp(&ranks[a]));
    for next in order {
        if chosen.len() < count && chosen.iter().all(|&earlier| cosine(&vectors[earlier], &vectors[next]) < REPEAT) {
            chosen.push(next);
        }
    }
    chosen
}

fn cosine(a: &Vector, b: &Vector) -> f64 {
    shared(a, b).map(|(_, x, y)| x * y).sum()
}

/// The vectors, and the number of their terms. A term's rarity is among these sentences.
fn vectors(sentences: &[&[u32]]) -> (Vec<Vector>, usize) {
    let mut numbers: HashMap<u32, u32> = HashMap::default();
    let mut number = |&term: &u32| {
        let next = numbers.len() as u32;
        *numbers.entry(term).or_insert(next)
    };
    let counts = Vec::from_iter(sentences.iter().map(|terms| counted(terms.iter().map(&mut number).collect())));
    let mut holders = vec![0.0; numbers.len()];
    counts.iter().flatten().for_each(|&(term, _)| holders[term as usize] += 1.0);
    let rarities = Vec::from_iter(holders.iter().map(|holders| (1.0 + sentences.len() as f64 / holders).ln()));
    let vector = |counts: Vec<(u32, u32)>| {
        let weighed = counts.iter().map(|&(term, count)| (term, f64::from(count) * rarities[term as usize]));
        let length = weighed.clone().map(|entry| entry.1 * entry.1).sum::<f64>().sqrt();
        weighed.map(|(term, weight)| (term, weight / length)).collect()
    };
    (counts.into_iter().map(vector).collect(), numbers.len())
}

/// PageRank where each two sentences are joined by their cosine. It goes through the terms, and so never lists the pairs.
fn ranks(vectors: &[Vector], terms: usize) -> Vec<f64> {
    let from_others = |sent: &[f64]| {
        let mut by_term = vec![0.0; terms];
        for (vector, sent) in vectors.iter().zip(sent) {
            vector.iter().for_each(|&(term, weight)| by_term[term as usize] += sent * weight);
        }
        let received = |(vector, sent): (&Vector, &f64)| {
            vector.iter().map(|&(term, weight)| weight * (by_term[term as usize] - sent * weight)).sum::<f64>()
        };
        Vec::from_iter(vectors.iter().zip(sent).map(received))
    };
    let count = vectors.len();
    let (strengths, mut ranks) = (from_others(&vec![1.0; count]), vec![1.0 / count as f64; count]);
    for _ in 0..ROUNDS {
        let share = |(rank, &strength): (&f64, &f64)| if strength > 0.0 { DAMPING * rank / strength } else { 0.0 };
        ranks = from_others(&Vec::from_iter(ranks.iter().zip(&strengths).map(share)));
        let jumped = (1.0 - ranks.iter().sum::<f64>()) / count as f64;
        ranks.iter_mut().for_each(|rank| *rank += jumped);
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Direction, Graph};

    const SENTENCES: [&[u32]; 6] = [&[1, 2, 7], &[1, 3, 5, 1], &[9, 10], &[3, 4, 8], &[5, 6, 11], &[1, 3, 5]];

    #[test]
    fn ranks_are_the_pagerank_of_the_graph_of_cosines() {
        let (vectors, terms) = vectors(&SENTENCES);
        let pairs = (0..6).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = pairs.map(|(a, b)| (a as u32, b as u32, cosine(&vectors[a], &vectors[b]))).filter(|it| it.2 > 0.0);
        let plain = crate::metrics::pagerank(&Graph::from_weighted_edges(6, Direction::Undirected, edges));
        assert!(ranks(&vectors, terms).iter().zip(plain).all(|(rank, plain)| (rank - plain).abs() < 1e-4));
    }

    #[test]
    fn a_repeat_is_left_out_and_a_stray_sentence_comes_last() {
        let chosen = central_sentences(&SENTENCES, 6);
        assert!([1, 5].contains(&chosen[0]) && chosen.len() == 5 && chosen[4] == 2, "{chosen:?}");
    }
}
