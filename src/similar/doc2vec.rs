//! doc2vec: a text is the vector that best helps to predict its stems from their neighbours.

use rayon::prelude::*;

use super::Settings;
use super::centre::centred;
use super::dense::Dense;
use super::word2vec::training;
use crate::metrics::linear::direction;
use crate::metrics::skipgram::Paragraphs;
use crate::progress::Progress;
use crate::text::Stemmed;

/// More than skip-gram needs, since a window makes one step here, and there one for each of its stems.
const PASSES: usize = 20;

/// The vectors of the known texts are inferred afresh, as those of drafts are, so that the two can be compared.
pub(super) fn fit(texts: &Stemmed, settings: &Settings, progress: &dyn Progress) -> Dense {
    let (options, passes) = training(texts, settings, PASSES);
    let model = Paragraphs::train(&options, &passes, progress);
    progress.start("Inferring", texts.count() as u64);
    let infer = |text| {
        // A short text's vector is short, and centring would swamp it.
        let stems = Some(texts.stems(text)).filter(|stems| !stems.is_empty() && !progress.is_cancelled());
        let vector = stems.and_then(|stems| direction(&model.infer(stems))).unwrap_or_default();
        progress.advance(1);
        vector
    };
    Dense::new(&centred((0..texts.count()).into_par_iter().map(infer).collect(), texts.known()), texts.known())
}
