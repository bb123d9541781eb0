//! The graph that a pass works on, and what modularity needs to know of its nodes.

use rand::seq::SliceRandom;

use super::rows::Rows;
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
    pub rows: Rows,
    pub volumes: Volumes,
    /// The weight of the rows before any were merged.
    total: f64,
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
            return Self::new(only.clone(), Volumes { layer_count: 1, values });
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
        Self::new(Graph::from_weighted_edges(node_count, Direction::Undirected, edges.iter().copied()), volumes)
    }

    fn new(graph: Graph, volumes: Volumes) -> Self {
        Self { total: strength(&graph).iter().sum(), rows: Rows::Given(graph), volumes }
    }

    pub fn nodes(&self) -> std::ops::Range<NodeId> {
        0..(self.volumes.values.len() / self.volumes.layer_count) as NodeId
    }

    /// Whether it is large enough to get only a few passes.
    pub fn is_large(&self) -> bool {
        self.nodes().len() > MANY_NODES || self.rows.edge_count() > MANY_EDGES
    }

    /// The next level, which has one node for each of the `parts`.
    pub fn merged(&self, parts: &[u32], part_count: usize) -> Self {
        Self {
            rows: self.rows.merged(parts, part_count),
            volumes: self.volumes.grouped(parts, part_count),
            total: self.total,
        }
    }

    pub fn modularity(&self, membership: &[u32]) -> f64 {
        let leaving = |node| self.rows.weight_to(node, |to| membership[to as usize] != membership[node as usize]);
        let (within, totals) =
            (self.total - self.nodes().map(leaving).sum::<f64>(), self.volumes.grouped(membership, membership.len()));
        if self.total == 0.0 { 0.0 } else { (within - expected(&totals.values, &totals.values)) / self.total }
    }

    pub fn shuffled_nodes(&self, random: &mut Generator) -> Vec<NodeId> {
        let run = if self.nodes().len() > MANY_NODES { RUN } else { 1 };
        // The rows of a run of nodes lie together in memory.
        let mut firsts: Vec<NodeId> = self.nodes().step_by(run).collect();
        firsts.shuffle(random);
        firsts.into_iter().flat_map(|first| (first..self.nodes().end).take(run)).collect()
    }
}

/// For each node or group, its strength in each layer times √(resolution / the sum of all strengths in that layer).
#[derive(Clone)]
pub struct Volumes {
    layer_count: usize,
    values: Vec<f64>,
}

/// The weight that chance would put between two groups of these [`Volumes`], times the resolution.
#[inline(always)]
pub fn expected(a: &[f64], b: &[f64]) -> f64 {
    match (a, b) {
        ([a], [b]) => a * b,
        _ => a.iter().zip(b).map(|(a, b)| a * b).sum(),
    }
}

impl Volumes {
    fn zeros(count: usize, layer_count: usize) -> Self {
        Self { layer_count, values: vec![0.0; count * layer_count] }
    }

    #[inline(always)]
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
