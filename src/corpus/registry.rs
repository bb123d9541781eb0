//! The alias table: which cases each citation may stand for.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::claim::{Claim, RegisteredCase};
use crate::cite::{Citation, Kind, Mention, Parties, PartyKey};
use crate::document::Date;

/// The most cases kept for one first page. No real page has more, and the limit keeps the work linear.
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
    by_name: HashMap<PartyKey, SmallVec<[Slot; 2]>>,
    /// The cases of each volume, for references that give no first page.
    by_volume: HashMap<&'c str, Vec<(&'c Citation, Slot)>>,
}

impl<'c> Registry<'c> {
    /// The most cases searched in one volume. No real volume has more.
    pub const MAX_IN_A_VOLUME: usize = 5000;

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

    pub fn add(&mut self, claim: Claim<'c>, is_held: bool) -> Slot {
        let slot = self.cases.len();
        self.cases.push(RegisteredCase::new(claim, is_held));
        self.same_as.push(slot);
        claim.parties.keys().for_each(|key| self.by_name.entry(key).or_default().push(slot));
        claim.citations.iter().for_each(|citation| self.add_alias(slot, citation));
        slot
    }

    fn add_alias(&mut self, slot: Slot, citation: &'c Citation) {
        self.cases[slot].citations.push(citation);
        self.by_volume.entry(citation.volume()).or_default().push((citation, slot));
        if !citation.is_blank() {
            let on_page = self.by_citation.entry(citation.key()).or_default();
            on_page.truncate(MAX_ON_A_PAGE);
            on_page.push(slot);
        }
    }

    fn at(&self, citation: &Citation) -> impl Iterator<Item = Slot> + '_ {
        self.by_citation.get(citation.key()).into_iter().flatten().map(|&slot| self.current(slot))
    }

    pub fn in_volume(&self, citation: &Citation) -> impl Iterator<Item = (&'c Citation, Slot)> + '_ {
        let cases = self.by_volume.get(citation.volume()).into_iter().flatten().take(Self::MAX_IN_A_VOLUME);
        cases.map(|&(citation, slot)| (citation, self.current(slot)))
    }

    /// The case that a claim is about, which is added if it is new; nothing if it fits several documents equally.
    ///
    /// The first claim to a citation prevails, so the best attested must come first.
    pub fn find_or_add(&mut self, claim: Claim<'c>) -> Option<Slot> {
        let candidates = self.candidates(claim);
        let Some(&(_, best)) = candidates.first() else {
            let is_identified = !claim.parties.is_empty() || !claim.citations[0].is_blank();
            return is_identified.then(|| self.add(claim, false));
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
        Some(best)
    }

    /// As [`find_or_add`](Self::find_or_add), but changes nothing.
    pub fn find(&self, claim: Claim<'_>) -> Option<Slot> {
        let candidates = self.candidates(claim);
        candidates.first().filter(|_| !self.is_tied(&candidates)).map(|&(_, slot)| slot)
    }

    /// Whether several documents fit best.
    fn is_tied(&self, candidates: &[(Fit, Slot)]) -> bool {
        candidates.iter().filter(|&&(fit, slot)| fit == candidates[0].0 && self.cases[slot].is_held).count() > 1
    }

    /// The case that a mention without a first page means, by pin page or name. `date` is the citing document's.
    pub fn without_address(&self, mention: &Mention, date: Option<Date>) -> Option<Slot> {
        let claim = Claim::of(mention, date);
        let is_of_its_year = |case: &RegisteredCase<'_>| {
            case.year().zip(claim.year()).is_none_or(|(year, cited)| (year..=year + 1).contains(&cited))
        };
        let fits = |case: &RegisteredCase<'_>| is_of_its_year(case) && !case.is_contradicted_by(claim);
        match &mention.within {
            Some(within) => self.containing(within, &mention.parties),
            None if mention.kind == Kind::Case => {
                self.only_document(&mention.parties, fits).or_else(|| self.of_its_day(claim).next())
            }
            None => None,
        }
    }

    /// The cases that a claim could be about, best first.
    fn candidates(&self, claim: Claim<'_>) -> SmallVec<[(Fit, Slot); 2]> {
        let mut slots: SmallVec<[Slot; 4]> = claim.citations.iter().flat_map(|citation| self.at(citation)).collect();
        // An exact date can match a claim to a case that is known under another citation.
        if slots.is_empty() || claim.day().is_some() {
            slots.extend(self.named(claim.parties).filter(|&slot| self.cases[slot].is_namesake(claim)));
            slots.extend(self.only_document(claim.parties, |case| case.is_namesake(claim)));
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

    /// The first cases that are filed under the first word of these parties.
    pub fn named(&self, parties: &Parties) -> impl Iterator<Item = Slot> {
        let named = parties.keys().next().and_then(|key| self.by_name.get(&key)).into_iter().flatten();
        named.take(MAX_ON_A_PAGE).map(|&slot| self.current(slot))
    }

    /// The cases with a claim's parties that were decided on the day that it gives.
    fn of_its_day(&self, claim: Claim<'_>) -> impl Iterator<Item = Slot> {
        self.named(claim.parties).filter(move |&slot| {
            let case = &self.cases[slot];
            case.day().is_some()
                && case.day() == claim.day()
                && claim.parties.agrees_with(case.parties)
                && !case.is_contradicted_by(claim)
        })
    }

    /// The one document that has these parties and `fits`.
    fn only_document(&self, parties: &Parties, fits: impl Fn(&RegisteredCase<'_>) -> bool) -> Option<Slot> {
        if !parties.is_versus() || !parties.is_distinctive() {
            return None;
        }
        // Cases with documents come first in each list. The shortest such list, that of the rarest word, is searched.
        let lists = parties
            .keys()
            .filter_map(|key| self.by_name.get(&key))
            .map(|slots| &slots[..slots.partition_point(|&slot| self.cases[slot].is_held)]);
        let named = lists.filter(|slots| !slots.is_empty()).min_by_key(|slots| slots.len())?;
        let is_it = |&slot: &Slot| {
            fits(&self.cases[slot])
                && self.cases[slot].parties.is_versus()
                && parties.agrees_with(self.cases[slot].parties)
        };
        let mut found = named.iter().copied().filter(is_it);
        let first = (named.len() <= Self::MAX_IN_A_VOLUME).then(|| found.next())??;
        found.all(|other| other == first).then_some(first)
    }

    /// The one case, held or only cited, that has these parties; or for a short name, all of its words.
    pub fn only_case(&self, parties: &Parties) -> Option<Slot> {
        let named = self.by_name.get(&parties.keys().next().filter(|_| parties.is_distinctive())?)?;
        let fits = |known| if parties.is_versus() { parties.agrees_with(known) } else { parties.is_within(known) };
        let mut found = named.iter().copied().filter(|&slot| fits(self.cases[slot].parties));
        let first = found.next()?;
        found.all(|other| other == first).then_some(first)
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

    /// Gives a document whose header names nobody the name under which it is cited, so that the name alone finds it.
    pub fn name_document(&mut self, slot: Slot, parties: &'c Parties) {
        let slot = self.current(slot);
        if self.cases[slot].is_held && self.cases[slot].parties.is_empty() {
            self.cases[slot].parties = parties;
            for key in parties.keys() {
                let slots = self.by_name.entry(key).or_default();
                slots.insert(slots.partition_point(|&other| other < slot), slot);
            }
        }
    }

    /// Makes whatever led to one case lead to another.
    pub fn redirect(&mut self, from: Slot, to: Slot) {
        self.same_as[from] = to;
    }

    /// The case that a page lies in: the nearest before it that `parties` name or, with no name, a document that starts
    /// on that very page.
    fn containing(&self, within: &Citation, parties: &Parties) -> Option<Slot> {
        let page = within.page()?;
        if parties.is_empty() {
            let mut held = self.at(within).filter(|&slot| self.cases[slot].is_held);
            return held.next().filter(|_| held.next().is_none());
        }
        let named = self
            .in_volume(within)
            .filter(|&(start, slot)| start.could_hold(page) && parties.fit(self.cases[slot].parties) > 2);
        named.max_by_key(|&(start, slot)| (start.page(), std::cmp::Reverse(slot))).map(|(_, slot)| slot)
    }
}
