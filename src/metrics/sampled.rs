//! Estimates a sum over all sources from a sample of them, with its standard error.
//!
//! The sample is searched in groups. How far the estimate moves when one group is left out gives its error (the
//! jackknife), which serves for a ratio such as closeness as well as for a plain sum.

use std::ops::AddAssign;

use rand::seq::SliceRandom;

use super::paths::Batches;
use super::sampling::generator;
use crate::graph::NodeId;
use crate::progress::Progress;

const GROUPS: usize = 10;

/// A uniform sample of sources, without replacement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sample {
    /// How many. Fewer than [`Sample::SMALLEST`] are taken as that many.
    pub size: usize,
    /// The seed of the draw.
    pub seed: u64,
}

/// Scores from a [`Sample`], by node.
#[derive(Debug, Clone, PartialEq)]
pub struct Estimate {
    /// The estimated scores.
    pub scores: Vec<f64>,
    /// The standard error of each, itself an estimate. It is too low for a node that few of the sources reach.
    pub standard_errors: Vec<f64>,
    /// The number of sources that were searched.
    pub searched: usize,
    /// The number that an exact run searches. If all were searched, the scores are exact.
    pub population: usize,
}

impl Sample {
    /// The least size for which the error can be estimated.
    pub const SMALLEST: usize = GROUPS;

    /// Draws from the sources of `all`, and calls `sum` on each group of them.
    pub(super) fn search<Sum>(self, all: &Batches, sum: impl Fn(&Batches) -> Vec<Sum>) -> GroupSums<Sum> {
        let groups = self.draw(all.sources);
        let sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
        all.progress.start(all.task, sizes.iter().sum::<usize>() as u64);
        let progress = &OneTask(all.progress);
        let sums = groups.iter().map(|sources| sum(&Batches { sources, progress, ..*all })).collect();
        GroupSums { sums, sizes, population: all.sources.len() }
    }

    fn draw(self, sources: &[NodeId]) -> Vec<Vec<NodeId>> {
        let size = self.size.max(Self::SMALLEST);
        if size >= sources.len() {
            return vec![sources.to_vec()];
        }
        let mut places: Vec<usize> = (0..sources.len()).collect();
        places.shuffle(&mut generator(self.seed, "sources", 0));
        let group = |number: usize| {
            let places = &mut places[number * size / GROUPS..(number + 1) * size / GROUPS];
            // The sources came in the order that lets a batch share its work.
            places.sort_unstable();
            places.iter().map(|&place| sources[place]).collect()
        };
        (0..GROUPS).map(group).collect()
    }
}

/// Reports all groups as one task, so that the time left is that of the whole sample.
struct OneTask<'p>(&'p dyn Progress);

impl Progress for OneTask<'_> {
    fn start(&self, _task: &str, _steps: u64) {}

    fn advance(&self, steps: u64) {
        self.0.advance(steps);
    }
}

/// What each group of a sample adds to each node.
pub(super) struct GroupSums<Sum> {
    sums: Vec<Vec<Sum>>,
    sizes: Vec<usize>,
    population: usize,
}

impl<Sum: Copy + Default + AddAssign> GroupSums<Sum> {
    /// `score` takes sums by node, and the number of sources that each one behind them stands for.
    pub(super) fn estimate(&self, score: impl Fn(&[Sum], f64) -> Vec<f64>) -> Estimate {
        let without = |left_out: Option<usize>| {
            let (mut totals, mut searched) = (vec![Sum::default(); self.sums[0].len()], 0);
            for group in (0..self.sums.len()).filter(|&group| Some(group) != left_out) {
                totals.iter_mut().zip(&self.sums[group]).for_each(|(total, &sum)| *total += sum);
                searched += self.sizes[group];
            }
            score(&totals, self.population as f64 / searched as f64)
        };
        let (scores, searched) = (without(None), self.sizes.iter().sum());
        let mut standard_errors = vec![0.0_f64; scores.len()];
        if searched < self.population {
            for group in 0..GROUPS {
                for ((error, partial), score) in standard_errors.iter_mut().zip(without(Some(group))).zip(&scores) {
                    *error = error.hypot(partial - score);
                }
            }
            let unsearched_share = 1.0 - searched as f64 / self.population as f64;
            let factor = (unsearched_share * (GROUPS - 1) as f64 / GROUPS as f64).sqrt();
            standard_errors.iter_mut().for_each(|error| *error *= factor);
        }
        Estimate { scores, standard_errors, searched, population: self.population }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Direction::{Directed, Undirected};
    use crate::graph::Graph;
    use crate::metrics::families::*;
    use crate::metrics::{betweenness, closeness, sampled_betweenness, sampled_closeness};
    use crate::progress::Silent;

    fn estimates(graph: &Graph, size: usize, seed: u64) -> [Estimate; 3] {
        let near = sampled_closeness(graph, Sample { size, seed }, &Silent);
        [sampled_betweenness(graph, Sample { size, seed }, &Silent), near.closeness, near.harmonic]
    }

    fn exact(graph: &Graph) -> [Vec<f64>; 3] {
        let near = closeness(graph, &Silent);
        [betweenness(graph, &Silent), near.closeness, near.harmonic]
    }

    #[test]
    fn a_sample_of_every_source_is_exact() {
        for graph in assorted() {
            for (estimate, exact) in estimates(&graph, 45, 0).into_iter().zip(exact(&graph)) {
                assert_eq!(estimate.scores, exact);
                assert!(estimate.standard_errors.iter().all(|&error| error == 0.0));
            }
        }
    }

    #[test]
    fn estimates_centre_on_the_exact_scores_and_stray_by_their_stated_error() {
        const RUNS: u64 = 100;
        for (direction, weights) in [(Undirected, Weights::None), (Directed, Weights::Real)] {
            let graph = random(1, 200, 500, direction, weights);
            let runs: Vec<_> = (0..RUNS).map(|seed| estimates(&graph, 64, seed)).collect();
            for (measure, exact) in exact(&graph).iter().enumerate() {
                let mean =
                    |of: &dyn Fn(&Estimate) -> f64| runs.iter().map(|run| of(&run[measure])).sum::<f64>() / RUNS as f64;
                let means: Vec<f64> = (0..200).map(|node| mean(&|run| run.scores[node])).collect();
                assert_close(&means, exact, 0.06);
                let strayed = mean(&|run| run.scores.iter().zip(exact).map(|(a, b)| (a - b).powi(2)).sum());
                let stated = mean(&|run| run.standard_errors.iter().map(|error| error.powi(2)).sum());
                assert!((0.8..1.25).contains(&(stated / strayed).sqrt()), "{measure}: {stated} for {strayed}");
            }
        }
    }

    #[test]
    fn threads_do_not_change_a_bit() {
        let graph = random(1, 900, 2500, Undirected, Weights::Real);
        assert_same_on_any_threads(|| estimates(&graph, 400, 1));
    }
}
