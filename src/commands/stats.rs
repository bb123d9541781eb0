//! `stats`: figures of the whole network.

use crate::error::Result;
use crate::input::Input;
use crate::metrics;
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::{Column, Table};

/// The options of [`stats`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct StatsOptions {
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

/// A row for each of the [`Statistics`](metrics::Statistics) of the graph that measures see: `item` and `value`.
pub fn stats(input: &Input, options: &StatsOptions, progress: &dyn Progress) -> Result<Table> {
    let network = View::labelled_if(false, input, &options.network, progress)?.network;
    let graph = network.graph();
    let found = metrics::statistics(&graph, progress);
    progress.check()?;
    let rows = [
        ("nodes", graph.node_count() as f64),
        ("edges", graph.edge_count() as f64),
        ("density", found.density),
        ("components", found.components as f64),
        ("largest_component", found.largest_component as f64),
        ("diameter", found.diameter as f64),
        ("mean_distance", found.mean_distance),
        ("reciprocity", found.reciprocity),
        ("transitivity", found.transitivity),
        ("assortativity", found.assortativity),
    ];
    let (items, values): (Vec<&str>, _) = rows.into_iter().unzip();
    Ok(Table::default().with("item", Column::text(items)).with("value", Column::Float(values)))
}
