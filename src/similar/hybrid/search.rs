//! The hybrid's search: text finds the first results, and the network adds to them and reorders them.

use super::{Models, NO_TEXT_DISCOUNT, Shares, Signal};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::similar::bm25::Bm25;
use crate::similar::citing_text::LegalLanguage;
use crate::similar::passages::Passages;
use crate::similar::profiles::{Profile, Profiles};
use crate::similar::ranking::Ranking;
use crate::similar::sums::{Sums, search_each};
use crate::similar::tfidf::Tfidf;
use crate::similar::{Eligible, Match};

/// The postings that are read for one passage, and for a whole text. Beyond them the commonest words are skipped, so
/// that a search reads no more in a larger corpus.
const PASSAGE_BUDGET: usize = 2_000;
const TEXT_BUDGET: usize = 100_000;

/// A passage that many cases match equally well, such as a quoted statute, says little. So the part of a score up to
/// that of the `CROWD`th best case is scaled by `KEPT_OF_CROWD`, and the rest counts in full.
const CROWD: usize = 20;
const KEPT_OF_CROWD: f64 = 0.1;

/// How much more a passage counts for stating the law.
const LEGAL_LANGUAGE_EFFECT: f64 = 2.5;

/// The first results, whose citations are followed.
const SEEDS: usize = 10;

/// One citation may be an aside, so the network's weight grows with the query's edges. It is a half at this many.
const EDGES_FOR_HALF: f64 = 6.0;

pub(super) struct Searcher {
    passages: Passages,
    citing_text: Tfidf,
    legal_language: LegalLanguage,
}

/// One signal for one query: its weight, and a value up to 1 for each node that has any.
struct SignalScores {
    signal: Signal,
    weight: f64,
    values: Profile,
}

impl Searcher {
    pub fn new(models: &Models<'_>, progress: &dyn Progress) -> Self {
        let passages = Passages(Bm25::new(models.phrases.phrases.clone()));
        let descriptions = models.collection.descriptions(None, progress);
        Self { passages, legal_language: LegalLanguage::new(&descriptions), citing_text: Tfidf::new(descriptions) }
    }

    pub fn nearest(
        &self,
        models: &Models<'_>,
        queries: &[NodeId],
        top: usize,
        eligible: &Eligible,
        progress: &dyn Progress,
    ) -> Vec<Vec<Match>> {
        search_each(queries, models.collection.known(), progress, |query, sums| {
            for SignalScores { weight, values, .. } in self.evidence(models, query, sums) {
                sums.add(weight, values);
            }
            sums.best(query, top, eligible, |score| score.min(1.0))
        })
    }

    pub fn shares(&self, models: &Models<'_>, query: NodeId, found: &[Match]) -> Vec<Shares> {
        let (mut sums, mut shares) = (Sums::new(models.collection.known()), vec![Shares::default(); found.len()]);
        for SignalScores { signal, weight, values } in self.evidence(models, query, &mut sums) {
            sums.add(weight, values);
            shares.iter_mut().zip(found).for_each(|(shares, found)| shares.0.push((signal, sums.get(found.node))));
            sums.drain(|_, _| ());
        }
        shares
    }

    /// Every signal. The weights of those that found anything sum to 1.
    fn evidence(&self, models: &Models<'_>, query: NodeId, sums: &mut Sums) -> Vec<SignalScores> {
        let Models { collection, phrases, citations, statutes, .. } = models;
        let query_node = collection.own_node(query);
        let others = |sums: &mut Sums| {
            let mut values = Profile::new();
            sums.drain(|node, value| values.extend((Some(node) != query_node).then_some((node, value))));
            values
        };
        // A case without text is represented by the sentences that cite it.
        let has_text = |item| phrases.phrases.length(item) > 0;
        let text = if has_text(query) { &phrases.phrases } else { &self.citing_text.phrases };
        let adjust = |stems: &[u32], scores: &mut Vec<Match>| {
            discount_crowd(scores, query_node);
            if models.uses(Signal::CitingText) {
                let weight = (LEGAL_LANGUAGE_EFFECT * self.legal_language.of(stems)).exp();
                scores.iter_mut().for_each(|found| found.score *= weight);
            }
        };
        self.passages.add_scores(text.runs(query), PASSAGE_BUDGET, adjust, sums);
        let passages = relative(others(sums), 0.0);
        let [same_words, said_of] = [phrases, &self.citing_text].map(|index| {
            index.add_cosines(text.runs(query), TEXT_BUDGET, sums);
            others(sums)
        });
        let said_of = relative(said_of, largest(&same_words));
        let same_words = relative(same_words, 0.0);

        sums.add(1.0, passages.iter().copied());
        sums.add(1.0, same_words.iter().copied());
        let seeds = Ranking::best(SEEDS, others(sums).into_iter().map(|(node, score)| Match { node, score }));
        let total: f64 = seeds.iter().map(|seed| seed.score.powi(2)).sum();
        for Match { node, score } in seeds {
            sums.add(
                score.powi(2) / total,
                collection.citations().outgoing().neighbours(node).iter().map(|&to| (to, 1.0)),
            );
        }
        let spreading = others(sums);

        let [citations, statutes] = [citations, statutes].map(|profiles: &Option<Profiles>| {
            profiles.iter().for_each(|profiles| profiles.add_cosines(query, sums));
            others(sums)
        });
        let named = collection.cited(query).into_iter().map(|node| (node, 1.0)).collect();
        let citing = query_node.map_or(0, |node| collection.graph().incoming().degree(node));
        let edges = (collection.linked(query).len() + citing) as f64;
        let all = [
            (Signal::Passages, 1.0, passages),
            (Signal::Phrases, 0.25, same_words),
            (Signal::CitingText, 0.3, said_of),
            (Signal::Spreading, 0.25, spreading),
            (Signal::Citations, edges / (edges + EDGES_FOR_HALF), citations),
            (Signal::Named, 0.3, named),
            (Signal::Statutes, 0.1, statutes),
        ];
        let used = all.map(|(signal, weight, mut values): (_, _, Profile)| {
            if has_text(query) {
                values.iter_mut().filter(|entry| !has_text(entry.0)).for_each(|entry| entry.1 *= NO_TEXT_DISCOUNT);
            }
            let weight = if models.uses(signal) && !values.is_empty() { weight } else { 0.0 };
            SignalScores { signal, weight, values }
        });
        let total = used.iter().map(|evidence| evidence.weight).sum::<f64>().max(f64::MIN_POSITIVE);
        used.into_iter().map(|evidence| SignalScores { weight: evidence.weight / total, ..evidence }).collect()
    }
}

fn discount_crowd(scores: &mut Vec<Match>, query_node: Option<NodeId>) {
    scores.retain(|found| Some(found.node) != query_node);
    if scores.len() >= CROWD {
        let crowd = scores.select_nth_unstable_by(CROWD - 1, |a, b| b.score.total_cmp(&a.score)).1.score;
        scores.iter_mut().for_each(|found| found.score -= (1.0 - KEPT_OF_CROWD) * found.score.min(crowd));
    }
}

fn largest(values: &Profile) -> f64 {
    values.iter().map(|entry| entry.1).fold(0.0, f64::max)
}

/// The values as shares of the largest of them, or of `at_least` if that is more.
fn relative(mut values: Profile, at_least: f64) -> Profile {
    let unit = largest(&values).max(at_least);
    values.iter_mut().for_each(|entry| entry.1 /= unit);
    values
}
