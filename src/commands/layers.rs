//! `layers`: the size of each layer, and how alike they are.

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::graph::Layer;
use crate::input::Input;
use crate::metrics::{self, Overlap};
use crate::network::{NetworkOptions, View};
use crate::progress::Progress;
use crate::table::{Column, Table};

/// The options of [`layers`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct LayersOptions {
    /// Give a row per pair of layers: their shared nodes, shared edges and the correlation of their degrees
    #[cfg_attr(feature = "cli", arg(long))]
    pub compare: bool,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

/// A row per layer: `layer`, `nodes`, `edges` and `directed`. To compare, a row per pair of layers: `a`, `b`,
/// `node_jaccard`, `edge_jaccard` and `degree_correlation`.
pub fn layers(input: &Input, options: &LayersOptions, progress: &dyn Progress) -> Result<Table> {
    let view = View::new(input, &options.network, progress)?;
    let layers = view.network.layers.layers();
    if options.compare { comparison(layers) } else { Ok(sizes(layers)) }
}

fn sizes(layers: &[Layer]) -> Table {
    let linked_nodes = |layer: &Layer| metrics::degree(&layer.graph).iter().filter(|&&degree| degree > 0).count();
    Table::default()
        .with("layer", Column::text(layers.iter().map(|layer| &layer.name)))
        .with("nodes", Column::Count(layers.iter().map(linked_nodes).collect()))
        .with("edges", Column::Count(layers.iter().map(|layer| layer.graph.edge_count()).collect()))
        .with("directed", Column::Bool(layers.iter().map(|layer| layer.graph.is_directed()).collect()))
}

fn comparison(layers: &[Layer]) -> Result<Table> {
    if let [only] = layers {
        return Err(Error::NoResult(format!("`compare` needs two layers, and the only one is \"{}\"", only.name)));
    }
    let pairs: Vec<(&Layer, &Layer)> =
        layers.iter().enumerate().flat_map(|(place, a)| layers[place + 1..].iter().map(move |b| (a, b))).collect();
    let overlaps: Vec<Overlap> = pairs.par_iter().map(|(a, b)| metrics::overlap(&a.graph, &b.graph)).collect();
    let figure = |of: fn(&Overlap) -> f64| Column::Float(overlaps.iter().map(of).collect());
    Ok(Table::default()
        .with("a", Column::text(pairs.iter().map(|(a, _)| &a.name)))
        .with("b", Column::text(pairs.iter().map(|(_, b)| &b.name)))
        .with("node_jaccard", figure(|overlap| overlap.node_jaccard))
        .with("edge_jaccard", figure(|overlap| overlap.edge_jaccard))
        .with("degree_correlation", figure(|overlap| overlap.degree_correlation)))
}
