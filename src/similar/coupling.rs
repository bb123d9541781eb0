//! Bibliographic coupling: the cosine between two nodes' outgoing edges.

use super::edges::Edges;
use super::profiles::Profiles;

pub(super) fn fit(edges: Edges<'_>) -> Profiles {
    let cited = edges.graph.nodes().map(|node| edges.graph.outgoing().weighted(node).collect());
    Profiles::new(cited.collect()).with_drafts(edges.drafts)
}
