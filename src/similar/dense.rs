//! Cosines between dense vectors, searched by scanning them in blocks.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::ranking::Ranking;
use super::{Eligible, Match, Similarity};
use crate::graph::NodeId;
use crate::metrics::vectors::{Matrix, PANEL_WIDTH, Panel};
use crate::progress::Progress;

/// The queries that share one pass over all vectors. At 128 dimensions they stay in the first-level cache.
const QUERIES_PER_PASS: usize = 8 * PANEL_WIDTH;

/// A vector for each node and draft. A negative cosine scores 0.
#[derive(Serialize, Deserialize)]
pub(super) struct Dense {
    /// Each of length 1, or zero.
    vectors: Matrix,
    /// The nodes that a search may find: no drafts, and none whose vector is zero.
    candidates: Vec<NodeId>,
    /// If there are any, two vectors are compared only within one group.
    groups: Vec<NodeId>,
}

impl Dense {
    /// Takes the vectors of `known` nodes and then of the drafts. An empty or zero vector scores 0 with everything.
    pub(super) fn new(vectors: &[impl AsRef<[f32]>], known: usize) -> Self {
        let dimensions = vectors.iter().map(|vector| vector.as_ref().len()).max().unwrap_or(0);
        let (mut matrix, mut candidates) = (Matrix::zeros(vectors.len(), dimensions), Vec::new());
        for (item, vector) in (0..).zip(vectors) {
            let values = vector.as_ref().iter().map(|&value| f64::from(value));
            let norm = values.clone().map(|value| value * value).sum::<f64>().sqrt();
            if norm > 0.0 {
                matrix.set(item, values.map(|value| (value / norm) as f32));
                candidates.extend(((item as usize) < known).then_some(item));
            }
        }
        Self { vectors: matrix, candidates, groups: Vec::new() }
    }

    /// Makes vectors of different groups score 0.
    pub(super) fn within(self, groups: Vec<NodeId>) -> Self {
        Self { groups, ..self }
    }

    fn are_comparable(&self, a: NodeId, b: NodeId) -> bool {
        self.groups.get(a as usize) == self.groups.get(b as usize)
    }

    fn panel(&self, nodes: &[NodeId]) -> Panel {
        let mut panel = Panel::default();
        panel.fill(&self.vectors, nodes);
        panel
    }

    /// Scores any node against `query`, with the kernel of the search so that both round alike.
    pub(super) fn scorer(&self, query: NodeId) -> impl Fn(NodeId) -> f64 {
        let (panel, level) = (self.panel(&[query]), Level::new());
        move |node| {
            let cosine = dispatch!(level, simd => panel.dots(simd, self.vectors.row(node))[0]);
            if cosine > 0.0 && self.are_comparable(query, node) { f64::from(cosine).min(1.0) } else { 0.0 }
        }
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, queries: &[NodeId], top: usize, eligible: &Eligible) -> Vec<Vec<Match>> {
        let panels: Vec<_> = queries.chunks(PANEL_WIDTH).map(|queries| self.panel(queries)).collect();
        let mut rankings: Vec<_> = queries.iter().map(|_| Ranking::new(top)).collect();
        let mut cosines = [[0.0; PANEL_WIDTH]; QUERIES_PER_PASS / PANEL_WIDTH];
        for &node in &self.candidates {
            for (cosines, panel) in cosines.iter_mut().zip(&panels) {
                cosines.copy_from_slice(&panel.dots(simd, self.vectors.row(node)).as_slice()[..PANEL_WIDTH]);
            }
            for ((&query, ranking), &cosine) in queries.iter().zip(&mut rankings).zip(cosines.as_flattened()) {
                let score = f64::from(cosine);
                if ranking.admits(score) && node != query && self.are_comparable(query, node) && eligible(query, node) {
                    ranking.offer(Match { node, score: score.min(1.0) });
                }
            }
        }
        rankings.into_iter().map(Ranking::finish).collect()
    }
}

impl Similarity for Dense {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        self.scorer(a)(b)
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        progress.start("Searching", queries.len() as u64);
        let pass = |queries: &[NodeId]| {
            if progress.is_cancelled() {
                return vec![Vec::new(); queries.len()];
            }
            let matches = dispatch!(Level::new(), simd => self.search(simd, queries, top, eligible));
            progress.advance(queries.len() as u64);
            matches
        };
        queries.par_chunks(QUERIES_PER_PASS).flat_map_iter(pass).collect()
    }
}
