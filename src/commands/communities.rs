//! `communities`: groups of nodes that are tied more closely than chance would have it.

use crate::error::Result;
use crate::graph::NodeId;
use crate::input::Input;
use crate::metrics::{Communities, Leiden};
use crate::network::columns;
use crate::network::communities::leaders_first;
use crate::network::{Network, Subject};
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::options::refuse;
use crate::util::words::counted;

/// The members that name a community.
const LEADERS: usize = 3;

/// The options of [`communities`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct CommunitiesOptions {
    /// More gives smaller communities [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "X"))]
    pub resolution: Option<f64>,
    /// Judge each layer against its own chance, instead of merging the layers first
    #[cfg_attr(feature = "cli", arg(long))]
    pub multilayer: bool,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl CommunitiesOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let is_wrong = self.resolution.is_some_and(|resolution| !(resolution > 0.0 && resolution.is_finite()));
        self.network.check().and(refuse([(is_wrong, "resolution", "must be a positive number")]))
    }
}

/// A row per node: `id`, `label`, `community`, and that community's `size`, `leaders` and, for cases read from
/// documents, `terms`. The largest community comes first, and within each its leaders.
pub fn communities(input: &Input, options: &CommunitiesOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let resolution = options.resolution.unwrap_or(Leiden::default().resolution);
    let leiden = Leiden { resolution, seed: options.seed };
    let view = View::labelled_if(options.multilayer, input, &options.network, progress)?;
    let (network, graph) = (&view.network, view.network.graph());
    let found = if options.multilayer {
        let measured = network.measured_layers();
        leiden.communities(&measured.layers().iter().map(|layer| &layer.graph).collect::<Vec<_>>(), progress)
    } else {
        leiden.communities(&[&graph], progress)
    };

    let order = leaders_first(&graph, &found.membership);
    let rows: Vec<u32> = order.iter().map(|&node| found.membership[node as usize]).collect();
    let by_community = |texts: Vec<String>| Column::Coded { values: texts.into(), rows: rows.clone() };
    let mut table = columns::identity(network, &order)
        .with("community", Column::Count(rows.iter().map(|&community| community as usize + 1).collect()))
        .with("size", Column::Count(rows.iter().map(|&community| found.sizes[community as usize]).collect()))
        .with("leaders", by_community(leaders(network, &order, &found.membership)));
    if let Some(terms) = view.terms_of_groups(network, &found.membership, found.sizes.len(), progress)? {
        table = table.with("terms", by_community(terms));
    }
    progress.check()?;
    progress.note(&summary(&found, network.subject));
    Ok(table.beside(columns::details(network, &order)))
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
