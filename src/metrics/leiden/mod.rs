//! Communities by the Leiden algorithm of Traag, Waltman and van Eck.
//!
//! A pass moves single nodes between communities, refines each community into well-connected parts, merges each part
//! into one node, and repeats on that smaller graph.
//!
//! One run settles early on its largest communities. So several short runs are made first, the nodes that they all put
//! together are merged, and the same is done on the result. Passes then improve the best partition that was seen.
//! A large graph gets only a few passes.

mod level;
mod moving;
mod refining;
mod rows;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use rayon::prelude::*;

use self::level::Level;
use self::rows::Rows;
use super::sampling::{Generator, generator};
use crate::graph::{Graph, NodeId};
use crate::progress::Progress;

/// How often short runs are made and what they agree on is merged.
const ROUNDS: usize = 4;

/// The short runs of a round, and the passes of each.
const RUNS: usize = 6;
const SHORT_PASSES: usize = 2;

/// The search ends with the first pass that adds less modularity than this.
const MIN_GAIN: f64 = 3e-4;
const MAX_FINAL_PASSES: usize = 20;

/// The passes over a large graph.
const LARGE_PASSES: usize = 2;

/// A level of more edges than this is merged by whole communities, as in the Louvain algorithm. Refined parts are so
/// small that the next level would need several times the memory of this one.
const MAX_EDGES_TO_REFINE: usize = 10_000_000;

/// The options of a search for communities.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Leiden {
    /// A positive, finite factor on the weight that is expected by chance. More gives smaller communities.
    pub resolution: f64,
    /// Decides the order in which nodes are tried.
    pub seed: u64,
}

impl Default for Leiden {
    fn default() -> Self {
        Self { resolution: 1.0, seed: 0 }
    }
}

/// A partition of the nodes into connected communities.
#[derive(Debug, Clone, PartialEq)]
pub struct Communities {
    /// By node, its community. They are numbered from 0 by falling size, and then by their lowest node.
    pub membership: Vec<u32>,
    /// By community, its number of nodes.
    pub sizes: Vec<usize>,
    /// The partition's modularity at the resolution that was asked for; 0 without an edge.
    pub modularity: f64,
}

impl Leiden {
    /// One partition of high modularity for all `layers`, which share their nodes. Direction is ignored.
    ///
    /// The weight that is expected by chance is worked out within each layer, so with one layer this is ordinary
    /// modularity. A pass takes about O(mL) time and O(nL + m) memory for L layers.
    ///
    /// # Panics
    /// If the resolution is not a positive, finite number.
    ///
    /// ```
    /// use lexgraph::graph::{Direction, Graph};
    /// use lexgraph::metrics::Leiden;
    /// use lexgraph::progress::Silent;
    ///
    /// let edges = [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)];
    /// let two_triangles = Graph::from_edges(6, Direction::Undirected, edges);
    /// let found = Leiden::default().communities(&[&two_triangles], &Silent);
    /// assert_eq!(found.membership, [0, 0, 0, 1, 1, 1]);
    /// assert!((found.modularity - 5.0 / 14.0).abs() < 1e-12);
    /// ```
    pub fn communities(&self, layers: &[&Graph], progress: &dyn Progress) -> Communities {
        assert!(self.resolution > 0.0 && self.resolution.is_finite(), "the resolution must be a positive number");
        let base = Level::of_layers(layers, self.resolution);
        let membership = if base.is_large() {
            progress.start("communities", LARGE_PASSES as u64);
            let random = &mut generator(self.seed, "large passes", 0);
            (0..LARGE_PASSES).take_while(|_| !progress.is_cancelled()).fold(base.nodes().collect(), |current, _| {
                let improved = pass(&base, current, true, random);
                progress.advance(1);
                improved
            })
        } else {
            progress.start("communities", (ROUNDS * RUNS + MAX_FINAL_PASSES) as u64);
            self.polished(&base, self.best_of_short_runs(&base, progress), progress)
        };
        // The last pass may leave a community in pieces, and parting them never lowers modularity.
        let Rows::Given(graph) = &base.rows else { unreachable!("nothing is merged in it") };
        let pieces = graph.components_by(|a, b| membership[a as usize] == membership[b as usize]);
        let (membership, sizes) = numbered_by_size(&pieces);
        Communities { modularity: base.modularity(&membership), membership, sizes }
    }

    fn best_of_short_runs(&self, base: &Level, progress: &dyn Progress) -> Vec<u32> {
        // By node of `base`, its node in the current level.
        let mut merged_into: Vec<u32> = base.nodes().collect();
        let (mut merged, mut best) = (None, (base.modularity(&merged_into), merged_into.clone()));
        for round in (0..ROUNDS).take_while(|_| !progress.is_cancelled()) {
            let level = merged.as_ref().unwrap_or(base);
            // The first round works on the whole graph, and is only to find what surely belongs together.
            let (passes, refines) = if round == 0 { (1, false) } else { (SHORT_PASSES, true) };
            let run = |number: usize| {
                let random = &mut generator(self.seed, "short run", round * RUNS + number);
                let membership =
                    (0..passes).fold(level.nodes().collect(), |current, _| pass(level, current, refines, random));
                progress.advance(1);
                membership
            };
            let runs: Vec<Vec<u32>> = (0..RUNS).into_par_iter().map(run).collect();
            for run in &runs {
                let modularity = level.modularity(run);
                if modularity > best.0 {
                    best = (modularity, looked_up(&merged_into, run));
                }
            }
            let (parts, part_count) = agreement(&runs);
            merged_into = looked_up(&merged_into, &parts);
            merged = Some(level.merged(&parts, part_count));
        }
        best.1
    }

    fn polished(&self, base: &Level, mut membership: Vec<u32>, progress: &dyn Progress) -> Vec<u32> {
        let random = &mut generator(self.seed, "final passes", 0);
        let mut modularity = base.modularity(&membership);
        for _ in 0..MAX_FINAL_PASSES {
            membership = pass(base, membership, true, random);
            progress.advance(1);
            let before = std::mem::replace(&mut modularity, base.modularity(&membership));
            if modularity - before < MIN_GAIN || progress.is_cancelled() {
                break;
            }
        }
        membership
    }
}

/// By node, its group of the nodes that every run puts together; and the number of groups.
fn agreement(runs: &[Vec<u32>]) -> (Vec<u32>, usize) {
    let communities = |&node: &usize| runs.iter().map(move |run| run[node]);
    let mut nodes: Vec<usize> = (0..runs[0].len()).collect();
    nodes.sort_by(|a, b| communities(a).cmp(communities(b)));
    let (mut groups, mut count) = (vec![0; nodes.len()], 0);
    for members in nodes.chunk_by(|a, b| communities(a).eq(communities(b))) {
        members.iter().for_each(|&node| groups[node] = count as u32);
        count += 1;
    }
    (groups, count)
}

/// By node, the label of its part.
fn looked_up(parts: &[u32], labels: &[u32]) -> Vec<u32> {
    parts.iter().map(|&part| labels[part as usize]).collect()
}

/// Improves the communities of the nodes of `level`, and then those of its merged parts. Unless it `refines`, the parts
/// are the communities, as in the Louvain algorithm.
fn pass(base: &Level, mut membership: Vec<u32>, refines: bool, random: &mut Generator) -> Vec<u32> {
    // By node of `base`, its node in the current level.
    let mut merged_into: Vec<u32> = base.nodes().collect();
    let mut merged: Option<Level> = None;
    loop {
        let level = merged.as_ref().unwrap_or(base);
        moving::move_nodes(level, &mut membership, random);
        let is_refined = refines && level.rows.edge_count() <= MAX_EDGES_TO_REFINE;
        let mut parts = if is_refined { refining::refine(level, &membership, random) } else { membership.clone() };
        let part_count = renumber(&mut parts);
        if part_count == level.nodes().len() {
            return looked_up(&merged_into, &membership);
        }
        let mut of_part = vec![0; part_count];
        parts.iter().zip(&membership).for_each(|(&part, &community)| of_part[part as usize] = community);
        renumber(&mut of_part);
        (membership, merged_into) = (of_part, looked_up(&merged_into, &parts));
        merged = Some(level.merged(&parts, part_count));
    }
}

/// Numbers the labels from 0 as they first appear, and returns how many there are.
fn renumber(labels: &mut [u32]) -> usize {
    let mut numbers = vec![None; labels.iter().max().map_or(0, |&most| most as usize + 1)];
    let mut count = 0;
    for label in labels {
        *label = *numbers[*label as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    count as usize
}

/// Membership and sizes, given the lowest node of each node's community.
fn numbered_by_size(lowest: &[NodeId]) -> (Vec<u32>, Vec<usize>) {
    let mut sizes = vec![0; lowest.len()];
    lowest.iter().for_each(|&node| sizes[node as usize] += 1);
    let mut order: Vec<usize> = (0..lowest.len()).filter(|&node| sizes[node] > 0).collect();
    order.sort_by_key(|&node| Reverse(sizes[node]));
    let mut numbers = vec![0; lowest.len()];
    (0..).zip(&order).for_each(|(number, &node)| numbers[node] = number);
    (lowest.iter().map(|&node| numbers[node as usize]).collect(), order.iter().map(|&node| sizes[node]).collect())
}
