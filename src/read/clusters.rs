//! Joins opinions to the records that describe their decisions.

use foldhash::HashMap;

use crate::document::{Date, Metadata};

pub(super) const WITHOUT_OPINIONS: &str = "CourtListener's details of cases, without their opinions; give those too";

/// What a publisher says of a decision, apart from its opinions.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Cluster {
    /// Where several describe one decision, the lowest rank speaks first.
    pub rank: u8,
    pub id: String,
    pub name: Option<String>,
    pub court: Option<String>,
    pub date: Option<Date>,
    pub citations: Vec<String>,
}

impl Cluster {
    pub(super) const RANK_IN_BULK: u8 = 0;
    pub(super) const RANK_OF_BULK_CITATION: u8 = 1;
    pub(super) const RANK_IN_JSON: u8 = 2;

    /// Adds what an opinion does not say itself.
    pub fn describe(&self, opinion: &mut Metadata) {
        opinion.name = opinion.name.take().or_else(|| self.name.clone());
        opinion.court = opinion.court.take().or_else(|| self.court.clone());
        opinion.date = opinion.date.or(self.date);
        for citation in &self.citations {
            if !opinion.citations.contains(citation) {
                opinion.citations.push(citation.clone());
            }
        }
    }
}

/// Describes each document by the clusters that have the id of its decision, in their order.
pub(crate) fn describe<'m>(documents: impl Iterator<Item = &'m mut Metadata>, clusters: &[Cluster]) {
    let mut by_id: HashMap<&str, Vec<&Cluster>> = HashMap::default();
    clusters.iter().for_each(|cluster| by_id.entry(&cluster.id).or_default().push(cluster));
    for metadata in documents {
        let own = metadata.decision.as_deref().and_then(|decision| by_id.get(decision));
        own.into_iter().flatten().for_each(|cluster| cluster.describe(metadata));
    }
}
