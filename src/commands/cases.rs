//! `cases`: what is known of each case.

use rayon::prelude::*;

use crate::error::Result;
use crate::graph::NodeId;
use crate::input::Input;
use crate::metrics;
use crate::network::{NetworkKind, NetworkOptions, Node, View, columns};
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::options::refuse;

/// The options of [`cases`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CasesOptions {
    /// Which cases.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

/// A row per case, those that are held first: `id`, `label`, `held`, `date`, `court`, `citation`, `aliases`, `outcome`
/// and `cited_by`.
pub fn cases(input: &Input, options: &CasesOptions, progress: &dyn Progress) -> Result<Table> {
    refuse([
        (options.network.kind.is_some_and(|kind| kind != NetworkKind::Citations), "network", "must be citations"),
        (options.network.undirected, "undirected", "would leave no count of citations"),
    ])?;
    let citations = NetworkOptions { kind: Some(NetworkKind::Citations), ..options.network.clone() };
    let (network, corpus) = (View::labelled_if(false, input, &citations, progress)?.network, input.corpus()?);
    let outcome = |node: &Node| {
        progress.check()?;
        let Some((corpus, case)) = corpus.and_then(|corpus| Some((corpus, corpus.authority(&node.id)?))) else {
            return Ok("");
        };
        Ok(corpus.outcome(&corpus.authorities()[case as usize])?.map_or("", |found| found.0.as_str()))
    };
    let outcomes: Vec<&str> = network.nodes.par_iter().map(outcome).collect::<Result<_>>()?;
    let (nodes, rows) = (|| network.nodes.iter(), Vec::from_iter(0..network.nodes.len() as NodeId));
    Ok(columns::identity(&network, &rows)
        .with("held", Column::Bool(nodes().map(|node| !node.is_only_cited).collect()))
        .with("date", Column::text(nodes().map(|node| node.date.map(|date| date.to_string()).unwrap_or_default())))
        .with("court", Column::text(nodes().map(|node| node.court.as_deref().unwrap_or_default())))
        .with("citation", Column::text(nodes().map(|node| node.citations.first().map_or("", String::as_str))))
        .with("aliases", Column::List(nodes().map(|node| node.citations.iter().skip(1).cloned().collect()).collect()))
        .with("outcome", Column::text(outcomes))
        .with("cited_by", Column::Count(metrics::in_degree(&network.graph()))))
}
