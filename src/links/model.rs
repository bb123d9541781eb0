//! Scores for links: untrained, or with classifiers that have learnt from known links.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{KnownLinks, Level, LinkCandidates, LinkFeatures, RecitalPair, ratio};
use crate::learn::{Cell, Classifier, Labels, Learner, Matrix, decide};
use crate::progress::Progress;

/// The inverse regularisation strength (C) of a logistic regression.
const COST: f64 = 1.0;

/// The classifier's part in a score. The rest is the untrained score, which keeps a few known links, or those of an
/// annotator with other habits, from doing harm.
const TRAINED_PART: f64 = 0.5;

/// A pair with its score.
#[derive(Debug, Clone, PartialEq)]
pub struct ScoredLink<'m> {
    /// The recital and what it explains.
    pub pair: RecitalPair,
    /// From 0 to 1.
    pub score: f64,
    /// The likeliest label and any other above a half, each with its chance if this is a link.
    pub labels: Vec<(&'m str, f64)>,
}

/// Scores the pairs of any act. The default is untrained.
#[derive(Debug, Default)]
pub struct LinkModel {
    features: LinkFeatures,
    any_link: Option<Classifier>,
    /// For each label, a model of whether a link has it.
    labels: Vec<(String, Classifier)>,
}

impl LinkModel {
    /// Learns from the known links of some acts, at the level of articles.
    pub fn fit(
        acts: &[(&LinkCandidates<'_>, &KnownLinks)],
        features: LinkFeatures,
        learner: Learner,
        seed: u64,
        progress: &dyn Progress,
    ) -> Self {
        let known: Vec<KnownLinks> = acts.iter().map(|act| act.1.at(Level::Article)).collect();
        let mut examples: Vec<(&[f32], Option<&BTreeSet<String>>)> = Vec::new();
        for ((evidence, _), known) in acts.iter().zip(&known) {
            let answered =
                evidence.candidates.iter().filter_map(|candidate| Some((candidate, known.answer(candidate.pair)?)));
            examples.extend(answered.map(|(candidate, answer)| (candidate.features(features), answer.labels())));
        }
        let fit = |examples: Vec<(&[f32], u32)>| {
            let (rows, classes): (Vec<&[f32]>, Vec<u32>) = examples.into_iter().unzip();
            let x = Matrix::from_dense(rows[0].len(), &rows);
            match (learner, &Labels::single(&classes, 2)) {
                (Learner::Logistic, labels) => Classifier::logistic(&x, labels, COST, seed, progress),
                (_, labels) => Classifier::of_checked(learner, &x, labels, seed, progress),
            }
        };
        let has_links = examples.iter().any(|example| example.1.is_some());
        let any_link = has_links.then(|| fit(examples.iter().map(|row| (row.0, row.1.is_some().into())).collect()));
        let labelled: Vec<_> =
            examples.iter().filter_map(|row| Some((row.0, row.1.filter(|labels| !labels.is_empty())?))).collect();
        let names: BTreeSet<&String> = labelled.iter().flat_map(|row| row.1).collect();
        let of_label = |name: &String| {
            (name.clone(), fit(labelled.iter().map(|row| (row.0, row.1.contains(name).into())).collect()))
        };
        Self { features, any_link, labels: names.into_par_iter().map(of_label).collect() }
    }

    /// Every candidate link of an act, in the order of the act.
    pub fn score(&self, evidence: &LinkCandidates<'_>, level: Level) -> Vec<ScoredLink<'_>> {
        let rows: Vec<Vec<Cell>> = (evidence.candidates.iter())
            .map(|candidate| (0..).zip(candidate.features(self.features).iter().copied()).collect())
            .collect();
        let chances: Vec<f64> = match &self.any_link {
            Some(model) => rows.par_iter().map(|row| model.scores(row)[1]).collect(),
            None => evidence.candidates.iter().map(|candidate| candidate.share).collect(),
        };
        // Scaled to the sum of the untrained scores, so that it does not matter how densely the known acts were linked.
        let scale = ratio(evidence.candidates.iter().map(|candidate| candidate.share).sum(), chances.iter().sum());
        let mut links = Vec::new();
        for ((candidate, row), chance) in evidence.candidates.iter().zip(&rows).zip(chances) {
            let score = (1.0 - TRAINED_PART) * candidate.share + TRAINED_PART * (scale * chance).min(1.0);
            let labels = self.labels_of(row);
            let link = |(pair, factor)| ScoredLink {
                pair,
                score: score.min(candidate.ceiling) * factor,
                labels: labels.clone(),
            };
            links.extend(candidate.pairs(level).into_iter().map(link));
        }
        links.sort_by_key(|link| link.pair);
        links
    }

    fn labels_of(&self, row: &[Cell]) -> Vec<(&str, f64)> {
        let chances: Vec<f64> = self.labels.iter().map(|(_, model)| model.scores(row)[1]).collect();
        let chosen = if chances.is_empty() { Vec::new() } else { decide(&chances, true) };
        chosen.into_iter().map(|at| (self.labels[at as usize].0.as_str(), chances[at as usize])).collect()
    }
}

impl ScoredLink<'_> {
    /// The `count` best of each recital's links, which come and stay in the order of the act.
    pub fn best_of_each(links: &[Self], count: usize) -> Vec<RecitalPair> {
        let best = |group: &[Self]| {
            let scores: Vec<f64> = group.iter().map(|link| link.score).collect();
            super::top_indices(&scores, count).into_iter().map(|at| group[at].pair).collect::<BTreeSet<_>>()
        };
        links.chunk_by(|a, b| a.pair.recital == b.pair.recital).flat_map(best).collect()
    }
}
