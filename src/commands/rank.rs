//! `rank`: measures of every node.

use std::path::PathBuf;

use rayon::prelude::*;

use super::input::Input;
use super::measure::{Measure, MeasureOptions};
use super::scores::scores_given;
use super::series::series;
use super::view::{NetworkOptions, View};
use super::{columns, sums};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::metrics;
use crate::network::Network;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::shard::Shard;

/// The options of [`rank`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct RankOptions {
    /// The measures; the first sorts the rows [default: pagerank]
    #[arg(long, value_name = "M,…", value_delimiter = ',')]
    pub by: Vec<Measure>,
    /// Give only so many rows [default: all]
    #[arg(long, value_name = "N", conflicts_with = "every", value_parser = crate::commands::at_least_one())]
    pub top: Option<usize>,
    /// Give a series: the measures and their percentiles as of every N years
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub every: Option<u16>,
    /// In a series, give the rows of this case only; may be repeated
    #[arg(long = "case", value_name = "CASE", requires = "every")]
    pub cases: Vec<String>,
    /// Search from only the Kth of N shares of the nodes, and write the sums to -o FILE.sums
    #[arg(long, value_name = "K/N", conflicts_with_all = ["every", "samples", "sums"])]
    pub shard: Option<Shard>,
    /// Take betweenness, closeness and harmonic from the files of all the shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["every", "samples"])]
    pub sums: Vec<PathBuf>,
    /// How they are worked out.
    #[command(flatten)]
    pub measuring: MeasureOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

impl RankOptions {
    pub(super) fn measures(&self) -> &[Measure] {
        if self.by.is_empty() { &[Measure::Pagerank] } else { &self.by }
    }
}

/// A row per node: `id`, `label` and the measures, sorted by the first.
pub fn rank(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Table> {
    if options.shard.is_some() {
        return Err(Error::Usage("--shard gives no table; write it with -o FILE.sums".into()));
    }
    if let Some(years) = options.every {
        return series(input, options, years, progress);
    }
    let (network, measures) = (View::new(input, &options.network, progress)?.network, options.measures());
    let sums = (!options.sums.is_empty()).then(|| sums::read(&options.sums, &network.graph())).transpose()?;
    let scores = scores_given(sums.as_ref(), &network, measures, &options.measuring, progress)?;
    Ok(ranked(&network, measures, &scores, options.top))
}

pub(super) fn ranked(network: &Network, measures: &[Measure], scores: &[Vec<f64>], top: Option<usize>) -> Table {
    let mut order: Vec<(f64, NodeId)> = scores[0].iter().copied().zip(0..).collect();
    order.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let order: Vec<NodeId> = order.into_iter().take(top.unwrap_or(usize::MAX)).map(|(_, node)| node).collect();
    let mut table = columns::identity(network, &order);
    for (&measure, values) in measures.iter().zip(scores) {
        if table.column(&measure.name()).is_some() {
            continue;
        }
        let values = order.iter().map(|&node| values[node as usize]).collect();
        table = table.with(&measure.name(), measure.column(values));
        if measure == Measure::LayerDegree {
            table = table.beside(degrees_by_layer(network, &order));
        }
    }
    table.beside(columns::details(network, &order))
}

fn degrees_by_layer(network: &Network, rows: &[NodeId]) -> Table {
    network.layers.layers().iter().fold(Table::default(), |table, layer| {
        let degrees = metrics::degree(&layer.graph);
        let column = Column::Count(rows.iter().map(|&node| degrees[node as usize]).collect());
        table.with(&format!("degree_{}", layer.name), column)
    })
}
