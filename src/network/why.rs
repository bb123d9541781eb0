//! Says in words what links two nodes.

use foldhash::HashMap;

use super::neighbours::{HUB, Neighbours};
use crate::error::Result;
use crate::graph::NodeId;

/// The most shared neighbours that are named.
pub const NAMED: usize = 3;

/// Of more neighbours than this, any may be named: it is not worth finding those with the fewest edges.
const MAX_COMPARED: usize = 300;

/// A path of three edges is sought through so many of the query's neighbours.
const FIRST_STEPS: usize = 50;

/// The links from one query to its results.
pub struct QueryLinks<'n> {
    graph: &'n dyn Neighbours,
    label: &'n (dyn Fn(NodeId) -> Result<String> + Sync),
    /// Orders nodes cheaply, in the same way however they are numbered.
    tag: &'n (dyn Fn(NodeId) -> u32 + Sync),
    cited: Vec<NodeId>,
    citing: Vec<NodeId>,
    degrees: HashMap<NodeId, usize>,
    /// The nodes two steps from the query, each with the first step; made when a result shares no neighbour.
    reached_by: Option<HashMap<NodeId, NodeId>>,
}

impl<'n> QueryLinks<'n> {
    /// For a query that cites some nodes and is cited by others. Both lists are in order.
    pub fn new(
        graph: &'n dyn Neighbours,
        label: &'n (dyn Fn(NodeId) -> Result<String> + Sync),
        tag: &'n (dyn Fn(NodeId) -> u32 + Sync),
        [cited, citing]: [Vec<NodeId>; 2],
    ) -> Self {
        Self { graph, label, tag, cited, citing, degrees: HashMap::default(), reached_by: None }
    }

    /// The authorities that both cite, the cases that cite both, and an edge between them.
    pub fn direct(&mut self, result: NodeId) -> Result<Vec<String>> {
        let (out, is_cited) =
            (shared(&self.cited, &self.graph.targets(result)?), self.cited.binary_search(&result).is_ok());
        let mut reasons = Vec::new();
        if self.graph.is_directed() {
            reasons.extend(self.naming("both cite", out)?);
            reasons.extend(self.naming("both are cited by", shared(&self.citing, &self.graph.sources(result)?))?);
            reasons.extend(is_cited.then(|| "the query cites it".to_owned()));
            reasons.extend(self.citing.binary_search(&result).is_ok().then(|| "it cites the query".to_owned()));
        } else {
            reasons.extend(self.naming("both are linked to", out)?);
            reasons.extend(is_cited.then(|| "they are linked".to_owned()));
        }
        Ok(reasons)
    }

    /// Those with the fewest edges, since sharing a rare neighbour is the most informative.
    fn rarest(&mut self, nodes: Vec<NodeId>, count: usize) -> Result<Vec<NodeId>> {
        let mut keyed = Vec::new();
        for node in least_by(nodes, MAX_COMPARED, |&node| (self.tag)(node)) {
            let degree = self.degrees.get(&node).copied().map_or_else(|| self.graph.capped_degree(node), Ok)?;
            self.degrees.insert(node, degree);
            keyed.push((node, degree as f64));
        }
        self.graph.first_by(keyed, count)
    }

    fn naming(&mut self, relation: &str, nodes: Vec<NodeId>) -> Result<Option<String>> {
        let count = nodes.len();
        let names: Vec<String> = self.rarest(nodes, NAMED)?.into_iter().map(self.label).collect::<Result<_>>()?;
        Ok(naming(relation, &names, count))
    }

    fn around(&self, node: NodeId) -> Result<Vec<NodeId>> {
        Ok(union(&self.graph.targets(node)?, &self.graph.sources(node)?))
    }

    fn second_steps(&mut self, first_steps: &[NodeId]) -> Result<HashMap<NodeId, NodeId>> {
        let mut reached_by = HashMap::default();
        for first in self.rarest(first_steps.to_vec(), FIRST_STEPS)?.into_iter().rev() {
            if self.degrees[&first] < HUB {
                reached_by.extend(self.around(first)?.into_iter().map(|second| (second, first)));
            }
        }
        Ok(reached_by)
    }

    /// A short path to a result that has no [`direct`](Self::direct) link, or else the cases that cite it.
    pub fn indirect(&mut self, result: NodeId, is_only_cited: bool) -> Result<String> {
        let (first_steps, last_steps, label) = (union(&self.cited, &self.citing), self.around(result)?, self.label);
        if let Some(&step) = self.rarest(shared(&first_steps, &last_steps), 1)?.first() {
            return Ok(format!("linked through {}", label(step)?));
        }
        let reached_by = self.reached_by.take().map_or_else(|| self.second_steps(&first_steps), Ok)?;
        let seconds = last_steps.into_iter().filter(|second| reached_by.contains_key(second)).collect();
        let path = self.rarest(seconds, 1)?.first().map(|second| (reached_by[second], *second));
        self.reached_by = Some(reached_by);
        Ok(match path {
            Some((first, second)) => format!("linked through {}, then {}", label(first)?, label(second)?),
            None if is_only_cited || first_steps.is_empty() => {
                self.naming("cited by", self.graph.sources(result)?.into_owned())?.unwrap_or_default()
            }
            None => "in the same part of the network".to_owned(),
        })
    }
}

/// The relation, the first few names, and how many more there are of `count`; if there are any.
pub fn naming(relation: &str, names: &[String], count: usize) -> Option<String> {
    let rest = if count > names.len() { format!(" and {} more", count - names.len()) } else { String::new() };
    (count > 0).then(|| format!("{relation} {}{rest}", names.join("; ")))
}

/// The `count` items with the least keys, and all that tie with the last of those.
pub fn least_by<T, K: Ord>(mut items: Vec<T>, count: usize, key: impl Fn(&T) -> K) -> Vec<T> {
    if items.len() > count {
        let last = key(items.select_nth_unstable_by_key(count - 1, &key).1);
        items.retain(|item| key(item) <= last);
    }
    items
}

/// What two sorted lists share.
fn shared(a: &[NodeId], b: &[NodeId]) -> Vec<NodeId> {
    let (shorter, longer) = if a.len() < b.len() { (a, b) } else { (b, a) };
    shorter.iter().copied().filter(|node| longer.binary_search(node).is_ok()).collect()
}

fn union(a: &[NodeId], b: &[NodeId]) -> Vec<NodeId> {
    let mut all = [a, b].concat();
    all.sort();
    all.dedup();
    all
}
