//! Features, models, and how well they agree with known answers. It knows nothing of law.
//!
//! [`classify`](crate::classify) builds the features of cases and cross-validates a model on them. This module is for
//! features of your own:
//!
//! ```
//! use lexgraph::Silent;
//! use lexgraph::learn::{Classifier, Labels, Learner, Matrix};
//!
//! // The in-degree and the out-degree of four cases. `Matrix::from_table` takes them from a table of features.
//! let known = Matrix::from_dense(2, [[9.0, 1.0], [7.0, 2.0], [0.0, 5.0], [1.0, 6.0]]);
//! let (labels, classes) = Labels::from_names(&["landmark", "landmark", "minor", "minor"]);
//! let classifier = Classifier::fit(Learner::Logistic, &known, &labels, 0, &Silent)?;
//! let predicted = classifier.predict(&Matrix::from_dense(2, [[8.0, 3.0]]));
//! assert_eq!(classes[predicted[0] as usize], "landmark");
//! # Ok::<(), lexgraph::Error>(())
//! ```

mod agreement;
mod bayes;
mod blend;
mod chi_squared;
mod classifier;
mod clusters;
mod folds;
mod forest;
mod hierarchy;
mod kmeans;
mod labels;
pub(crate) mod lda;
mod linear;
mod matrix;
mod neighbours;
mod outcomes;
mod retrieval;
mod shares;
mod silhouette;
mod splits;
mod statistics;
pub(crate) mod svd;
pub(crate) mod text_features;
mod tree;
mod vocabulary;

pub use agreement::Agreement;
use bayes::Bayes;
pub(crate) use chi_squared::{ChiSquaredWeights, unit};
pub use classifier::{Classifier, Learner};
pub use clusters::{ClusterMethod, Clustering, Clusters};
pub use folds::Fold;
use forest::Forest;
pub use hierarchy::{Hierarchy, Linkage};
pub(crate) use kmeans::{bisecting, kmeans, sample};
pub use labels::{Labels, decide};
pub use linear::{Linear, Loss};
pub use matrix::{Cell, Matrix};
use neighbours::Neighbours;
pub use outcomes::{Counts, Outcomes};
pub use retrieval::RelevantRanks;
pub(crate) use silhouette::silhouettes;
pub(crate) use statistics::mean;
pub use statistics::{Interval, bootstrap, pearson, spearman};
use tree::Tree;
pub use vocabulary::{Vocabulary, Weighting};
