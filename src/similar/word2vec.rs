//! word2vec: a text is the mean of the skip-gram vectors of its stems, weighed by TF-IDF.

use rayon::prelude::*;

use super::Settings;
use super::bags::Bags;
use super::dense::Dense;
use crate::metrics::linear::{Sparse, add_scaled};
use crate::metrics::skipgram::{Passes, SkipGram};
use crate::progress::Progress;
use crate::text::Stemmed;

const DIMENSIONS: usize = 128;
const WINDOW: usize = 5;
const PASSES: usize = 10;

pub(super) fn fit(texts: &Stemmed, settings: &Settings, progress: &dyn Progress) -> Dense {
    let (options, passes) = training(texts, settings, PASSES);
    let embedding = options.train(&passes, progress);
    let mean = |bag: &&Sparse| {
        embedding.mean(&bag.iter().map(|&(stem, weight)| (stem, f64::from(weight))).collect::<Vec<_>>())
    };
    centred(Bags::new(texts).vectors(|bags| bags.par_iter().map(mean).collect()), texts.known())
}

/// How and on what the vectors of stems are trained.
pub(super) fn training<'t>(texts: &'t Stemmed, settings: &Settings, passes: usize) -> (SkipGram, Passes<'t>) {
    let (dimensions, seed) = (settings.dimensions.unwrap_or(DIMENSIONS).max(1), settings.walks.seed);
    let known = (0..texts.known()).map(|text| texts.stems(text));
    (SkipGram { dimensions, window: WINDOW, seed }, Passes::new(known, texts.terms().len(), passes, seed))
}

/// Takes the mean of the `known` vectors from all that are not empty: it is what every judgment has in common.
///
/// The mean counts one zero vector more, so that a lone text, or a few copies of one, keep a direction.
pub(super) fn centred(mut vectors: Vec<Vec<f32>>, known: usize) -> Dense {
    let filled: Vec<_> = vectors[..known].iter().filter(|vector| !vector.is_empty()).collect();
    let mut mean = vec![0.0; filled.first().map_or(0, |vector| vector.len())];
    filled.iter().for_each(|vector| add_scaled(&mut mean, 1.0 / (filled.len() + 1) as f32, vector));
    vectors.iter_mut().for_each(|vector| add_scaled(vector, -1.0, &mean));
    Dense::new(&vectors, known)
}
