//! How well an act's known links are found again, with each recital held out in turn.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{KnownLinks, Level, LinkCandidates, LinkModel, RecitalPair};
use crate::error::{Error, Result};
use crate::learn::{Counts, Fold};

/// The number of folds, where there are that many recitals with answers.
pub const FOLDS: usize = 10;

/// The counts for any link, which has no label, and for each label, summed over the folds. `train` gives a model from
/// the answers outside a fold. Pairs that have no answer are not counted.
///
/// # Errors
/// If fewer than two recitals have answers, or paragraphs are asked for and a link names a whole article that has some.
pub fn validate(
    evidence: &LinkCandidates<'_>,
    known: &KnownLinks,
    level: Level,
    min_score: f64,
    train: impl Fn(&KnownLinks) -> LinkModel + Sync,
) -> Result<BTreeMap<Option<String>, Counts>> {
    let (act, truth) = (&evidence.act, known.at(level));
    let links = || truth.answers.iter().filter_map(|(&pair, answer)| Some((pair, answer.labels()?)));
    let is_coarse = |pair: &RecitalPair| pair.paragraph.is_none() && act.paragraphs(pair.article).next().is_some();
    if let Some(pair) = links().map(|link| link.0).find(|pair| level == Level::Paragraph && is_coarse(pair)) {
        let [(recital, _), (article, _)] = act.ends(pair);
        return Err(Error::Usage(format!("{recital} is linked to all of {article}, so measure with `level=article`")));
    }
    let recitals: Vec<usize> = known.recitals.iter().copied().collect();
    if recitals.len() < 2 {
        return Err(Error::NoResult("only one recital has an answer, and folds need at least two".into()));
    }
    let found_in = |fold: &Fold| {
        let outside: BTreeSet<usize> = fold.train.iter().map(|&at| recitals[at]).collect();
        let model = train(&KnownLinks { recitals: outside.clone(), ..known.clone() });
        let mut links = model.score(evidence, level);
        links.retain(|link| link.score >= min_score && !outside.contains(&link.pair.recital));
        let names = |labels: Vec<(&str, f64)>| labels.into_iter().map(|label| label.0.to_owned()).collect::<Vec<_>>();
        links.into_iter().map(|link| (link.pair, names(link.labels))).collect::<Vec<_>>()
    };
    let found: Vec<_> = Fold::grouped(&recitals, FOLDS).par_iter().flat_map_iter(found_in).collect();

    let tasks = std::iter::once(None).chain(known.labels().into_iter().map(Some));
    let count = |task: Option<&String>| {
        let fits = |labels: &BTreeSet<String>| task.is_none_or(|label| labels.contains(label));
        let given = found.iter().filter(|(_, labels)| task.is_none_or(|label| labels.contains(label)));
        // A link that was given no label says nothing about any label.
        let answers = given.filter_map(|link| truth.answer(link.0).map(|answer| answer.labels()));
        let answers = answers.filter(|labels| task.is_none() || !labels.is_some_and(BTreeSet::is_empty));
        let counts = Counts {
            actual: links().filter(|link| fits(link.1)).count(),
            predicted: answers.clone().count(),
            right: answers.flatten().filter(|labels| fits(labels)).count(),
        };
        (task.cloned(), counts)
    };
    Ok(tasks.map(count).collect())
}
