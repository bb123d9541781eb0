//! Gives each case in the registry its name, its date and its id.

use std::cmp::Reverse;

use foldhash::HashSet;
use rayon::prelude::*;

use super::registry::{Registry, Slot};
use super::wordings::Wording;
use super::{Authority, AuthorityId};
use crate::cite::{Citation, Form, Mention};
use crate::document::Date;

/// The authorities in their final order, and each slot's position in it. `resolved` gives each wording with its slot.
pub(super) fn list<'c>(
    registry: &Registry<'_>,
    held: &[Authority],
    resolved: impl Iterator<Item = (Slot, &'c Wording<'c>)>,
) -> (Vec<Authority>, Vec<AuthorityId>) {
    let mut mentions: Vec<Vec<&Wording<'_>>> = vec![Vec::new(); registry.len()];
    for (slot, group) in resolved {
        mentions[registry.current(slot)].push(group);
    }
    let describe = |slot: Slot| {
        let mut case = held.get(slot).cloned().unwrap_or_default();
        case.citations = registry.case(slot).citations.iter().map(|&citation| citation.clone()).collect();
        case.citations.sort_by_key(Citation::precedence);
        case.name = case.name.or_else(|| usual_name(&mentions[slot]).cloned());
        // A neutral citation gives the year of the decision, whereas a report may give the year of its volume.
        let decided =
            || commonest(&mentions[slot], |mention| mention.year.filter(|_| mention.citations[0].is_neutral()));
        let year = || decided().or_else(|| commonest(&mentions[slot], |mention| mention.year));
        case.date = case.date.or_else(|| year().map(Date::from_year));
        case.day = registry.case(slot).day().filter(|_| !case.is_held());
        // It bounds the years that its volume may cover, so it is kept only where those are needed.
        let first_used = mentions[slot].iter().filter_map(|group| group.first_used).min();
        case.first_cited = first_used.filter(|_| !case.is_held() && case.date.is_none()).map(Date::year);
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

/// The commonest name, or the one with two parties that it is short for.
fn usual_name<'c>(groups: &[&'c Wording<'c>]) -> Option<&'c String> {
    // A citation in another case's history takes that case's name, so it is only a fallback.
    let written = commonest(groups, |mention| mention.name.as_ref().filter(|_| mention.form != Form::History));
    let usual = written.or_else(|| commonest(groups, |mention| mention.name.as_ref()))?;
    let parties = &groups.iter().find(|group| group.mention.name.as_ref() == Some(usual))?.mention.parties;
    let is_longer = |mention: &Mention| mention.parties.is_versus() && parties.is_within(&mention.parties);
    let longer = || commonest(groups, |mention| mention.name.as_ref().filter(|_| is_longer(mention)));
    (!parties.is_versus()).then(longer).flatten().or(Some(usual))
}

/// The value that most mentions give; of several, the least.
fn commonest<'c, T: Ord + Copy>(groups: &[&'c Wording<'c>], value: impl Fn(&'c Mention) -> Option<T>) -> Option<T> {
    let mut values: Vec<(T, usize)> =
        groups.iter().filter_map(|group| Some((value(group.mention)?, group.count))).collect();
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
    for (_, case) in cited {
        let citation = &case.citations[0];
        let named = || format!("{citation} ({})", case.name.as_deref().unwrap_or("unnamed"));
        let mut id =
            if citation.is_blank() || taken.contains(citation.as_str()) { named() } else { citation.to_string() };
        if taken.contains(&id) {
            id = (2..).map(|number| format!("{id} #{number}")).find(|id| !taken.contains(id)).unwrap_or_default();
        }
        taken.insert(id.clone());
        case.id = id;
    }
}
