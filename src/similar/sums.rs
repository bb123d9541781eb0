//! A sparse accumulator: adds to any node in constant time, and is emptied in the time it took to fill.

use rayon::prelude::*;

use super::ranking::Ranking;
use super::{Eligible, Match};
use crate::graph::NodeId;
use crate::progress::Progress;

pub(super) struct Sums {
    sums: Vec<f64>,
    /// The first `len` are the nodes with a sum. One spare place lets `add` write without a branch.
    touched: Vec<NodeId>,
    len: usize,
}

impl Sums {
    pub(super) fn new(node_count: usize) -> Self {
        Self { sums: vec![0.0; node_count], touched: vec![0; node_count + 1], len: 0 }
    }

    /// Adds `factor` times each value to its node's sum. Neither is negative.
    #[inline]
    pub(super) fn add(&mut self, factor: f64, entries: impl IntoIterator<Item = (NodeId, f64)>) {
        let (sums, touched, mut len) = (&mut self.sums[..], &mut self.touched[..], self.len);
        for (node, value) in entries {
            let (sum, term) = (&mut sums[node as usize], factor * value);
            touched[len] = node;
            len += usize::from((*sum == 0.0) & (term > 0.0));
            *sum += term;
        }
        self.len = len;
    }

    /// Raises a node's sum to `value`, if it is less.
    pub(super) fn raise(&mut self, node: NodeId, value: f64) {
        self.add(1.0, [(node, if self.get(node) == 0.0 { value } else { 0.0 })]);
        self.sums[node as usize] = self.get(node).max(value);
    }

    #[inline]
    pub(super) fn get(&self, node: NodeId) -> f64 {
        self.sums[node as usize]
    }

    /// Each positive sum.
    #[inline]
    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        self.touched[..self.len].iter().map(|&node| self.get(node))
    }

    /// Hands over each positive sum, and leaves all at zero.
    #[inline]
    pub(super) fn drain(&mut self, mut take: impl FnMut(NodeId, f64)) {
        for &node in &self.touched[..std::mem::take(&mut self.len)] {
            take(node, std::mem::take(&mut self.sums[node as usize]));
        }
    }

    /// Drains the sums into the `top` matches for `query`. `score` must rise with the sum.
    pub(super) fn best(
        &mut self,
        query: NodeId,
        top: usize,
        eligible: &Eligible,
        score: impl Fn(f64) -> f64,
    ) -> Vec<Match> {
        let mut ranking = Ranking::new(top);
        self.drain(|node, sum| {
            let score = score(sum);
            if ranking.admits(score) && node != query && eligible(query, node) {
                ranking.offer(Match { node, score });
            }
        });
        ranking.finish()
    }
}

/// A small value, rounded so that sums of such are exact, and so do not depend on their order.
pub(super) fn exact(value: f64) -> f64 {
    const STEPS: f64 = (1_u64 << 40) as f64;
    (value * STEPS) as i64 as f64 / STEPS
}

/// Runs `search` for each query, as [`map_with_sums`] does.
pub(super) fn search_each(
    queries: &[NodeId],
    node_count: usize,
    progress: &dyn Progress,
    search: impl Fn(NodeId, &mut Sums) -> Vec<Match> + Sync,
) -> Vec<Vec<Match>> {
    progress.start("Searching", queries.len() as u64);
    map_with_sums(queries, node_count, progress, search)
}

/// Runs `work` on each of `nodes` in parallel, lending it empty sums that it must drain. A node is a step of progress.
pub(super) fn map_with_sums<T: Send + Default>(
    nodes: &[NodeId],
    node_count: usize,
    progress: &dyn Progress,
    work: impl Fn(NodeId, &mut Sums) -> T + Sync,
) -> Vec<T> {
    // Sums are as large as the graph, so each must serve many nodes.
    let job_len = nodes.len().div_ceil(16 * rayon::current_num_threads()).max(1);
    let job = |nodes: &[NodeId]| {
        let mut sums = Sums::new(node_count);
        let mut results = Vec::with_capacity(nodes.len());
        for nodes in nodes.chunks(256) {
            results.extend(
                nodes.iter().map(|&node| if progress.is_cancelled() { T::default() } else { work(node, &mut sums) }),
            );
            progress.advance(nodes.len() as u64);
        }
        results
    };
    nodes.par_chunks(job_len).flat_map_iter(job).collect()
}
