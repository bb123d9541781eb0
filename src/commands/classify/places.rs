//! Features of a case's place in the network: its vector, its neighbours, and the classes near it.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cases::{Cases, unambiguous};
use crate::error::Result;
use crate::graph::NodeId;
use crate::learn::{Cell, unit};
use crate::metrics::Node2Vec;
use crate::network::Node;
use crate::progress::Progress;

/// Shorter walks than those of `embed`, at a quarter of the cost.
const WALK_LENGTH: usize = 40;
const WINDOW: usize = 5;

/// The length of each of the four blocks of a row. Together they weigh about as much as a text.
const BLOCK: f32 = 0.5;

/// The nodes that were known in training and have an edge.
#[derive(Serialize, Deserialize)]
pub(super) struct Map {
    dimensions: usize,
    sites: Vec<Site>,
}

#[derive(Serialize, Deserialize)]
struct Site {
    id: String,
    citations: Vec<String>,
    /// In either direction, in order.
    neighbours: Vec<u32>,
    vector: Vec<f32>,
}

/// Where a case is on a map.
pub(super) struct Place {
    /// Its own site, unless it is new.
    pub site: Option<u32>,
    /// Its site's neighbours, or else the sites that it cites.
    neighbours: Vec<u32>,
}

impl Place {
    pub fn is_alone(&self) -> bool {
        self.neighbours.is_empty()
    }
}

/// The classes of the sites that a model learns from.
pub(super) type SiteClasses = BTreeMap<u32, Vec<u32>>;

/// A weight for each of some classes.
type Tally = BTreeMap<u32, f64>;

impl Map {
    /// Maps the network among the `known` rows and the cases that are only cited. Also gives each node's site.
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
        node2vec.check_for(&graph)?;
        let embedding = node2vec.embed(&graph, progress);
        let site = |(site, &node): (u32, &NodeId)| Site {
            id: cases.network.node(node).id.clone(),
            citations: cases.network.node(node).citations.clone(),
            neighbours: graph.outgoing().neighbours(site).to_vec(),
            vector: embedding.vector(site).to_vec(),
        };
        let site_of = cases.graph().nodes().map(|node| nodes.binary_search(&node).ok().map(|site| site as u32));
        Ok((Self { dimensions: node2vec.dimensions, sites: (0..).zip(&nodes).map(site).collect() }, site_of.collect()))
    }

    /// The site of each node of another network, by id or citation. A document's id is no more than its file's name,
    /// which a new document may well share with an old one, so it does not count.
    pub fn sites_of(&self, cases: &Cases<'_>) -> Vec<Option<u32>> {
        let sites = || (0..).zip(&self.sites);
        let by_id: HashMap<&str, u32> = sites().map(|(number, site)| (&*site.id, number)).collect();
        let by_citation =
            unambiguous(sites().flat_map(|(number, site)| site.citations.iter().map(move |own| (&**own, number))));
        let site = |node: &Node| {
            let same_id = by_id.get(&*node.id).filter(|_| !cases.has_text() || node.is_only_cited);
            node.citations.iter().find_map(|own| by_citation.get(&**own)).or(same_id).copied()
        };
        cases.network.nodes.iter().map(site).collect()
    }

    /// The place of each row.
    pub fn places(&self, cases: &Cases<'_>, site_of: &[Option<u32>]) -> Vec<Place> {
        let place = |&node: &NodeId| {
            let site = site_of[node as usize];
            let cited = cases.graph().outgoing().neighbours(node).iter().filter_map(|&cited| site_of[cited as usize]);
            let mut neighbours = site.map_or_else(|| cited.collect(), |site| self.site(site).neighbours.clone());
            neighbours.sort_unstable();
            neighbours.dedup();
            Place { site, neighbours }
        };
        cases.nodes.iter().map(place).collect()
    }

    fn site(&self, site: u32) -> &Site {
        &self.sites[site as usize]
    }

    /// A site with many edges says less about each of its neighbours.
    fn voice(&self, site: u32) -> f64 {
        (self.site(site).neighbours.len() as f64).sqrt().recip()
    }

    pub fn width(&self, classes: usize) -> usize {
        self.dimensions + 2 * classes + self.sites.len()
    }

    pub fn names<'a>(&'a self, classes: &'a [String]) -> impl Iterator<Item = String> {
        let votes =
            ["neighbours", "two steps"].map(|reach| classes.iter().map(move |class| format!("{reach}:{class}")));
        let vector = (0..self.dimensions).map(|dimension| format!("vector:d{dimension}"));
        vector.chain(votes.into_iter().flatten()).chain(self.sites.iter().map(|site| format!("edge:{}", site.id)))
    }

    /// A row for each place. No place's own class reaches its row.
    pub fn features(&self, places: &[&Place], known: &SiteClasses, classes: usize) -> Vec<Vec<Cell>> {
        let mut around = vec![Tally::new(); self.sites.len()];
        for (&site, own) in known {
            for &neighbour in &self.site(site).neighbours {
                own.iter().for_each(|&class| *around[neighbour as usize].entry(class).or_default() += self.voice(site));
            }
        }
        let row = |&place: &&Place| {
            let [near, far] = self.votes(place, known, &around).map(shares);
            let starts = [0, self.dimensions, self.dimensions + classes, self.dimensions + 2 * classes];
            let blocks = [self.vector(place), near, far, self.edges(place)].into_iter().zip(starts);
            let moved = |(block, start): (Vec<Cell>, usize)| {
                block.into_iter().map(move |(column, value)| (start as u32 + column, BLOCK * value))
            };
            blocks.flat_map(moved).collect()
        };
        places.par_iter().map(row).collect()
    }

    /// A new case is at the mean of those that it cites.
    fn vector(&self, place: &Place) -> Vec<Cell> {
        let mut sum: Vec<Cell> = (0..self.dimensions as u32).map(|dimension| (dimension, 0.0)).collect();
        for &site in if place.site.is_some() { place.site.as_slice() } else { &place.neighbours } {
            sum.iter_mut().zip(&self.site(site).vector).for_each(|(cell, value)| cell.1 += value);
        }
        unit(sum)
    }

    /// Its neighbours and itself, each weighed as a term is by its rarity.
    fn edges(&self, place: &Place) -> Vec<Cell> {
        let rarity = |site| (self.sites.len() as f32 / self.site(site).neighbours.len() as f32).ln();
        let mut cells: Vec<Cell> =
            place.neighbours.iter().chain(&place.site).map(|&site| (site, rarity(site))).collect();
        cells.sort_unstable_by_key(|cell| cell.0);
        unit(cells)
    }

    /// The classes at one step and at two, less the paths that lead back to the place itself.
    fn votes(&self, place: &Place, known: &SiteClasses, around: &[Tally]) -> [Tally; 2] {
        let (mut near, mut far) = (Tally::new(), Tally::new());
        let own = place.site.and_then(|site| Some((known.get(&site)?, self.voice(site))));
        for &site in &place.neighbours {
            let voice = self.voice(site);
            known.get(&site).into_iter().flatten().for_each(|&class| *near.entry(class).or_default() += voice);
            for (class, weight) in &around[site as usize] {
                let echo = own.filter(|own| own.0.contains(class)).map_or(0.0, |own| own.1);
                *far.entry(*class).or_default() += (weight - echo) * voice * voice;
            }
        }
        [near, far]
    }
}

fn shares(tally: Tally) -> Vec<Cell> {
    let total: f64 = tally.values().sum();
    tally.into_iter().filter(|class| class.1 > 0.0).map(|(class, weight)| (class, (weight / total) as f32)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cases_own_class_never_reaches_its_row_and_a_new_case_is_at_the_mean() {
        let neighbours = [vec![1], vec![0, 2, 3], vec![1], vec![1]];
        let site = |(number, neighbours): (u8, Vec<u32>)| {
            let vector = vec![f32::from(number), 2.0];
            Site { id: number.to_string(), citations: Vec::new(), neighbours, vector }
        };
        let map = Map { dimensions: 2, sites: (0..).zip(neighbours).map(site).collect() };
        let row = |place: &Place, own: &[(u32, Vec<u32>)]| {
            let known = [(1, vec![0]), (2, vec![1])].iter().chain(own).cloned().collect();
            map.features(&[place], &known, 3).remove(0)
        };
        let first = Place { site: Some(0), neighbours: vec![1] };
        assert_eq!(row(&first, &[])[1..3], [(2, BLOCK), (6, BLOCK)]);
        (0..3).for_each(|class| assert_eq!(row(&first, &[(0, vec![class])]), row(&first, &[])));
        assert_eq!(map.vector(&Place { site: None, neighbours: vec![0, 3] }), [(0, 0.6), (1, 0.8)]);
    }
}
