//! Says in words what links two nodes.

use foldhash::HashMap;

use super::Network;
use crate::graph::{Graph, NodeId};
use crate::text::first_few;

/// The most shared neighbours that are named.
const NAMED: usize = 3;

/// The links from one query to its results.
pub struct QueryLinks<'n> {
    network: &'n Network,
    graph: &'n Graph,
    /// The query's node, unless it is a draft.
    query: Option<NodeId>,
    cited: Vec<NodeId>,
    /// The nodes two steps from the query, each with the first step; made when a result shares no neighbour.
    reached_by: Option<HashMap<NodeId, NodeId>>,
}

impl<'n> QueryLinks<'n> {
    /// For results in `graph`, which is the network's, of a query that cites the nodes in `cited`, which are in order.
    pub fn new(network: &'n Network, graph: &'n Graph, query: Option<NodeId>, cited: Vec<NodeId>) -> Self {
        Self { network, graph, query, cited, reached_by: None }
    }

    fn citing(&self) -> &'n [NodeId] {
        self.query.map_or(&[], |query| self.graph.incoming().neighbours(query))
    }

    /// The authorities that both cite, the cases that cite both, and an edge between them.
    pub fn direct(&self, result: NodeId) -> Vec<String> {
        let graph = self.graph;
        let (out, is_cited) =
            (shared(&self.cited, graph.outgoing().neighbours(result)), self.cited.binary_search(&result).is_ok());
        let mut reasons = Vec::new();
        if graph.is_directed() {
            reasons.extend(self.naming("both cite", out));
            reasons
                .extend(self.naming("both are cited by", shared(self.citing(), graph.incoming().neighbours(result))));
            reasons.extend(is_cited.then(|| "the query cites it".to_owned()));
            reasons.extend(self.citing().binary_search(&result).is_ok().then(|| "it cites the query".to_owned()));
        } else {
            reasons.extend(self.naming("both are linked to", out));
            reasons.extend(is_cited.then(|| "they are linked".to_owned()));
        }
        reasons
    }

    /// Names the nodes with the fewest edges first, since sharing a rare neighbour is the most informative.
    fn naming(&self, relation: &str, mut nodes: Vec<NodeId>) -> Option<String> {
        nodes.sort_by_key(|&node| self.degree(node));
        naming(relation, nodes.iter().map(|&node| self.network.node(node).label()))
    }

    fn degree(&self, node: NodeId) -> usize {
        self.graph.outgoing().degree(node) + self.graph.incoming().degree(node)
    }

    /// A short path to a result that has no [`direct`](Self::direct) link, or else the cases that cite it.
    pub fn indirect(&mut self, result: NodeId) -> String {
        let graph = self.graph;
        let neighbours = |node| graph.adjacent(node);
        let mut first_steps: Vec<NodeId> = [&self.cited, self.citing()].concat();
        first_steps.sort_by_key(|&node| std::cmp::Reverse(self.degree(node)));
        let two_steps =
            || first_steps.iter().flat_map(|&first| neighbours(first).map(move |second| (second, first))).collect();
        let reached_by = &*self.reached_by.get_or_insert_with(two_steps);
        let label = |node: NodeId| self.network.node(node).label();
        if let Some(&step) = reached_by.get(&result) {
            return format!("linked through {}", label(step));
        }
        match neighbours(result).find_map(|second| Some((*reached_by.get(&second)?, second))) {
            Some((first, second)) => format!("linked through {}, then {}", label(first), label(second)),
            None if self.network.node(result).is_only_cited || first_steps.is_empty() => {
                self.naming("cited by", graph.incoming().neighbours(result).to_vec()).unwrap_or_default()
            }
            None => "in the same part of the network".to_owned(),
        }
    }
}

/// The relation and the first few of `names`, if there are any.
pub fn naming<'n>(relation: &str, names: impl ExactSizeIterator<Item = &'n str>) -> Option<String> {
    (names.len() > 0).then(|| format!("{relation} {}", first_few(names, NAMED, "; ")))
}

/// What two sorted lists share.
fn shared(a: &[NodeId], b: &[NodeId]) -> Vec<NodeId> {
    let (shorter, longer) = if a.len() < b.len() { (a, b) } else { (b, a) };
    shorter.iter().copied().filter(|node| longer.binary_search(node).is_ok()).collect()
}
