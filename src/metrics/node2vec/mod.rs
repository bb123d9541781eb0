//! node2vec (Grover and Leskovec, 2016) and DeepWalk: skip-gram on random walks.

mod walks;

use std::ops::RangeInclusive;

use self::walks::Walks;
use super::skipgram::{Embedding, SkipGram};
use crate::error::Error;
use crate::graph::Graph;
use crate::progress::Progress;

/// The most numbers in an embedding. Training holds two such matrices, which then take 8 GiB.
const MAX_NUMBERS: usize = 1 << 30;

/// An option whose value cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{option} {reason}")]
pub struct InvalidOption {
    /// The name of the field.
    pub option: &'static str,
    /// What it must be, and what it was.
    pub reason: String,
}

impl From<InvalidOption> for Error {
    fn from(error: InvalidOption) -> Self {
        Self::Usage(format!("--{error}"))
    }
}

/// The options of node2vec. The default, with `p` = `q` = 1, is DeepWalk.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Node2Vec {
    /// The length of each vector, from 1 to 4,096.
    pub dimensions: usize,
    /// The walks that start at each node, from 1 to 10,000.
    pub walks: usize,
    /// The nodes in a walk, from 2 to 10,000.
    pub length: usize,
    /// The most steps between two nodes that train together, from 1 to 1,000.
    pub window: usize,
    /// Divides the weight of a step back to the previous node; from 1e-12 to 1e12.
    pub p: f64,
    /// Divides the weight of a step out of the previous node's neighbourhood; from 1e-12 to 1e12.
    pub q: f64,
    /// Whether walks follow the direction of edges, and so stop at a node with no outgoing edge.
    pub directed: bool,
    /// Decides every random choice.
    pub seed: u64,
}

impl Default for Node2Vec {
    fn default() -> Self {
        Self { dimensions: 128, walks: 10, length: 80, window: 10, p: 1.0, q: 1.0, directed: false, seed: 0 }
    }
}

impl Node2Vec {
    /// Checks each option against the limits stated on its field.
    ///
    /// # Errors
    /// The first option that is out of its range.
    pub fn check(&self) -> Result<(), InvalidOption> {
        within("dimensions", self.dimensions, 1..=4096)?;
        within("walks", self.walks, 1..=10_000)?;
        within("length", self.length, 2..=10_000)?;
        within("window", self.window, 1..=1000)?;
        check_bias("p", self.p)?;
        check_bias("q", self.q)
    }

    /// As [`check`](Self::check), and also that the vectors of `graph` would hold at most 2^30 numbers.
    ///
    /// # Errors
    /// The first option that is out of its range.
    pub fn check_for(&self, graph: &Graph) -> Result<(), InvalidOption> {
        self.check()?;
        let nodes = graph.node_count();
        let most = MAX_NUMBERS / nodes.max(1);
        if self.dimensions > most {
            let reason = format!("must be at most {most} for a network of {nodes} nodes, not {}", self.dimensions);
            return Err(InvalidOption { option: "dimensions", reason });
        }
        Ok(())
    }

    /// A vector for each node, such that nodes which random walks pass together point the same way.
    ///
    /// Walks use the graph's weights, if it has any. A node that no walk visits, as when it has no edge, gets the
    /// zero vector. The result is the same on any processor and with any number of threads.
    ///
    /// For n nodes and m edges, takes O(m + n × walks × length × window × dimensions) time and
    /// O(m + n × dimensions) memory: the walks are not kept.
    ///
    /// # Panics
    /// If [`check_for`](Self::check_for) refuses the options.
    ///
    /// ```
    /// use lexgraph::graph::{Direction, Graph};
    /// use lexgraph::metrics::Node2Vec;
    /// use lexgraph::progress::Silent;
    ///
    /// let graph = Graph::from_edges(4, Direction::Directed, [(0, 1), (1, 2), (2, 0)]);
    /// let options = Node2Vec { dimensions: 8, q: 0.5, ..Node2Vec::default() };
    /// options.check_for(&graph)?;
    /// let embedding = options.embed(&graph, &Silent);
    /// assert_ne!(embedding.vector(0), [0.0; 8]);
    /// assert_eq!(embedding.vector(3), [0.0; 8]);
    /// # Ok::<(), lexgraph::metrics::InvalidOption>(())
    /// ```
    pub fn embed(&self, graph: &Graph, progress: &dyn Progress) -> Embedding {
        self.check_for(graph).expect("the options have been checked");
        let undirected = (graph.is_directed() && !self.directed).then(|| graph.to_undirected());
        let walks = Walks::new(undirected.as_ref().unwrap_or(graph).outgoing(), self);
        SkipGram { dimensions: self.dimensions, window: self.window, seed: self.seed }.train(&walks, progress)
    }
}

fn within(option: &'static str, value: usize, range: RangeInclusive<usize>) -> Result<(), InvalidOption> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(InvalidOption { option, reason: format!("must be from {} to {}, not {value}", range.start(), range.end()) })
}

fn check_bias(option: &'static str, value: f64) -> Result<(), InvalidOption> {
    if (1e-12..=1e12).contains(&value) {
        return Ok(());
    }
    Err(InvalidOption { option, reason: format!("must be from 1e-12 to 1e12, not {value:?}") })
}
