//! Measures how well scores and rankings agree with known answers. It knows nothing of law.

mod retrieval;
mod statistics;

pub use retrieval::Hits;
pub use statistics::{Interval, bootstrap, mean, pearson, spearman};
