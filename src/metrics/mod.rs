//! Algorithms on a [`Graph`](crate::graph::Graph), one a file. They know nothing of law.

mod betweenness;
mod chains;
mod closeness;
mod clustering;
mod core_number;
mod degree;
mod eigenvector;
#[cfg(test)]
mod families;
mod hits;
mod katz;
pub(crate) mod lda;
mod leiden;
pub(crate) mod linear;
mod main_path;
mod multiplex;
mod node2vec;
mod overlap;
mod pagerank;
mod paths;
mod power;
mod rescale;
mod sampled;
pub(crate) mod sampling;
pub(crate) mod skipgram;
pub(crate) mod svd;
pub(crate) mod vectors;
mod walks;

pub use betweenness::{betweenness, sampled_betweenness};
pub use chains::{shortest_chain, strongest_chain};
pub use closeness::{Closeness, closeness, sampled_closeness};
pub use clustering::clustering;
pub use core_number::core_number;
pub use degree::{degree, in_degree, out_degree, strength};
pub use eigenvector::{Degenerate, eigenvector};
pub use hits::{Hits, NotConverged, hits};
pub use katz::{Diverges, KATZ_ALPHA, katz, safe_katz_alpha};
pub use leiden::{Communities, Leiden};
pub use main_path::{MainPath, main_path};
pub use multiplex::{Neighbourhoods, multiplex_degree, multiplex_pagerank, neighbourhoods, participation};
pub use node2vec::{InvalidOption, Node2Vec};
pub use overlap::{Overlap, overlap};
pub use pagerank::pagerank;
pub use sampled::{Estimate, Sample};
pub use skipgram::Embedding;
