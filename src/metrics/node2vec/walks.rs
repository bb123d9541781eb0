//! The second-order random walks of node2vec (Grover and Leskovec, 2016), made on demand.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Node2Vec;
use crate::graph::{Adjacency, NodeId};
use crate::metrics::sampling::{AliasSlot, Generator, alias_table, draw_uniform, draw_weighted, generator, shares};
use crate::metrics::skipgram::Sequences;

/// Proposals refused in a row before a step is worked out in full. Both ways give the same distribution.
const TRIES: usize = 32;

/// The factor on an edge's weight, by where it leads as seen from the previous node. The largest is 1.
#[derive(Debug, Clone, Copy)]
struct Bias {
    /// To the previous node itself: 1 / p.
    back: f64,
    /// To one of its neighbours: 1.
    near: f64,
    /// Anywhere else: 1 / q.
    far: f64,
}

/// Every walk of one run. A walk depends only on the seed and its number, so none has to be kept.
pub(super) struct Walks<'g> {
    edges: &'g Adjacency,
    /// Each edge's share of its node's weight, and each node's alias table. Both are empty without weights.
    shares: Vec<f64>,
    slots: Vec<AliasSlot>,
    /// `None` when p = q = 1.
    bias: Option<Bias>,
    /// The nodes that have an edge to leave by, shuffled.
    starts: Vec<NodeId>,
    options: Node2Vec,
}

impl<'g> Walks<'g> {
    /// Walks along `edges`, with `options` that have been checked.
    pub(super) fn new(edges: &'g Adjacency, options: &Node2Vec) -> Self {
        let nodes = 0..edges.node_count() as NodeId;
        let rows = nodes.clone().filter_map(|node| edges.weights(node)).map(|row| shares(row.iter().copied()));
        let mut starts: Vec<_> = nodes.filter(|&node| edges.degree(node) > 0).collect();
        starts.shuffle(&mut generator(options.seed, "starts", 0));
        let Node2Vec { p, q, .. } = *options;
        let near = p.min(q).min(1.0);
        Self {
            edges,
            shares: rows.clone().flatten().collect(),
            slots: rows.flat_map(alias_table).collect(),
            bias: (p != 1.0 || q != 1.0).then_some(Bias { back: near / p, near, far: near / q }),
            starts,
            options: *options,
        }
    }

    /// A neighbour of `current`, drawn by weight alone.
    #[inline]
    fn propose(&self, current: NodeId, random: &mut Generator) -> NodeId {
        let neighbours = self.edges.neighbours(current);
        if self.edges.is_weighted() {
            neighbours[draw_weighted(&self.slots[self.edges.range(current)], random)]
        } else {
            neighbours[draw_uniform(neighbours.len(), random)]
        }
    }

    /// Rejection sampling: a proposal stands with the probability of its bias.
    fn biased_step(&self, bias: Bias, previous: NodeId, current: NodeId, random: &mut Generator) -> NodeId {
        for _ in 0..TRIES {
            let next = self.propose(current, random);
            let draw: f64 = random.random();
            let accepted = match (draw < bias.near, draw < bias.far) {
                _ if next == previous => draw < bias.back,
                (if_near, if_far) if if_near == if_far => if_near,
                (if_near, _) => if_near == self.position(previous, next).is_some(),
            };
            if accepted {
                return next;
            }
        }
        self.exact_step(bias, previous, current, random)
    }

    /// A step for biases that refuse nearly every proposal. The far edges are weighed as one, so that
    /// passing from a leaf through a hub does not cost the hub's degree.
    #[cold]
    fn exact_step(&self, bias: Bias, previous: NodeId, current: NodeId, random: &mut Generator) -> NodeId {
        let edge_to = |next| Some((next, self.share(current, self.position(current, next)?)));
        let (few, many) = if self.edges.degree(previous) < self.edges.degree(current) {
            (previous, current)
        } else {
            (current, previous)
        };
        let common = self.edges.neighbours(few).iter().copied().filter(|&next| self.position(many, next).is_some());
        let close: Vec<_> = common.chain([previous]).filter_map(edge_to).collect();
        let has_far = close.len() < self.edges.degree(current);
        let far_share = (1.0 - close.iter().map(|edge| edge.1).sum::<f64>()).max(0.0);

        let close = close
            .iter()
            .map(|&(next, share)| (Some(next), share * if next == previous { bias.back } else { bias.near }));
        let far = has_far.then_some((None, far_share * bias.far));
        pick(close.chain(far), random).unwrap_or_else(|| self.far_step(previous, current, random))
    }

    /// A far neighbour of `current`, which has one, drawn by weight.
    fn far_step(&self, previous: NodeId, current: NodeId, random: &mut Generator) -> NodeId {
        let is_far = |next| next != previous && self.position(previous, next).is_none();
        let proposed = (0..TRIES).map(|_| self.propose(current, random)).find(|&next| is_far(next));
        proposed.unwrap_or_else(|| {
            let edges = self.edges.neighbours(current).iter().enumerate().filter(|&(_, &next)| is_far(next));
            pick(edges.map(|(position, &next)| (next, self.share(current, position))), random)
        })
    }

    /// Where `to` stands among the neighbours of `from`.
    fn position(&self, from: NodeId, to: NodeId) -> Option<usize> {
        self.edges.neighbours(from).binary_search(&to).ok()
    }

    fn share(&self, node: NodeId, position: usize) -> f64 {
        let row = self.edges.range(node);
        if self.edges.is_weighted() { self.shares[row][position] } else { 1.0 / row.len() as f64 }
    }
}

/// One of `choices`, which are not empty, drawn by its weight.
fn pick<T>(choices: impl Iterator<Item = (T, f64)> + Clone, random: &mut Generator) -> T {
    let mut draw = random.random::<f64>() * choices.clone().map(|choice| choice.1).sum::<f64>();
    let reached = choices.take_while(|(_, weight)| {
        let is_reached = draw >= 0.0;
        draw -= weight;
        is_reached
    });
    reached.last().expect("there is a choice").0
}

impl Sequences for Walks<'_> {
    fn token_count(&self) -> usize {
        self.edges.node_count()
    }

    fn sequence_count(&self) -> usize {
        self.starts.len() * self.options.walks
    }

    /// One walk from each start will do, unless some node is only ever reached.
    fn sample_count(&self) -> usize {
        let has_dead_end = self.edges.arcs().any(|(_, to, _)| self.edges.degree(to) == 0);
        if has_dead_end { self.sequence_count() } else { self.starts.len() }
    }

    fn write(&self, number: usize, walk: &mut Vec<NodeId>) {
        let random = &mut generator(self.options.seed, "walk", number);
        let (mut previous, mut current) = (None, self.starts[number % self.starts.len()]);
        walk.clear();
        walk.push(current);
        while walk.len() < self.options.length && self.edges.degree(current) > 0 {
            let next = match (self.bias, previous) {
                (Some(bias), Some(previous)) => self.biased_step(bias, previous, current, random),
                _ => self.propose(current, random),
            };
            walk.push(next);
            (previous, current) = (Some(current), next);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::graph::{Direction, Graph};
    use crate::metrics::sampling::seeded_cases;

    fn all_walks(graph: &Graph, options: &Node2Vec) -> Vec<Vec<NodeId>> {
        let walks = Walks::new(graph.outgoing(), options);
        let mut all = vec![Vec::new(); walks.sequence_count()];
        all.iter_mut().enumerate().for_each(|(number, walk)| walks.write(number, walk));
        all
    }

    /// The chance of each next node, straight from the definition.
    fn plain_chances(graph: &Graph, options: &Node2Vec, previous: Option<NodeId>, current: NodeId) -> Vec<f64> {
        let mut masses = vec![0.0; graph.node_count()];
        for (next, weight) in graph.outgoing().weighted(current) {
            masses[next as usize] = match previous {
                Some(previous) if previous == next => weight / options.p,
                Some(previous) if !graph.has_edge(previous, next) => weight / options.q,
                _ => weight,
            };
        }
        masses.iter().map(|mass| mass / masses.iter().sum::<f64>()).collect()
    }

    fn assert_exact_frequencies(graph: &Graph, p: f64, q: f64) {
        let options = Node2Vec { walks: 1500, length: 6, p, q, ..Node2Vec::default() };
        let mut steps = BTreeMap::new();
        for walk in all_walks(graph, &options) {
            for i in 1..walk.len() {
                let state = (i.checked_sub(2).map(|i| walk[i]), walk[i - 1]);
                steps.entry(state).or_insert_with(|| vec![0.0; graph.node_count()])[walk[i] as usize] += 1.0;
            }
        }
        for ((previous, current), counts) in steps {
            let total: f64 = counts.iter().sum();
            for (count, chance) in counts.iter().zip(plain_chances(graph, &options, previous, current)) {
                let deviation = (total * chance * (1.0 - chance)).sqrt();
                let allowed = if chance == 0.0 { 0.0 } else { 5.0 * deviation + 2.0 };
                assert!((count - total * chance).abs() <= allowed, "{previous:?}, {current}: {counts:?}, {chance}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded_cases(96))]

        #[test]
        fn step_frequencies_match_the_definition(
            edges in prop::collection::vec((0..7u32, 0..7u32, 0.1..10.0), 1..30),
            direction in prop::sample::select(&[Direction::Directed, Direction::Undirected]),
            weighted: bool,
            p in prop::sample::select(&[1e-9, 0.01, 0.25, 1.0, 4.0, 1e9]),
            q in prop::sample::select(&[1e-9, 0.01, 0.5, 1.0, 2.0, 1e9]),
        ) {
            let graph = Graph::from_weighted_edges(7, direction, edges);
            assert_exact_frequencies(&if weighted { graph } else { graph.to_unweighted() }, p, q);
        }
    }

    #[test]
    fn faint_edges_are_found_when_q_demands_them() {
        let edges = [(0, 1, 1.0), (1, 2, 1.0), (0, 2, 1.0), (1, 3, 1e-4), (1, 4, 3e-4)];
        assert_exact_frequencies(&Graph::from_weighted_edges(5, Direction::Undirected, edges), 1.0, 1e-9);
    }

    #[test]
    fn a_directed_walk_stops_at_a_sink() {
        let graph = Graph::from_edges(4, Direction::Directed, [(0, 1), (1, 2)]);
        let mut walks = all_walks(&graph, &Node2Vec { walks: 1, ..Node2Vec::default() });
        walks.sort();
        assert_eq!(walks, [vec![0, 1, 2], vec![1, 2]]);
    }

    #[test]
    fn a_huge_q_keeps_a_walk_on_one_ray_of_a_star() {
        let star = Graph::from_edges(20_000, Direction::Undirected, (1..20_000).map(|leaf| (0, leaf)));
        let options = Node2Vec { walks: 1, length: 5, q: 1e12, ..Node2Vec::default() };
        assert!(all_walks(&star, &options).iter().all(|walk| walk[..3] == walk[2..]));
    }
}
