//! The graph that a pass works on, and what modularity needs to know of its nodes.

use rand::seq::SliceRandom;

use crate::graph::{Direction, Graph, NodeId};
use crate::metrics::sampling::Generator;
use crate::metrics::{rescale, strength};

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

    /// The level with one node for each of the `parts`.
    pub fn merged(&self, parts: &[u32], part_count: usize) -> Self {
        let mut members: Vec<NodeId> = self.graph.nodes().collect();
        members.sort_by_key(|&node| parts[node as usize]);
        let (mut links, mut edges) = (Links::new(part_count), Vec::new());
        for members in members.chunk_by(|&a, &b| parts[a as usize] == parts[b as usize]) {
            let own = parts[members[0] as usize];
            let arcs = members.iter().flat_map(|&node| self.graph.outgoing().weighted(node));
            links.gather(arcs.map(|(to, weight)| (parts[to as usize], weight)).filter(|&(part, _)| part < own));
            edges.extend(links.iter().map(|(part, weight)| (own, part, weight)));
        }
        Self {
            graph: Graph::from_weighted_edges(part_count, Direction::Undirected, edges.iter().copied()),
            volumes: self.volumes.grouped(parts, part_count),
        }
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
        let mut nodes: Vec<NodeId> = self.graph.nodes().collect();
        nodes.shuffle(random);
        nodes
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

/// The weight that leads from one place to each group. It is refilled at the cost of what it held.
pub struct Links {
    weights: Vec<f64>,
    groups: Vec<u32>,
}

impl Links {
    pub fn new(group_count: usize) -> Self {
        Self { weights: vec![0.0; group_count], groups: Vec::new() }
    }

    /// Replaces the contents by the sums of `arcs`, whose weights are positive.
    pub fn gather(&mut self, arcs: impl Iterator<Item = (u32, f64)>) {
        self.groups.drain(..).for_each(|group| self.weights[group as usize] = 0.0);
        arcs.for_each(|(group, weight)| {
            if self.weights[group as usize] == 0.0 {
                self.groups.push(group);
            }
            self.weights[group as usize] += weight;
        });
    }

    pub fn to(&self, group: u32) -> f64 {
        self.weights[group as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, f64)> {
        self.groups.iter().map(|&group| (group, self.to(group)))
    }
}
