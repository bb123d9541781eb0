//! A decision as its publisher describes it, in another record than its opinions.

use super::{Date, Metadata};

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
    pub const RANK_IN_BULK: u8 = 0;
    pub const RANK_OF_BULK_CITATION: u8 = 1;
    pub const RANK_IN_JSON: u8 = 2;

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
