//! `embed`: a vector for every node.

use super::input::Input;
use super::view::{NetworkOptions, View};
use super::{columns, counted};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::metrics::{Embedding, Node2Vec};
use crate::progress::Progress;
use crate::table::{Column, Table};

/// How walks choose their steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EmbedMethod {
    /// Walks biased by --p and --q
    #[default]
    Node2vec,
    /// Unbiased walks
    Deepwalk,
}

/// The options of random walks and their training. Each that is not given has the value in [`Node2Vec::default`].
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Walks")]
pub struct WalkOptions {
    /// The length of each vector [default: 128]
    #[arg(long, value_name = "N")]
    pub dimensions: Option<usize>,
    /// The walks that start at each node [default: 10]
    #[arg(long, value_name = "N")]
    pub walks: Option<usize>,
    /// The nodes in a walk [default: 80]
    #[arg(long, value_name = "N")]
    pub length: Option<usize>,
    /// The most steps between two nodes that train together [default: 10]
    #[arg(long, value_name = "N")]
    pub window: Option<usize>,
    /// Above 1, walks seldom step back [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    pub p: Option<f64>,
    /// Above 1, walks stay near; below 1, they roam [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    pub q: Option<f64>,
    /// Walk from citing to cited only, and stop at a case that cites nothing
    #[arg(long, conflicts_with = "undirected")]
    pub directed: bool,
}

impl WalkOptions {
    /// The options, checked. DeepWalk takes no bias.
    pub(super) fn checked(&self, is_deepwalk: bool, seed: u64) -> Result<Node2Vec> {
        let default = Node2Vec::default();
        let options = Node2Vec {
            dimensions: self.dimensions.unwrap_or(default.dimensions),
            walks: self.walks.unwrap_or(default.walks),
            length: self.length.unwrap_or(default.length),
            window: self.window.unwrap_or(default.window),
            p: self.p.unwrap_or(default.p),
            q: self.q.unwrap_or(default.q),
            directed: self.directed,
            seed,
        };
        options.check()?;
        if is_deepwalk && (options.p, options.q) != (1.0, 1.0) {
            return Err(Error::Usage("DeepWalk has no bias: leave out --p and --q, or use --method node2vec".into()));
        }
        Ok(options)
    }
}

/// The options of [`embed`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct EmbedOptions {
    /// How walks choose their steps
    #[arg(long, value_enum, default_value_t)]
    pub method: EmbedMethod,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// The walks and their training.
    #[command(flatten)]
    pub walks: WalkOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// A row per node: `id`, `d0`, `d1` and so on.
pub fn embed(input: &Input, options: &EmbedOptions, progress: &dyn Progress) -> Result<Table> {
    let node2vec = options.walks.checked(options.method == EmbedMethod::Deepwalk, options.seed)?;
    let View { network, cache, .. } = View::new(input, &options.network, progress)?;
    let graph = network.graph();
    node2vec.check_for(&graph)?;
    let embedding = cache.keyed_by(node2vec).get_or_make("embedding", progress, || node2vec.embed(&graph, progress));
    let nodes: Vec<NodeId> = graph.nodes().collect();
    let unplaced = nodes.iter().filter(|&&node| embedding.vector(node).iter().all(|&value| value == 0.0)).count();
    if unplaced > 0 {
        progress.note(&format!(
            "A node with no edge gets a vector of zeros: {} here.",
            counted(unplaced, network.subject.noun())
        ));
    }
    let ids = Table::default().with("id", columns::node_text(&network, &nodes, |node| &node.id));
    Ok(ids.beside(dimension_columns(&embedding, &nodes)))
}

/// `d0`, `d1` and so on.
pub(super) fn dimension_columns(embedding: &Embedding, nodes: &[NodeId]) -> Table {
    (0..embedding.dimensions()).fold(Table::default(), |table, dimension| {
        let values = nodes.iter().map(|&node| embedding.vector(node)[dimension]).collect();
        table.with(&format!("d{dimension}"), Column::Single(values))
    })
}
