//! Features of a case's place in the network: its vector, its neighbours, and the classes near it.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cases::Cases;
use crate::error::Result;
use crate::graph::NodeId;
use crate::learn::{Cell, unit};
use crate::metrics::Node2Vec;
use crate::network::Node;
use crate::progress::Progress;
use crate::util::lists::unambiguous;

/// Shorter walks than those of `embed`, at a quarter of the cost.
const WALK_LENGTH: usize = 40;
const WINDOW: usize = 5;

/// The norm of each of the four blocks of a row. Together they weigh about as much as a text.
const BLOCK: f32 = 0.5;

/// The nodes that were known in training and have an edge. `sites` is their key in saved models.
#[derive(Serialize, Deserialize)]
pub(super) struct GraphFeatures {
    dimensions: usize,
    sites: Vec<KnownNode>,
}

#[derive(Serialize, Deserialize)]
struct KnownNode {
    id: String,
    citations: Vec<String>,
    /// In either direction, in order.
    neighbours: Vec<u32>,
    vector: Vec<f32>,
}

/// Where a case is among the known nodes.
pub(super) struct Position {
    /// Its index among them, unless it is new.
    pub index: Option<u32>,
    /// Its neighbours in training or, if it is new, the known nodes that it cites.
    neighbours: Vec<u32>,
}

impl Position {
    pub fn is_alone(&self) -> bool {
        self.neighbours.is_empty()
    }
}

/// The classes of each known node that a model learns from.
pub(super) type KnownClasses = BTreeMap<u32, Vec<u32>>;

/// A weight for each of some classes.
type Votes = BTreeMap<u32, f64>;

impl GraphFeatures {
    /// Embeds the network of the `known` rows and the cases that are only cited. Also gives each node's index in it.
    pub fn new(
        cases: &Cases<'_>,
        known: &[usize],
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<(Self, Vec<Option<u32>>)> {
        let mut is_known = vec![true; cases.graph().node_count()];
        cases.nodes.iter().for_each(|&node| is_known[node as usize] = false);
        known.iter().for_each(|&row| is_known[cases.nodes[row] as usize] = true);
        let is_linked = |&node: &NodeId| {
            is_known[node as usize] && cases.graph().adjacent(node).any(|other| is_known[other as usize])
        };
        let nodes: Vec<NodeId> = cases.graph().nodes().filter(is_linked).collect();
        let graph = cases.graph().subgraph(&nodes).to_undirected();
        let node2vec = Node2Vec { length: WALK_LENGTH, window: WINDOW, seed, ..Node2Vec::default() };
        let embedding = node2vec.embed(&graph, progress)?;
        let known_node = |(index, &node): (u32, &NodeId)| KnownNode {
            id: cases.network.node(node).id.clone(),
            citations: cases.network.node(node).citations.clone(),
            neighbours: graph.outgoing().neighbours(index).to_vec(),
            vector: embedding.vector(index).to_vec(),
        };
        let known_index = cases.graph().nodes().map(|node| nodes.binary_search(&node).ok().map(|index| index as u32));
        Ok((
            Self { dimensions: node2vec.dimensions, sites: (0..).zip(&nodes).map(known_node).collect() },
            known_index.collect(),
        ))
    }

    /// Matches each node of another network to a known one, by id or citation. A document's id is only its file's name,
    /// which a new document may well share with an old one, so it does not count.
    pub fn known_indices(&self, cases: &Cases<'_>) -> Vec<Option<u32>> {
        let numbered = || (0..).zip(&self.sites);
        let by_id: HashMap<&str, u32> = numbered().map(|(number, node)| (&*node.id, number)).collect();
        let by_citation = unambiguous(
            numbered().flat_map(|(number, node)| node.citations.iter().map(move |citation| (&**citation, number))),
        );
        let index_of = |node: &Node| {
            let same_id = by_id.get(&*node.id).filter(|_| !cases.has_text() || node.is_only_cited);
            node.citations.iter().find_map(|citation| by_citation.get(&**citation)).or(same_id).copied()
        };
        cases.network.nodes.iter().map(index_of).collect()
    }

    /// The position of each row.
    pub fn positions(&self, cases: &Cases<'_>, known_index: &[Option<u32>]) -> Vec<Position> {
        let position = |&node: &NodeId| {
            let index = known_index[node as usize];
            let cited =
                cases.graph().outgoing().neighbours(node).iter().filter_map(|&cited| known_index[cited as usize]);
            let mut neighbours = index.map_or_else(|| cited.collect(), |index| self.node(index).neighbours.clone());
            neighbours.sort_unstable();
            neighbours.dedup();
            Position { index, neighbours }
        };
        cases.nodes.iter().map(position).collect()
    }

    fn node(&self, index: u32) -> &KnownNode {
        &self.sites[index as usize]
    }

    /// A node with many edges says less about each of its neighbours.
    fn vote_weight(&self, index: u32) -> f64 {
        (self.node(index).neighbours.len() as f64).sqrt().recip()
    }

    pub fn width(&self, classes: usize) -> usize {
        self.dimensions + 2 * classes + self.sites.len()
    }

    pub fn names<'a>(&'a self, classes: &'a [String]) -> impl Iterator<Item = String> {
        let votes =
            ["neighbours", "two steps"].map(|reach| classes.iter().map(move |class| format!("{reach}:{class}")));
        let vector = (0..self.dimensions).map(|dimension| format!("vector:d{dimension}"));
        vector.chain(votes.into_iter().flatten()).chain(self.sites.iter().map(|node| format!("edge:{}", node.id)))
    }

    /// A row for each position. A case's own class never leaks into its row.
    pub fn features(&self, positions: &[&Position], known: &KnownClasses, classes: usize) -> Vec<Vec<Cell>> {
        let mut around = vec![Votes::new(); self.sites.len()];
        for (&index, labels) in known {
            for &neighbour in &self.node(index).neighbours {
                labels.iter().for_each(|&class| {
                    *around[neighbour as usize].entry(class).or_default() += self.vote_weight(index)
                });
            }
        }
        let row = |&position: &&Position| {
            let [near, far] = self.votes(position, known, &around).map(shares);
            let starts = [0, self.dimensions, self.dimensions + classes, self.dimensions + 2 * classes];
            let blocks = [self.vector(position), near, far, self.edges(position)].into_iter().zip(starts);
            let moved = |(block, start): (Vec<Cell>, usize)| {
                block.into_iter().map(move |(column, value)| (start as u32 + column, BLOCK * value))
            };
            blocks.flat_map(moved).collect()
        };
        positions.par_iter().map(row).collect()
    }

    /// A new case is at the mean of those that it cites.
    fn vector(&self, position: &Position) -> Vec<Cell> {
        let mut sum: Vec<Cell> = (0..self.dimensions as u32).map(|dimension| (dimension, 0.0)).collect();
        for &index in if position.index.is_some() { position.index.as_slice() } else { &position.neighbours } {
            sum.iter_mut().zip(&self.node(index).vector).for_each(|(cell, value)| cell.1 += value);
        }
        unit(sum)
    }

    /// Its neighbours and itself, each weighted by idf with its degree as the document frequency.
    fn edges(&self, position: &Position) -> Vec<Cell> {
        let idf = |index| (self.sites.len() as f32 / self.node(index).neighbours.len() as f32).ln();
        let mut cells: Vec<Cell> =
            position.neighbours.iter().chain(&position.index).map(|&index| (index, idf(index))).collect();
        cells.sort_unstable_by_key(|cell| cell.0);
        unit(cells)
    }

    /// The classes at one step and at two, less the paths that lead back to the case itself.
    fn votes(&self, position: &Position, known: &KnownClasses, around: &[Votes]) -> [Votes; 2] {
        let (mut near, mut far) = (Votes::new(), Votes::new());
        let own_vote = position.index.and_then(|index| Some((known.get(&index)?, self.vote_weight(index))));
        for &index in &position.neighbours {
            let vote = self.vote_weight(index);
            known.get(&index).into_iter().flatten().for_each(|&class| *near.entry(class).or_default() += vote);
            for (class, weight) in &around[index as usize] {
                let own_share = own_vote.filter(|vote| vote.0.contains(class)).map_or(0.0, |vote| vote.1);
                *far.entry(*class).or_default() += (weight - own_share) * vote * vote;
            }
        }
        [near, far]
    }
}

fn shares(tally: Votes) -> Vec<Cell> {
    let total: f64 = tally.values().sum();
    tally.into_iter().filter(|class| class.1 > 0.0).map(|(class, weight)| (class, (weight / total) as f32)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cases_own_class_never_reaches_its_row_and_a_new_case_is_at_the_mean() {
        let neighbours = [vec![1], vec![0, 2, 3], vec![1], vec![1]];
        let known_node = |(number, neighbours): (u8, Vec<u32>)| {
            let vector = vec![f32::from(number), 2.0];
            KnownNode { id: number.to_string(), citations: Vec::new(), neighbours, vector }
        };
        let graph = GraphFeatures { dimensions: 2, sites: (0..).zip(neighbours).map(known_node).collect() };
        let row = |position: &Position, own_classes: &[(u32, Vec<u32>)]| {
            let known = [(1, vec![0]), (2, vec![1])].iter().chain(own_classes).cloned().collect();
            graph.features(&[position], &known, 3).remove(0)
        };
        let first = Position { index: Some(0), neighbours: vec![1] };
        assert_eq!(row(&first, &[])[1..3], [(2, BLOCK), (6, BLOCK)]);
        (0..3).for_each(|class| assert_eq!(row(&first, &[(0, vec![class])]), row(&first, &[])));
        assert_eq!(graph.vector(&Position { index: None, neighbours: vec![0, 3] }), [(0, 0.6), (1, 0.8)]);
    }
}
