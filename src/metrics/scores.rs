//! Runs the kernel of each measure, and tells the user what the numbers alone do not.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Index;

use rayon::prelude::*;

use super::measure::{Measure, MeasureOptions};
use crate::error::{Error, Result};
use crate::graph::{Graph, Multilayer, NodeId};
use crate::metrics::{self, Closeness, Degenerate, Estimate, Hits, NotConverged, PathSums};
use crate::progress::Progress;
use crate::util::lists::distinct;
use crate::util::words::counted;

/// Layers of edges as measures see them. A [`Network`](crate::Network) is one, and so is a bare [`Multilayer`].
pub trait Measurable {
    /// The layers as they are.
    fn layers(&self) -> &Multilayer;

    /// The layers without the edges and the weights that measures ignore.
    fn measured_layers(&self) -> Cow<'_, Multilayer> {
        Cow::Borrowed(self.layers())
    }

    /// One edge per pair, with any weights that it has.
    fn weighted_graph(&self) -> Cow<'_, Graph> {
        self.layers().flatten()
    }

    /// The same, without the weights if measures ignore them.
    fn graph(&self) -> Cow<'_, Graph> {
        self.weighted_graph()
    }
}

impl Measurable for Multilayer {
    fn layers(&self) -> &Multilayer {
        self
    }
}

/// The values of some measures for every node. Indexed by a [`Measure`], it gives them by [`NodeId`].
///
/// Asking for a measure that was not computed panics.
#[derive(Debug, Clone, PartialEq)]
pub struct Scores(Vec<(Measure, Vec<f64>)>);

impl Scores {
    /// One node's value.
    ///
    /// # Panics
    /// If the measure was not asked for, or there is no such node.
    pub fn get(&self, measure: Measure, node: NodeId) -> f64 {
        self[measure][node as usize]
    }

    /// The nodes from the highest value to the lowest, and equal ones by number.
    pub fn ranking(&self, measure: Measure) -> Vec<NodeId> {
        let mut order: Vec<(f64, NodeId)> = self[measure].iter().copied().zip(0..).collect();
        order.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        order.into_iter().map(|(_, node)| node).collect()
    }

    /// Each distinct measure with its values, in the order asked for.
    pub fn iter(&self) -> impl Iterator<Item = (Measure, &[f64])> {
        self.0.iter().map(|(measure, values)| (*measure, &values[..]))
    }
}

impl Index<Measure> for Scores {
    type Output = [f64];

    fn index(&self, wanted: Measure) -> &[f64] {
        let found = self.iter().find(|&(measure, _)| measure == wanted);
        found.unwrap_or_else(|| panic!("{} is not among the measures that were computed", wanted.name())).1
    }
}

/// Computes `measures` for every node. Those that one search yields are computed once.
///
/// # Errors
/// If an option is out of range or unused, or a measure is not defined on this network.
pub fn scores(
    network: &impl Measurable,
    measures: &[Measure],
    options: &MeasureOptions,
    progress: &dyn Progress,
) -> Result<Scores> {
    scores_given(None, network, measures, options, progress)
}

/// As [`scores`], without the searches that `sums` already hold.
pub(crate) fn scores_given(
    sums: Option<&PathSums>,
    network: &impl Measurable,
    measures: &[Measure],
    options: &MeasureOptions,
    progress: &dyn Progress,
) -> Result<Scores> {
    options.check(measures)?;
    check_selection(network, measures)?;
    let graph = network.graph();
    if options.samples.is_none() && sums.is_none() && is_too_large_for_all_paths(&graph) {
        for measure in measures.iter().filter(|measure| measure.is_by_paths()) {
            progress.note(&format!(
                "{}: exact scores take a search from each of {}, so the time grows with nodes times edges; \
                 `samples=1000` gives an estimate.",
                measure.name(),
                counted(graph.node_count(), "node")
            ));
        }
    }
    let closeness = LazyCell::new(|| match sums {
        Some(sums) => sums.closeness(&graph),
        None => Some(closeness(&graph, measures, options, progress)),
    });
    let not_summed = |measure: &Measure| Error::Usage(format!("`sums`: not every shard had `by={}`", measure.name()));
    let neighbourhoods = LazyCell::new(|| metrics::neighbourhoods(network.layers()));
    let hits = LazyCell::new(|| hits(&graph, measures, progress));
    let hits = || hits.as_ref().map_err(|error| Error::NoResult(error.to_string()));
    let counts = |counts: &[usize]| counts.iter().map(|&count| count as f64).collect();
    let values = |measure: &Measure| {
        Ok(match measure {
            Measure::Degree => counts(&metrics::degree(&graph)),
            Measure::InDegree => counts(&metrics::in_degree(&graph)),
            Measure::OutDegree => counts(&metrics::out_degree(&graph)),
            Measure::Strength => metrics::strength(&network.weighted_graph()),
            Measure::Betweenness => match sums {
                Some(sums) => sums.betweenness(&graph).ok_or_else(|| not_summed(measure))?,
                None => betweenness(&graph, options, progress),
            },
            Measure::Closeness => closeness.as_ref().ok_or_else(|| not_summed(measure))?.closeness.clone(),
            Measure::Harmonic => closeness.as_ref().ok_or_else(|| not_summed(measure))?.harmonic.clone(),
            Measure::Pagerank => options.pagerank().scores(&graph),
            Measure::Authority => hits()?.authority.clone(),
            Measure::Hub => hits()?.hub.clone(),
            Measure::Eigenvector => eigenvector(&graph)?,
            Measure::Katz => katz(&graph, options.alpha, progress)?,
            Measure::Core => counts(&metrics::core_number(&graph)),
            Measure::Clustering => metrics::clustering(&graph, progress),
            Measure::MultiplexDegree | Measure::LayerDegree => counts(&metrics::multiplex_degree(network.layers())),
            Measure::Neighbourhood => counts(&neighbourhoods.size),
            Measure::Relevance => neighbourhoods.relevance.clone(),
            Measure::ExclusiveRelevance => neighbourhoods.exclusive_relevance.clone(),
            Measure::Participation => metrics::participation(network.layers()),
            Measure::MultiplexPagerank => {
                options.pagerank().scores(&metrics::steps_across_layers(&network.measured_layers()))
            }
        })
    };
    let mut scores = Scores(Vec::new());
    for measure in distinct(measures) {
        let values: Result<Vec<f64>> = values(&measure);
        progress.check()?;
        scores.0.push((measure, values?));
    }
    Ok(scores)
}

/// Whether a search from every node may take minutes, or far longer.
pub(crate) fn is_too_large_for_all_paths(graph: &Graph) -> bool {
    const NODES_TIMES_EDGES: u64 = 100_000_000_000;
    graph.node_count() as u64 * graph.edge_count() as u64 > NODES_TIMES_EDGES
}

/// Against all layers, the relevance of all layers would be 1 for every node that has an edge.
fn check_selection(network: &impl Measurable, measures: &[Measure]) -> Result<()> {
    match measures.iter().find(|measure| matches!(measure, Measure::Relevance | Measure::ExclusiveRelevance)) {
        Some(measure) if network.layers().unselected().is_empty() => {
            let names: Vec<&str> = network.layers().layers().iter().map(|layer| layer.name.as_str()).collect();
            Err(Error::Usage(format!(
                "{} weighs the layers of `layer` against the others, and there are no others; the layers are {}",
                measure.name(),
                names.join(", ")
            )))
        }
        _ => Ok(()),
    }
}

/// If it does not converge, that costs none of the other `measures`.
fn hits(graph: &Graph, measures: &[Measure], progress: &dyn Progress) -> std::result::Result<Hits, NotConverged> {
    let is_alone = measures.iter().all(|measure| matches!(measure, Measure::Authority | Measure::Hub));
    metrics::hits(graph).or_else(|error| {
        if is_alone {
            return Err(error);
        }
        progress.note(&format!("authority and hub are empty: {error}."));
        Ok(Hits { authority: vec![f64::NAN; graph.node_count()], hub: vec![f64::NAN; graph.node_count()] })
    })
}

fn eigenvector(graph: &Graph) -> Result<Vec<f64>> {
    metrics::eigenvector(graph).map_err(|cause| {
        let advice =
            if graph.is_directed() && cause != Degenerate::NotConverged { ", or add `undirected`" } else { "" };
        Error::NoResult(format!("eigenvector: {cause}; use katz, pagerank or authority{advice}"))
    })
}

fn katz(graph: &Graph, alpha: Option<f64>, progress: &dyn Progress) -> Result<Vec<f64>> {
    let safe = LazyCell::new(|| metrics::safe_katz_alpha(graph));
    if alpha.is_none() && *safe < metrics::KATZ_ALPHA {
        progress.note(&format!("katz: used `alpha={:?}`, since {} might not converge.", *safe, metrics::KATZ_ALPHA));
    }
    metrics::katz(graph, alpha.unwrap_or_else(|| *safe))
        .map_err(|cause| Error::NoResult(format!("{cause}; lower `alpha`, or leave it out to use {:?}", *safe)))
}

fn betweenness(graph: &Graph, options: &MeasureOptions, progress: &dyn Progress) -> Vec<f64> {
    let Some(sample) = options.sample() else { return metrics::betweenness(graph, progress) };
    let estimate = metrics::sampled_betweenness(graph, sample, progress);
    progress.note(&stated_error(Measure::Betweenness, &estimate));
    estimate.scores
}

fn closeness(graph: &Graph, measures: &[Measure], options: &MeasureOptions, progress: &dyn Progress) -> Closeness {
    let Some(sample) = options.sample() else { return metrics::closeness(graph, progress) };
    let Closeness { closeness, harmonic } = metrics::sampled_closeness(graph, sample, progress);
    for (measure, estimate) in [(Measure::Closeness, &closeness), (Measure::Harmonic, &harmonic)] {
        if measures.contains(&measure) {
            progress.note(&stated_error(measure, estimate));
        }
    }
    Closeness { closeness: closeness.scores, harmonic: harmonic.scores }
}

fn stated_error(measure: Measure, estimate: &Estimate) -> String {
    const LEADERS: usize = 100;
    let (name, Estimate { scores, standard_errors, searched, population }) = (measure.name(), estimate);
    if searched == population {
        return format!("{name}: exact, since the sample holds every source.");
    }
    let percent_searched = 100.0 * *searched as f64 / *population as f64;
    let sample = format!("{name}: estimated from {} ({percent_searched:.1}% of all)", counted(*searched, "source"));
    let mut leaders: Vec<_> = scores.iter().zip(standard_errors).filter(|(score, _)| **score > 0.0).collect();
    leaders.par_sort_by(|a, b| b.0.total_cmp(a.0));
    let mut percents: Vec<f64> = leaders.iter().take(LEADERS).map(|&(score, error)| 100.0 * error / score).collect();
    percents.sort_by(f64::total_cmp);
    let Some(worst) = percents.last() else { return format!("{sample}. No node scored; raise `samples`.") };
    format!(
        "{sample}. The standard error of the top {} is {:.1}% at the median and {worst:.1}% at most.",
        counted(percents.len(), "score"),
        percents[percents.len() / 2]
    )
}
