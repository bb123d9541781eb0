//! `communities`: groups of nodes that are tied more closely than chance would have it.

pub(super) mod terms;

use rayon::prelude::*;

use super::input::Input;
use super::view::{NetworkOptions, View};
use super::{columns, counted};
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::metrics::{Communities, Leiden};
use crate::network::{Network, Subject};
use crate::progress::Progress;
use crate::table::{Column, Table};

/// The members that name a community.
const LEADERS: usize = 3;

/// The options of [`communities`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct CommunitiesOptions {
    /// More gives smaller communities [default: 1]
    #[arg(long, value_name = "X")]
    pub resolution: Option<f64>,
    /// Judge each layer against its own chance, instead of merging the layers first
    #[arg(long)]
    pub multilayer: bool,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// A row per node: `id`, `label`, `community`, and that community's `size`, `leaders` and, for cases read from
/// documents, `terms`. The largest community comes first, and within each its leaders.
pub fn communities(input: &Input, options: &CommunitiesOptions, progress: &dyn Progress) -> Result<Table> {
    let resolution = options.resolution.unwrap_or(Leiden::default().resolution);
    if !(resolution > 0.0 && resolution.is_finite()) {
        return Err(Error::Usage("--resolution must be a positive number".into()));
    }
    let leiden = Leiden { resolution, seed: options.seed };
    let network = View::new(input, &options.network, progress)?.network;
    let graph = network.graph();
    let found = if options.multilayer {
        let measured = network.measured_layers();
        leiden.communities(&measured.layers().iter().map(|layer| &layer.graph).collect::<Vec<_>>(), progress)
    } else {
        leiden.communities(&[&graph], progress)
    };

    let order = leaders_first(&graph, &found.membership);
    let rows: Vec<u32> = order.iter().map(|&node| found.membership[node as usize]).collect();
    let by_community = |texts: Vec<String>| Column::Coded { values: texts.into(), rows: rows.clone() };
    let mut table = columns::identity(&network, &order)
        .with("community", Column::Count(rows.iter().map(|&community| community as usize + 1).collect()))
        .with("size", Column::Count(rows.iter().map(|&community| found.sizes[community as usize]).collect()))
        .with("leaders", by_community(leaders(&network, &order, &found.membership)));
    if let Some(corpus) = input.corpus().filter(|_| matches!(network.subject, Subject::Cases | Subject::Parts)) {
        let terms = terms::distinctive(corpus, &network, &found.membership, found.sizes.len(), progress);
        table = table.with("terms", by_community(terms));
    }
    progress.note(&summary(&found, network.subject));
    Ok(table.beside(columns::details(&network, &order)))
}

/// The nodes by community, and within each by the weight that they receive from it.
pub(super) fn leaders_first(graph: &Graph, membership: &[u32]) -> Vec<NodeId> {
    let community = |node: NodeId| membership[node as usize];
    let mut received = vec![0.0_f64; graph.node_count()];
    let within = graph.outgoing().arcs().filter(|&(from, to, _)| community(from) == community(to));
    within.for_each(|(_, to, weight)| received[to as usize] += weight);
    let mut order: Vec<NodeId> = graph.nodes().collect();
    order.par_sort_by(|&a, &b| {
        community(a).cmp(&community(b)).then(received[b as usize].total_cmp(&received[a as usize]))
    });
    order
}

/// By community, the labels of its first members in `order`.
fn leaders(network: &Network, order: &[NodeId], membership: &[u32]) -> Vec<String> {
    let named = |members: &[NodeId]| {
        members.iter().take(LEADERS).map(|&node| network.node(node).label_with_year()).collect::<Vec<_>>().join("; ")
    };
    order.chunk_by(|&a, &b| membership[a as usize] == membership[b as usize]).map(named).collect()
}

fn summary(found: &Communities, subject: Subject) -> String {
    let alone = found.sizes.iter().filter(|&&size| size == 1).count();
    let groups = counted(found.sizes.len() - alone, "group");
    let rest = if alone == 0 {
        String::new()
    } else {
        format!(" and {}", counted(alone, &format!("lone {}", subject.noun())))
    };
    format!("Found {groups}{rest}, with a modularity of {:.4}.", found.modularity)
}
