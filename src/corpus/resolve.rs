//! Decides which case each mention leads to.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::registry::{Claim, Registry, Slot};
use super::{Authority, AuthorityId, Entry, Target, misprints};
use crate::cite::{Citation, Kind, Mention};
use crate::document::{Date, Link};

/// A document of fewer bytes than this leaves room on its page for another decision.
const LONGEST_ORDER: usize = 2500;

/// Mentions that are written alike, and so lead to one case.
struct Alike<'c> {
    first: &'c Mention,
    count: usize,
    slot: Option<Slot>,
}

type Wording<'c> = (&'c [Citation], &'c Option<String>, Option<i16>);

fn wording(mention: &Mention) -> Wording<'_> {
    (&mention.citations, &mention.name, mention.year)
}

pub(super) fn is_order(case: &Authority, texts: &[String]) -> bool {
    case.is_held() && case.texts.iter().all(|copies| texts[copies[0]].len() < LONGEST_ORDER)
}

/// Sets each entry's `targets`, and gives the `held` cases followed by those that are only cited.
pub(super) fn resolve(entries: &mut [Entry], texts: &[String], held: Vec<Authority>) -> Vec<Authority> {
    let mut registry = Registry::default();
    for case in &held {
        let named = case
            .texts
            .iter()
            .flatten()
            .map(|&document| &entries[document].header)
            .find(|header| header.name == case.name);
        let parties = &named.unwrap_or(&entries[case.texts[0][0]].header).parties;
        let (year, is_order) = (case.date.map(Date::year), is_order(case, texts));
        registry.add(Claim { citations: &case.citations, parties, year, is_order, mentions: 0 }, true);
    }
    let mut groups = group_alike(entries);
    for group in &mut groups {
        group.slot = registry.settle(Claim::of(group.first, group.count));
    }
    misprints::find(&registry).into_iter().for_each(|(written, meant)| registry.redirect(written, meant));
    for group in groups.iter().filter(|group| group.first.parties.is_versus()) {
        group.slot.into_iter().for_each(|slot| registry.name_document(slot, &group.first.parties));
    }
    let (authorities, number) = list_authorities(&registry, &held, &groups);
    let target_of = |slot: Slot| Target::Case(number[registry.current(slot)]);
    let settled: HashMap<Wording<'_>, Option<Slot>> =
        groups.iter().map(|group| (wording(group.first), group.slot)).collect();
    let direct = |mention: &Mention, citing: &Entry| {
        if mention.is_case_address() {
            let unsettled = if mention.citations[0].is_blank() { Target::Unknown } else { Target::Ambiguous };
            settled[&wording(mention)].map_or(unsettled, target_of)
        } else {
            registry.without_address(mention, citing.header.date).map_or(Target::Unknown, target_of)
        }
    };
    let case_of: HashMap<&str, AuthorityId> =
        entries.iter().map(|entry| (entry.metadata.id.as_str(), entry.case)).collect();
    let resolved = |entry: &Entry| {
        let targets = entry.mentions.iter().map(|own| direct(own.source(&entry.mentions), entry));
        let cited = entry.linked.iter().filter_map(|link| direct(link, entry).case());
        let held = entry
            .metadata
            .links
            .iter()
            .filter_map(|link| if let Link::Document(id) = link { case_of.get(&**id).copied() } else { None });
        let links: BTreeSet<AuthorityId> = cited.chain(held).collect();
        (targets.collect(), links.into_iter().collect())
    };
    let all_resolved: Vec<(Vec<Target>, Vec<AuthorityId>)> = entries.par_iter().map(resolved).collect();
    drop((settled, groups, registry, case_of));
    for (entry, (targets, links)) in entries.iter_mut().zip(all_resolved) {
        entry.links = links;
        for (mention, _) in entry.mentions.iter_mut().zip(&targets).filter(|(_, target)| **target != Target::Unknown) {
            mention.kind = Kind::Case;
        }
        entry.targets = targets;
    }
    authorities
}

/// The mentions that give an address, best attested first: those with a name, then the commonest.
fn group_alike(entries: &[Entry]) -> Vec<Alike<'_>> {
    let mut groups: HashMap<Wording<'_>, Alike<'_>> = HashMap::default();
    for mention in entries
        .iter()
        .flat_map(|entry| entry.mentions.iter().chain(&entry.linked))
        .filter(|mention| mention.is_case_address())
    {
        groups.entry(wording(mention)).or_insert(Alike { first: mention, count: 0, slot: None }).count += 1;
    }
    let mut groups: Vec<Alike<'_>> = groups.into_values().collect();
    groups.par_sort_unstable_by_key(|&Alike { first, count, .. }| {
        (first.citations[0].is_blank(), first.parties.is_empty(), Reverse(count), wording(first))
    });
    groups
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
