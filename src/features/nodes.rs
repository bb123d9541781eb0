//! The columns of a node that the whole network decides.

use super::sampling::measure_options;
use super::stems::{OF_STEMS, stem_measures};
use super::{FeatureGroup, FeatureOptions};
use crate::error::Result;
use crate::metrics::scores;
use crate::metrics::{self, Leiden};
use crate::metrics::{Measure, MeasureOptions, Scores};
use crate::network::Network;
use crate::progress::Progress;
use crate::similar::Collection;
use crate::table::{Column, Table};
use crate::text::Stemmed;

const USUAL: [Measure; 11] = {
    use Measure::*;
    [Degree, InDegree, OutDegree, Strength, LayerDegree, Pagerank, Betweenness, Closeness, Harmonic, Core, Clustering]
};

/// The budget for path searches, in sources times edges, unless the options set the sample.
const WORK: u64 = 10_000_000_000;

/// A column of numbers.
pub(super) struct Feature {
    pub name: String,
    pub values: Vec<f64>,
    pub is_count: bool,
}

impl Feature {
    fn counts(name: &str, counts: impl IntoIterator<Item = usize>) -> Self {
        Self { name: name.into(), values: counts.into_iter().map(|count| count as f64).collect(), is_count: true }
    }

    pub fn appended(table: Table, Self { name, values, is_count }: Self) -> Table {
        table.with(&name, if is_count { Column::numbers(values) } else { Column::Float(values) })
    }
}

/// The measures, the community and the measures of the stems, by node.
pub(super) fn measured(
    network: &Network,
    cases: &Collection<'_>,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Vec<Feature>> {
    let mut features = measures(network, options, progress)?;
    // Community 3 of one year has nothing to do with community 3 of the next.
    if !options.without.contains(&FeatureGroup::Community) && !options.at_decision {
        let found = Leiden { seed: options.seed, ..Leiden::default() }.communities(&[cases.graph()], progress);
        let numbers = found.membership.iter().map(|&community| community as usize);
        features.push(Feature::counts("community", numbers.clone().map(|community| community + 1)));
        features.push(Feature::counts("community_size", numbers.map(|community| found.sizes[community])));
    }
    if !options.without.contains(&FeatureGroup::Stems) && cases.corpus().is_some() {
        features.extend(of_stems(cases.texts(progress)?, options, progress)?);
    }
    Ok(features)
}

fn measures(network: &Network, options: &FeatureOptions, progress: &dyn Progress) -> Result<Vec<Feature>> {
    let is_usual = options.by.is_empty();
    let mut measures = if is_usual { USUAL.to_vec() } else { options.by.clone() };
    if is_usual && options.at_decision {
        // Path measures would take most of the time, and only the cases of its own year can reach a new case.
        measures.retain(|measure| !measure.is_by_paths());
    }
    let measure_options = measure_options(network, &measures, WORK, options);
    let columns = |scores: Scores| Vec::from_iter(scores.iter().map(|(measure, values)| (measure, values.to_vec())));
    let mut measured = columns(scores(network, &measures, &measure_options, progress)?);
    if is_usual {
        // HITS may not converge, which should not cost the user the other columns.
        let hits = [Measure::Authority, Measure::Hub];
        measured.extend(scores(network, &hits, &MeasureOptions::default(), progress).map(columns).unwrap_or_else(
            |error| {
                progress.note(&format!("authority and hub are empty: {error}"));
                hits.map(|measure| (measure, vec![f64::NAN; network.nodes.len()])).into()
            },
        ));
    }
    let mut features = Vec::new();
    for (measure, values) in measured {
        features.push(Feature { name: measure.name(), values, is_count: measure.is_count() });
        if measure == Measure::LayerDegree {
            features.extend(degrees_by_layer(network));
        }
    }
    Ok(features)
}

/// In order of name. An empty layer gets no column, since it may be one that only later edges are in.
fn degrees_by_layer(network: &Network) -> impl Iterator<Item = Feature> {
    let mut layers: Vec<_> = network.layers.layers().iter().filter(|layer| layer.graph.edge_count() > 0).collect();
    layers.sort_by_key(|layer| &layer.name);
    layers.into_iter().map(|layer| Feature::counts(&format!("degree_{}", layer.name), metrics::degree(&layer.graph)))
}

/// Each text's number of distinct stems, and the mean and the greatest measures of those in the term network.
fn of_stems(texts: &Stemmed, options: &FeatureOptions, progress: &dyn Progress) -> Result<Vec<Feature>> {
    let by_stem = stem_measures(texts, options, progress)?;
    let stems = super::text::distinct_stems(texts);
    let mut features = vec![Feature::counts("stems", stems.iter().map(Vec::len))];
    for (place, measure) in OF_STEMS.iter().enumerate() {
        let summary = |stems: &Vec<u32>| {
            let values = stems.iter().filter_map(|&stem| Some(by_stem[stem as usize]?[place]));
            let (count, sum, max) = values.fold((0.0, 0.0, 0.0), |(n, sum, max), x| (n + 1.0, sum + x, x.max(max)));
            (sum / f64::max(count, 1.0), max)
        };
        let (means, maxima) = stems.iter().map(summary).unzip();
        let name = |summary| format!("stem_{}_{summary}", measure.name());
        features.push(Feature { name: name("mean"), values: means, is_count: false });
        features.push(Feature { name: name("max"), values: maxima, is_count: measure.is_count() });
    }
    Ok(features)
}
