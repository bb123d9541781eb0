//! Latent semantic analysis: TF-IDF vectors, cut down to the directions in which the corpus varies most.

use super::Settings;
use super::bags::Bags;
use super::dense::Dense;
use crate::learn::svd::Svd;
use crate::metrics::linear::dot;
use crate::progress::Progress;
use crate::text::Stemmed;

/// With a dimension for every text nothing would be latent, so the default is one for every few, within limits.
const TEXTS_PER_DIMENSION: usize = 4;
const MIN_DIMENSIONS: usize = 20;
const MAX_DIMENSIONS: usize = 200;

/// A text that keeps less of its length than this lies outside the space, and its direction is rounding error.
const MIN_LENGTH: f32 = 1e-4;

pub(super) fn fit(texts: &Stemmed, settings: &Settings, progress: &dyn Progress) -> Dense {
    let filled = (0..texts.known()).filter(|&text| !texts.stems(text).is_empty()).count();
    let dimensions =
        settings.dimensions.unwrap_or((filled / TEXTS_PER_DIMENSION).clamp(MIN_DIMENSIONS, MAX_DIMENSIONS));
    Dense::new(&vectors(texts, dimensions, settings.walks.seed, progress), texts.known())
}

/// A vector for each text, of at most `dimensions` numbers and a length of at most 1. It is empty if the text has no
/// words, or none that the dimensions cover.
pub(crate) fn vectors(texts: &Stemmed, dimensions: usize, seed: u64, progress: &dyn Progress) -> Vec<Vec<f32>> {
    let bags = Bags::new(texts).normalised();
    let training = bags.training();
    let svd = Svd::new(&training, texts.terms().len(), dimensions, seed, progress);
    let mut vectors = bags.vectors(|bags| svd.project(bags));
    vectors.iter_mut().filter(|vector| dot(vector, vector).sqrt() < MIN_LENGTH).for_each(Vec::clear);
    vectors
}
