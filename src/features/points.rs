//! The vectors that are clustered.

use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::input::Input;
use crate::metrics::Node2Vec;
use crate::metrics::WalkOptions;
use crate::metrics::linear::direction;
use crate::network::Subject;
use crate::network::{NetworkKind, View};
use crate::progress::Progress;
use crate::similar::{Collection, lsa};

/// Few dimensions, to leave out what only a few documents share, such as the names of their parties.
const TEXT_DIMENSIONS: usize = 50;

/// What makes two nodes alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ClusterBy {
    /// Their words, by latent semantic analysis
    Text,
    /// Their place in the network, by node2vec
    #[serde(alias = "embedding", alias = "embeddings")]
    #[cfg_attr(feature = "cli", value(alias = "embedding", alias = "embeddings"))]
    Network,
}

/// How nodes get their vectors.
pub(crate) enum Space {
    Text { dimensions: usize, seed: u64 },
    Network(Node2Vec),
}

/// The nodes that have a vector, and those that should have had one.
#[derive(Default)]
pub(crate) struct Points {
    pub nodes: Vec<NodeId>,
    /// Each of length 1.
    pub vectors: Vec<Vec<f32>>,
    pub unplaced: Vec<NodeId>,
}

impl Space {
    pub fn new(
        input: &Input,
        kind: NetworkKind,
        by: Option<ClusterBy>,
        walks: &WalkOptions,
        seed: u64,
    ) -> Result<Self> {
        let node2vec = walks.checked(false, seed)?;
        let is_of_documents = input.has_documents() && matches!(kind, NetworkKind::Citations | NetworkKind::Parts);
        if by.map_or(!is_of_documents, |by| by == ClusterBy::Network) {
            return Ok(Self::Network(node2vec));
        }
        input.corpus_for("`by=text`")?;
        if walks.shape_walks() {
            return Err(Error::Usage("the options of walks, but for `dimensions`, need `by=network`".into()));
        }
        Ok(Self::Text { dimensions: walks.dimensions.unwrap_or(TEXT_DIMENSIONS), seed })
    }

    /// What a node needs in order to get a vector.
    pub fn need(&self) -> &'static str {
        match self {
            Self::Text { .. } => "words to compare",
            Self::Network(_) => "edges",
        }
    }

    /// A cheap upper bound on the number of nodes that will get a vector.
    pub fn most_points(&self, view: &View<'_>) -> usize {
        match self {
            Self::Text { .. } => view.network.nodes.iter().filter(|node| !node.is_only_cited).count(),
            Self::Network(_) => {
                crate::metrics::degree(&view.network.graph()).iter().filter(|&&degree| degree > 0).count()
            }
        }
    }

    pub fn points(&self, view: &View<'_>, progress: &dyn Progress) -> Result<Points> {
        let network = &view.network;
        let mut points = Points::default();
        match self {
            Self::Text { .. } if !matches!(network.subject, Subject::Cases | Subject::Parts) => {
                return Err(Error::option("by=text", "needs a network of cases or parts; use `by=network`"));
            }
            &Self::Text { dimensions, seed } => {
                let collection = Collection::new(network, view.input.corpus()?, &[]);
                let vectors = (0..).zip(lsa::vectors(collection.texts(progress)?, dimensions, seed, progress));
                vectors
                    .filter(|&(node, _)| !network.node(node).is_only_cited)
                    .for_each(|(node, vector)| points.push(node, &vector));
            }
            Self::Network(node2vec) => {
                let graph = network.graph();
                let embedding = node2vec.embed(&graph, progress)?;
                graph.nodes().for_each(|node| points.push(node, embedding.vector(node)));
            }
        }
        progress.check().map(|()| points)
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
