//! Finds the articles that each recital of an act explains, from its words and its order, and learns from known links.

mod act;
mod comparison;
mod evidence;
mod graphs;
mod inputs;
mod known;
mod measure;
mod model;
mod order;
mod references;
mod sheets;
mod validate;
mod words;

pub use act::{Level, RecitalAct, RecitalPair};
pub use evidence::{LinkCandidates, LinkFeatures};
pub(crate) use inputs::{acts, only, with_training};
pub use known::KnownLinks;
pub(crate) use measure::measure;
pub use model::{LinkModel, ScoredLink};
pub use sheets::{Sheets, Status};
pub use validate::{FOLDS, validate};

/// The greatest of some values that are not negative.
fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}

/// `value / whole`, or 0 if `whole` is not positive.
fn ratio(value: f64, whole: f64) -> f64 {
    if whole > 0.0 { value / whole } else { 0.0 }
}

/// Scales values to a sum of 1.
fn normalised(mut values: Vec<f64>) -> Vec<f64> {
    let total = values.iter().sum();
    values.iter_mut().for_each(|value| *value = ratio(*value, total));
    values
}

/// The indices of the `count` greatest values above 0, the greatest first.
fn top_indices(values: &[f64], count: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..values.len()).filter(|&at| values[at] > 0.0).collect();
    places.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    places.truncate(count);
    places
}
