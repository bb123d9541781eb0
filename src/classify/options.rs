//! What a classifier learns from, and how it is tested.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::cases::Cases;
use crate::document::Date;
use crate::error::{Error, Result};
use crate::learn::Learner;
use crate::text::Gram;
use crate::util::options::{exclude, refuse, within};

/// What a classifier learns from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Features {
    /// The words, with the heading as a field of its own
    Text,
    /// A case's place among the citations; without citations, its stems' places in the term network
    Network,
    /// Both
    Both,
}

impl Features {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Text => "text alone",
            Self::Network => "network alone",
            Self::Both => "text and network",
        }
    }
}

/// The options of [`train`](super::train).
#[derive(Debug, Clone, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct TrainOptions {
    /// The column of classes [default: class or label, else the one after the ids]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING"))]
    pub class: Option<String>,
    /// The kind of model [default: svm]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND"))]
    pub model: Option<Learner>,
    /// What a mistake on each class costs: balanced, so that a rare class is found more often, or as in reversed=5 [default: all alike]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CLASS=X,…", value_delimiter = ','))]
    pub class_weights: Vec<String>,
    /// What to learn from [default: all that the source has]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND"))]
    pub features: Option<Features>,
    /// The most stems in a term of the body [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub ngrams: Option<usize>,
    /// The fewest stems in a term [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_ngrams: Option<usize>,
    /// Describe the body by word2vec vectors that are trained on the sources, in place of its terms
    #[cfg_attr(feature = "cli", arg(long))]
    pub word2vec: bool,
    /// Train those by CBOW and not by skip-gram
    #[cfg_attr(feature = "cli", arg(long))]
    pub cbow: bool,
    /// Describe the body by the vectors of a GloVe, fastText or word2vec file, in place of its terms
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub vectors: Option<PathBuf>,
    /// Leave out the opening of each text, where a title may give the class away
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_headings: bool,
    /// The number of folds [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub folds: Option<usize>,
    /// A column of the labels; cases with the same value in it stay in one fold
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING"))]
    pub group: Option<String>,
    /// In place of folds, learn from the cases up to this date and test on the later ones
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub train_until: Option<Date>,
    /// Score text alone, network alone and both
    #[cfg_attr(feature = "cli", arg(long))]
    pub ablate: bool,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
}

impl TrainOptions {
    pub(super) fn lengths(&self) -> Result<RangeInclusive<usize>> {
        Gram::lengths(self.min_ngrams, self.ngrams, 1)
    }

    pub(super) fn has_vectors(&self) -> bool {
        self.word2vec || self.vectors.is_some()
    }

    /// The options that say how the body is described, each with whether it is given.
    fn of_body(&self) -> [(&'static str, bool); 4] {
        let lengths = [("ngrams", self.ngrams.is_some()), ("min_ngrams", self.min_ngrams.is_some())];
        [lengths[0], lengths[1], ("word2vec", self.word2vec), ("vectors", self.vectors.is_some())]
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.lengths()?;
        let of_body = self.of_body();
        exclude(of_body[2], &of_body[..2]).and(exclude(of_body[3], &of_body[..3]))?;
        refuse([(self.cbow && !self.word2vec, "cbow", "needs `word2vec`")])?;
        within("folds", self.folds, 2..=100)?;
        exclude(
            ("train_until", self.train_until.is_some()),
            &[("folds", self.folds.is_some()), ("group", self.group.is_some())],
        )?;
        let has_no_text = self.features == Some(Features::Network) && !self.ablate;
        refuse(of_body.map(|(option, is_given)| (has_no_text && is_given, option, "needs `features=text or both`")))
    }

    pub(super) fn features_for(&self, cases: &Cases<'_>) -> Result<Features> {
        let features = self.features.unwrap_or(match (cases.has_text(), cases.are_linked()) {
            (false, _) => Features::Network,
            (true, false) => Features::Text,
            (true, true) => Features::Both,
        });
        let others = [
            ("ablate", self.ablate),
            ("no_headings", self.no_headings),
            ("features=text or both", features != Features::Network),
        ];
        match self.of_body().iter().chain(&others).find(|option| option.1 && !cases.has_text()) {
            Some((option, _)) => Err(Error::Usage(format!("`{option}` needs documents, and these nodes have no text"))),
            None => Ok(features),
        }
    }
}
