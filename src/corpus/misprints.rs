//! Finds the case that a citation with one wrong digit, or with a misread series, was meant for.

use foldhash::HashMap;

use super::claim::RegisteredCase;
use super::registry::{Registry, Slot};
use crate::cite::{Citation, one_edit_apart};

/// Two decisions between the same parties are often printed side by side, so a page this near is no misprint.
const NEIGHBOURING_PAGES: u32 = 40;

/// Pairs of a case that only one mention cites, and the case that was meant.
///
/// That must be the only case, with a document or more mentions, that has the same parties, no other year, and the same
/// citation but for one typo in the volume or the page.
pub(super) fn find(registry: &Registry<'_>) -> Vec<(Slot, Slot)> {
    let cases =
        || (0..registry.len()).filter(|&slot| registry.current(slot) == slot).map(|slot| (slot, registry.case(slot)));
    let is_attested = |case: &RegisteredCase<'_>| case.is_held || case.mentions > 1;
    let mut by_page: HashMap<_, Vec<(&Citation, Slot)>> = HashMap::default();
    for (slot, case) in cases().filter(|(_, case)| is_attested(case)) {
        for &citation in &case.citations {
            by_page.entry((citation.series(), citation.page())).or_default().push((citation, slot));
        }
    }
    let meant = |doubtful: &RegisteredCase<'_>| {
        let &[written] = &doubtful.citations[..] else { return None };
        let is_it = |citation: &Citation, case: &RegisteredCase<'_>| {
            is_attested(case)
                && one_edit_apart(citation.as_str().as_bytes(), written.as_str().as_bytes())
                && doubtful.year().zip(case.year()).is_none_or(|(written, year)| written == year)
                && doubtful.parties.agrees_with(case.parties)
        };
        if written.is_docket() {
            let has_it = |&slot: &Slot| registry.case(slot).citations.iter().any(|it| is_it(it, registry.case(slot)));
            return registry.named(doubtful.parties).find(has_it).filter(|_| doubtful.year().is_some());
        }
        let page = written.page()?;
        let same_page =
            by_page.get(&(written.series(), Some(page))).into_iter().flatten().copied().take(Registry::MAX_IN_A_VOLUME);
        let is_far = |&(citation, _): &(&Citation, Slot)| {
            citation.page().is_some_and(|other| other.abs_diff(page) > NEIGHBOURING_PAGES)
        };
        let candidates = same_page.chain(registry.in_volume(written).filter(is_far));
        let mut fitting = candidates.filter(|&(citation, slot)| is_it(citation, registry.case(slot)));
        fitting.next().filter(|_| fitting.next().is_none()).map(|(_, slot)| slot)
    };
    let doubtful = cases().filter(|(_, case)| {
        !is_attested(case) && !case.is_order && case.parties.is_versus() && case.citations[0].is_listed()
    });
    let mut mended: Vec<(Slot, Slot)> = doubtful.filter_map(|(slot, case)| Some((slot, meant(case)?))).collect();
    mended.extend(misread(registry, cases));
    mended
}

/// Pairs of a case in a series that no table has, such as a scanner's "54 Yt. 212", and the case with the same parties
/// at that volume and page of a listed series.
fn misread<'r, 'c: 'r, C>(registry: &Registry<'c>, cases: impl Fn() -> C) -> Vec<(Slot, Slot)>
where
    C: Iterator<Item = (Slot, &'r RegisteredCase<'c>)>,
{
    let place = |citation: &Citation| citation.volume_number().zip(citation.page());
    let mut unlisted: HashMap<(u32, u32), Vec<Slot>> = HashMap::default();
    for (slot, case) in cases().filter(|(_, case)| !case.is_held && case.citations.iter().all(|it| !it.is_listed())) {
        place(case.citations[0]).into_iter().for_each(|place| unlisted.entry(place).or_default().push(slot));
    }
    let mut pairs = Vec::new();
    for (meant, case) in cases() {
        for place in case.citations.iter().filter(|citation| citation.is_listed()).filter_map(|it| place(it)) {
            let Some(written) = unlisted.get_mut(&place) else { continue };
            let agreeing = written.extract_if(.., |&mut slot| registry.case(slot).parties.agrees_with(case.parties));
            pairs.extend(agreeing.map(|slot| (slot, meant)));
        }
    }
    pairs
}
