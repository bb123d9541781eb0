//! Cases that are probably one decision, though too little proves it to merge them.

use std::collections::BTreeMap;

use super::{Authority, Corpus};
use crate::cite::Parties;

/// The most cases of the same date that one is compared with, which keeps the work linear.
const MAX_COMPARED: usize = 200;

impl Corpus {
    /// Pairs of held cases with one date, and with the same parties, or the same citation and no name against it.
    pub fn probable_duplicates(&self) -> Vec<(&Authority, &Authority)> {
        let mut by_date: BTreeMap<_, Vec<&Authority>> = BTreeMap::new();
        for case in self.held().iter().filter(|case| case.date.is_some()) {
            by_date.entry(case.date).or_default().push(case);
        }
        by_date.values().flat_map(|cases| among(cases)).collect()
    }
}

/// The same among the cases of one date, which are in order.
pub(super) fn among<'c>(cases: &[&'c Authority]) -> Vec<(&'c Authority, &'c Authority)> {
    let named: Vec<_> =
        cases.iter().map(|&case| (case, Parties::of(case.name.as_deref().unwrap_or_default()))).collect();
    let twin = |(place, (case, parties)): (usize, &(&'c Authority, Parties))| {
        let is_twin = |(other, its_parties): &&(&Authority, Parties)| {
            let shares_citation = other.citations.iter().any(|cite| case.citations.contains(cite) && !cite.is_blank());
            let is_reported_apart = !shares_citation
                && other
                    .citations
                    .iter()
                    .any(|theirs| case.citations.iter().any(|own| own.series() == theirs.series()));
            let is_unnamed = parties.is_empty() || its_parties.is_empty();
            if is_unnamed { shares_citation } else { !is_reported_apart && parties.agrees_with(its_parties) }
        };
        named[place + 1..].iter().take(MAX_COMPARED).find(is_twin).map(|(other, _)| (*case, *other))
    };
    named.iter().enumerate().filter_map(twin).collect()
}
