//! Decides which case each wording of a citation stands for.

use foldhash::HashMap;
use rayon::prelude::*;

use super::claim::Claim;
use super::keys::{self, Keys};
use super::registry::Registry;
use super::wordings::{self, Wording, earlier};
use super::{Authority, AuthorityId, Entry, authorities, misprints};
use crate::document::Date;

/// The `held` cases followed by those that are only cited, and each wording's position among them.
///
/// Any documents and wordings that share no [key](keys) with the rest give the same cases alone as with the rest.
pub(super) fn resolve(
    entries: &[Entry],
    held: &[Authority],
    wordings: &[Wording<'_>],
) -> (Vec<Authority>, Vec<Option<AuthorityId>>) {
    let mut registry = Registry::default();
    let keys_of =
        |case: &Authority| case.texts.iter().flatten().flat_map(|&it| keys::of_document(&entries[it])).collect();
    for (case, keys) in held.iter().zip(held.par_iter().map(keys_of).collect::<Vec<Keys>>()) {
        let parties = case.parties.as_ref().unwrap_or(&entries[case.texts[0][0]].header.parties);
        registry.add(Claim::of_case(case, parties), true, &keys);
    }
    // A case is no later than the first use of its citation, in any wording.
    let mut first_cited: HashMap<&str, Option<Date>> = HashMap::default();
    for wording in wordings {
        let first = first_cited.entry(wording.mention.citations[0].key()).or_default();
        *first = earlier(*first, wording.first_used);
    }
    let (order, mut slots) = (wordings::in_order(wordings), vec![None; wordings.len()]);
    for &number in &order {
        let (wording, cited) = (&wordings[number], &wordings[number].mention.citations[0]);
        let first = if cited.is_blank() { wording.first_used } else { first_cited[cited.key()] };
        slots[number] = registry.find_or_add(Claim { mentions: wording.count, ..Claim::of(wording.mention, first) });
    }
    drop(first_cited);
    misprints::find(&registry).into_iter().for_each(|(written, meant)| registry.redirect(written, meant));
    let resolved = order.iter().filter_map(|&number| Some((slots[number]?, &wordings[number])));
    let (authorities, position) = authorities::list(&registry, held, resolved);
    (authorities, slots.into_iter().map(|slot| Some(position[registry.current(slot?)])).collect())
}
