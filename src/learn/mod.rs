//! Features, models, and how well they agree with known answers. It knows nothing of law.

mod agreement;
mod bayes;
mod classifier;
mod emphasis;
mod folds;
mod forest;
mod kmeans;
mod labels;
mod linear;
mod matrix;
mod neighbours;
mod outcomes;
mod retrieval;
mod shares;
mod silhouette;
mod splits;
mod statistics;
mod tree;
mod vocabulary;

pub use agreement::Agreement;
pub use bayes::Bayes;
pub use classifier::{Classifier, Learner};
pub(crate) use emphasis::{Emphasis, unit};
pub use folds::Fold;
pub use forest::Forest;
pub(crate) use kmeans::{kmeans, sample};
pub use labels::{Labels, decide};
pub use linear::{Linear, Loss};
pub use matrix::{Cell, Matrix};
pub use neighbours::Neighbours;
pub use outcomes::{Counts, Outcomes};
pub use retrieval::Hits;
pub(crate) use silhouette::silhouettes;
pub use statistics::{Interval, bootstrap, mean, pearson, spearman};
pub use tree::Tree;
pub use vocabulary::{Vocabulary, Weighting};
