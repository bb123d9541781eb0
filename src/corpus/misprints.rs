//! Finds the case that a citation with one wrong digit was meant for.

use foldhash::HashMap;

use super::registry::{Known, Registry, Slot};
use crate::cite::{Citation, one_edit_apart};

/// Two decisions between the same parties are often printed side by side, so a page this near is no misprint.
const NEIGHBOURING_PAGES: u32 = 40;

/// Pairs of a case that one mention alone gives, and the case that it is.
///
/// That is the only one, held or cited more often, with the same parties, no other year, and the same citation
/// but for one slip in the volume or the page.
pub(super) fn find(registry: &Registry<'_>) -> Vec<(Slot, Slot)> {
    let cases =
        || (0..registry.len()).filter(|&slot| registry.current(slot) == slot).map(|slot| (slot, registry.case(slot)));
    let is_attested = |case: &Known<'_>| case.is_held || case.mentions > 1;
    let mut by_page: HashMap<_, Vec<(&Citation, Slot)>> = HashMap::default();
    for (slot, case) in cases().filter(|(_, case)| is_attested(case)) {
        for &citation in &case.citations {
            by_page.entry((citation.series(), citation.page())).or_default().push((citation, slot));
        }
    }
    let meant = |doubtful: &Known<'_>| {
        let &[written] = &doubtful.citations[..] else { return None };
        let page = written.page()?;
        let same_page = by_page
            .get(&(written.series(), Some(page)))
            .into_iter()
            .flatten()
            .copied()
            .take(Registry::MOST_IN_A_VOLUME);
        let is_far = |&(citation, _): &(&Citation, Slot)| {
            citation.page().is_some_and(|own| own.abs_diff(page) > NEIGHBOURING_PAGES)
        };
        let mut fitting = same_page.chain(registry.in_volume(written).filter(is_far)).filter(|&(citation, slot)| {
            let case = registry.case(slot);
            is_attested(case)
                && one_edit_apart(citation.as_str().as_bytes(), written.as_str().as_bytes())
                && doubtful.year.is_none_or(|year| case.year.is_none_or(|own| own == year))
                && doubtful.parties.agrees_with(case.parties)
        });
        fitting.next().filter(|_| fitting.next().is_none()).map(|(_, slot)| slot)
    };
    let doubtful = cases().filter(|(_, case)| !is_attested(case) && !case.is_order && case.parties.is_versus());
    doubtful.filter_map(|(slot, case)| Some((slot, meant(case)?))).collect()
}
