//! How alike two nodes are, by several methods behind one trait.
//!
//! [`Method::fit`] prepares a [`Similarity`] on a [`Collection`]. For a table of results with their reasons, call
//! [`commands::similar`](crate::commands::similar).

mod bags;
mod bm25;
mod centre;
mod citing_text;
mod cocitation;
mod collection;
mod concepts;
mod coupling;
mod dense;
mod diffusion;
mod doc2vec;
mod edges;
mod embedded;
pub(crate) mod evaluate;
mod explain;
mod hubs;
mod hybrid;
mod lda;
pub(crate) mod lsa;
mod method;
mod passages;
mod phrases;
mod profiles;
mod question;
mod ranking;
pub(crate) mod search;
mod settings;
mod signal;
mod statutes;
pub(crate) mod summary;
mod sums;
mod taxonomy;
mod text_index;
mod tfidf;
pub(crate) mod themes;
#[cfg(test)]
mod trained_tests;
mod transformer;
mod vectors;
mod weighting;
pub(crate) mod word2vec;

pub use collection::Collection;
pub use concepts::{Comparison, Concept, ConceptFinder, Judgment};
pub use method::Method;
pub(crate) use method::Purpose;
pub use settings::Settings;
use signal::Shares;
pub use signal::Signal;
pub use taxonomy::{Subject, TreeMeasure};
pub use themes::Theme;

use rayon::prelude::*;

use crate::graph::NodeId;
use crate::progress::Progress;
use crate::table::Table;

/// A node that a search found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match {
    /// The node.
    pub node: NodeId,
    /// Its score for the query: above 0, and at most 1.
    pub score: f64,
}

/// Whether a search for the first node may return the second.
pub type Eligible<'a> = dyn Fn(NodeId, NodeId) -> bool + Sync + 'a;

/// A method that has been fitted to a [`Collection`]. It panics on a number that is no node's and no draft's.
pub trait Similarity: Send + Sync {
    /// How alike two nodes are, from 0 to 1. It is symmetric, and comparable between pairs.
    ///
    /// A node of which the method knows nothing scores 0, even with itself.
    fn score(&self, a: NodeId, b: NodeId) -> f64;

    /// For each query, up to `top` nodes for which `eligible(query, node)` holds, by falling score and then by number.
    ///
    /// The query itself and nodes that score 0 are left out. Queries run in parallel, and do not affect each other.
    /// Scores are those of [`score`](Self::score), except that BM25, passages and the hybrid of documents ask how well
    /// a node answers the query, which need not be symmetric. The hybrid, and diffusion around a hub, pass over the
    /// commonest evidence and so may miss a match.
    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>>;

    /// The [`score`](Self::score) of each pair, in parallel.
    fn scores(&self, pairs: &[(NodeId, NodeId)], progress: &dyn Progress) -> Vec<f64> {
        pairs.par_iter().map(|&(a, b)| if progress.is_cancelled() { 0.0 } else { self.score(a, b) }).collect()
    }

    /// What the scores of some pairs are made of, with a row for each: the hybrid's signals, or each theme's score.
    /// Other methods have no columns.
    fn details(&self, _pairs: &[(NodeId, NodeId)]) -> Table {
        Table::default()
    }
}
