//! Decides whether path measures are exact or estimated from a sample of sources.

use super::FeatureOptions;
use crate::metrics::{Measure, MeasureOptions};
use crate::network::Network;

const MIN_SOURCES: u64 = 256;

/// Samples the sources of paths if the user says so, or if searching from them all is more than `work`.
pub(super) fn measure_options(
    network: &Network,
    measures: &[Measure],
    work: u64,
    options: &FeatureOptions,
) -> MeasureOptions {
    let edges: usize = network.layers.layers().iter().map(|layer| layer.graph.edge_count()).sum();
    let affordable = usize::try_from((work / edges.max(1) as u64).max(MIN_SOURCES)).unwrap_or(usize::MAX);
    let size = options.samples.unwrap_or(affordable);
    let is_sampled =
        !options.exact && size < network.nodes.len() && measures.iter().any(|measure| measure.is_by_paths());
    MeasureOptions { samples: is_sampled.then_some(size), seed: options.seed, ..MeasureOptions::default() }
}
