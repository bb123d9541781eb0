//! The columns of a node that the whole network decides.

use super::newcomers::Newcomers;
use super::sampling::measure_options;
use super::stems::{OF_STEMS, stem_measures};
use super::{FeatureGroup, FeatureOptions};
use crate::error::Result;
use crate::graph::{Layer, NodeId};
use crate::metrics::{self, Leiden, Measure};
use crate::network::Network;
use crate::progress::Progress;
use crate::similar::Collection;
use crate::table::{Column, Table};
use crate::text::Stemmed;

const USUAL: [Measure; 13] = {
    use Measure::*;
    [
        Degree,
        InDegree,
        OutDegree,
        Strength,
        LayerDegree,
        Pagerank,
        Betweenness,
        Closeness,
        Harmonic,
        Core,
        Clustering,
        Authority,
        Hub,
    ]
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

/// Adds the values that `others` has for some nodes, or 0 where it lacks a column.
pub(super) fn append_rows(features: &mut [Feature], others: &[Feature], nodes: &[NodeId]) {
    for Feature { name, values, .. } in features {
        let other = others.iter().find(|other| other.name == *name);
        values.extend(nodes.iter().map(|&node| other.map_or(0.0, |other| other.values[node as usize])));
    }
}

/// The measures, the community and the measures of the stems, by node and then by newcomer.
pub(super) fn measured(
    network: &Network,
    cases: &Collection<'_>,
    newcomers: Option<&Newcomers>,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Vec<Feature>> {
    let mut features = measures(network, cases, newcomers, options, progress)?;
    // Community 3 of one year has nothing to do with community 3 of the next.
    if !options.without.contains(&FeatureGroup::Community) && !options.at_decision {
        let found = Leiden { seed: options.seed, ..Leiden::default() }.communities(&[cases.graph()], progress);
        let new = newcomers.into_iter().flat_map(|newcomers| newcomers.communities(&found.membership));
        let numbers = Vec::from_iter(found.membership.iter().copied().map(Some).chain(new));
        features.push(Feature::counts("community", numbers.iter().map(|it| it.map_or(0, |it| it as usize + 1))));
        features.push(Feature::counts(
            "community_size",
            numbers.iter().map(|it| it.map_or(1, |it| found.sizes[it as usize])),
        ));
    }
    if !options.without.contains(&FeatureGroup::Stems) && cases.corpus().is_some() {
        features.extend(of_stems(cases.texts(progress)?, options, progress)?);
    }
    Ok(features)
}

fn measures(
    network: &Network,
    cases: &Collection<'_>,
    newcomers: Option<&Newcomers>,
    options: &FeatureOptions,
    progress: &dyn Progress,
) -> Result<Vec<Feature>> {
    let is_usual = options.by.is_empty();
    let mut measures = if is_usual { USUAL.to_vec() } else { options.by.clone() };
    if is_usual && options.at_decision {
        // Path measures would take most of the time, and only the cases of its own year can reach a new case.
        measures.retain(|measure| !measure.is_by_paths());
    }
    let scores = network.scores(&measures, &measure_options(network, &measures, WORK, options), progress)?;
    let mut features = Vec::new();
    for (measure, known) in scores.iter() {
        let new = newcomers.map(|newcomers| newcomers.measured(measure, known, cases, progress)).transpose()?;
        let values = [known, &new.unwrap_or_default()].concat();
        features.push(Feature { name: measure.name(), values, is_count: measure.is_count() });
        if measure == Measure::LayerDegree {
            features.extend(degrees_by_layer(network, newcomers));
        }
    }
    Ok(features)
}

/// In order of name. An empty layer gets no column, since it may be one that only later edges are in.
fn degrees_by_layer(network: &Network, newcomers: Option<&Newcomers>) -> Vec<Feature> {
    let column = |(place, Layer { name, graph }): (usize, &Layer)| {
        let new = newcomers.into_iter().flat_map(|it| {
            it.numbers.clone().map(move |node| it.all.layers.layers()[place].graph.outgoing().degree(node))
        });
        Feature::counts(&format!("degree_{name}"), metrics::degree(graph).into_iter().chain(new))
    };
    let layers = network.layers.layers().iter().enumerate().filter(|(_, layer)| layer.graph.edge_count() > 0);
    let mut columns = Vec::from_iter(layers.map(column));
    columns.sort_by(|a, b| a.name.cmp(&b.name));
    columns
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
