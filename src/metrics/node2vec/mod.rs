//! node2vec (Grover and Leskovec, 2016) and DeepWalk: skip-gram on random walks.

mod walks;

use self::walks::Walks;
use super::skipgram::{Embedding, SkipGram};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::progress::Progress;
use crate::util::options::within;

/// The most numbers in an embedding. Training holds two such matrices, which then take 8 GiB.
const MAX_NUMBERS: usize = 1 << 30;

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
    pub fn check(&self) -> Result<()> {
        within("dimensions", Some(self.dimensions), 1..=4096)?;
        within("walks", Some(self.walks), 1..=10_000)?;
        within("length", Some(self.length), 2..=10_000)?;
        within("window", Some(self.window), 1..=1000)?;
        match [("p", self.p), ("q", self.q)].into_iter().find(|(_, bias)| !(1e-12..=1e12).contains(bias)) {
            Some((option, bias)) => Err(Error::option(option, format!("must be from 1e-12 to 1e12, not {bias:?}"))),
            None => Ok(()),
        }
    }

    /// As [`check`](Self::check), and also that the vectors of `graph` would hold at most 2^30 numbers.
    ///
    /// # Errors
    /// The first option that is out of its range.
    pub fn check_for(&self, graph: &Graph) -> Result<()> {
        self.check()?;
        let nodes = graph.node_count();
        let most = MAX_NUMBERS / nodes.max(1);
        if self.dimensions > most {
            let reason = format!("must be at most {most} for a network of {nodes} nodes, not {}", self.dimensions);
            return Err(Error::option("dimensions", reason));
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
    /// # Errors
    /// If [`check_for`](Self::check_for) refuses the options.
    ///
    /// ```
    /// use lexgraph::graph::{Direction, Graph};
    /// use lexgraph::metrics::Node2Vec;
    /// use lexgraph::progress::Silent;
    ///
    /// let graph = Graph::from_edges(4, Direction::Directed, [(0, 1), (1, 2), (2, 0)]);
    /// let options = Node2Vec { dimensions: 8, q: 0.5, ..Node2Vec::default() };
    /// let embedding = options.embed(&graph, &Silent)?;
    /// assert_ne!(embedding.vector(0), [0.0; 8]);
    /// assert_eq!(embedding.vector(3), [0.0; 8]);
    /// # Ok::<(), lexgraph::Error>(())
    /// ```
    pub fn embed(&self, graph: &Graph, progress: &dyn Progress) -> Result<Embedding> {
        self.check_for(graph)?;
        let undirected = (graph.is_directed() && !self.directed).then(|| graph.to_undirected());
        let walks = Walks::new(undirected.as_ref().unwrap_or(graph).outgoing(), self);
        let embedding =
            SkipGram { dimensions: self.dimensions, window: self.window, seed: self.seed }.train(&walks, progress);
        progress.check().map(|()| embedding)
    }
}
