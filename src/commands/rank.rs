//! `rank`: measures of every node.

use std::cell::OnceCell;

use super::columns;
use super::input::Input;
use super::view::{NetworkOptions, View};
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::metrics;
use crate::network::Network;
use crate::progress::Progress;
use crate::table::{Column, Table};

/// A number for each node. `docs/measures.md` defines them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Measure {
    /// Edges, in and out
    Degree,
    /// Cases that cite it
    InDegree,
    /// Cases that it cites
    OutDegree,
    /// The sum of its edges' weights
    Strength,
    /// The share of shortest paths that pass through it
    Betweenness,
    /// How near the nodes that reach it are
    Closeness,
    /// The sum of 1 / distance from every other node
    Harmonic,
    /// How often a reader who follows citations is there
    Pagerank,
    /// Cited by good hubs (HITS)
    Authority,
    /// Cites good authorities (HITS)
    Hub,
}

impl Measure {
    /// The name of its column.
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

/// The options of [`rank`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct RankOptions {
    /// The measures; the first sorts the rows [default: pagerank]
    #[arg(long, value_name = "M,…", value_delimiter = ',')]
    pub by: Vec<Measure>,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// A row per node: `id`, `label` and the measures, sorted by the first.
pub fn rank(input: &Input, options: &RankOptions, progress: &dyn Progress) -> Result<Table> {
    let view = View::new(input, &options.network, progress)?;
    ranked(&view.network, if options.by.is_empty() { &[Measure::Pagerank] } else { &options.by }, progress)
}

pub(super) fn ranked(network: &Network, measures: &[Measure], progress: &dyn Progress) -> Result<Table> {
    let scores = scores(network, measures, progress)?;
    let mut order: Vec<NodeId> = (0..network.nodes.len() as NodeId).collect();
    order.sort_by(|&a, &b| scores[0][b as usize].total_cmp(&scores[0][a as usize]));
    let mut table = columns::identity(network, &order);
    for (measure, values) in measures.iter().zip(&scores) {
        let values = order.iter().map(|&node| values[node as usize]).collect();
        let is_count = matches!(measure, Measure::Degree | Measure::InDegree | Measure::OutDegree | Measure::Strength);
        if table.column(&measure.name()).is_none() {
            table = table.with(&measure.name(), if is_count { Column::numbers(values) } else { Column::Float(values) });
        }
    }
    Ok(table.beside(columns::details(network, &order)))
}

/// Each measure's values. Two measures that one search yields are computed once.
pub(super) fn scores(network: &Network, measures: &[Measure], progress: &dyn Progress) -> Result<Vec<Vec<f64>>> {
    let graph = network.graph();
    let (closeness, hits) = (OnceCell::new(), OnceCell::new());
    let closeness = || closeness.get_or_init(|| metrics::closeness(&graph, progress));
    let hits =
        || hits.get_or_init(|| metrics::hits(&graph)).as_ref().map_err(|error| Error::NoResult(error.to_string()));
    let counts = |counts: Vec<usize>| counts.into_iter().map(|count| count as f64).collect();
    let values = |measure: &Measure| {
        Ok(match measure {
            Measure::Degree => counts(metrics::degree(&graph)),
            Measure::InDegree => counts(metrics::in_degree(&graph)),
            Measure::OutDegree => counts(metrics::out_degree(&graph)),
            Measure::Strength => metrics::strength(&network.layers.flatten()),
            Measure::Betweenness => metrics::betweenness(&graph, progress),
            Measure::Closeness => closeness().closeness.clone(),
            Measure::Harmonic => closeness().harmonic.clone(),
            Measure::Pagerank => metrics::pagerank(&graph),
            Measure::Authority => hits()?.authority.clone(),
            Measure::Hub => hits()?.hub.clone(),
        })
    };
    measures.iter().map(values).collect()
}
