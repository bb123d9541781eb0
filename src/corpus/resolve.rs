//! Decides which case each mention leads to.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::claim::Claim;
use super::entry::Resolution;
use super::registry::{Registry, Slot};
use super::wordings::{Wordings, earlier};
use super::{Authority, AuthorityId, Entry, Target, authorities, misprints};
use crate::cite::Mention;
use crate::document::{Date, PublisherLink};

/// Maps each distinct wording of a citation to its case.
pub(super) struct Resolver<'c> {
    registry: Registry<'c>,
    wordings: &'c Wordings<'c>,
    slot_of_wording: Vec<Option<Slot>>,
    authority_of_slot: Vec<AuthorityId>,
    case_of_document: HashMap<&'c str, AuthorityId>,
}

impl<'c> Resolver<'c> {
    /// The resolver, and the `held` cases followed by those that are only cited. `entries` need no mentions.
    pub fn new(entries: &'c [Entry], held: &'c [Authority], wordings: &'c Wordings<'c>) -> (Self, Vec<Authority>) {
        let mut registry = Registry::default();
        for case in held {
            let parties = case.parties.as_ref().unwrap_or(&entries[case.texts[0][0]].header.parties);
            registry.add(Claim::of_case(case, parties), true);
        }
        // A case is no later than the first use of its citation, in any wording.
        let mut first_cited: HashMap<&str, Option<Date>> = HashMap::default();
        for group in &wordings.all {
            let first = first_cited.entry(group.mention.citations[0].key()).or_default();
            *first = earlier(*first, group.first_used);
        }
        let (order, mut slot_of_wording) = (wordings.in_order(), vec![None; wordings.all.len()]);
        for &number in &order {
            let (group, cited) = (&wordings.all[number], &wordings.all[number].mention.citations[0]);
            let first = if cited.is_blank() { group.first_used } else { first_cited[cited.key()] };
            slot_of_wording[number] =
                registry.find_or_add(Claim { mentions: group.count, ..Claim::of(&group.mention, first) });
        }
        misprints::find(&registry).into_iter().for_each(|(written, meant)| registry.redirect(written, meant));
        let resolved = || order.iter().filter_map(|&number| Some((slot_of_wording[number]?, &wordings.all[number])));
        for (slot, group) in resolved().filter(|(_, group)| group.mention.parties.is_versus()) {
            registry.name_document(slot, &group.mention.parties);
        }
        let (authorities, authority_of_slot) = authorities::list(&registry, held, resolved());
        let case_of_document = entries.iter().map(|entry| (entry.metadata.id.as_str(), entry.case)).collect();
        (Self { registry, wordings, slot_of_wording, authority_of_slot, case_of_document }, authorities)
    }

    /// Resolves the mentions of a document whose wordings were given to [`new`](Self::new).
    pub fn resolution(&self, entry: &Entry) -> Resolution {
        let targets = entry.mentions.iter().map(|mention| self.target(mention.source(&entry.mentions), entry));
        let cited = entry.linked.iter().filter_map(|link| self.target(link, entry).case());
        let held = entry.metadata.links.iter().filter_map(|link| match link {
            PublisherLink::Document(id) => self.case_of_document.get(&**id).copied(),
            PublisherLink::Citation(_) => None,
        });
        let links: BTreeSet<AuthorityId> = cited.chain(held).collect();
        Resolution { targets: targets.collect(), links: links.into_iter().collect() }
    }

    fn target(&self, mention: &Mention, citing: &Entry) -> Target {
        let target_of = |slot: Slot| {
            let slot = self.registry.current(slot);
            let (case, cited_on) = (self.registry.case(slot), citing.header.date);
            // Reporters add the pages of decisions from later in the term, but nothing can cite a much later year.
            let is_later = case.is_held && case.year().zip(cited_on).is_some_and(|(year, on)| year > on.year() + 1);
            if is_later { Target::Unknown } else { Target::Case(self.authority_of_slot[slot]) }
        };
        if !mention.is_case_address() {
            return self.registry.without_address(mention, citing.header.date).map_or(Target::Unknown, target_of);
        }
        let unresolved = if mention.citations[0].is_blank() { Target::Unknown } else { Target::Ambiguous };
        self.wordings.number(mention).and_then(|number| self.slot_of_wording[number]).map_or(unresolved, target_of)
    }
}
