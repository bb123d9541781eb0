//! `trace`: lines of precedent.

use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::input::Input;
use crate::network::{Chain, NetworkOptions, View, chain_table, chains_between, main_chain};
use crate::present::{PictureOptions, picture};
use crate::progress::Progress;
use crate::table::Table;
use crate::write::Picture;

/// The options of [`trace`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct TraceOptions {
    /// Where the chains start: an id, a citation or a name, of the earlier case or the later
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub from: Option<String>,
    /// Where they end
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub to: Option<String>,
    /// Give the chain that most lines of precedent in the network run along, oldest case first
    #[cfg_attr(feature = "cli", arg(long))]
    pub main_path: bool,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl TraceOptions {
    pub(crate) fn check(&self) -> Result<()> {
        if self.from.is_some() == self.main_path || self.to.is_some() == self.main_path {
            return Err(Error::Usage("give either `from` and `to`, or `main_path`".into()));
        }
        self.network.check()
    }

    fn chains(&self, view: &View<'_>, graph: &Graph, progress: &dyn Progress) -> Result<Vec<Chain>> {
        match self.from.as_ref().zip(self.to.as_ref()) {
            Some((from, to)) => chains_between(&view.network, graph, view.find(from)?, view.find(to)?),
            None => Ok(vec![main_chain(&view.network, graph, progress)?]),
        }
    }
}

/// A row per step of each chain: `chain`, `step`, `id`, `label`, `year`, and the edge that joins it to the row before.
pub fn trace(input: &Input, options: &TraceOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let view = View::new(input, &options.network, progress)?;
    // Chains weigh the mentions of a citation even where measures do not.
    let graph = view.network.layers.flatten();
    chain_table(&view, &graph, &options.chains(&view, &graph, progress)?)
}

/// A picture of the chains, by year if they have years.
pub fn trace_picture(input: &Input, options: &TraceOptions, progress: &dyn Progress) -> Result<Picture> {
    options.check()?;
    let view = View::new(input, &options.network, progress)?;
    let chains = options.chains(&view, &view.network.layers.flatten(), progress)?;
    let view = view.along(&chains);
    let (by_year, color_by) = (view.network.nodes.iter().any(|node| node.date.is_some()), Some("none".into()));
    picture(
        &view,
        &PictureOptions { max_nodes: Some(usize::MAX), by_year, color_by, all_edges: true, ..Default::default() },
        progress,
    )
}
