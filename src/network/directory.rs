//! An inverted index from citations and names to nodes, so that a look-up need not read every node.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Network;
use crate::graph::NodeId;
use crate::shelf::Shelf;

/// The nodes of one network, by a hash of their id, of each citation and of each word of their name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Directory(Shelf<(u32, NodeId)>);

fn hash(key: &str) -> u32 {
    xxh3_64(key.as_bytes()) as u32
}

pub(super) fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    words.map(|word| if word == "vs" || word == "versus" { "v".into() } else { word }).collect()
}

impl Directory {
    pub fn new(network: &Network) -> Self {
        let keys = |node: NodeId| {
            let case = network.node(node);
            let named = words(case.name.as_deref().unwrap_or_default());
            let keys = named.iter().chain(&case.citations).chain([&case.id]);
            keys.map(|key| (hash(key), node)).collect::<Vec<_>>()
        };
        let mut entries: Vec<_> = (0..network.nodes.len() as NodeId).into_par_iter().flat_map_iter(keys).collect();
        entries.par_sort_unstable();
        entries.dedup();
        Self(entries.into())
    }

    fn places(&self, key: &str) -> std::ops::Range<usize> {
        let (wanted, all) = (hash(key), 0..self.0.len());
        self.0.partition_point_in(all.clone(), |entry| entry.0 < wanted)
            ..self.0.partition_point_in(all, |entry| entry.0 <= wanted)
    }

    /// In order, every node that has one of the keys, and perhaps others.
    pub(super) fn with_any(&self, keys: &[&str]) -> Vec<NodeId> {
        let mut nodes: Vec<NodeId> =
            keys.iter().flat_map(|key| self.places(key)).map(|place| self.0[place].1).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// In order, every node that has all of one or more keys, and perhaps others.
    pub(super) fn with_all(&self, keys: &[String]) -> Vec<NodeId> {
        let mut lists: Vec<_> = keys.iter().map(|key| self.places(key)).collect();
        lists.sort_by_key(ExactSizeIterator::len);
        let has =
            |list: &std::ops::Range<usize>, node| self.0.search_in(list.clone(), |entry| entry.1.cmp(&node)).is_some();
        let rarest = lists.first().cloned().unwrap_or_default().map(|place| self.0[place].1);
        rarest.filter(|&node| lists[1..].iter().all(|list| has(list, node))).collect()
    }
}
