//! Which cases a search may find.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::names::Names;
use crate::document::Date;
use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::network::Node;
use crate::progress::Progress;
use crate::similar::question::{Precedents, Subject};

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
}

/// The filters of one search. It reads only the nodes that it is asked about.
pub(in crate::similar) struct Sieve<'s> {
    filters: &'s Filters,
    precedents: &'s dyn Precedents,
    names: &'s dyn Names,
    held_only: bool,
    /// The names that `court` fits.
    courts: BTreeSet<&'s str>,
    /// Whether a node has been left out for want of a date, and for want of a court.
    lacked: [AtomicBool; 2],
}

impl<'s> Sieve<'s> {
    pub fn new(
        filters: &'s Filters,
        precedents: &'s dyn Precedents,
        names: &'s dyn Names,
        held_only: bool,
    ) -> Result<Self> {
        if filters.since.zip(filters.until).is_some_and(|(since, until)| until.is_before(since) == Some(true)) {
            return Err(Error::option("since", "is later than `until`"));
        }
        let all = if filters.court.is_empty() { BTreeSet::new() } else { BTreeSet::from_iter(names.courts()) };
        let mut courts = BTreeSet::new();
        for name in &filters.court {
            let fitting: Vec<&str> = all.iter().copied().filter(|court| has_words(court, name)).collect();
            if fitting.is_empty() {
                let rest = if all.is_empty() { ": the sources name none" } else { ". The sources name:" };
                let candidates = all.iter().take(COURTS_LISTED).map(|&court| court.to_owned()).collect();
                return Err(Error::Lookup { problem: format!("no court is called \"{name}\"{rest}"), candidates });
            }
            courts.extend(fitting);
        }
        Ok(Self { filters, precedents, names, held_only, courts, lacked: Default::default() })
    }

    /// What a query cites, in order, if the filters need that.
    pub fn cited(&self, query: Subject<'_>) -> Result<Vec<NodeId>> {
        if !self.filters.new_only && !self.filters.before_query {
            return Ok(Vec::new());
        }
        query.cited(self.precedents, |node| Ok(self.precedents.citing_edges().targets(node)?.into_owned()))
    }

    fn date(&self, query: Subject<'_>) -> Result<Option<Date>> {
        let own = if let Subject::Draft(draft) = query { draft.entry.header.date } else { None };
        match query.own_node(self.precedents).filter(|_| own.is_none()) {
            Some(node) => Ok(self.names.node(node)?.date),
            None => Ok(own),
        }
    }

    /// Whether a search for `query`, which has [`cited`](Self::cited) those, may find a node.
    pub fn admits(&self, query: Subject<'_>, cited: &[NodeId], number: NodeId) -> Result<bool> {
        let (&Filters { new_only, before_query, .. }, is_cited) = (self.filters, cited.binary_search(&number).is_ok());
        if query.own_node(self.precedents) == Some(number) || new_only && is_cited {
            return Ok(false);
        }
        let (node, limit) = (self.names.node(number)?, if before_query { self.date(query)? } else { None });
        // Where the dates are too coarse to order two cases, a citation between them decides.
        let by_citation = is_cited && self.precedents.citing_edges().is_directed();
        let is_earlier = |limit| node.date.and_then(|decided| decided.is_before(limit)).unwrap_or(by_citation);
        Ok(limit.is_none_or(is_earlier) && self.keeps(&node))
    }

    fn keeps(&self, node: &Node) -> bool {
        let Filters { since, until, .. } = *self.filters;
        let is_within = |date: Date| {
            let has_begun = since.map_or(Some(true), |since| date.is_before(since).map(|is_early| !is_early));
            Some(has_begun? & until.map_or(Some(true), |until| date.is_by(until))?)
        };
        let passes = |filter: usize, verdict: Option<bool>| {
            if verdict.is_none() {
                self.lacked[filter].store(true, Ordering::Relaxed);
            }
            verdict == Some(true)
        };
        !(self.held_only && node.is_only_cited)
            && (since.or(until).is_none() || passes(0, node.date.and_then(is_within)))
            && (self.courts.is_empty() || passes(1, node.court.as_deref().map(|court| self.courts.contains(court))))
    }

    /// Says what the filters could not judge, once the search for these queries is over.
    pub fn note_gaps<'q>(
        &self,
        queries: impl ExactSizeIterator<Item = Subject<'q>>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let count = queries.len();
        let dates: Vec<_> =
            queries.filter(|_| self.filters.before_query).map(|it| self.date(it)).collect::<Result<_>>()?;
        let undated = dates.iter().filter(|date| date.is_none()).count();
        if undated > 0 {
            let of = if count == 1 { "the query".to_owned() } else { format!("{undated} of the queries") };
            progress.note(&format!("`before_query`: no date is known for {of}, so every case counts as earlier."));
        }
        let notes = [
            "Left out matches with no date, or one too coarse to place.",
            "Left out matches whose court no document names.",
        ];
        self.lacked.iter().zip(notes).filter(|it| it.0.load(Ordering::Relaxed)).for_each(|it| progress.note(it.1));
        Ok(())
    }

    /// [`admits`](Self::admits) for some queries of a collection in memory, which cannot fail.
    pub fn eligible<'q>(
        &'q self,
        queries: Vec<(NodeId, Subject<'q>)>,
    ) -> Result<impl Fn(NodeId, NodeId) -> bool + Sync + 'q> {
        let with_cited = queries.into_iter().map(|(number, query)| Ok((number, (query, self.cited(query)?))));
        let queries: foldhash::HashMap<NodeId, _> = with_cited.collect::<Result<_>>()?;
        Ok(move |query, node| self.admits(queries[&query].0, &queries[&query].1, node).unwrap_or(false))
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
