//! How alike two nodes are, by several methods behind one trait.

mod cocitation;
mod collection;
mod coupling;
mod dense;
mod diffusion;
mod edges;
mod embedded;
mod hybrid;
mod method;
mod profiles;
mod ranking;
mod sums;
mod transformer;
mod vectors;

pub use collection::Collection;
pub use method::{Method, Settings};

use crate::graph::NodeId;
use crate::progress::Progress;

/// A node that a search found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match {
    /// The node.
    pub node: NodeId,
    /// Its [`score`](Similarity::score) with the query, which is above 0.
    pub score: f64,
}

/// Whether a search for the first node may return the second.
pub type Eligible<'a> = dyn Fn(NodeId, NodeId) -> bool + Sync + 'a;

/// A method that has been fitted to a graph. Both calls panic on a node that the graph does not have.
pub trait Similarity: Send + Sync {
    /// How alike two nodes are, from 0 to 1. It is symmetric, and comparable between pairs.
    ///
    /// A node of which the method knows nothing scores 0, even with itself.
    fn score(&self, a: NodeId, b: NodeId) -> f64;

    /// For each query, up to `top` nodes for which `eligible(query, node)` holds, by falling score and then by number.
    ///
    /// The query itself and nodes that score 0 are left out. Queries run in parallel, and do not affect each other.
    /// Scores are always those of [`score`](Self::score), but [`Method::Hybrid`], and [`Method::Diffusion`] around
    /// a hub, rank a shortlist and so may miss a match.
    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>>;
}
