//! The measures of each stem in the term network of some texts.

use super::FeaturesOptions;
use super::nodes::measuring;
use crate::commands::counted;
use crate::commands::measure::Measure;
use crate::commands::scores::scores;
use crate::commands::series::Quiet;
use crate::error::{Error, Result};
use crate::network::{DEFAULT_MIN_SHARED, TermIndex, TermWeight};
use crate::progress::Progress;
use crate::text::Stemmed;

pub(in crate::commands) const OF_STEMS: [Measure; 3] = [Measure::Degree, Measure::Betweenness, Measure::Closeness];

/// A mean over a document's stems needs less precision than one node's own score.
const WORK_FOR_STEMS: u64 = 500_000_000;

/// For each stem that has an edge, the measures in [`OF_STEMS`]. The options say whether paths are sampled.
pub(in crate::commands) fn stem_measures(
    texts: &Stemmed,
    options: &FeaturesOptions,
    progress: &dyn Progress,
) -> Result<Vec<Option<[f64; 3]>>> {
    let mut by_stem = vec![None; texts.terms().len()];
    let terms = match TermIndex::of(texts).network(DEFAULT_MIN_SHARED, TermWeight::Count, progress) {
        Err(Error::NoResult(_)) => {
            progress.note("These texts give no term network, so the measures of stems are 0.");
            return Ok(by_stem);
        }
        terms => terms?,
    };
    let measuring = measuring(&terms, &OF_STEMS, WORK_FOR_STEMS, options);
    if let Some(size) = measuring.samples {
        progress
            .note(&format!("Paths between stems: estimated from {size} of {}.", counted(terms.nodes.len(), "stem")));
    }
    let scores = scores(&terms, &OF_STEMS, &measuring, &Quiet(progress))?;
    for (node, stem) in terms.nodes.iter().enumerate().filter_map(|(node, own)| Some((node, texts.number(&own.id)?))) {
        by_stem[stem as usize] = Some(std::array::from_fn(|measure| scores[measure][node]));
    }
    Ok(by_stem)
}
