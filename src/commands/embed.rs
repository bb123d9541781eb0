//! `embed`: a vector for every node.

use crate::error::Result;
use crate::graph::NodeId;
use crate::input::Input;
use crate::metrics::WalkOptions;
use crate::network::columns;
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::Table;
use crate::util::words::counted;

/// How walks choose their steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum EmbedMethod {
    /// Walks biased by p and q
    #[default]
    Node2vec,
    /// Unbiased walks
    Deepwalk,
}

/// The options of [`embed`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct EmbedOptions {
    /// How walks choose their steps
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub method: EmbedMethod,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// The walks and their training.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub walks: WalkOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl EmbedOptions {
    pub(crate) fn check(&self) -> Result<()> {
        self.network.check_walks(&self.walks)
    }
}

/// A row per node: `id`, `d0`, `d1` and so on.
pub fn embed(input: &Input, options: &EmbedOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let node2vec = options.walks.checked(options.method == EmbedMethod::Deepwalk, options.seed)?;
    let View { network, cache, .. } = View::labelled_if(false, input, &options.network, progress)?;
    let graph = network.graph();
    let embedding =
        cache.keyed_by(node2vec).try_get_or_make("embedding", progress, || node2vec.embed(&graph, progress))?;
    let nodes: Vec<NodeId> = graph.nodes().collect();
    let unplaced = nodes.iter().filter(|&&node| embedding.vector(node).iter().all(|&value| value == 0.0)).count();
    if unplaced > 0 {
        progress.note(&format!(
            "A node with no edge gets a vector of zeros: {} here.",
            counted(unplaced, network.subject.noun())
        ));
    }
    let ids = Table::default().with("id", columns::node_text(&network, &nodes, |node| &node.id));
    Ok(ids.beside(columns::dimension_columns(&embedding, &nodes)))
}
