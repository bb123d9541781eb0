//! Co-citation: the cosine between two nodes' incoming edges.

use super::Collection;
use super::profiles::{Profile, Profiles};
use crate::graph::NodeId;

/// Nothing cites a draft, unless it is a judgment that the network knows.
pub(super) fn fit(collection: &Collection<'_>) -> Profiles {
    let citing = |item| match collection.own_node(item) {
        Some(node) => collection.graph().incoming().weighted(node).collect(),
        None => Profile::new(),
    };
    let drafts = (collection.known() as NodeId..collection.count() as NodeId).map(citing);
    Profiles::new(collection.graph().nodes().map(citing).collect()).with_drafts(drafts)
}
