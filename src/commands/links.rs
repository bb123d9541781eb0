//! `links`: the articles that each recital explains, how well they are found, and a sheet of pairs for people to label.

use crate::error::Result;
use crate::input::Input;
use crate::learn::Learner;
use crate::links::{
    Level, LinkCandidates, LinkFeatures, LinkModel, RecitalPair, ScoredLink, acts, measure, only, with_training,
};
use crate::progress::Progress;
use crate::read::Source;
use crate::table::{Column, Table};
use crate::text::one_line;
use crate::util::options::{refuse, within};

/// A cell of Excel holds 32,767 characters.
const LONGEST_CELL: usize = 32_000;

const MIN_SCORE: f64 = 0.25;
const CANDIDATES: usize = 3;

/// The options of [`links`] and [`link_sheet`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct LinksOptions {
    /// Link recitals to articles, or to their paragraphs
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub level: Level,
    /// Learn from an act and its known links, which are a table or a labelled sheet; may be repeated
    #[cfg_attr(feature = "cli", arg(long, num_args = 2, value_names = ["ACT", "LINKS"]))]
    pub train: Vec<Source>,
    /// The kind of model that learns from `train` or `labels` [default: logistic]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND"))]
    pub model: Option<Learner>,
    /// The least score of a link; lower it to find more [default: 0.25]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SCORE"))]
    pub min_score: Option<f64>,
    /// Measure against known links of this act: precision, recall and F1 over ten folds of recitals
    #[cfg_attr(feature = "cli", arg(long, value_name = "LINKS"))]
    pub labels: Option<Source>,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
}

impl LinksOptions {
    pub(crate) fn check_candidates(candidates: Option<usize>) -> Result<()> {
        within("candidates", candidates, 1..=20)
    }

    pub(crate) fn check(&self) -> Result<()> {
        refuse([
            (self.min_score.is_some_and(|score| !(0.0..=1.0).contains(&score)), "min_score", "must be from 0 to 1"),
            (
                self.model.is_some() && self.train.is_empty() && self.labels.is_none(),
                "model",
                "needs `train` or `labels`",
            ),
        ])
    }

    fn learner(&self) -> Learner {
        self.model.unwrap_or(Learner::Logistic)
    }
}

/// A row per link and label: `source`, `target`, `layer`, `score`, `why` and `label_score`. With `labels`, a row per
/// task and set of features: `label`, `features`, `precision`, `recall`, `f1`, `known`, `found` and `right`.
pub fn links(input: &Input, options: &LinksOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let min_score = options.min_score.unwrap_or(MIN_SCORE);
    let acts = acts(input, progress)?;
    with_training(&options.train, progress, |training| {
        if let Some(labels) = &options.labels {
            return measure(
                &only(acts, "`labels`")?,
                labels,
                training,
                options.level,
                min_score,
                (options.learner(), options.seed),
                progress,
            );
        }
        let model = LinkModel::fit(training, LinkFeatures::All, options.learner(), options.seed, progress);
        progress.check()?;
        let mut rows = Vec::new();
        for evidence in &acts {
            for link in model.score(evidence, options.level).iter().filter(|link| link.score >= min_score) {
                let labels = if link.labels.is_empty() { &[("link", f64::NAN)] } else { &link.labels[..] };
                rows.extend(labels.iter().map(|&label| ((evidence, link.pair), link.score, label)));
            }
        }
        let pairs: Vec<_> = rows.iter().map(|row| row.0).collect();
        Ok(ends(input, &pairs)?
            .with("layer", Column::text(rows.iter().map(|row| row.2.0)))
            .with("score", Column::Float(rows.iter().map(|row| row.1).collect()))
            .with("why", Column::List(pairs.iter().map(|(evidence, pair)| evidence.reasons(*pair)).collect()))
            .with("label_score", Column::Float(rows.iter().map(|row| row.2.1).collect())))
    })
}

/// A sheet for people to label, with each recital's likeliest `candidates` (3 by default): `source`, `target`, an empty
/// `label`, `source_text` and `target_text`. They are in the order of the act and have no scores, so as not to lead.
pub fn link_sheet(
    input: &Input,
    options: &LinksOptions,
    candidates: Option<usize>,
    progress: &dyn Progress,
) -> Result<Table> {
    LinksOptions::check_candidates(candidates)?;
    let acts = acts(input, progress)?;
    let model = with_training(&options.train, progress, |training| {
        Ok(LinkModel::fit(training, LinkFeatures::All, options.learner(), options.seed, progress))
    })?;
    progress.check()?;
    let mut pairs = Vec::new();
    for evidence in &acts {
        let best = ScoredLink::best_of_each(&model.score(evidence, options.level), candidates.unwrap_or(CANDIDATES));
        pairs.extend(best.into_iter().map(|pair| (evidence, pair)));
    }
    let texts = |end: usize| {
        let cell = |text: &str| one_line(text).chars().take(LONGEST_CELL).collect::<String>();
        Column::text(pairs.iter().map(|(evidence, pair)| cell(&evidence.act.ends(*pair)[end].1)))
    };
    let sheet = ends(input, &pairs)?.with("label", Column::text(vec![""; pairs.len()]));
    Ok(sheet.with("source_text", texts(0)).with("target_text", texts(1)))
}

/// The columns `source` and `target`.
fn ends(input: &Input, pairs: &[(&LinkCandidates<'_>, RecitalPair)]) -> Result<Table> {
    let is_one_of_several = input.corpus()?.is_some_and(|corpus| {
        corpus.distinct_documents().iter().filter(|&&at| !corpus.entries()[at].metadata.parts.is_empty()).count() > 1
    });
    let ids = |end: usize| {
        Column::text(pairs.iter().map(|(LinkCandidates { act, .. }, pair)| match act.ends(*pair)[end].0 {
            id if is_one_of_several => format!("{}#{id}", act.id()),
            id => id.to_owned(),
        }))
    };
    Ok(Table::default().with("source", ids(0)).with("target", ids(1)))
}
