//! A sentence for each pair of terms, chosen so that a card does not repeat itself.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::network::{Evidence, TermIndex};

/// The bytes of a sentence that is neither a heading nor a list.
const READABLE: Range<usize> = 60..320;

/// For each pair of stems, a sentence that holds both: if possible a readable one that no earlier pair has, from the
/// document that has given the fewest.
pub(super) fn varied(index: &TermIndex, pairs: &[(&str, &str)]) -> Vec<Option<Evidence>> {
    let mut partners: HashMap<&str, Vec<(&str, usize)>> = HashMap::default();
    for (pair, &(a, b)) in pairs.iter().enumerate() {
        partners.entry(a).or_default().push((b, pair));
    }
    let (mut candidates, mut stems) = (vec![Vec::new(); pairs.len()], Vec::new());
    for (sentence, sorted_stems) in index.sentences() {
        stems.clear();
        stems.extend(sorted_stems);
        for (partner, pair) in stems.iter().filter_map(|stem| partners.get(stem)).flatten() {
            if stems.binary_search(partner).is_ok() {
                candidates[*pair].push(sentence);
            }
        }
    }
    let (mut taken, mut given) = (HashSet::default(), HashMap::default());
    let choose = |sentences: Vec<&Evidence>| {
        let best = sentences.into_iter().min_by_key(|Evidence { document, sentence }| {
            let is_taken = taken.contains(&(*document, sentence.start));
            (is_taken, !READABLE.contains(&sentence.len()), given.get(document).copied())
        })?;
        taken.insert((best.document, best.sentence.start));
        *given.entry(best.document).or_insert(0_usize) += 1;
        Some(best.clone())
    };
    candidates.into_iter().map(choose).collect()
}
