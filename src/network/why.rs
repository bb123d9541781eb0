//! Says in words what links two nodes.

use foldhash::HashMap;

use super::Network;
use crate::graph::{Graph, NodeId};

/// So many shared neighbours are named.
const NAMED: usize = 3;

/// The links from one query to its results.
pub struct Reasons<'n> {
    network: &'n Network,
    graph: &'n Graph,
    query: NodeId,
    /// The nodes two steps from the query, each with the first step; made when a result shares no neighbour.
    reached_by: Option<HashMap<NodeId, NodeId>>,
}

impl<'n> Reasons<'n> {
    /// For results of `query` in `graph`, which is the network's.
    pub fn new(network: &'n Network, graph: &'n Graph, query: NodeId) -> Self {
        Self { network, graph, query, reached_by: None }
    }

    /// The authorities that both cite, the cases that cite both, and an edge between them; else a short path.
    pub fn for_result(&mut self, result: NodeId) -> String {
        let (graph, query) = (self.graph, self.query);
        let [out, into] =
            [graph.outgoing(), graph.incoming()].map(|edges| shared(edges.neighbours(query), edges.neighbours(result)));
        let mut reasons = Vec::new();
        if graph.is_directed() {
            reasons.extend(self.naming("both cite", out));
            reasons.extend(self.naming("both are cited by", into));
            reasons.extend(graph.has_edge(query, result).then(|| "the query cites it".to_owned()));
            reasons.extend(graph.has_edge(result, query).then(|| "it cites the query".to_owned()));
        } else {
            reasons.extend(self.naming("both are linked to", out));
            reasons.extend(graph.has_edge(query, result).then(|| "they are linked".to_owned()));
        }
        if reasons.is_empty() { self.path(result) } else { reasons.join(" | ") }
    }

    /// Names those with the fewest edges first: to share them says most.
    fn naming(&self, relation: &str, mut nodes: Vec<NodeId>) -> Option<String> {
        nodes.sort_by_key(|&node| self.degree(node));
        let names: Vec<&str> = nodes.iter().take(NAMED).map(|&node| self.network.node(node).label()).collect();
        let more = if nodes.len() > NAMED { format!(" and {} more", nodes.len() - NAMED) } else { String::new() };
        (!nodes.is_empty()).then(|| format!("{relation} {}{more}", names.join("; ")))
    }

    fn degree(&self, node: NodeId) -> usize {
        self.graph.outgoing().degree(node) + self.graph.incoming().degree(node)
    }

    fn path(&mut self, result: NodeId) -> String {
        let graph = self.graph;
        let neighbours = |node| graph.adjacent(node);
        let mut first_steps: Vec<NodeId> = neighbours(self.query).collect();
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
            None => "in the same part of the network".to_owned(),
        }
    }
}

/// What two sorted lists share.
fn shared(a: &[NodeId], b: &[NodeId]) -> Vec<NodeId> {
    let (shorter, longer) = if a.len() < b.len() { (a, b) } else { (b, a) };
    shorter.iter().copied().filter(|node| longer.binary_search(node).is_ok()).collect()
}
