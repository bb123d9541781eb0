//! The edges of a level, and their sums by group.

use rayon::prelude::*;

use crate::graph::{Graph, NodeId};

/// A node's neighbours, and their weights unless all are 1.
pub type Row<'r> = (&'r [NodeId], Option<&'r [f64]>);

/// Merged rows are kept in blocks of so many, each made by one thread.
const BLOCK: usize = 512;

/// Undirected edges, in the rows of both their ends.
pub enum Rows {
    Given(Graph),
    /// Unlike a graph's, these rows are in no order, which saves most of the time that merging would take.
    Merged(Vec<Block>),
}

#[derive(Default)]
pub struct Block {
    offsets: Vec<usize>,
    neighbours: Vec<NodeId>,
    weights: Vec<f64>,
}

impl Rows {
    #[inline(always)]
    pub fn of(&self, node: NodeId) -> Row<'_> {
        match self {
            Self::Given(graph) => (graph.outgoing().neighbours(node), graph.outgoing().weights(node)),
            Self::Merged(blocks) => {
                let (block, at) = (&blocks[node as usize / BLOCK], node as usize % BLOCK);
                let row = block.offsets[at]..block.offsets[at + 1];
                (&block.neighbours[row.clone()], Some(&block.weights[row]))
            }
        }
    }

    pub fn edge_count(&self) -> usize {
        match self {
            Self::Given(graph) => graph.edge_count(),
            Self::Merged(blocks) => blocks.iter().map(|block| block.neighbours.len()).sum::<usize>() / 2,
        }
    }

    /// The weight of a node's edges to those that are `wanted`.
    #[inline(always)]
    pub fn weight_to(&self, node: NodeId, wanted: impl Fn(NodeId) -> bool) -> f64 {
        match self.of(node) {
            (all, None) => all.iter().filter(|&&to| wanted(to)).count() as f64,
            (all, Some(weights)) => all.iter().zip(weights).map(|(&to, weight)| weight * f64::from(wanted(to))).sum(),
        }
    }

    /// The rows of the `parts`, without the edges within each.
    pub fn merged(&self, parts: &[u32], part_count: usize) -> Self {
        let mut starts = vec![0; part_count + 2];
        parts.iter().for_each(|&part| starts[part as usize + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut members = vec![0; parts.len()];
        for (node, &part) in (0..).zip(parts) {
            members[starts[part as usize + 1]] = node;
            starts[part as usize + 1] += 1;
        }
        let block = |links: &mut GroupWeights, number: usize| {
            let mut block = Block { offsets: vec![0], ..Block::default() };
            for part in number * BLOCK..part_count.min((number + 1) * BLOCK) {
                links.clear();
                members[starts[part]..starts[part + 1]].iter().for_each(|&node| links.add(self.of(node), parts));
                for (other, weight) in links.iter().filter(|link| link.0 as usize != part) {
                    block.neighbours.push(other);
                    block.weights.push(weight);
                }
                block.offsets.push(block.neighbours.len());
            }
            block.neighbours.shrink_to_fit();
            block.weights.shrink_to_fit();
            block
        };
        let blocks = (0..part_count.div_ceil(BLOCK)).into_par_iter();
        Self::Merged(blocks.map_init(|| GroupWeights::new(part_count), block).collect())
    }
}

/// The total edge weight from some nodes to each group. Clearing it takes time only for the groups that it holds.
pub struct GroupWeights {
    weights: Vec<f64>,
    /// The first `count` have a weight. One spare place lets `add` write without a branch.
    groups: Vec<u32>,
    count: usize,
}

impl GroupWeights {
    pub fn new(group_count: usize) -> Self {
        Self { weights: vec![0.0; group_count], groups: vec![0; group_count + 1], count: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.groups[..std::mem::take(&mut self.count)].iter().for_each(|&group| self.weights[group as usize] = 0.0);
    }

    /// Adds each weight of a row, which is positive, to the group that `groups` gives its neighbour.
    #[inline(always)]
    pub fn add(&mut self, (neighbours, weights): Row<'_>, groups: &[u32]) {
        let (sums, touched, mut count) = (&mut self.weights[..], &mut self.groups[..], self.count);
        let mut add = |to: NodeId, weight: f64| {
            let group = groups[to as usize];
            let sum = &mut sums[group as usize];
            touched[count] = group;
            count += usize::from(sum.to_bits() == 0);
            *sum += weight;
        };
        match weights {
            None => neighbours.iter().for_each(|&to| add(to, 1.0)),
            Some(weights) => neighbours.iter().zip(weights).for_each(|(&to, &weight)| add(to, weight)),
        }
        self.count = count;
    }

    #[inline(always)]
    pub fn to(&self, group: u32) -> f64 {
        self.weights[group as usize]
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (u32, f64)> {
        self.groups[..self.count].iter().map(|&group| (group, self.to(group)))
    }
}
