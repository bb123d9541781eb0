//! Finds resolved cases for the mentions that take no part in resolving: those without a first page, and a draft's.

use std::borrow::Cow;

use foldhash::HashSet;
use rayon::prelude::*;

use super::claim::{Claim, RegisteredCase};
use super::keys::{self, Key};
use super::registry::{Registry, Slot};
use super::{Authority, AuthorityId};
use crate::cite::{Kind, Mention, Parties};
use crate::document::Date;

/// Some cases with their numbers, in the corpus's order.
pub(super) type Cases<'c> = Vec<(AuthorityId, Cow<'c, Authority>)>;

/// Those of `cases`, which are all and in order, that have one of the keys.
pub(super) fn filed_under<'c>(cases: &'c [Authority], wanted: &[Key]) -> Cases<'c> {
    let wanted = HashSet::from_iter(wanted);
    let is_wanted = |case: &Authority| keys::of_case(case, &case.parties()).iter().any(|key| wanted.contains(key));
    let cases = if wanted.is_empty() { &[] } else { cases }.par_iter().enumerate();
    cases
        .filter(|(_, case)| is_wanted(case))
        .map(|(number, case)| (number as AuthorityId, Cow::Borrowed(case)))
        .collect()
}

/// It looks at cases by their keys alone, so it gives the same answers with all cases as with those that are asked for.
pub(super) struct Finder<'c> {
    cases: &'c Cases<'c>,
    registry: Registry<'c>,
}

impl Finder<'_> {
    pub fn with<T>(cases: &Cases<'_>, work: impl FnOnce(&Finder<'_>) -> T) -> T {
        let parties: Vec<Cow<'_, Parties>> = cases.par_iter().map(|(_, case)| case.parties()).collect();
        let mut registry = Registry::default();
        for ((_, case), parties) in cases.iter().zip(&parties) {
            registry.add(Claim::of_case(case, parties), case.is_held(), &keys::of_case(case, parties));
        }
        work(&Finder { cases, registry })
    }

    fn found(&self, slot: Option<Slot>) -> Option<(AuthorityId, &Authority)> {
        slot.map(|slot| (self.cases[slot].0, &*self.cases[slot].1))
    }

    /// The case that a claim is about. It asks for the claim's [name](keys::of_name) and citations.
    pub fn by_claim(&self, claim: Claim<'_>) -> Option<AuthorityId> {
        self.found(self.registry.find(claim)).map(|found| found.0)
    }

    /// The case that a mention without a first page means, by pin page or name. `date` is the citing document's.
    pub fn without_address(&self, mention: &Mention, date: Option<Date>) -> Option<(AuthorityId, &Authority)> {
        let (claim, parties) = (Claim::of(mention, date), &mention.parties);
        let slots = self.registry.under(&keys::asked_by(mention));
        let cases = || slots.iter().map(|&slot| (slot, self.registry.case(slot)));
        let is_it = |case: &RegisteredCase<'_>| parties.agrees_with(case.parties) && !case.is_contradicted_by(claim);
        self.found(match &mention.within {
            // With no name, only a document that starts on that very page will do.
            Some(_) if parties.is_empty() => only(cases().filter(|(_, case)| case.is_held)),
            Some(within) => {
                let page = within.page()?;
                let starts = cases().filter(|(_, case)| parties.fit(case.parties) > 2).flat_map(|(slot, case)| {
                    let starts =
                        case.citations.iter().filter(|it| it.volume() == within.volume() && it.could_hold(page));
                    starts.map(move |start| (start.page(), std::cmp::Reverse(slot)))
                });
                starts.max().map(|(_, slot)| slot.0)
            }
            None if mention.kind == Kind::Case => {
                let is_of_its_year = |case: &RegisteredCase<'_>| {
                    case.year().zip(claim.year()).is_none_or(|(year, cited)| (year..=year + 1).contains(&cited))
                };
                let is_document =
                    |case: &RegisteredCase<'_>| case.is_held && case.parties.is_versus() && is_of_its_year(case);
                let is_of_its_day = |case: &RegisteredCase<'_>| case.day().is_some() && case.day() == claim.day();
                let is_named = parties.is_versus() && parties.is_distinctive();
                only(cases().filter(|(_, case)| is_named && is_document(case) && is_it(case)))
                    .or_else(|| Some(cases().find(|(_, case)| is_of_its_day(case) && is_it(case))?.0))
            }
            None => None,
        })
    }

    /// The key that [`only_case`](Self::only_case) asks for.
    pub fn key_of_name(parties: &Parties) -> Option<Key> {
        parties.keys().next().filter(|_| parties.is_distinctive()).map(Key::party)
    }

    /// The one case, held or only cited, that has these parties; or for a short name, all of its words.
    pub fn only_case(&self, parties: &Parties) -> Option<AuthorityId> {
        let fits = |known| if parties.is_versus() { parties.agrees_with(known) } else { parties.is_within(known) };
        let named = self.registry.all_under(Self::key_of_name(parties)?).map(|slot| (slot, self.registry.case(slot)));
        self.found(only(named.filter(|(_, case)| fits(case.parties)))).map(|found| found.0)
    }
}

fn only<T>(mut cases: impl Iterator<Item = (Slot, T)>) -> Option<Slot> {
    cases.next().filter(|_| cases.next().is_none()).map(|(slot, _)| slot)
}
