//! The hybrid's signals from words. Each reads a bounded number of postings, however large the corpus is.

use foldhash::HashMap;

use crate::corpus::indexing::{GramKey, log_count};
use crate::error::Result;
use crate::graph::NodeId;
use crate::similar::bm25::saturation;
use crate::similar::passages::{TopScores, WINDOW, windows};
use crate::similar::profiles::Profile;
use crate::similar::question::{Counted, Question};
use crate::similar::sums::Sums;
use crate::similar::text_index::IndexedText;
use crate::text::{is_provision_term, joined};

/// The postings that are read for one passage, and for a whole text. Beyond them the commonest words are skipped.
const PASSAGE_BUDGET: usize = 2_000;
const TEXT_BUDGET: usize = 100_000;
const PROVISION_BUDGET: usize = 20_000;

/// A passage that many texts match equally well, such as a quoted statute, says little. So the part of a score up to
/// that of the `CROWD`th best text is scaled by `KEPT_OF_CROWD`, and the rest counts in full.
const CROWD: usize = 20;
const KEPT_OF_CROWD: f64 = 0.1;

/// How much more a passage counts for stating the law.
const LEGAL_LANGUAGE_EFFECT: f64 = 2.5;

/// In telling law from facts, each term gets so many more uses, at the average rate.
const PRIOR_USES: f64 = 20.0;

/// For each text, the sum of its best few BM25 scores for passages of the query.
pub(super) fn by_passages(question: &Question<'_>, favours_law: bool, sums: &mut Sums) -> Result<Profile> {
    let (infos, mean_length) = (&*question.index.infos, question.index.mean_length);
    let (mut highest, mut scores, mut keys) =
        (vec![TopScores::default(); infos.len()], Vec::new(), Vec::<Counted>::new());
    // Passages overlap, so a key's postings are weighed once, and kept: by key, where they lie.
    let (mut touched, mut weighed, mut lists) = (Vec::new(), Vec::new(), vec![None; question.key_count()]);
    for run in &question.runs {
        let counts = |&term: &u32| run.len() <= WINDOW || !is_provision_term(term);
        let run = Vec::from_iter(run.iter().copied().filter(counts));
        let positions = Vec::from_iter(GramKey::phrases(&run).map(|key| question.position(key)));
        let leanings = Vec::from_iter(run.iter().map(|&term| if favours_law { leaning(question, term) } else { 0.0 }));
        for window in windows(run.len()).filter(|window| !window.is_empty()) {
            let pairs = &positions[run.len() + window.start..run.len() + window.end - 1];
            keys.clear();
            keys.extend(positions[window.clone()].iter().chain(pairs).flatten().map(|&position| (position, 1)));
            keys.sort_unstable();
            keys.dedup();
            question.keep_rarest(&mut keys, PASSAGE_BUDGET);
            for &(key, _) in &keys {
                if lists[key as usize].is_none() {
                    let start = weighed.len();
                    question.for_each_posting(key, |text, count| {
                        if question.competes(text) {
                            weighed.push((text, saturation(count, infos[text as usize].terms as usize, mean_length)));
                        }
                    })?;
                    lists[key as usize] = Some((start, weighed.len()));
                }
                let (start, end) = lists[key as usize].unwrap_or_default();
                sums.add(question.rarity(key), weighed[start..end].iter().copied());
            }
            let crowd = crowd_score(sums, &mut scores);
            let weight =
                (LEGAL_LANGUAGE_EFFECT * leanings[window.clone()].iter().sum::<f64>() / window.len() as f64).exp();
            sums.drain(|text, score| {
                let best = &mut highest[text as usize];
                if best.sum() == 0.0 {
                    touched.push(text);
                }
                best.offer(weight * (score - (1.0 - KEPT_OF_CROWD) * score.min(crowd)));
            });
        }
    }
    Ok(touched.into_iter().map(|text| (text, highest[text as usize].sum())).collect())
}

/// The log ratio of a term's chance of standing near a citation to the average term's: above 0 for law, below for facts.
fn leaning(question: &Question<'_>, term: u32) -> f64 {
    let (near, all) = (question.uses(GramKey::near(term)), question.uses(GramKey::term(term)));
    ((near / question.index.near_share + PRIOR_USES) / (all + PRIOR_USES)).ln()
}

/// The score of the [`CROWD`]th best text, or 0 if there are fewer. `best` is room to work in.
fn crowd_score(sums: &Sums, best: &mut Vec<f64>) -> f64 {
    let cut = |best: &mut Vec<f64>| {
        let least = *best.select_nth_unstable_by(CROWD - 1, |a, b| b.total_cmp(a)).1;
        best.truncate(CROWD);
        least
    };
    let mut least = 0.0;
    best.clear();
    for score in sums.values() {
        if score > least {
            best.push(score);
            least = if best.len() == 4 * CROWD { cut(best) } else { least };
        }
    }
    if best.len() < CROWD { 0.0 } else { cut(best) }
}

/// Each text's cosine with the query in words and phrases.
pub(super) fn by_phrases(question: &Question<'_>, sums: &mut Sums) -> Result<Profile> {
    cosines(question, &question.phrases, TEXT_BUDGET, 0, sums)
}

/// The same in provisions and acts.
pub(super) fn by_provisions(question: &Question<'_>, sums: &mut Sums) -> Result<Profile> {
    cosines(question, &question.provisions, PROVISION_BUDGET, 1, sums)
}

/// Only the query's side is weighed by rarity, so that nothing that is kept of a text depends on the other texts.
fn weight(question: &Question<'_>, (key, count): Counted) -> f64 {
    log_count(count) * question.rarity(key).powi(2)
}

fn cosines(question: &Question<'_>, keys: &[Counted], budget: usize, kind: usize, sums: &mut Sums) -> Result<Profile> {
    let (length, mut keys) = (keys.iter().map(|&key| weight(question, key).powi(2)).sum::<f64>().sqrt(), keys.to_vec());
    question.keep_rarest(&mut keys, budget);
    let (infos, mut postings) = (&*question.index.infos, Vec::new());
    for key in keys {
        postings.clear();
        question.for_each_posting(key.0, |text, count| postings.push((text, count)))?;
        sums.add(weight(question, key) / length, postings.iter().map(|&(text, count)| (text, log_count(count))));
    }
    let mut cosines = Profile::new();
    sums.drain(|text, dot| {
        cosines.extend(
            question.competes(text).then(|| (text, dot / f64::from(infos[text as usize].squares[kind]).sqrt())),
        );
    });
    Ok(cosines)
}

/// For each node that some texts cite, the cosine between the query and all that they say around those citations.
pub(super) fn by_citing_text(question: &Question<'_>, texts: &[std::sync::Arc<IndexedText>]) -> Profile {
    let mut weights = vec![0.0; question.key_count()];
    question.phrases.iter().for_each(|&key| weights[key.0 as usize] = weight(question, key));
    let length = weights.iter().map(|weight| weight * weight).sum::<f64>().sqrt();
    // For each node, the query's keys among what is said of it, and the number of all keys there.
    let mut said: HashMap<NodeId, (Vec<u32>, usize)> = HashMap::default();
    for text in texts {
        let contexts = text.cited.iter().zip(&text.digested.contexts);
        let mut contexts = Vec::from_iter(contexts.filter_map(|(node, context)| Some(((*node)?, context.1.clone()))));
        contexts.sort_unstable_by_key(|context| context.0);
        for of_node in contexts.chunk_by(|a, b| a.0 == b.0).filter(|same| Some(same[0].0) != question.own_node) {
            let (shared, all) = said.entry(of_node[0].0).or_default();
            for run in joined(of_node.iter().map(|context| context.1.clone()))
                .into_iter()
                .map(|it| text.digested.terms.run(it))
            {
                GramKey::phrases(run).for_each(|key| shared.extend(question.position(key)));
                *all += 2 * run.len();
            }
        }
    }
    let cosine = |(node, (mut shared, all)): (NodeId, (Vec<u32>, usize))| {
        shared.sort_unstable();
        let dot: f64 =
            shared.chunk_by(|a, b| a == b).map(|same| weights[same[0] as usize] * log_count(same.len() as u32)).sum();
        (dot > 0.0).then(|| (node, dot / length / (all as f64).sqrt()))
    };
    said.into_iter().filter_map(cosine).collect()
}
