//! The alias table: which cases each citation may stand for.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::claim::{Claim, RegisteredCase};
use super::keys::{self, Key};
use crate::cite::Citation;

/// The most cases kept for one first page, or compared for one key. The limit keeps the work linear.
const MAX_ON_A_PAGE: usize = 200;

/// A case's position in the registry.
pub(super) type Slot = usize;

/// How well a claim fits a case: by name, then date, then address.
type Fit = (i8, u8, usize);

#[derive(Default)]
pub(super) struct Registry<'c> {
    cases: Vec<RegisteredCase<'c>>,
    /// For each slot, the slot that it was merged into, or else itself.
    same_as: Vec<Slot>,
    by_citation: HashMap<&'c str, SmallVec<[Slot; 2]>>,
    by_key: HashMap<Key, SmallVec<[u32; 4]>>,
}

impl<'c> Registry<'c> {
    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub fn case(&self, slot: Slot) -> &RegisteredCase<'c> {
        &self.cases[slot]
    }

    /// Where a case is now, after any merges.
    pub fn current(&self, mut slot: Slot) -> Slot {
        while self.same_as[slot] != slot {
            slot = self.same_as[slot];
        }
        slot
    }

    /// Adds a case, which is found under its citations and these keys.
    pub fn add(&mut self, claim: Claim<'c>, is_held: bool, keys: &[Key]) -> Slot {
        let slot = self.cases.len();
        self.cases.push(RegisteredCase::new(claim, is_held));
        self.same_as.push(slot);
        self.file(slot, keys);
        claim.citations.iter().for_each(|citation| self.add_alias(slot, citation));
        slot
    }

    fn file(&mut self, slot: Slot, keys: &[Key]) {
        for &key in keys {
            let slots = self.by_key.entry(key).or_default();
            if !slots.iter().rev().take(MAX_ON_A_PAGE).any(|&known| known == slot as u32) {
                slots.push(slot as u32);
            }
        }
    }

    fn add_alias(&mut self, slot: Slot, citation: &'c Citation) {
        self.cases[slot].citations.push(citation);
        if !citation.is_blank() {
            let on_page = self.by_citation.entry(citation.key()).or_default();
            on_page.truncate(MAX_ON_A_PAGE);
            on_page.push(slot);
        }
    }

    fn at(&self, citation: &Citation) -> impl Iterator<Item = Slot> + '_ {
        self.by_citation.get(citation.key()).into_iter().flatten().map(|&slot| self.current(slot))
    }

    pub fn all_under(&self, key: Key) -> impl Iterator<Item = Slot> + '_ {
        self.by_key.get(&key).into_iter().flatten().map(|&slot| self.current(slot as Slot))
    }

    /// The first cases under each of some keys, in order.
    pub fn under(&self, keys: &[Key]) -> SmallVec<[Slot; 4]> {
        let mut slots: SmallVec<_> = keys.iter().flat_map(|&key| self.all_under(key).take(MAX_ON_A_PAGE)).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// The case that a claim is about, which is added if it is new; nothing if it fits several documents equally.
    ///
    /// The first claim to a citation prevails, so the best attested must come first.
    pub fn find_or_add(&mut self, claim: Claim<'c>) -> Option<Slot> {
        let keys = keys::of_name(claim);
        let candidates = self.candidates(claim, &keys);
        let Some(&(_, best)) = candidates.first() else {
            let is_identified = !claim.parties.is_empty() || !claim.citations[0].is_blank();
            return is_identified.then(|| self.add(claim, false, &keys));
        };
        if self.is_tied(&candidates) {
            return None;
        }
        let best = candidates[1..].iter().fold(best, |best, &(_, other)| self.merge(best, other));
        for citation in claim.citations.iter().filter(|citation| !citation.is_blank()) {
            if self.cases[best].has_room_for(citation) && self.at(citation).next().is_none() {
                self.add_alias(best, citation);
            }
        }
        self.cases[best].learn(claim);
        self.file(best, &keys);
        Some(best)
    }

    /// As [`find_or_add`](Self::find_or_add), but changes nothing.
    pub fn find(&self, claim: Claim<'_>) -> Option<Slot> {
        let candidates = self.candidates(claim, &keys::of_name(claim));
        candidates.first().filter(|_| !self.is_tied(&candidates)).map(|&(_, slot)| slot)
    }

    /// Whether several documents fit best.
    fn is_tied(&self, candidates: &[(Fit, Slot)]) -> bool {
        candidates.iter().filter(|&&(fit, slot)| fit == candidates[0].0 && self.cases[slot].is_held).count() > 1
    }

    /// The cases that a claim could be about, best first.
    fn candidates(&self, claim: Claim<'_>, keys: &[Key]) -> SmallVec<[(Fit, Slot); 2]> {
        let mut slots: SmallVec<[Slot; 4]> = claim.citations.iter().flat_map(|citation| self.at(citation)).collect();
        // An exact date can match a claim to a case that is known under another citation.
        if slots.is_empty() || claim.day().is_some() {
            slots.extend(self.under(keys).into_iter().filter(|&slot| self.cases[slot].is_namesake(claim)));
        }
        slots.sort_unstable();
        slots.dedup();
        let fit = |case: &RegisteredCase<'_>| {
            let shared =
                |(place, citation)| if case.citations.contains(&citation) { 1 + usize::from(place == 0) } else { 0 };
            let address: usize = claim.citations.iter().enumerate().map(shared).sum();
            // An alias may come from a misprinted parallel, so prefer the case whose first citation this is.
            let is_own_name = !case.is_held && case.citations[0] == &claim.citations[0];
            let standing = if case.is_held { 2 } else { usize::from(is_own_name) };
            (
                claim.parties.fit(case.parties).max(0),
                u8::from(claim.date.is_some() && claim.year() == case.year())
                    + u8::from(claim.day().is_some() && claim.day() == case.day()),
                address * 3 + standing,
            )
        };
        let possible = slots.into_iter().filter(|&slot| self.cases[slot].could_be(claim));
        let mut candidates: SmallVec<[(Fit, Slot); 2]> = possible.map(|slot| (fit(&self.cases[slot]), slot)).collect();
        candidates.sort_by_key(|&(fit, slot)| (std::cmp::Reverse(fit), slot));
        // A name that fits several documents identifies none, so only the matches by citation are kept.
        let is_only_named = |slot: Slot| {
            self.cases[slot].is_held && !claim.citations.iter().any(|citation| self.at(citation).any(|at| at == slot))
        };
        if self.is_tied(&candidates) {
            candidates.retain(|&mut (_, slot)| !is_only_named(slot));
        }
        candidates
    }

    /// Joins two cases that a parallel citation links, unless anything says that they are two. Gives the first's slot.
    fn merge(&mut self, first: Slot, second: Slot) -> Slot {
        let (a, b) = (&self.cases[first], &self.cases[second]);
        let names_allow = a.parties.is_empty() || b.parties.is_empty() || a.parties.fit(b.parties) > 0;
        let is_apart = |citation: &&Citation| a.has_room_for(citation) && !a.citations.contains(citation);
        if (a.is_held && b.is_held) || !names_allow || !b.citations.iter().all(is_apart) {
            return first;
        }
        let (kept, gone) = (first.min(second), first.max(second));
        let moved = std::mem::take(&mut self.cases[gone].citations);
        self.cases[kept].citations.extend(moved);
        self.cases[kept].mentions += self.cases[gone].mentions;
        self.redirect(gone, kept);
        kept
    }

    /// Makes whatever led to one case lead to another.
    pub fn redirect(&mut self, from: Slot, to: Slot) {
        self.same_as[from] = to;
    }
}
