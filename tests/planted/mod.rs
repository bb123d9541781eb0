//! Generated citation graphs with known groups.

use lexgraph::graph::{Direction, Graph, NodeId};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Node `v` is in group `v % groups`, and cites four earlier nodes of its group. One node in five also cites any other.
pub fn planted(nodes: NodeId, groups: NodeId) -> Graph {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut edges = Vec::new();
    for node in groups..nodes {
        edges.extend((0..4).map(|_| (node, random.random_range(0..node / groups) * groups + node % groups)));
        if random.random_ratio(1, 5) {
            edges.push((node, random.random_range(0..node)));
        }
    }
    Graph::from_edges(nodes as usize, Direction::Directed, edges)
}
