//! The hybrid's search: text finds the first results, and the network adds to them and reorders them.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::texts::{by_citing_text, by_passages, by_phrases, by_provisions};
use super::walk::by_walks;
use super::{NO_TEXT_DISCOUNT, Shares, Signal};
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::why::least_by;
use crate::similar::Match;
use crate::similar::profiles::Profile;
use crate::similar::question::{Precedents, Question, Subject};
use crate::similar::sums::{Sums, exact};

/// The first results, whose citations are followed.
const SEEDS: usize = 10;

/// The first results, whose words about the cases that they cite are compared with the query.
const READ: usize = 16;

/// One citation may be an aside, so the network's weight grows with the query's edges. It is a half at this many.
const EDGES_FOR_HALF: f64 = 6.0;

/// Every signal for one query: its weight, and a value up to 1 for each node that has any. The weights of those that
/// found anything sum to 1.
pub(in crate::similar) struct Signals(Vec<(Signal, f64, Profile)>);

impl Signals {
    /// `sums` have room for every node and every text.
    pub fn new(
        question: &Question<'_>,
        precedents: &dyn Precedents,
        without: &[Signal],
        sums: &mut Sums,
    ) -> Result<Self> {
        let Question { index, subject, own_node, .. } = *question;
        let (uses, tag) = (|signal| !without.contains(&signal), |node| index.tag(node));
        let drained = |sums: &mut Sums| {
            let mut values = Profile::new();
            sums.drain(|node, value| values.extend((Some(node) != own_node).then_some((node, value))));
            values
        };
        // A case scores as the best of its opinions.
        let by_node = |texts: Profile, sums: &mut Sums| {
            texts.into_iter().for_each(|(text, value)| {
                index.infos[text as usize].case.into_iter().for_each(|it| sums.raise(it, value))
            });
            drained(sums)
        };
        let passages = relative(by_node(by_passages(question, uses(Signal::CitingText), sums)?, sums), 0.0);
        let same_words = by_node(by_phrases(question, sums)?, sums);
        let (closest, same_words) = (largest(&same_words), relative(same_words, 0.0));

        sums.add(1.0, passages.iter().chain(&same_words).copied());
        let best =
            |nodes: Profile, count| least_by(nodes, count, |&(node, score)| (Reverse(score.to_bits()), tag(node)));
        let read = best(drained(sums), READ);
        let seeds = best(read.clone(), SEEDS);
        let total: f64 = seeds.iter().map(|seed| exact(seed.1.powi(2))).sum();
        for (node, score) in seeds.into_iter().filter(|_| total > 0.0) {
            sums.add(
                exact(score.powi(2) / total),
                precedents.citing_edges().targets(node)?.iter().map(|&to| (to, 1.0)),
            );
        }
        let spreading = drained(sums);
        let read = Vec::from_iter(read.iter().filter(|_| uses(Signal::CitingText)).flat_map(|it| index.texts_of(it.0)));
        let said_of = relative(by_citing_text(question, &index.read(&read)?), closest);

        let linked = subject.cited(precedents, |node| Ok(precedents.explained_edges().targets(node)?.into_owned()))?;
        let citing = own_node.map_or(Ok(0), |node| precedents.edges().sources(node).map(|sources| sources.len()))?;
        let edges = (linked.len() + citing) as f64;
        let start = match subject {
            _ if !uses(Signal::Citations) => Profile::new(),
            Subject::Node(node) => precedents.edges().weighted_around(node)?,
            Subject::Draft(_) => linked.into_iter().map(|node| (node, 1.0)).collect(),
        };
        let citations = relative(by_walks(precedents.edges(), start, own_node, tag, sums)?, 0.0);
        let named =
            subject.cited(precedents, |node| precedents.all_cited(node))?.into_iter().map(|node| (node, 1.0)).collect();
        let mut all = vec![
            (Signal::Passages, 1.0, passages),
            (Signal::Phrases, 0.25, same_words),
            (Signal::CitingText, 0.3, said_of),
            (Signal::Spreading, 0.25, spreading),
            (Signal::Citations, edges / (edges + EDGES_FOR_HALF), citations),
            (Signal::Named, 0.3, named),
            (Signal::Statutes, 0.1, by_node(by_provisions(question, sums)?, sums)),
        ];
        let has_text = question.texts.iter().any(|text| !text.digested.terms.all.is_empty());
        for (signal, weight, values) in &mut all {
            values.iter_mut().filter(|it| has_text && !index.has_text(it.0)).for_each(|it| it.1 *= NO_TEXT_DISCOUNT);
            *weight = if uses(*signal) && !values.is_empty() { *weight } else { 0.0 };
        }
        let total = all.iter().map(|signal| signal.1).sum::<f64>().max(f64::MIN_POSITIVE);
        all.iter_mut().for_each(|signal| signal.1 /= total);
        Ok(Self(all))
    }

    /// The `top` nodes that are `eligible`, which is asked of the best first and of no more than it must be.
    pub fn best(
        &self,
        precedents: &dyn Precedents,
        top: usize,
        eligible: impl Fn(NodeId) -> Result<bool>,
        sums: &mut Sums,
    ) -> Result<Vec<Match>> {
        self.0.iter().for_each(|(_, weight, values)| sums.add(*weight, values.iter().copied()));
        let (mut rest, mut best) = (Vec::new(), Vec::new());
        sums.drain(|node, score| rest.push(Match { node, score: score.min(1.0) }));
        // Few are wanted, so the rest are sorted only if the filters pass over those.
        let mut wanted = top;
        while best.len() < top && !rest.is_empty() {
            let last = wanted.min(rest.len()) - 1;
            let least = rest.select_nth_unstable_by(last, |a, b| b.score.total_cmp(&a.score)).1.score;
            let mut next = Vec::from_iter(rest.extract_if(.., |found| found.score >= least));
            next.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
            for tied in next.chunk_by(|a, b| a.score == b.score) {
                let mut nodes = Vec::from_iter(tied.iter().map(|found| found.node).filter(|_| best.len() < top));
                precedents.edges().sort(&mut nodes)?;
                for node in nodes {
                    if best.len() < top && eligible(node)? {
                        best.push(Match { node, score: tied[0].score });
                    }
                }
            }
            wanted = wanted.saturating_mul(8);
        }
        Ok(best)
    }

    /// What each signal adds to the scores of some nodes.
    pub fn shares(&self, found: &[Match]) -> Vec<Shares> {
        let rows: HashMap<NodeId, usize> = found.iter().map(|found| found.node).zip(0..).collect();
        let mut shares = vec![Shares(self.0.iter().map(|signal| (signal.0, 0.0)).collect()); found.len()];
        for (column, (_, weight, values)) in self.0.iter().enumerate() {
            for (row, value) in values.iter().filter_map(|(node, value)| Some((*rows.get(node)?, value))) {
                shares[row].0[column].1 = weight * value;
            }
        }
        shares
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
