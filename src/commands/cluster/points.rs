//! The vectors that are clustered.

use super::ClusterOptions;
use crate::commands::view::{NetworkKind, View};
use crate::commands::{Input, WalkOptions};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::metrics::Node2Vec;
use crate::metrics::linear::direction;
use crate::network::Subject;
use crate::progress::Progress;
use crate::similar::{Collection, lsa};

/// Few enough to leave out what only a few documents share, such as the names of their parties.
const TEXT_DIMENSIONS: usize = 50;

/// What makes two nodes alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ClusterBy {
    /// Their words, by latent semantic analysis
    Text,
    /// Their place in the network, by node2vec
    #[value(alias = "embedding", alias = "embeddings")]
    Network,
}

/// How nodes get their vectors.
pub(super) enum Space {
    Text { dimensions: usize, seed: u64 },
    Network(Node2Vec),
}

/// The nodes that have a vector, and those that should have had one.
#[derive(Default)]
pub(super) struct Points {
    pub nodes: Vec<NodeId>,
    /// Each of length 1.
    pub vectors: Vec<Vec<f32>>,
    pub unplaced: Vec<NodeId>,
}

impl Space {
    pub fn new(input: &Input, options: &ClusterOptions) -> Result<Self> {
        let node2vec = options.walks.checked(false, options.seed)?;
        let is_of_documents = input.corpus().is_some()
            && matches!(options.network.kind_for(input), NetworkKind::Citations | NetworkKind::Parts);
        if options.by.map_or(!is_of_documents, |by| by == ClusterBy::Network) {
            return Ok(Self::Network(node2vec));
        }
        input.corpus_for("--by text")?;
        let WalkOptions { dimensions, walks: None, length: None, window: None, p: None, q: None, directed: false } =
            options.walks
        else {
            return Err(Error::Usage("the options of walks, but for --dimensions, need --by network".into()));
        };
        Ok(Self::Text { dimensions: dimensions.unwrap_or(TEXT_DIMENSIONS), seed: options.seed })
    }

    /// What a node needs in order to get a vector.
    pub fn need(&self) -> &'static str {
        match self {
            Self::Text { .. } => "words to compare",
            Self::Network(_) => "edges",
        }
    }

    /// At most how many nodes will get a vector. It is quick to tell.
    pub fn most_points(&self, view: &View<'_>) -> usize {
        match self {
            Self::Text { .. } => view.network.nodes.iter().filter(|node| !node.is_only_cited).count(),
            Self::Network(_) => crate::metrics::degree(&view.network.graph()).iter().filter(|&&own| own > 0).count(),
        }
    }

    pub fn points(&self, view: &View<'_>, progress: &dyn Progress) -> Result<Points> {
        let network = &view.network;
        let mut points = Points::default();
        match self {
            Self::Text { .. } if !matches!(network.subject, Subject::Cases | Subject::Parts) => {
                return Err(Error::Usage("--by text needs a network of cases or parts; use --by network".into()));
            }
            &Self::Text { dimensions, seed } => {
                let collection = Collection::new(network, view.input.corpus(), &[]);
                let vectors = (0..).zip(lsa::vectors(collection.texts(progress), dimensions, seed, progress));
                vectors.filter(|own| !network.node(own.0).is_only_cited).for_each(|own| points.push(own.0, &own.1));
            }
            Self::Network(node2vec) => {
                let graph = network.graph();
                node2vec.check_for(&graph)?;
                let embedding = node2vec.embed(&graph, progress);
                graph.nodes().for_each(|node| points.push(node, embedding.vector(node)));
            }
        }
        Ok(points)
    }
}

impl Points {
    fn push(&mut self, node: NodeId, vector: &[f32]) {
        if let Some(direction) = direction(vector) {
            self.nodes.push(node);
            self.vectors.push(direction);
        } else {
            self.unplaced.push(node);
        }
    }
}
