//! The same topics: the Bhattacharyya coefficient of two texts' mixtures, averaged over several topic models.

use rayon::prelude::*;

use super::Settings;
use super::bags::Bags;
use super::dense::Dense;
use crate::learn::lda::Topics;
use crate::metrics::linear::Sparse;
use crate::metrics::sampling::generator;
use crate::progress::Progress;
use crate::text::Stemmed;

/// The default number of topics is the square root of the number of texts, within these limits.
const MIN_TOPICS: usize = 8;
const MAX_TOPICS: usize = 48;

/// One model's topics owe much to its seed.
const MODELS: usize = 8;

/// Stems are weighted by idf (Wilson and Chew, 2010), or the commonest would fill every topic.
pub(super) fn fit(texts: &Stemmed, settings: &Settings, progress: &dyn Progress) -> Dense {
    let bags = Bags::new(texts);
    let training = bags.training();
    let default = training.len().isqrt().clamp(MIN_TOPICS, MAX_TOPICS);
    // Spare topics would split single texts, and so part those that are alike.
    let count = settings.dimensions.unwrap_or(default).min(training.len());
    if count == 0 {
        return Dense::new(&vec![[]; texts.count()], texts.known());
    }
    progress.start("Finding topics", MODELS as u64);
    let mixtures = |model, bags: &[&Sparse]| {
        let random = &mut generator(settings.walks.seed, "topics", model);
        let topics = Topics::learn(&training, texts.terms().len(), count, random, progress);
        let mixtures: Vec<_> = bags.par_iter().map(|bag| topics.mixture(bag)).collect();
        progress.advance(1);
        mixtures
    };
    // The cosine of the square roots, end to end, is the mean of the coefficients.
    let vectors = bags.vectors(|bags| {
        let models: Vec<_> = (0..MODELS).into_par_iter().map(|model| mixtures(model, bags)).collect();
        let roots = |text: usize| models.iter().flat_map(|model| &model[text]).map(|share| share.sqrt()).collect();
        (0..bags.len()).map(roots).collect()
    });
    Dense::new(&vectors, texts.known())
}
