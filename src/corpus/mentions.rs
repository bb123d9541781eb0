//! The mentions in one document, and what they lead to.

use std::borrow::Cow;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::leads::Leads;
use super::{AuthorityId, Entry, Target};
use crate::cite::treatment::{Decision, Readings};
use crate::cite::{Kind, Lexicon, Mention, Opinions};
use crate::document::{PublisherLink, Span};
use crate::text::sentences;

/// The mentions in one document. What is serialised is what the document shows by itself.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Mentions {
    /// In order.
    pub list: Vec<Mention>,
    /// What each leads to.
    #[serde(skip)]
    pub targets: Vec<Target>,
    /// The cases that its publisher says it cites, in order.
    #[serde(skip)]
    pub links: Vec<AuthorityId>,
    /// The publisher's citations, as if they were mentions.
    pub(super) linked: Vec<Mention>,
    #[serde(skip)]
    pub(super) readings: OnceLock<Readings>,
    /// The mentions that resolving turned into case citations, each with its earlier kind, so that it can be undone.
    #[serde(skip)]
    promoted: Vec<(usize, Kind)>,
}

impl Mentions {
    /// Yet to be resolved.
    pub(super) fn new(list: Vec<Mention>, entry: &Entry, lexicon: &Lexicon) -> Self {
        let cited = |link: &PublisherLink| match link {
            PublisherLink::Citation(written) => lexicon.parse(written, Some(entry.header.jurisdiction)),
            PublisherLink::Document(_) => None,
        };
        let linked = entry.metadata.links.iter().filter_map(cited).map(Mention::outside_text).collect();
        Self { list, linked, ..Self::default() }
    }

    /// For each mention and then each of the publisher's citations, the one that says which case it is.
    pub(super) fn sources(&self) -> impl Iterator<Item = &Mention> {
        self.list.iter().map(|mention| mention.source(&self.list)).chain(&self.linked)
    }

    /// Those that have a case citation of their own, the publisher's included.
    pub(super) fn addresses(&self) -> impl Iterator<Item = &Mention> {
        self.list.iter().chain(&self.linked).filter(|mention| mention.is_case_address())
    }

    pub(super) fn resolve(&mut self, targets: Vec<Target>, links: Vec<AuthorityId>) {
        for (place, (mention, target)) in self.list.iter_mut().zip(&targets).enumerate() {
            if *target != Target::Unknown && mention.kind != Kind::Case {
                self.promoted.push((place, std::mem::replace(&mut mention.kind, Kind::Case)));
                self.readings.take();
            }
        }
        (self.targets, self.links) = (targets, links);
    }

    pub(super) fn follow(&mut self, leads: &Leads) {
        self.resolve(leads.targets().collect(), leads.links());
    }

    /// As they were before they were resolved.
    pub(super) fn as_found(&self) -> Cow<'_, Self> {
        let mut found = Cow::Borrowed(self);
        for &(place, kind) in &self.promoted {
            let found = found.to_mut();
            found.list[place].kind = kind;
            found.promoted.clear();
            found.readings.take();
        }
        found
    }

    /// How the document treats each. It is worked out on first use.
    pub(super) fn read(&self, entry: &Entry, text: &str) -> &Readings {
        self.readings.get_or_init(|| self.with_decision(entry, text, &sentences(text, &self.spans()), |it| it.read()))
    }

    pub(super) fn with_decision<T>(
        &self,
        entry: &Entry,
        text: &str,
        sentences: &[Span],
        read: impl FnOnce(Decision<'_>) -> T,
    ) -> T {
        let opinions = &Opinions::of(text, sentences, entry.metadata.extent);
        read(Decision { text, sentences, mentions: &self.list, opinions, header: &entry.header })
    }

    /// The span of each.
    pub fn spans(&self) -> Vec<Span> {
        self.list.iter().map(|mention| mention.span.clone()).collect()
    }
}
