//! Features, models, and how well they agree with known answers. It knows nothing of law.

mod matrix;
mod retrieval;
mod statistics;
mod vocabulary;

pub use matrix::{Cell, Matrix};
pub use retrieval::Hits;
pub use statistics::{Interval, bootstrap, mean, pearson, spearman};
pub use vocabulary::{Vocabulary, Weighting};
