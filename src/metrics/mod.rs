//! Algorithms on a [`Graph`](crate::graph::Graph), one a file. They know nothing of law.
//!
//! [`scores`] computes any [`Measure`] by its name, and [`Network::scores`](crate::Network::scores) does so for named
//! nodes. The functions give values by [`NodeId`](crate::graph::NodeId).

mod bands;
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
mod leiden;
pub(crate) mod linear;
mod main_path;
mod measure;
mod multiplex;
mod node2vec;
mod overlap;
mod pagerank;
mod pair_measures;
mod path_sums;
mod paths;
mod places;
mod power;
mod rescale;
mod sampled;
pub(crate) mod sampling;
mod scores;
pub(crate) mod skipgram;
mod statistics;
pub(crate) mod vectors;
mod walk_options;

pub use betweenness::{betweenness, edge_betweenness, sampled_betweenness};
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
pub use measure::{Measure, MeasureOptions};
pub use multiplex::{
    Neighbourhoods, multiplex_degree, multiplex_pagerank, neighbourhoods, participation, steps_across_layers,
};
pub use node2vec::Node2Vec;
pub use overlap::{Overlap, overlap};
pub use pagerank::{PageRank, pagerank};
pub(crate) use pair_measures::newcomer_measures;
pub use pair_measures::{PairMeasures, pair_measures};
pub use path_sums::PathSums;
pub use places::places;
pub use sampled::{Estimate, Sample};
pub use scores::{Measurable, Scores, scores};
pub(crate) use scores::{is_too_large_for_all_paths, scores_given};
pub use skipgram::Embedding;
pub use statistics::{Statistics, statistics};
pub use walk_options::WalkOptions;
