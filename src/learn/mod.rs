//! Features, models, and how well they agree with known answers. It knows nothing of law.

mod bayes;
mod forest;
mod kmeans;
mod matrix;
mod neighbours;
mod retrieval;
mod shares;
mod silhouette;
mod splits;
mod statistics;
mod tree;
mod vocabulary;

pub use bayes::Bayes;
pub use forest::Forest;
pub(crate) use kmeans::{kmeans, sample};
pub use matrix::{Cell, Matrix};
pub use neighbours::Neighbours;
pub use retrieval::Hits;
pub(crate) use silhouette::silhouettes;
pub use statistics::{Interval, bootstrap, mean, pearson, spearman};
pub use tree::Tree;
pub use vocabulary::{Vocabulary, Weighting};
