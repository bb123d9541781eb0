//! `rank`: measures of every node.

use super::columns;
use super::input::Input;
use super::measure::{Measure, MeasureOptions};
use super::scores::scores;
use super::view::{NetworkOptions, View};
use crate::error::Result;
use crate::graph::NodeId;
use crate::metrics;
use crate::network::Network;
use crate::progress::Progress;
use crate::table::{Column, Table};

/// The options of [`rank`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct RankOptions {
    /// The measures; the first sorts the rows [default: pagerank]
    #[arg(long, value_name = "M,…", value_delimiter = ',')]
    pub by: Vec<Measure>,
    /// How they are worked out.
    #[command(flatten)]
    pub measuring: MeasureOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// A row per node: `id`, `label` and the measures, sorted by the first.
pub fn rank(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Table> {
    let view = View::new(input, &options.network, progress)?;
    let measures: &[Measure] = if options.by.is_empty() { &[Measure::Pagerank] } else { &options.by };
    ranked(&view.network, measures, &options.measuring, progress)
}

pub(super) fn ranked(
    network: &Network,
    measures: &[Measure],
    options: &MeasureOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let scores = scores(network, measures, options, progress)?;
    let mut order: Vec<NodeId> = (0..network.nodes.len() as NodeId).collect();
    order.sort_by(|&a, &b| scores[0][b as usize].total_cmp(&scores[0][a as usize]));
    let mut table = columns::identity(network, &order);
    for (&measure, values) in measures.iter().zip(&scores) {
        if table.column(&measure.name()).is_some() {
            continue;
        }
        let values = order.iter().map(|&node| values[node as usize]).collect();
        let column = if measure.is_count() { Column::numbers(values) } else { Column::Float(values) };
        table = table.with(&measure.name(), column);
        if measure == Measure::LayerDegree {
            table = table.beside(degrees_by_layer(network, &order));
        }
    }
    Ok(table.beside(columns::details(network, &order)))
}

fn degrees_by_layer(network: &Network, rows: &[NodeId]) -> Table {
    network.layers.layers().iter().fold(Table::default(), |table, layer| {
        let degrees = metrics::degree(&layer.graph);
        let column = Column::Count(rows.iter().map(|&node| degrees[node as usize]).collect());
        table.with(&format!("degree_{}", layer.name), column)
    })
}
