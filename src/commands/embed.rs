//! `embed`: a vector for every node.

use std::borrow::Cow;

use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::input::Input;
use crate::metrics::{WalkOptions, steps_across_layers};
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
    /// At each step pick a layer first, all alike, so that a sparse one counts as much as a dense one
    #[cfg_attr(feature = "cli", arg(long))]
    pub multilayer: bool,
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
    let mut node2vec = options.walks.checked(options.method == EmbedMethod::Deepwalk, options.seed)?;
    let View { network, cache, .. } = View::labelled_if(options.multilayer, input, &options.network, progress)?;
    let mut graph = network.graph();
    if options.multilayer {
        let walked = |layer: &Graph| if node2vec.directed { layer.clone() } else { layer.to_undirected() };
        graph = Cow::Owned(steps_across_layers(&network.measured_layers().map(network.nodes.len(), walked)));
        // Each end of an edge has its own chance of taking it.
        node2vec.directed = true;
    }
    let cache = cache.keyed_by((options.multilayer, options.walks.directed, node2vec));
    let embedding = cache.try_get_or_make("embedding", progress, || node2vec.embed(&graph, progress))?;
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
