//! Cases that are probably one decision, though too little proves it to merge them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Authority, Corpus};
use crate::cite::Parties;

/// The most cases of the same date that one is compared with, which keeps the work linear.
const MAX_COMPARED: usize = 200;

impl Corpus {
    /// Pairs of held cases with one date, and with the same parties, or the same citation and no name against it.
    pub fn probable_duplicates(&self) -> Vec<(&Authority, &Authority)> {
        let mut by_date: BTreeMap<_, Vec<(&Authority, Parties)>> = BTreeMap::new();
        for case in self.held().iter().filter(|case| case.date.is_some()) {
            by_date.entry(case.date).or_default().push((case, Parties::of(case.name.as_deref().unwrap_or_default())));
        }
        let mut pairs = Vec::new();
        for cases in by_date.values() {
            for (place, (case, parties)) in cases.iter().enumerate() {
                let series: BTreeSet<&str> = case.citations.iter().map(|citation| citation.series()).collect();
                let is_twin = |(other, its_parties): &&(&Authority, Parties)| {
                    let shares_citation =
                        other.citations.iter().any(|cite| case.citations.contains(cite) && !cite.is_blank());
                    let is_reported_apart =
                        !shares_citation && other.citations.iter().any(|citation| series.contains(citation.series()));
                    let is_unnamed = parties.is_empty() || its_parties.is_empty();
                    if is_unnamed { shares_citation } else { !is_reported_apart && parties.agrees_with(its_parties) }
                };
                pairs.extend(
                    cases[place + 1..].iter().take(MAX_COMPARED).find(is_twin).map(|(other, _)| (*case, *other)),
                );
            }
        }
        pairs
    }
}
