//! The measures of each stem in the term network of some texts.

use super::FeatureOptions;
use super::sampling::measure_options;
use crate::error::{Error, Result};
use crate::metrics::Measure;
use crate::metrics::scores;
use crate::network::{DEFAULT_MIN_SHARED, TermIndex, TermWeight};
use crate::progress::Progress;
use crate::progress::WithoutNotes;
use crate::text::Stemmed;
use crate::util::words::counted;

pub(crate) const OF_STEMS: [Measure; 3] = [Measure::Degree, Measure::Betweenness, Measure::Closeness];

/// A mean over a document's stems needs less precision than one node's own score.
const WORK_FOR_STEMS: u64 = 500_000_000;

/// For each stem that has an edge, the measures in [`OF_STEMS`]. The options say whether paths are sampled.
pub(crate) fn stem_measures(
    texts: &Stemmed,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Vec<Option<[f64; 3]>>> {
    let mut by_stem = vec![None; texts.terms().len()];
    let terms = match TermIndex::of(texts).network(DEFAULT_MIN_SHARED, TermWeight::Count, progress) {
        Err(Error::NoResult(_) | Error::NoTerms { .. }) => {
            progress.note("These texts give no term network, so the measures of stems are 0.");
            return Ok(by_stem);
        }
        terms => terms?,
    };
    let measure_options = measure_options(&terms, &OF_STEMS, WORK_FOR_STEMS, options);
    if let Some(size) = measure_options.samples {
        progress
            .note(&format!("Paths between stems: estimated from {size} of {}.", counted(terms.nodes.len(), "stem")));
    }
    let scores = scores(&terms, &OF_STEMS, &measure_options, &WithoutNotes(progress))?;
    for (node, stem) in terms.nodes.iter().enumerate().filter_map(|(node, term)| Some((node, texts.number(&term.id)?)))
    {
        by_stem[stem as usize] = Some(OF_STEMS.map(|measure| scores[measure][node]));
    }
    Ok(by_stem)
}
