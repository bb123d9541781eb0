//! Finds the case that a citation with one wrong digit, or with a misread series, was meant for.

use rayon::prelude::*;

use super::claim::RegisteredCase;
use super::keys;
use super::registry::{Registry, Slot};
use crate::cite::{Citation, one_edit_apart};

/// Two decisions between the same parties are often printed side by side, so a page this near is no misprint.
const NEIGHBOURING_PAGES: u32 = 40;

/// Pairs of a case that is written wrongly, and the case that was meant.
pub(super) fn find(registry: &Registry<'_>) -> Vec<(Slot, Slot)> {
    let meant = |slot: Slot| {
        let case = Some(registry.case(slot)).filter(|case| !case.is_held && registry.current(slot) == slot)?;
        let is_unlisted = case.citations.iter().all(|citation| !citation.is_listed());
        let is_doubtful = !is_attested(case) && !case.is_order && case.parties.is_versus();
        let near = (is_unlisted || is_doubtful).then(|| registry.under(&keys::of_name(case.first_claim)))?;
        let namesakes = near.iter().map(|&other| (other, registry.case(other)));
        let namesakes = namesakes.filter(|(other, it)| *other != slot && case.parties.agrees_with(it.parties));
        Some((slot, if is_unlisted { misread(case, namesakes)? } else { mistyped(case, namesakes)? }))
    };
    (0..registry.len()).into_par_iter().filter_map(meant).collect()
}

fn is_attested(case: &RegisteredCase<'_>) -> bool {
    case.is_held || case.mentions > 1
}

/// For a case that only one mention cites: the only namesake, with a document or more mentions, that has no other year
/// and the same citation but for one typo in the volume or the page.
fn mistyped<'r, 'c: 'r>(
    doubtful: &RegisteredCase<'_>,
    namesakes: impl Iterator<Item = (Slot, &'r RegisteredCase<'c>)>,
) -> Option<Slot> {
    let &[written] = &doubtful.citations[..] else { return None };
    let is_meant = |citation: &&Citation| {
        let is_typo = |(page, other): (u32, u32)| {
            page == other && citation.series() == written.series()
                || page.abs_diff(other) > NEIGHBOURING_PAGES && citation.volume() == written.volume()
        };
        one_edit_apart(citation.as_str().as_bytes(), written.as_str().as_bytes())
            && if written.is_docket() {
                doubtful.year().is_some()
            } else {
                written.page().zip(citation.page()).is_some_and(is_typo)
            }
    };
    let mut fitting = namesakes.filter(|(_, case)| {
        is_attested(case)
            && doubtful.year().zip(case.year()).is_none_or(|(written, year)| written == year)
            && case.citations.iter().any(is_meant)
    });
    fitting.next().filter(|_| fitting.next().is_none()).map(|(slot, _)| slot)
}

/// For a case in a series that no table has, such as a scanner's "54 Yt. 212": the first namesake at that volume and
/// page of a listed series.
fn misread<'r, 'c: 'r>(
    unlisted: &RegisteredCase<'_>,
    mut namesakes: impl Iterator<Item = (Slot, &'r RegisteredCase<'c>)>,
) -> Option<Slot> {
    let place = |citation: &Citation| citation.volume_number().zip(citation.page());
    let written = Some(place(unlisted.citations[0])?);
    let found = namesakes.find(|(_, case)| case.citations.iter().any(|it| it.is_listed() && place(it) == written));
    found.map(|(slot, _)| slot)
}
