//! Which cases a search may find.

use std::collections::BTreeSet;

use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::Network;
use crate::progress::Progress;
use crate::similar::Collection;
use crate::util::words::counted;

/// So many courts are listed when none fits.
const COURTS_LISTED: usize = 8;

/// Limits on the results of a search. A case that is left out still counts as evidence.
#[derive(Debug, Clone, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Filters"))]
pub struct Filters {
    /// Leave out what the query already cites
    #[cfg_attr(feature = "cli", arg(long))]
    pub new_only: bool,
    /// Keep cases of a court whose name has these words; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub court: Vec<String>,
    /// Keep cases decided in or after this day, month or year
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub since: Option<Date>,
    /// Keep cases decided by the end of this day, month or year
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub until: Option<Date>,
    /// Keep cases decided before the query
    #[cfg_attr(feature = "cli", arg(long))]
    pub before_query: bool,
}

impl Filters {
    /// Each option, and whether it is given.
    pub(crate) fn given(&self) -> [(&'static str, bool); 5] {
        let Self { new_only, court, since, until, before_query } = self;
        [
            ("new_only", *new_only),
            ("court", !court.is_empty()),
            ("since", since.is_some()),
            ("until", until.is_some()),
            ("before_query", *before_query),
        ]
    }

    /// Whether a search for the first node or draft, which is among `queries`, may find the second.
    pub(crate) fn eligible<'c>(
        &self,
        network: &'c Network,
        collection: &'c Collection<'_>,
        queries: &[NodeId],
        held_only: bool,
        progress: &dyn Progress,
    ) -> Result<impl Fn(NodeId, NodeId) -> bool + Sync + use<'c>> {
        let verdicts = [self.in_period(network, progress)?, self.of_court(collection, progress)?];
        let is_kept = move |node: NodeId| {
            verdicts.iter().flatten().all(|passes| passes[node as usize])
                && !(held_only && network.node(node).is_only_cited)
        };
        let date = move |item: NodeId| {
            let of_node = || network.node(collection.own_node(item)?).date;
            collection.draft(item).and_then(|draft| draft.entry.header.date).or_else(of_node)
        };
        let Self { new_only, before_query, .. } = *self;
        let undated = queries.iter().filter(|&&query| before_query && date(query).is_none()).count();
        if undated > 0 {
            let of = if queries.len() == 1 { "the query".to_owned() } else { format!("{undated} of the queries") };
            progress.note(&format!("`before_query`: no date is known for {of}, so every case counts as earlier."));
        }
        let first_draft = collection.known() as NodeId;
        let of_drafts: Vec<_> =
            (first_draft..collection.count() as NodeId).map(|draft| collection.cited(draft)).collect();
        let cites = move |query: NodeId, node| match query.checked_sub(first_draft) {
            Some(draft) => of_drafts[draft as usize].binary_search(&node).is_ok(),
            None => collection.citations().has_edge(query, node),
        };
        let is_directed = collection.citations().is_directed();
        Ok(move |query, node: NodeId| {
            // Where the dates are too coarse to order two cases, a citation between them decides.
            let is_earlier = |limit| {
                date(node).and_then(|decided| decided.is_before(limit)).unwrap_or(is_directed && cites(query, node))
            };
            is_kept(node)
                && collection.own_node(query) != Some(node)
                && !(new_only && cites(query, node))
                && (!before_query || date(query).is_none_or(is_earlier))
        })
    }

    /// Whether each node passes, if there is such a filter.
    fn in_period(&self, network: &Network, progress: &dyn Progress) -> Result<Option<Vec<bool>>> {
        if self.since.is_none() && self.until.is_none() {
            return Ok(None);
        }
        if self.since.zip(self.until).is_some_and(|(since, until)| until.is_before(since) == Some(true)) {
            return Err(Error::option("since", "is later than `until`"));
        }
        let is_within = |date: Date| {
            let has_begun = self.since.map_or(Some(true), |since| date.is_before(since).map(|is_early| !is_early));
            Some(has_begun? & self.until.map_or(Some(true), |until| date.is_by(until))?)
        };
        let verdicts: Vec<Option<bool>> = network.nodes.iter().map(|node| is_within(node.date?)).collect();
        let unplaced = verdicts.iter().filter(|verdict| verdict.is_none()).count();
        if unplaced > 0 {
            let nodes = counted(unplaced, network.subject.noun());
            progress.note(&format!("Left out {nodes} with no date, or one too coarse to place."));
        }
        Ok(Some(verdicts.into_iter().map(|verdict| verdict == Some(true)).collect()))
    }

    fn of_court(&self, collection: &Collection<'_>, progress: &dyn Progress) -> Result<Option<Vec<bool>>> {
        if self.court.is_empty() {
            return Ok(None);
        }
        let court = |node| collection.corpus()?.authorities()[collection.authority_of(node)? as usize].court.as_deref();
        let courts: BTreeSet<&str> = collection.graph().nodes().filter_map(court).collect();
        let mut wanted = BTreeSet::new();
        for name in &self.court {
            let fitting: Vec<&str> = courts.iter().copied().filter(|court| has_words(court, name)).collect();
            if fitting.is_empty() {
                let rest = if courts.is_empty() { ": the sources name none" } else { ". The sources name:" };
                let candidates = courts.iter().take(COURTS_LISTED).map(|&court| court.to_owned()).collect();
                return Err(Error::Lookup { problem: format!("no court is called \"{name}\"{rest}"), candidates });
            }
            wanted.extend(fitting);
        }
        let unknown = collection.graph().nodes().filter(|&node| court(node).is_none()).count();
        if unknown > 0 {
            progress.note(&format!("Left out {} whose court no document names.", counted(unknown, "case")));
        }
        Ok(Some(collection.graph().nodes().map(|node| court(node).is_some_and(|name| wanted.contains(name))).collect()))
    }
}

/// Whether `name` has each word of `wanted`, in any case and order.
fn has_words(name: &str, wanted: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let (name_words, wanted) = (words(name), words(wanted));
    !wanted.is_empty() && wanted.iter().all(|word| name_words.contains(word))
}
