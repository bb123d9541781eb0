//! word2vec: a text is the mean of the skip-gram or CBOW vectors of its stems, weighed by TF-IDF.

use rayon::prelude::*;

use super::Settings;
use super::bags::Bags;
use super::centre::centred;
use super::dense::Dense;
use crate::metrics::Embedding;
use crate::metrics::linear::Sparse;
use crate::metrics::skipgram::{Paragraphs, Passes, SkipGram};
use crate::progress::Progress;
use crate::text::Stemmed;

const DIMENSIONS: usize = 128;
const WINDOW: usize = 5;
const PASSES: usize = 10;

pub(super) fn fit(texts: &Stemmed, settings: &Settings, progress: &dyn Progress) -> Dense {
    let embedding = stem_vectors(texts, settings, progress);
    let mean = |bag: &&Sparse| {
        embedding.mean(&bag.iter().map(|&(stem, weight)| (stem, f64::from(weight))).collect::<Vec<_>>())
    };
    let means = Bags::new(texts).vectors(|bags| bags.par_iter().map(mean).collect());
    Dense::new(&centred(means, texts.known()), texts.known())
}

/// A vector for each stem of the known texts.
pub(crate) fn stem_vectors(texts: &Stemmed, settings: &Settings, progress: &dyn Progress) -> Embedding {
    // CBOW makes one step for a window, where skip-gram makes one for each of its stems.
    let (options, passes) = training(texts, settings, if settings.cbow { 2 * PASSES } else { PASSES });
    if settings.cbow { Paragraphs::cbow(&options, &passes, progress) } else { options.train(&passes, progress) }
}

/// How and on what the vectors of stems are trained.
pub(super) fn training<'t>(texts: &'t Stemmed, settings: &Settings, passes: usize) -> (SkipGram, Passes<'t>) {
    let (dimensions, seed) = (settings.dimensions.unwrap_or(DIMENSIONS).max(1), settings.walks.seed);
    let known = (0..texts.known()).map(|text| texts.stems(text));
    (SkipGram { dimensions, window: WINDOW, seed }, Passes::new(known, texts.terms().len(), passes, seed))
}
