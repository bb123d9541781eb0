//! Joins opinions to the records that describe their decisions.

use std::convert::Infallible;

use foldhash::HashMap;

use crate::document::{Cluster, Metadata};

pub(super) const WITHOUT_OPINIONS: &str = "CourtListener's details of cases, without their opinions; give those too";

/// Describes each document by the clusters that have the id of its decision, by rank and then in their order.
pub(super) fn describe<'m>(documents: impl Iterator<Item = &'m mut Metadata>, clusters: &[Cluster]) {
    let mut by_id: HashMap<&str, Vec<&Cluster>> = HashMap::default();
    clusters.iter().for_each(|cluster| by_id.entry(&cluster.id).or_default().push(cluster));
    by_id.values_mut().for_each(|clusters| clusters.sort_by_key(|cluster| cluster.rank));
    let find = |id: &str| Ok::<_, Infallible>(by_id.get(id).into_iter().flatten().copied().cloned().collect());
    documents.for_each(|metadata| _ = Cluster::describe_by(metadata, find));
}
