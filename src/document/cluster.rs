//! A decision as its publisher describes it, in another record than its opinions.

use super::{Date, Metadata};

/// How the ids of dockets and of courts start, which no decision's does.
const DOCKET: &str = "courtlistener:docket/";
const COURT: &str = "courtlistener:court/";

/// What a publisher says of a decision, apart from its opinions.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Cluster {
    /// Where several records describe one decision, the lowest rank takes precedence.
    pub rank: u8,
    pub id: String,
    pub name: Option<String>,
    /// The court's name, or the id of a further record that leads to it: a docket names a court, which has a name.
    pub court: Option<String>,
    pub date: Option<Date>,
    pub citations: Vec<String>,
}

impl Cluster {
    pub const RANK_IN_BULK: u8 = 0;
    pub const RANK_OF_BULK_CITATION: u8 = 1;
    pub const RANK_IN_JSON: u8 = 2;

    /// The decision whose record gave `metadata`, and which is on this docket.
    pub fn of(rank: u8, metadata: Metadata, docket: Option<&str>) -> Self {
        let Metadata { id, name, court, date, citations, .. } = metadata;
        Self { rank, id, name, court: court.or(docket.map(|docket| format!("{DOCKET}{docket}"))), date, citations }
    }

    pub fn docket(id: &str, court: &str) -> Self {
        Self {
            id: format!("{DOCKET}{id}"),
            court: (!court.is_empty()).then(|| format!("{COURT}{court}")),
            ..Self::default()
        }
    }

    pub fn court(id: &str, name: &str) -> Self {
        Self { id: format!("{COURT}{id}"), court: (!name.is_empty()).then(|| name.to_owned()), ..Self::default() }
    }

    /// Fills in an opinion's metadata from its decision's records. `find` gives the records that have an id, in order.
    pub fn describe_by<E>(opinion: &mut Metadata, mut find: impl FnMut(&str) -> Result<Vec<Self>, E>) -> Result<(), E> {
        let Some(decision) = &opinion.decision else { return Ok(()) };
        for mut cluster in find(decision)? {
            for kind in [DOCKET, COURT] {
                if let Some(id) = cluster.court.take_if(|court| court.starts_with(kind)) {
                    let code = id.strip_prefix(COURT).map(str::to_owned);
                    cluster.court = find(&id)?.into_iter().find_map(|record| record.court).or(code);
                }
            }
            cluster.describe(opinion);
        }
        Ok(())
    }

    /// Adds what an opinion does not say itself.
    pub fn describe(&self, opinion: &mut Metadata) {
        opinion.name = opinion.name.take().or_else(|| self.name.clone());
        opinion.court = opinion.court.take().or_else(|| self.court.clone().filter(|court| !court.starts_with(DOCKET)));
        opinion.date = opinion.date.or(self.date);
        for citation in &self.citations {
            if !opinion.citations.contains(citation) {
                opinion.citations.push(citation.clone());
            }
        }
    }
}
