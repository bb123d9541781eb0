//! `cluster`: groups of documents that use the same words, or of nodes that lie together in an embedding.

use crate::error::{Error, Result};
use crate::features::points::{ClusterBy, Points, Space};
use crate::graph::NodeId;
use crate::input::Input;
use crate::learn::Linkage;
use crate::learn::{ClusterMethod, Clustering, Clusters};
use crate::learn::{mean, silhouettes};
use crate::metrics::WalkOptions;
use crate::network::columns;
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::options::{refuse, within};
use crate::util::words::counted;

/// Time grows with the nodes times the clusters.
const MAX_CLUSTERS: usize = 1000;

/// A hierarchy holds the distance of every pair: 400 MB for so many nodes.
const MAX_IN_HIERARCHY: usize = 10_000;

/// The members that name a cluster.
const TYPICAL: usize = 3;

/// The options of [`cluster`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ClusterOptions {
    /// How many clusters to make, up to 1,000 [default: the number with the best silhouette]
    #[cfg_attr(feature = "cli", arg(long, short = 'k', value_name = "N"))]
    pub clusters: Option<usize>,
    /// What makes two nodes alike [default: text for documents, unless `network` names another]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub by: Option<ClusterBy>,
    /// How clusters are found
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub method: ClusterMethod,
    /// How far apart two clusters of a hierarchy are [default: ward]
    #[cfg_attr(feature = "cli", arg(long))]
    pub linkage: Option<Linkage>,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// The walks and their training. Text takes only the dimensions.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub walks: WalkOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl ClusterOptions {
    pub(crate) fn check(&self) -> Result<()> {
        within("clusters", self.clusters, 2..=MAX_CLUSTERS)?;
        refuse([(
            self.linkage.is_some() && self.method != ClusterMethod::Hierarchical,
            "linkage",
            "needs `method=hierarchical`",
        )])?;
        self.network.check_walks(&self.walks)
    }
}

/// A row per node: `id`, `label`, `cluster`, its `silhouette`, and that cluster's `size`, `typical` members and, for
/// cases read from documents, `terms`. The largest cluster comes first, and within each the best silhouette.
pub fn cluster(input: &Input, options: &ClusterOptions, progress: &dyn Progress) -> Result<Table> {
    options.check()?;
    let space = Space::new(input, options.network.kind_for(input), options.by, &options.walks, options.seed)?;
    let view = View::labelled_if(false, input, &options.network, progress)?;
    let (network, noun) = (&view.network, view.network.subject.noun());
    let Points { nodes, vectors, unplaced } = points(&space, &view, options, progress)?;
    let vectors: Vec<&[f32]> = vectors.iter().map(Vec::as_slice).collect();
    let ClusterOptions { method, clusters, linkage, seed, .. } = *options;
    let Clusters { membership, sizes } = Clustering { method, clusters, linkage, seed }.fit(&vectors, progress)?;
    let silhouettes = silhouettes(&vectors, &membership);

    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by(|&a, &b| membership[a].cmp(&membership[b]).then(silhouettes[b].total_cmp(&silhouettes[a])));
    let rows: Vec<NodeId> = order.iter().map(|&point| nodes[point]).chain(unplaced.iter().copied()).collect();
    let point_of_row = || (0..rows.len()).map(|row| order.get(row).copied());
    let cluster_of_row = || point_of_row().map(|point| Some(membership[point?] as usize));
    let number = |of: &dyn Fn(usize) -> usize| {
        Column::Integer(cluster_of_row().map(|cluster| Some(of(cluster?) as i64)).collect())
    };
    let text = |texts: Vec<String>| Column::Coded {
        values: texts.into_iter().chain([String::new()]).collect(),
        rows: cluster_of_row().map(|cluster| cluster.unwrap_or(sizes.len()) as u32).collect(),
    };
    let typical = order.chunk_by(|&a, &b| membership[a] == membership[b]).map(|members| {
        let labels = members.iter().take(TYPICAL).map(|&point| network.node(nodes[point]).label_with_year());
        labels.collect::<Vec<_>>().join("; ")
    });
    let mut table = columns::identity(network, &rows)
        .with("cluster", number(&|cluster| cluster + 1))
        .with(
            "silhouette",
            Column::Float(point_of_row().map(|point| point.map_or(f64::NAN, |point| silhouettes[point])).collect()),
        )
        .with("size", number(&|cluster| sizes[cluster]));
    if let Some(terms) = view.terms_of_groups(&network.among(&nodes), &membership, sizes.len(), progress)? {
        table = table.with("terms", text(terms));
    }

    progress.check()?;
    if !unplaced.is_empty() {
        progress.note(&format!("No cluster for {} without {}.", counted(unplaced.len(), noun), space.need()));
    }
    if options.clusters.is_some_and(|wanted| sizes.len() < wanted) {
        progress.note(&format!("Too few {noun}s differ to fill every cluster."));
    }
    let (members, clusters) = (counted(nodes.len(), noun), counted(sizes.len(), "cluster"));
    let silhouette = mean(&silhouettes).unwrap_or_default();
    progress.note(&format!("Put {members} into {clusters}, with a mean silhouette of {silhouette:.4}."));
    Ok(table.with("typical", text(typical.collect())).beside(columns::details(network, &rows)))
}

/// The vectors, unless they are too many or too few for the options.
fn points(space: &Space, view: &View<'_>, options: &ClusterOptions, progress: &dyn Progress) -> Result<Points> {
    let (noun, most) = (view.network.subject.noun(), space.most_points(view));
    if options.method == ClusterMethod::Hierarchical && most > MAX_IN_HIERARCHY {
        let (limit, found) = (counted(MAX_IN_HIERARCHY, noun), counted(most, noun));
        return Err(Error::NoResult(format!(
            "a hierarchy takes at most {limit}, not {found}; use `method=kmeans`, or cut the network"
        )));
    }
    let (points, wanted) = (space.points(view, progress)?, options.clusters.unwrap_or(2));
    if points.nodes.len() < wanted {
        let (found, clusters) = (counted(points.nodes.len(), noun), counted(wanted, "cluster"));
        return Err(Error::NoResult(format!("{found} with {} cannot fill {clusters}", space.need())));
    }
    Ok(points)
}
