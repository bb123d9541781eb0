//! `classify`: learns classes from the text, the network or both, or applies a saved model.

use crate::classify::{self, Model, TrainOptions, Training};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::read::Source;
use crate::table::Table;
use crate::util::options::refuse;

/// The options of [`classify()`]. It needs `labels` or `apply`.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ClassifyOptions {
    /// A table of ids and classes; part a case's several classes with semicolons
    #[cfg_attr(feature = "cli", arg(long, value_name = "CSV"))]
    pub labels: Option<Source>,
    /// Classify the sources with a saved model
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub apply: Option<Source>,
    /// The model, and how it is tested.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub training: TrainOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl ClassifyOptions {
    pub(crate) fn check(&self) -> Result<()> {
        if self.labels.is_some() == self.apply.is_some() {
            return Err(Error::Usage("give either `labels` or `apply`".into()));
        }
        let is_tuned = self.training != TrainOptions { seed: self.training.seed, ..TrainOptions::default() };
        refuse([(self.apply.is_some() && is_tuned, "apply", "takes none of the options of training")])?;
        self.training.check().and(self.network.check())
    }
}

/// What [`classify()`] gives.
#[derive(Debug)]
pub enum Classified {
    /// From `labels`: predictions, their scores and a model.
    Trained(Box<Training>),
    /// From `apply`: predictions alone.
    Applied(Table),
}

/// Calls [`classify::train`] or [`Model::apply`].
pub fn classify(input: &Input, options: &ClassifyOptions, progress: &dyn Progress) -> Result<Classified> {
    options.check()?;
    Ok(match (&options.labels, &options.apply) {
        (Some(labels), _) => {
            let view = View::new(input, &options.network, progress)?;
            Classified::Trained(classify::train(view, labels, &options.training, progress)?.into())
        }
        (None, model) => Classified::Applied(Model::read(model.as_ref().expect("it was checked"))?.apply(
            input,
            &options.network,
            progress,
        )?),
    })
}
