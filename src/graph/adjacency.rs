//! Compressed sparse rows: each node's neighbours, sorted, in one array.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::NodeId;

/// The neighbours of every node in one direction, with their weights if the graph has any.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Adjacency {
    offsets: Vec<usize>,
    neighbours: Vec<NodeId>,
    weights: Option<Vec<f64>>,
}

impl Adjacency {
    /// Groups `(from, to, weight)` arcs by `from`. Repeated arcs become one, with the sum of their weights.
    pub(super) fn from_arcs(
        node_count: usize,
        arcs: impl Iterator<Item = (NodeId, NodeId, f64)> + Clone,
        weighted: bool,
    ) -> Self {
        let mut offsets = vec![0; node_count + 1];
        arcs.clone().for_each(|(from, ..)| offsets[from as usize + 1] += 1);
        for node in 0..node_count {
            offsets[node + 1] += offsets[node];
        }
        let mut neighbours = vec![0; offsets[node_count]];
        let mut weights = weighted.then(|| vec![0.0; neighbours.len()]);
        let mut free = offsets.clone();
        arcs.for_each(|(from, to, weight)| {
            let slot = &mut free[from as usize];
            neighbours[*slot] = to;
            if let Some(weights) = &mut weights {
                weights[*slot] = weight;
            }
            *slot += 1;
        });
        if !weighted {
            sort_rows(&offsets, &mut neighbours);
        }
        let mut adjacency = Self { offsets, neighbours, weights };
        adjacency.sort_and_merge();
        adjacency
    }

    fn sort_and_merge(&mut self) {
        if (0..self.node_count() as NodeId).all(|node| self.neighbours(node).is_sorted_by(|a, b| a < b)) {
            return;
        }
        let mut row: Vec<(NodeId, f64)> = Vec::new();
        let mut kept = 0;
        for node in 0..self.node_count() {
            row.clear();
            row.extend(self.weighted(node as NodeId));
            // Weights are added in order of size, so that both ends of an edge round alike.
            row.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            self.offsets[node] = kept;
            for repeats in row.chunk_by(|a, b| a.0 == b.0) {
                self.neighbours[kept] = repeats[0].0;
                if let Some(weights) = &mut self.weights {
                    weights[kept] = repeats.iter().map(|arc| arc.1).sum();
                }
                kept += 1;
            }
        }
        let last = self.node_count();
        self.offsets[last] = kept;
        self.neighbours.truncate(kept);
        if let Some(weights) = &mut self.weights {
            weights.truncate(kept);
        }
    }

    pub(super) fn deserialize_shared<'de, D: serde::Deserializer<'de>>(
        from: D,
    ) -> Result<std::sync::Arc<Self>, D::Error> {
        Self::deserialize(from).map(Into::into)
    }

    pub(super) fn without_weights(&self) -> Self {
        Self { offsets: self.offsets.clone(), neighbours: self.neighbours.clone(), weights: None }
    }

    /// The number of rows.
    pub fn node_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The number of entries in all rows.
    pub fn arc_count(&self) -> usize {
        self.neighbours.len()
    }

    /// Whether the entries carry weights.
    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    /// Where a node's entries lie among all entries, for arrays that a caller keeps beside them.
    #[inline]
    pub fn range(&self, node: NodeId) -> std::ops::Range<usize> {
        self.offsets[node as usize]..self.offsets[node as usize + 1]
    }

    /// Where an entry lies among all entries, if there is one.
    #[inline]
    pub fn place(&self, from: NodeId, to: NodeId) -> Option<usize> {
        Some(self.offsets[from as usize] + self.neighbours(from).binary_search(&to).ok()?)
    }

    /// The number of a node's neighbours.
    #[inline]
    pub fn degree(&self, node: NodeId) -> usize {
        self.range(node).len()
    }

    /// A node's neighbours, in ascending order.
    #[inline]
    pub fn neighbours(&self, node: NodeId) -> &[NodeId] {
        &self.neighbours[self.range(node)]
    }

    /// The weights that go with [`neighbours`](Self::neighbours), if the graph has any.
    #[inline]
    pub fn weights(&self, node: NodeId) -> Option<&[f64]> {
        self.weights.as_ref().map(|weights| &weights[self.range(node)])
    }

    /// A node's neighbours with their weights, which are 1 in an unweighted graph.
    #[inline]
    pub fn weighted(&self, node: NodeId) -> impl ExactSizeIterator<Item = (NodeId, f64)> + Clone + '_ {
        let weights = self.weights(node);
        self.neighbours(node).iter().enumerate().map(move |(i, &to)| (to, weights.map_or(1.0, |weights| weights[i])))
    }

    /// Every entry as `(row, neighbour, weight)`, in order.
    pub fn arcs(&self) -> impl Iterator<Item = (NodeId, NodeId, f64)> + Clone + '_ {
        (0..self.node_count() as NodeId)
            .flat_map(|from| self.weighted(from).map(move |(to, weight)| (from, to, weight)))
    }
}

/// Sorts each row where it lies.
fn sort_rows(offsets: &[usize], mut neighbours: &mut [NodeId]) {
    const ROWS_A_BLOCK: usize = 4096;
    let starts = (0..offsets.len() - 1).step_by(ROWS_A_BLOCK);
    let blocks = starts.map(|start| &offsets[start..offsets.len().min(start + ROWS_A_BLOCK + 1)]);
    let blocks: Vec<_> =
        blocks.map(|rows| (rows, neighbours.split_off_mut(..rows[rows.len() - 1] - rows[0]))).collect();
    blocks.into_par_iter().for_each(|(offsets, block)| {
        let block = block.expect("the offsets lie within the neighbours");
        offsets.windows(2).for_each(|row| block[row[0] - offsets[0]..row[1] - offsets[0]].sort_unstable());
    });
}
