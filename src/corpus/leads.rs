//! Where the mentions of a document lead, with all that the document needs to know of those cases.

use serde::{Deserialize, Serialize};

use super::finder::Finder;
use super::keys::{self, Key};
use super::{Authority, AuthorityId, Entry, Mentions, Target};
use crate::cite::Mention;
use crate::document::{Date, PublisherLink};

/// A case, as those who cite it see it. They are resolved again only if this changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lead {
    pub case: AuthorityId,
    pub is_held: bool,
    /// Whether it is held, and no header gives it a citation.
    pub is_uncited: bool,
    /// Its year, if it is held.
    year: Option<i16>,
}

impl Lead {
    pub fn to(number: AuthorityId, case: &Authority) -> Self {
        let year = case.date.map(Date::year).filter(|_| case.is_held());
        Self { case: number, is_held: case.is_held(), is_uncited: case.is_uncited, year }
    }
}

/// What became of one mention.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Outcome {
    Case(Lead),
    Ambiguous,
    Unknown,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Leads {
    /// For each mention.
    pub of_text: Vec<Outcome>,
    /// For each of the publisher's citations.
    of_publisher: Vec<Outcome>,
    /// The cases of the documents that the publisher says it cites.
    of_ids: Vec<AuthorityId>,
}

/// The ids of the documents that a document's publisher says it cites.
pub(super) fn linked_ids(entry: &Entry) -> impl Iterator<Item = &str> {
    entry
        .metadata
        .links
        .iter()
        .filter_map(|link| if let PublisherLink::Document(id) = link { Some(&**id) } else { None })
}

/// The keys of the cases that a document's mentions without a first page may mean.
pub(super) fn asked_by(mentions: &Mentions) -> impl Iterator<Item = Key> {
    mentions.sources().filter(|source| !source.is_case_address()).flat_map(keys::asked_by)
}

impl Leads {
    /// `of_wording` gives the case of a mention's wording, or nothing if it is still as in the `earlier` leads.
    pub fn new(
        (entry, mentions): (&Entry, &Mentions),
        of_wording: impl Fn(&Mention) -> Option<Option<Lead>>,
        earlier: &Self,
        finder: &Finder<'_>,
        of_ids: Vec<AuthorityId>,
    ) -> Self {
        let cited_on = entry.header.date;
        // Reporters add the pages of decisions from later in the term, but nothing can cite a much later year.
        let outcome = |lead: Lead| match lead.year.zip(cited_on) {
            Some((year, on)) if year > on.year() + 1 => Outcome::Unknown,
            _ => Outcome::Case(lead),
        };
        let mut earlier = earlier.of_text.iter().chain(&earlier.of_publisher);
        let mut outcomes = mentions.sources().map(|source| {
            let earlier = earlier.next().copied().unwrap_or(Outcome::Unknown);
            if !source.is_case_address() {
                let found = finder.without_address(source, cited_on);
                return found.map_or(Outcome::Unknown, |(number, case)| outcome(Lead::to(number, case)));
            }
            let unresolved = if source.citations[0].is_blank() { Outcome::Unknown } else { Outcome::Ambiguous };
            of_wording(source).map_or(earlier, |lead| lead.map_or(unresolved, outcome))
        });
        Self {
            of_text: outcomes.by_ref().take(mentions.list.len()).collect(),
            of_publisher: outcomes.collect(),
            of_ids,
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.of_text.iter().map(|outcome| match outcome {
            Outcome::Case(lead) => Target::Case(lead.case),
            Outcome::Ambiguous => Target::Ambiguous,
            Outcome::Unknown => Target::Unknown,
        })
    }

    /// The cases that the publisher says it cites, in order.
    pub fn links(&self) -> Vec<AuthorityId> {
        let cited =
            self.of_publisher.iter().filter_map(|it| if let Outcome::Case(lead) = it { Some(lead.case) } else { None });
        let mut links: Vec<AuthorityId> = cited.chain(self.of_ids.iter().copied()).collect();
        links.sort_unstable();
        links.dedup();
        links
    }
}
