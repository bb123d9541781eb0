//! Co-citation as association rules: each citing case is a basket of what it cites.

use foldhash::HashMap;

use super::Network;
use crate::graph::NodeId;

/// How many cases cite anything, and how many cite each node. It is keyed by id, so it stays valid after a cut.
#[derive(Debug, Clone)]
pub struct Baskets {
    count: usize,
    citing: HashMap<String, usize>,
}

/// How strongly the two ends of a co-citation edge go together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Association {
    /// The share of all citing cases that cite both.
    pub support: f64,
    /// The share of those that cite the source that also cite the target.
    pub confidence: f64,
    /// The share of those that cite the target that also cite the source.
    pub reverse_confidence: f64,
    /// The support, over what it would be if the two were cited independently.
    pub lift: f64,
}

impl Baskets {
    /// Counts the edges that [`cocitation`](super::cocitation) would.
    pub fn new(citations: &Network) -> Self {
        let graph = citations.layers.flatten();
        let citing = graph.nodes().map(|node| (node, graph.incoming().degree(node))).filter(|cited| cited.1 > 0);
        Self {
            count: graph.nodes().filter(|&node| graph.outgoing().degree(node) > 0).count(),
            citing: citing.map(|(node, count)| (citations.node(node).id.clone(), count)).collect(),
        }
    }

    /// For a co-citation network of those citations, however it was cut: the figures of an edge from its ends and weight.
    pub fn associations(&self, network: &Network) -> impl Fn(NodeId, NodeId, f64) -> Association + use<> {
        let citing = |id: &String| self.citing.get(id).map_or(0.0, |&count| count as f64);
        let (count, citing) = (self.count as f64, Vec::from_iter(network.nodes.iter().map(|node| citing(&node.id))));
        move |source, target, both| {
            let (source, target) = (citing[source as usize], citing[target as usize]);
            Association {
                support: both / count,
                confidence: both / source,
                reverse_confidence: both / target,
                lift: both * count / (source * target),
            }
        }
    }
}
