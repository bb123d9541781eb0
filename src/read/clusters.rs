//! Joins opinions to the records that describe their decisions.

use foldhash::HashMap;

use crate::document::{Cluster, Metadata};

pub(super) const WITHOUT_OPINIONS: &str = "CourtListener's details of cases, without their opinions; give those too";

/// Describes each document by the clusters that have the id of its decision, in their order.
pub(super) fn describe<'m>(documents: impl Iterator<Item = &'m mut Metadata>, clusters: &[Cluster]) {
    let mut by_id: HashMap<&str, Vec<&Cluster>> = HashMap::default();
    clusters.iter().for_each(|cluster| by_id.entry(&cluster.id).or_default().push(cluster));
    for metadata in documents {
        let own = metadata.decision.as_deref().and_then(|decision| by_id.get(decision));
        own.into_iter().flatten().for_each(|cluster| cluster.describe(metadata));
    }
}
