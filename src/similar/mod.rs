//! How alike two nodes are, by several methods behind one trait.

mod cocitation;
mod coupling;
mod diffusion;
mod embedded;
mod hybrid;
mod profiles;
mod ranking;
mod sums;

use crate::graph::{Graph, NodeId};
use crate::metrics::{InvalidOption, Node2Vec};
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

/// A way to measure similarity from a graph's edges.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// Diffusion and a small DeepWalk embedding together
    #[default]
    Hybrid,
    /// Short random walks from the two cases end in the same places
    Diffusion,
    /// The two cases cite the same authorities
    Coupling,
    /// The two cases are cited by the same cases
    Cocitation,
    /// The two cases have close node2vec vectors
    Node2vec,
    /// The two cases have close DeepWalk vectors: node2vec with p = q = 1
    Deepwalk,
}

impl Method {
    /// Prepares the method for queries on `graph`, which may be directed or weighted.
    ///
    /// node2vec and DeepWalk cost what [`Node2Vec::embed`] costs with `options`, and then O(n × dimensions) a query.
    /// The others fit in time and memory about linear in the size of the graph, and a query's cost depends on its
    /// surroundings alone. The hybrid takes only the seed from `options`, and the rest take nothing.
    ///
    /// # Errors
    /// Those of [`Node2Vec::check`], whatever the method, and of [`Node2Vec::check_for`] if the method embeds.
    ///
    /// ```
    /// use lexgraph::graph::{Direction, Graph};
    /// use lexgraph::metrics::Node2Vec;
    /// use lexgraph::progress::Silent;
    /// use lexgraph::similar::{Match, Method};
    ///
    /// // Cases 0 and 1 each cite two authorities, and share one.
    /// let graph = Graph::from_edges(5, Direction::Directed, [(0, 2), (0, 3), (1, 3), (1, 4)]);
    /// let coupling = Method::Coupling.fit(&graph, &Node2Vec::default(), &Silent)?;
    /// assert_eq!(coupling.nearest(&[0], 10, &|_, _| true, &Silent), [[Match { node: 1, score: 0.5 }]]);
    ///
    /// // Diffusion also relates cases that share no neighbour.
    /// let diffusion = Method::Diffusion.fit(&graph, &Node2Vec::default(), &Silent)?;
    /// assert!(diffusion.score(2, 3) > diffusion.score(2, 4) && diffusion.score(2, 4) > 0.0);
    /// # Ok::<(), lexgraph::metrics::InvalidOption>(())
    /// ```
    pub fn fit(
        self,
        graph: &Graph,
        options: &Node2Vec,
        progress: &dyn Progress,
    ) -> Result<Box<dyn Similarity>, InvalidOption> {
        options.check()?;
        Ok(match self {
            Self::Hybrid => Box::new(hybrid::fit(graph, options.seed, progress)?),
            Self::Diffusion => Box::new(diffusion::fit(graph, progress)),
            Self::Coupling => Box::new(coupling::fit(graph)),
            Self::Cocitation => Box::new(cocitation::fit(graph)),
            Self::Node2vec => Box::new(embedded::fit(graph, options, progress)?),
            Self::Deepwalk => Box::new(embedded::fit(graph, &Node2Vec { p: 1.0, q: 1.0, ..*options }, progress)?),
        })
    }
}
