//! Implicit overrulings: the majority never says "overruled", but a separate opinion says that it has done so.

use foldhash::{HashMap, HashSet};

use super::{Reading, Treatment};
use crate::cite::{Citation, Mention, Voice};

/// Beginnings of words with which a court speaks against a case.
#[rustfmt::skip]
const AGAINST: &[&str] = &[
    "no longer", "reject", "erod", "undermin", "erroneous", "wrongly", "unsound", "untenable", "re-examin", "reexamin",
    "reconsider", "repudiat", "abandon", "disapprov", "cannot stand", "cannot survive", "not survive", "discredit",
];

/// Labels a case as overruled where a separate opinion has `charged` the majority with that, and the majority speaks
/// against the case without saying that it stands. The label goes to the majority's last such sentence.
pub(super) fn weigh(charged: &[usize], mentions: &[Mention], lower: &str, readings: &mut [Reading]) {
    let case_of = |mention: usize| mentions[mention].source(mentions).citations.first();
    let mut open: HashSet<&Citation> = charged.iter().filter_map(|&mention| case_of(mention)).collect();
    let mut last_against: HashMap<&Citation, usize> = HashMap::default();
    for (mention, reading) in readings.iter().enumerate().filter(|(_, reading)| reading.voice == Voice::Majority) {
        let Some(case) = case_of(mention).filter(|case| open.contains(case)) else { continue };
        let is_against =
            || reading.passage.len() < 2000 && AGAINST.iter().any(|word| lower[reading.passage.clone()].contains(word));
        match reading.treatment {
            Treatment::Overruled | Treatment::Followed => _ = open.remove(case),
            treatment if treatment == Treatment::Criticized || is_against() => _ = last_against.insert(case, mention),
            _ => {}
        }
    }
    for (_, mention) in last_against.into_iter().filter(|(case, _)| open.contains(case)) {
        readings[mention].treatment = Treatment::Overruled;
    }
}
