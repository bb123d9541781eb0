//! How well an act's known links are found.

use super::inputs::read_known;
use crate::error::Result;
use crate::learn::{Counts, Learner};
use crate::links::{FOLDS, KnownLinks, Level, LinkCandidates, LinkFeatures, LinkModel, validate};
use crate::progress::Progress;
use crate::read::Source;
use crate::table::{Column, Table};
use crate::util::words::counted;

/// A row per task and set of features, against the links in `source`. `others` join every fold's training.
pub(crate) fn measure(
    evidence: &LinkCandidates<'_>,
    source: &Source,
    others: &[(&LinkCandidates<'_>, &KnownLinks)],
    level: Level,
    min_score: f64,
    (learner, seed): (Learner, u64),
    progress: &dyn Progress,
) -> Result<Table> {
    if others.iter().any(|other| other.0.act.id() == evidence.act.id()) {
        progress.note("An act of `train` has the same id. If it is the same act, these figures are too high.");
    }
    let known = read_known(source, &evidence.act, progress)?;
    let mut rows = Vec::new();
    let sets = [("all", Some(LinkFeatures::All)), ("no graph", Some(LinkFeatures::WithoutGraphs)), ("untrained", None)];
    for (name, features) in sets {
        let train = |known: &KnownLinks| {
            let fit =
                |features| LinkModel::fit(&[others, &[(evidence, known)]].concat(), features, learner, seed, progress);
            features.map(fit).unwrap_or_default()
        };
        let tasks = validate(evidence, &known, level, min_score, train)?.into_iter();
        progress.check()?;
        rows.extend(tasks.filter(|task| features.is_some() || task.0.is_none()).map(|task| (task.0, name, task.1)));
    }
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    let (answered, all) = (known.recital_count(), counted(evidence.act.recital_count(), "recital"));
    progress.note(&format!("{} folds, over the {answered} of {all} that have an answer.", answered.min(FOLDS)));
    let ratios = |of: fn(Counts) -> f64| Column::Float(rows.iter().map(|row| of(row.2)).collect());
    let counts = |of: fn(Counts) -> usize| Column::Count(rows.iter().map(|row| of(row.2)).collect());
    Ok(Table::default()
        .with("label", Column::text(rows.iter().map(|row| row.0.as_deref().unwrap_or("any link"))))
        .with("features", Column::text(rows.iter().map(|row| row.1)))
        .with("precision", ratios(Counts::precision))
        .with("recall", ratios(Counts::recall))
        .with("f1", ratios(Counts::f1))
        .with("known", counts(|counts| counts.actual))
        .with("found", counts(|counts| counts.predicted))
        .with("right", counts(|counts| counts.right)))
}
