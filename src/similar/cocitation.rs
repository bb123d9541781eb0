//! Co-citation: the cosine between two nodes' incoming edges.

use super::profiles::Profiles;
use crate::graph::Graph;

pub(super) fn fit(graph: &Graph) -> Profiles {
    Profiles::of_neighbours(graph.incoming())
}
