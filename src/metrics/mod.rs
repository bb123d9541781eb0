//! Algorithms on a [`Graph`](crate::graph::Graph), one a file. They know nothing of law.

mod betweenness;
mod closeness;
mod degree;
#[cfg(test)]
mod families;
mod hits;
mod node2vec;
mod pagerank;
mod paths;
mod power;
mod rescale;
pub(crate) mod sampling;
mod skipgram;
pub(crate) mod vectors;
mod walks;

pub use betweenness::betweenness;
pub use closeness::{Closeness, closeness};
pub use degree::{degree, in_degree, out_degree, strength};
pub use hits::{Hits, NotConverged, hits};
pub use node2vec::{InvalidOption, Node2Vec};
pub use pagerank::pagerank;
pub use skipgram::Embedding;
