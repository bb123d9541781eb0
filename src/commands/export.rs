//! `export`: a network as a table of edges, a picture, a page or a graph file.

use crate::error::Result;
use crate::input::Input;
use crate::network::{NetworkKind, NetworkOptions, Subject, View};
use crate::present::{self, PictureOptions};
use crate::progress::Progress;
use crate::table::Table;
use crate::util::options::{at_least_one, exclude, refuse};
use crate::write::page::Page;
use crate::write::{GraphFile, Picture};

/// The options of [`export`], [`draw`], [`explore`] and [`exchange`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ExportOptions {
    /// In a table, add the first sentence behind each edge
    #[cfg_attr(feature = "cli", arg(long))]
    pub evidence: bool,
    /// Give the one edge for each pair that measures see, in place of the layers
    #[cfg_attr(feature = "cli", arg(long))]
    pub flatten: bool,
    /// In a picture or a page, draw at most so many nodes [default: 70 in a picture, 40,000 in a page]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_nodes: Option<usize>,
    /// In a picture, line the cases up by year
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_year: bool,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl ExportOptions {
    pub(crate) fn check(&self) -> Result<()> {
        at_least_one("max_nodes", self.max_nodes)?;
        exclude(("flatten", self.flatten), &[("evidence", self.evidence)])?;
        self.network.check()
    }

    fn view<'i>(&self, input: &'i Input, progress: &dyn Progress) -> Result<View<'i>> {
        self.check()?;
        let view = View::new(input, &self.network, progress)?;
        Ok(if self.flatten { view.flattened() } else { view })
    }
}

/// A row per edge and layer, as [`View::edge_table`] gives them.
pub fn export(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Table> {
    let problem = "and `by_year` are for pictures; a table keeps every edge, unless `around` cuts it";
    refuse([(options.max_nodes.is_some() || options.by_year, "max_nodes", problem)])?;
    let view = options.view(input, progress)?;
    let is_from_file = view.network.subject == Subject::Listed && view.kind() == NetworkKind::Citations;
    let has_undirected = view.network.layers.layers().iter().any(|layer| !layer.graph.is_directed());
    if is_from_file && has_undirected && !options.network.undirected {
        progress.note(
            "A table does not record that edges are undirected: read it with `undirected`, or export a graph file.",
        );
    }
    view.edge_table(options.evidence)
}

/// A [picture](present::picture) of the network.
pub fn draw(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Picture> {
    let ExportOptions { evidence, max_nodes, by_year, seed, .. } = *options;
    refuse([(evidence, "evidence", "is for tables; a picture has no room for sentences")])?;
    present::picture(&options.view(input, progress)?, &PictureOptions { max_nodes, by_year, seed }, progress)
}

/// A [page](present::page) with the network alone.
pub fn explore(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<Page> {
    refuse([
        (options.by_year, "by_year", "is for pictures; a page has a slider for the years"),
        (
            options.flatten || options.evidence,
            "flatten",
            "and `evidence` are not for a page, which has its layers and sentences",
        ),
    ])?;
    present::page(&options.view(input, progress)?, options.max_nodes, options.seed, progress)
}

/// The whole network as a [graph file](present::graph_file).
pub fn exchange(input: &Input, options: &ExportOptions, progress: &dyn Progress) -> Result<GraphFile> {
    refuse([
        (
            options.max_nodes.is_some(),
            "max_nodes",
            "is for pictures; a graph file keeps every node, unless `around` cuts it",
        ),
        (options.evidence, "evidence", "is for tables; write .csv or .jsonl"),
    ])?;
    Ok(present::graph_file(&options.view(input, progress)?))
}
