//! `rank`: measures of every node.

use rayon::prelude::*;

use super::columns;
use super::input::Input;
use super::measure::{Measure, MeasureOptions};
use super::scores::scores;
use super::series::series;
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
    /// Give a series: the measures and their percentiles as of every N years
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub every: Option<u16>,
    /// In a series, give the rows of this case only; may be repeated
    #[arg(long = "case", value_name = "CASE", requires = "every")]
    pub cases: Vec<String>,
    /// How they are worked out.
    #[command(flatten)]
    pub measuring: MeasureOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// A row per node: `id`, `label` and the measures, sorted by the first.
pub fn rank(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Table> {
    let measures: &[Measure] = if options.by.is_empty() { &[Measure::Pagerank] } else { &options.by };
    match options.every {
        Some(years) => series(input, options, measures, years.max(1), progress),
        None => ranked(&View::new(input, &options.network, progress)?.network, measures, &options.measuring, progress),
    }
}

pub(super) fn ranked(
    network: &Network,
    measures: &[Measure],
    options: &MeasureOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let scores = scores(network, measures, options, progress)?;
    let mut order: Vec<(f64, NodeId)> = scores[0].iter().copied().zip(0..).collect();
    order.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let order: Vec<NodeId> = order.into_iter().map(|(_, node)| node).collect();
    let mut table = columns::identity(network, &order);
    for (&measure, values) in measures.iter().zip(&scores) {
        if table.column(&measure.name()).is_some() {
            continue;
        }
        let values = order.iter().map(|&node| values[node as usize]).collect();
        table = table.with(&measure.name(), measure.column(values));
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
