//! Decides which case each mention leads to.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::entry::Resolution;
use super::registry::{Claim, Registry, Slot};
use super::{Authority, AuthorityId, Entry, Target, misprints};
use crate::cite::{Citation, Mention};
use crate::document::{Date, Link};

fn wording(mention: &Mention) -> (&[Citation], &Option<String>, Option<i16>) {
    (&mention.citations, &mention.name, mention.year)
}

/// A mention that equals all those that are written alike, and so lead to one case.
struct Worded<'c>(Cow<'c, Mention>);

impl PartialEq for Worded<'_> {
    fn eq(&self, other: &Self) -> bool {
        wording(&self.0) == wording(&other.0)
    }
}

impl Eq for Worded<'_> {}

impl Hash for Worded<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        wording(&self.0).hash(state);
    }
}

/// The distinct ways in which some documents write the addresses of cases.
#[derive(Default)]
pub(super) struct Wordings<'c> {
    /// The first mention that is written in each way, and the number of that way.
    numbers: HashMap<Worded<'c>, usize>,
    counts: Vec<usize>,
}

impl<'c> Wordings<'c> {
    /// Counts the mentions of one document. `keep` is given each that is the first of its wording.
    pub fn add<'e>(&mut self, entry: &'e Entry, keep: impl Fn(&'e Mention) -> Cow<'c, Mention>) {
        for mention in entry.mentions.iter().chain(&entry.linked).filter(|mention| mention.is_case_address()) {
            let number = self.number(mention).unwrap_or_else(|| {
                self.numbers.insert(Worded(keep(mention)), self.counts.len());
                self.counts.push(0);
                self.counts.len() - 1
            });
            self.counts[number] += 1;
        }
    }

    fn number(&self, mention: &Mention) -> Option<usize> {
        self.numbers.get(&Worded(Cow::Borrowed(mention))).copied()
    }

    /// The best attested come first: those with a name, then the commonest.
    fn in_order(&self) -> Vec<Alike<'_>> {
        let numbered = self.numbers.iter();
        let mut groups: Vec<Alike<'_>> = numbered
            .map(|(first, &number)| Alike { first: &first.0, number, count: self.counts[number], slot: None })
            .collect();
        groups.par_sort_unstable_by_key(|&Alike { first, count, .. }| {
            (first.citations[0].is_blank(), first.parties.is_empty(), Reverse(count), wording(first))
        });
        groups
    }
}

/// The mentions of one wording.
struct Alike<'c> {
    first: &'c Mention,
    number: usize,
    count: usize,
    slot: Option<Slot>,
}

/// Knows the case of every wording.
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
            let (year, is_order) = (case.date.map(Date::year), case.is_order);
            registry.add(Claim { citations: &case.citations, parties, year, is_order, mentions: 0 }, true);
        }
        let (mut groups, mut slot_of_wording) = (wordings.in_order(), vec![None; wordings.counts.len()]);
        for group in &mut groups {
            group.slot = registry.settle(Claim::of(group.first, group.count));
            slot_of_wording[group.number] = group.slot;
        }
        misprints::find(&registry).into_iter().for_each(|(written, meant)| registry.redirect(written, meant));
        for group in groups.iter().filter(|group| group.first.parties.is_versus()) {
            group.slot.into_iter().for_each(|slot| registry.name_document(slot, &group.first.parties));
        }
        let (authorities, authority_of_slot) = list_authorities(&registry, held, &groups);
        let case_of_document = entries.iter().map(|entry| (entry.metadata.id.as_str(), entry.case)).collect();
        (Self { registry, wordings, slot_of_wording, authority_of_slot, case_of_document }, authorities)
    }

    /// For one of the documents whose wordings it was given.
    pub fn resolution(&self, entry: &Entry) -> Resolution {
        let targets = entry.mentions.iter().map(|own| self.target(own.source(&entry.mentions), entry));
        let cited = entry.linked.iter().filter_map(|link| self.target(link, entry).case());
        let held = entry.metadata.links.iter().filter_map(|link| match link {
            Link::Document(id) => self.case_of_document.get(&**id).copied(),
            Link::Citation(_) => None,
        });
        let links: BTreeSet<AuthorityId> = cited.chain(held).collect();
        Resolution { targets: targets.collect(), links: links.into_iter().collect() }
    }

    fn target(&self, mention: &Mention, citing: &Entry) -> Target {
        let target_of = |slot: Slot| Target::Case(self.authority_of_slot[self.registry.current(slot)]);
        if !mention.is_case_address() {
            return self.registry.without_address(mention, citing.header.date).map_or(Target::Unknown, target_of);
        }
        let unsettled = if mention.citations[0].is_blank() { Target::Unknown } else { Target::Ambiguous };
        self.wordings.number(mention).and_then(|number| self.slot_of_wording[number]).map_or(unsettled, target_of)
    }
}

/// The authorities in their final order, and each slot's place in it.
fn list_authorities(
    registry: &Registry<'_>,
    held: &[Authority],
    groups: &[Alike<'_>],
) -> (Vec<Authority>, Vec<AuthorityId>) {
    let mut mentions: Vec<Vec<&Alike<'_>>> = vec![Vec::new(); registry.len()];
    for (group, slot) in groups.iter().filter_map(|group| Some((group, group.slot?))) {
        mentions[registry.current(slot)].push(group);
    }
    let describe = |slot: Slot| {
        let mut case = held.get(slot).cloned().unwrap_or_default();
        case.citations = registry.case(slot).citations.iter().map(|&citation| citation.clone()).collect();
        case.citations.sort_by_key(Citation::precedence);
        case.name = case.name.or_else(|| commonest(&mentions[slot], |mention| mention.name.as_ref()).cloned());
        case.date = case.date.or_else(|| commonest(&mentions[slot], |mention| mention.year).map(Date::from_year));
        (slot, case)
    };
    let mut cases: Vec<(Slot, Authority)> =
        (0..registry.len()).into_par_iter().filter(|&slot| registry.current(slot) == slot).map(describe).collect();
    let cited = &mut cases[held.len()..];
    cited.par_sort_by_cached_key(|(slot, _)| Reverse(registry.case(*slot).mentions));
    give_ids(cited, held);
    cited.par_sort_unstable_by(|a, b| a.1.id.cmp(&b.1.id));
    let mut number = vec![0; registry.len()];
    (0..).zip(&cases).for_each(|(place, (slot, _))| number[*slot] = place);
    (cases.into_iter().map(|(_, case)| case).collect(), number)
}

/// The value that most mentions give; of several, the least.
fn commonest<'c, T: Ord + Copy>(groups: &[&Alike<'c>], value: impl Fn(&'c Mention) -> Option<T>) -> Option<T> {
    let mut values: Vec<(T, usize)> =
        groups.iter().filter_map(|group| Some((value(group.first)?, group.count))).collect();
    values.sort_unstable();
    let totals = values
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (Reverse(same.iter().map(|one| one.1).sum::<usize>()), same[0].0));
    totals.min().map(|(_, value)| value)
}

/// A cited case's id is its citation. Where that names a document or a case earlier in the list, its name is added.
fn give_ids(cited: &mut [(Slot, Authority)], held: &[Authority]) {
    let held_names =
        held.iter().flat_map(|case| case.citations.iter().map(Citation::to_string).chain([case.id.clone()]));
    let mut taken: HashSet<String> = held_names.collect();
    for (slot, case) in cited {
        let citation = &case.citations[0];
        let named = || format!("{citation} ({})", case.name.as_deref().unwrap_or("unnamed"));
        let mut id =
            if citation.is_blank() || taken.contains(citation.as_str()) { named() } else { citation.to_string() };
        if taken.contains(&id) {
            id = format!("{id} #{slot}");
        }
        taken.insert(id.clone());
        case.id = id;
    }
}
