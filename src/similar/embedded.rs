//! node2vec and DeepWalk: the cosine between two nodes' vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::ranking::Ranking;
use super::{Eligible, Match, Similarity};
use crate::graph::{Graph, NodeId};
use crate::metrics::vectors::{Matrix, PANEL_WIDTH, Panel};
use crate::metrics::{InvalidOption, Node2Vec};
use crate::progress::Progress;

/// The queries that share one pass over all vectors. At 128 dimensions they stay in the first-level cache.
const QUERIES_PER_PASS: usize = 8 * PANEL_WIDTH;

pub(super) struct Embedded {
    /// Each of length 1, or zero.
    vectors: Matrix,
    /// No walk joins two components, so the angle between their vectors is chance.
    components: Vec<NodeId>,
}

pub(super) fn fit(graph: &Graph, options: &Node2Vec, progress: &dyn Progress) -> Result<Embedded, InvalidOption> {
    options.check_for(graph)?;
    let embedding = options.embed(graph, progress);
    let mut vectors = Matrix::zeros(graph.node_count(), embedding.dimensions());
    for node in graph.nodes() {
        let values = embedding.vector(node).iter().map(|&value| f64::from(value));
        let norm = values.clone().map(|value| value * value).sum::<f64>().sqrt();
        if norm > 0.0 {
            vectors.set(node, values.map(|value| (value / norm) as f32));
        }
    }
    let mut components = UnionFind::new(graph.node_count());
    for (from, to, _) in graph.edges() {
        components.union(from, to);
    }
    Ok(Embedded { vectors, components: components.into_labeling() })
}

impl Embedded {
    fn connected(&self, a: NodeId, b: NodeId) -> bool {
        self.components[a as usize] == self.components[b as usize]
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
            if cosine > 0.0 && self.connected(query, node) { f64::from(cosine).min(1.0) } else { 0.0 }
        }
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, queries: &[NodeId], top: usize, eligible: &Eligible) -> Vec<Vec<Match>> {
        let panels: Vec<_> = queries.chunks(PANEL_WIDTH).map(|queries| self.panel(queries)).collect();
        let mut rankings: Vec<_> = queries.iter().map(|_| Ranking::new(top)).collect();
        let mut cosines = [[0.0; PANEL_WIDTH]; QUERIES_PER_PASS / PANEL_WIDTH];
        for node in 0..self.components.len() as NodeId {
            for (cosines, panel) in cosines.iter_mut().zip(&panels) {
                cosines.copy_from_slice(&panel.dots(simd, self.vectors.row(node)).as_slice()[..PANEL_WIDTH]);
            }
            for ((&query, ranking), &cosine) in queries.iter().zip(&mut rankings).zip(cosines.as_flattened()) {
                let score = f64::from(cosine);
                if ranking.admits(score) && node != query && self.connected(query, node) && eligible(query, node) {
                    ranking.offer(Match { node, score: score.min(1.0) });
                }
            }
        }
        rankings.into_iter().map(Ranking::finish).collect()
    }
}

impl Similarity for Embedded {
    fn score(&self, a: NodeId, b: NodeId) -> f64 {
        self.scorer(a)(b)
    }

    fn nearest(&self, queries: &[NodeId], top: usize, eligible: &Eligible, progress: &dyn Progress) -> Vec<Vec<Match>> {
        progress.start("Searching", queries.len() as u64);
        let pass = |queries: &[NodeId]| {
            let matches = dispatch!(Level::new(), simd => self.search(simd, queries, top, eligible));
            progress.advance(queries.len() as u64);
            matches
        };
        queries.par_chunks(QUERIES_PER_PASS).flat_map_iter(pass).collect()
    }
}
