//! `links`: the articles that each recital explains, how well they are found, and a sheet of pairs for people to label.

mod acts;
mod measure;
mod sheet;

use std::path::PathBuf;

pub use sheet::link_sheet;

use self::acts::{acts, only, with_training};
use self::measure::measure;
use super::input::Input;
use crate::error::{Error, Result};
use crate::links::{Evidence, Features, Level, Model, Pair};
use crate::progress::Progress;
use crate::table::{Column, Table};

const MIN_SCORE: f64 = 0.25;
const CANDIDATES: u16 = 3;

/// The options of [`links`] and [`link_sheet`].
#[derive(Debug, Clone, clap::Args)]
pub struct LinksOptions {
    /// Link recitals to articles, or to their paragraphs
    #[arg(long, value_enum, default_value_t)]
    pub level: Level,
    /// Learn from an act and its known links, which are a table or a labelled sheet; may be repeated
    #[arg(long, num_args = 2, value_names = ["ACT", "LINKS"])]
    pub train: Vec<PathBuf>,
    /// The least score of a link; lower it to find more
    #[arg(long, value_name = "SCORE", default_value_t = MIN_SCORE)]
    pub min_score: f64,
    /// Measure against known links of this act: precision, recall and F1 over ten folds of recitals
    #[arg(long, value_name = "LINKS")]
    pub labels: Option<PathBuf>,
    /// Write candidate pairs with both texts to this CSV file, for people to label
    #[arg(long, value_name = "FILE", conflicts_with_all = ["labels", "min_score"])]
    pub sheet: Option<PathBuf>,
    /// The number of pairs in the sheet for each recital
    #[arg(long, value_name = "N", default_value_t = CANDIDATES, requires = "sheet", value_parser = clap::value_parser!(u16).range(1..=20))]
    pub candidates: u16,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
}

impl Default for LinksOptions {
    fn default() -> Self {
        let (level, train) = Default::default();
        Self { level, train, min_score: MIN_SCORE, labels: None, sheet: None, candidates: CANDIDATES, seed: 0 }
    }
}

impl LinksOptions {
    /// The files that it reads, besides the sources.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.train.iter().chain(&self.labels).cloned().collect()
    }
}

/// A row per link and label: `source`, `target`, `layer`, `score`, `why` and `label_score`. With `labels`, a row per
/// task and set of features: `label`, `features`, `precision`, `recall`, `f1`, `known`, `found` and `right`.
pub fn links(input: &Input, options: &LinksOptions, progress: &dyn Progress) -> Result<Table> {
    if !(0.0..=1.0).contains(&options.min_score) {
        return Err(Error::Usage("--min-score must be from 0 to 1".into()));
    }
    let acts = acts(input, progress)?;
    with_training(options, progress, |training| {
        if let Some(path) = &options.labels {
            return measure(&only(acts, "--labels")?, path, training, options, progress);
        }
        let model = Model::fit(training, Features::All, options.seed);
        let mut rows = Vec::new();
        for evidence in &acts {
            for link in model.score(evidence, options.level).iter().filter(|link| link.score >= options.min_score) {
                let labels = if link.labels.is_empty() { &[("link", f64::NAN)] } else { &link.labels[..] };
                rows.extend(labels.iter().map(|&label| ((evidence, link.pair), link.score, label)));
            }
        }
        let pairs: Vec<_> = rows.iter().map(|row| row.0).collect();
        Ok(ends(input, &pairs)
            .with("layer", Column::text(rows.iter().map(|row| row.2.0)))
            .with("score", Column::Float(rows.iter().map(|row| row.1).collect()))
            .with("why", Column::List(pairs.iter().map(|(evidence, pair)| evidence.reasons(*pair)).collect()))
            .with("label_score", Column::Float(rows.iter().map(|row| row.2.1).collect())))
    })
}

/// The columns `source` and `target`.
fn ends(input: &Input, pairs: &[(&Evidence<'_>, Pair)]) -> Table {
    let is_one_of_several = input.corpus().is_some_and(|corpus| {
        corpus.distinct_documents().iter().filter(|&&at| !corpus.entries()[at].metadata.parts.is_empty()).count() > 1
    });
    let ids = |end: usize| {
        Column::text(pairs.iter().map(|(Evidence { act, .. }, pair)| match act.ends(*pair)[end].0 {
            id if is_one_of_several => format!("{}#{id}", act.id()),
            id => id.to_owned(),
        }))
    };
    Table::default().with("source", ids(0)).with("target", ids(1))
}
