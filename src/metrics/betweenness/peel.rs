//! Peels the trees off an undirected graph. Paths in a tree are unique, so its share is counted without a search.

use crate::graph::{Graph, NodeId};
use crate::metrics::out_degree;

/// What is known of each node once leaves have been folded into their neighbours until none is left.
pub struct Peeled {
    /// Whether it is left, with an edge.
    pub in_core: Vec<bool>,
    /// The number of nodes folded into it, itself included.
    pub masses: Vec<f64>,
    /// The number of ordered pairs that it separates, of which one or both were folded into it.
    pub scores: Vec<f64>,
}

impl Peeled {
    /// With nothing peeled off.
    pub fn whole(graph: &Graph) -> Self {
        let count = graph.node_count();
        Self { in_core: vec![true; count], masses: vec![1.0; count], scores: vec![0.0; count] }
    }

    /// A directed graph is left whole.
    pub fn new(graph: &Graph) -> Self {
        if graph.is_directed() {
            return Self::whole(graph);
        }
        let Self { mut masses, mut scores, .. } = Self::whole(graph);
        let components = graph.components();
        let mut component_sizes = vec![0.0; graph.node_count()];
        components.iter().for_each(|&label| component_sizes[label as usize] += 1.0);

        let mut degrees = out_degree(graph);
        let mut leaves: Vec<NodeId> = graph.nodes().filter(|&node| degrees[node as usize] == 1).collect();
        while let Some(leaf) = leaves.pop() {
            // The last node of a tree has no neighbour left.
            let Some(&stem) = graph.outgoing().neighbours(leaf).iter().find(|&&node| degrees[node as usize] > 0) else {
                continue;
            };
            let (leaf, stem) = (leaf as usize, stem as usize);
            masses[stem] += masses[leaf];
            // Pairs with the stem's earlier branches were counted when those were folded.
            let beyond = component_sizes[components[stem] as usize] - masses[stem];
            scores[stem] += 2.0 * masses[leaf] * beyond;
            degrees[leaf] = 0;
            degrees[stem] -= 1;
            if degrees[stem] == 1 {
                leaves.push(stem as NodeId);
            }
        }
        Self { in_core: degrees.iter().map(|&degree| degree > 0).collect(), masses, scores }
    }
}
