//! `compare`: the terms and the edges that set two subsets or periods apart.

use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::contrast::contrast;
use crate::network::{NetworkOptions, VocabularyOptions};
use crate::progress::Progress;
use crate::table::Table;
use crate::util::options::at_least_one;

/// The options of [`compare`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CompareOptions {
    /// Side a has the cases for which it holds, as in 'year<1930'; may be repeated
    #[serde(rename = "where")]
    #[cfg_attr(feature = "cli", arg(long = "where", value_name = "CONDITION"))]
    pub conditions: Vec<String>,
    /// Side a has the cases whose text matches a query
    #[cfg_attr(feature = "cli", arg(long, value_name = "QUERY"))]
    pub matching: Option<String>,
    /// Side b has the other cases for which it holds; may be repeated [default: all the others]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CONDITION"))]
    pub against: Vec<String>,
    /// Compare the pairs of terms that share a sentence
    #[cfg_attr(feature = "cli", arg(long))]
    pub edges: bool,
    /// The fewest cases, on both sides together, that have a term or a pair [default: 4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_shared: Option<u32>,
    /// Give only so many rows for each side [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub top: Option<usize>,
    /// What a term is.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub vocabulary: VocabularyOptions,
}

impl CompareOptions {
    fn sides(&self) -> [NetworkOptions; 2] {
        let Self { conditions, matching, against, min_shared, vocabulary, .. } = self.clone();
        [
            NetworkOptions { conditions, matching, min_shared, vocabulary, ..NetworkOptions::default() },
            NetworkOptions { conditions: against, ..NetworkOptions::default() },
        ]
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.conditions.is_empty() && self.matching.is_none() {
            return Err(Error::Usage("choose the first side with `where` or `matching`".into()));
        }
        at_least_one("top", self.top).and(self.sides().iter().try_for_each(NetworkOptions::check))
    }
}

/// A row per term, the most telling first: `id`, `label`, `side`, `cases_a`, `cases_b`, `log_ratio` and `keyness`.
/// A pair of terms has `source`, `source_label`, `target` and `target_label` in place of the first two.
pub fn compare(input: &Input, options: &CompareOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let [first, second] = options.sides();
    let second = Some(&second).filter(|_| !options.against.is_empty());
    contrast(input, (&first, second), options.edges, options.top, progress)
}
