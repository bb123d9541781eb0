//! The graph that a pass works on, and what modularity needs to know of its nodes.

use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::graph::{Direction, Graph, NodeId};
use crate::metrics::sampling::Generator;
use crate::metrics::{rescale, strength};

/// A graph is large if it has more nodes or more edges than these.
const MANY_NODES: usize = 100_000;
const MANY_EDGES: usize = 3_000_000;

/// The nodes of a large graph that are visited in a row.
const RUN: usize = 64;

/// A graph whose nodes may each stand for many.
pub struct Level {
    /// All layers in one, undirected. The edges within a node are left out, since no move changes them.
    pub graph: Graph,
    pub volumes: Volumes,
}

impl Level {
    pub fn of_layers(layers: &[&Graph], resolution: f64) -> Self {
        let node_count = layers.first().map_or(0, |layer| layer.node_count());
        let layers: Vec<Graph> = layers.iter().map(|layer| layer.to_undirected()).collect();
        // Weights of 1 would take twice the memory of the edges.
        if let [only] = &layers[..]
            && !only.is_weighted()
            && only.edge_count() > 0
        {
            let factor = resolution.sqrt() / (only.outgoing().arc_count() as f64).sqrt();
            let values = only.nodes().map(|node| factor * only.outgoing().degree(node) as f64).collect();
            return Self { graph: only.clone(), volumes: Volumes { layer_count: 1, values } };
        }
        let heaviest = layers.iter().map(rescale::heaviest_weight).fold(0.0, f64::max);
        let mut volumes = Volumes::zeros(node_count, layers.len().max(1));
        let mut edges = Vec::new();
        for (number, layer) in layers.iter().enumerate().filter(|(_, layer)| layer.edge_count() > 0) {
            let scaled = layer.edges().map(|(a, b, weight)| (a, b, rescale::share(weight, heaviest)));
            let layer = Graph::from_weighted_edges(node_count, Direction::Undirected, scaled);
            let strengths = strength(&layer);
            let factor = resolution.sqrt() / strengths.iter().sum::<f64>().sqrt();
            (0..).zip(strengths).for_each(|(node, strength)| volumes.of_mut(node)[number] = factor * strength);
            edges.extend(layer.edges());
        }
        Self { graph: Graph::from_weighted_edges(node_count, Direction::Undirected, edges.iter().copied()), volumes }
    }

    /// Whether it is large enough to get only a few passes.
    pub fn is_large(&self) -> bool {
        self.graph.node_count() > MANY_NODES || self.graph.edge_count() > MANY_EDGES
    }

    /// The data for the next level, which has one node for each of the `parts`.
    pub fn merged(&self, parts: &[u32], part_count: usize) -> Merged {
        const BLOCKS: usize = 64;
        let mut members: Vec<(u32, NodeId)> = parts.iter().copied().zip(0..).collect();
        members.par_sort_unstable();
        let block = |links: &mut GroupWeights, number: usize| {
            let start = |number| members.partition_point(|&(part, _)| (part as usize) < number * part_count / BLOCKS);
            let mut block = EdgeBlock::default();
            for members in members[start(number)..start(number + 1)].chunk_by(|a, b| a.0 == b.0) {
                let source = members[0].0;
                let arcs = members.iter().flat_map(|&(_, node)| self.graph.outgoing().weighted(node));
                links.gather(arcs.map(|(to, weight)| (parts[to as usize], weight)).filter(|&(part, _)| part < source));
                links.groups.sort_unstable();
                block.rows.push((source, block.parts.len()..block.parts.len() + links.groups.len()));
                block.parts.extend(&links.groups);
                block.weights.extend(links.iter().map(|(_, weight)| weight));
            }
            block.parts.shrink_to_fit();
            block.weights.shrink_to_fit();
            block
        };
        let blocks = (0..BLOCKS).into_par_iter().map_init(|| GroupWeights::new(part_count), block).collect();
        Merged { blocks, part_count, volumes: self.volumes.grouped(parts, part_count) }
    }

    /// Holds only for a level whose nodes are not merged.
    pub fn modularity(&self, membership: &[u32]) -> f64 {
        let (mut within, mut all) = (0.0, 0.0);
        for (from, to, weight) in self.graph.outgoing().arcs() {
            all += weight;
            within += if membership[from as usize] == membership[to as usize] { weight } else { 0.0 };
        }
        let totals = self.volumes.grouped(membership, membership.len());
        if all == 0.0 { 0.0 } else { (within - expected(&totals.values, &totals.values)) / all }
    }

    pub fn shuffled_nodes(&self, random: &mut Generator) -> Vec<NodeId> {
        let run = if self.graph.node_count() > MANY_NODES { RUN } else { 1 };
        // The rows of a run of nodes lie together in memory.
        let mut firsts: Vec<NodeId> = self.graph.nodes().step_by(run).collect();
        firsts.shuffle(random);
        firsts.into_iter().flat_map(|first| (first..self.graph.nodes().end).take(run)).collect()
    }
}

/// A level that is yet to be built, so that the one that it came from can be freed first.
pub struct Merged {
    blocks: Vec<EdgeBlock>,
    part_count: usize,
    volumes: Volumes,
}

/// The edges from some consecutive parts to lower ones.
#[derive(Default)]
struct EdgeBlock {
    rows: Vec<(u32, std::ops::Range<usize>)>,
    parts: Vec<u32>,
    weights: Vec<f64>,
}

impl Merged {
    pub fn build(self) -> Level {
        // In this order the rows come out sorted.
        let edges = self.blocks.iter().flat_map(|EdgeBlock { rows, parts, weights }| {
            rows.iter().flat_map(move |(source, row)| row.clone().map(move |at| (parts[at], *source, weights[at])))
        });
        Level {
            graph: Graph::from_weighted_edges(self.part_count, Direction::Undirected, edges),
            volumes: self.volumes,
        }
    }
}

/// For each node or group, its strength in each layer times √(resolution / the sum of all strengths in that layer).
#[derive(Clone)]
pub struct Volumes {
    layer_count: usize,
    values: Vec<f64>,
}

/// The weight that chance would put between two groups of these [`Volumes`], times the resolution.
pub fn expected(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Volumes {
    fn zeros(count: usize, layer_count: usize) -> Self {
        Self { layer_count, values: vec![0.0; count * layer_count] }
    }

    pub fn of(&self, group: u32) -> &[f64] {
        &self.values[group as usize * self.layer_count..][..self.layer_count]
    }

    fn of_mut(&mut self, group: u32) -> &mut [f64] {
        &mut self.values[group as usize * self.layer_count..][..self.layer_count]
    }

    pub fn add(&mut self, group: u32, volume: &[f64]) {
        self.of_mut(group).iter_mut().zip(volume).for_each(|(total, part)| *total += part);
    }

    pub fn subtract(&mut self, group: u32, volume: &[f64]) {
        self.of_mut(group).iter_mut().zip(volume).for_each(|(total, part)| *total -= part);
    }

    pub fn grouped(&self, groups: &[u32], group_count: usize) -> Self {
        let mut totals = Self::zeros(group_count, self.layer_count);
        (0..).zip(groups).for_each(|(member, &group)| totals.add(group, self.of(member)));
        totals
    }
}

/// The total edge weight from one node to each group. Clearing it takes time only for the groups that it holds.
pub struct GroupWeights {
    weights: Vec<f64>,
    groups: Vec<u32>,
    arcs: Vec<(u32, f64)>,
}

impl GroupWeights {
    pub fn new(group_count: usize) -> Self {
        Self { weights: vec![0.0; group_count], groups: Vec::new(), arcs: Vec::new() }
    }

    /// Replaces the contents by the sums of `arcs`, whose weights are positive.
    pub fn gather(&mut self, arcs: impl Iterator<Item = (u32, f64)>) {
        self.groups.drain(..).for_each(|group| self.weights[group as usize] = 0.0);
        // Two loops, of which the second has no branch, let the processor wait for many cache misses at once.
        self.arcs.clear();
        arcs.for_each(|arc| self.arcs.push(arc));
        self.groups.resize(self.arcs.len(), 0);
        let mut count = 0;
        for &(group, weight) in &self.arcs {
            let sum = &mut self.weights[group as usize];
            self.groups[count] = group;
            count += usize::from(*sum == 0.0);
            *sum += weight;
        }
        self.groups.truncate(count);
    }

    pub fn to(&self, group: u32) -> f64 {
        self.weights[group as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, f64)> {
        self.groups.iter().map(|&group| (group, self.to(group)))
    }
}
