//! Counts how many groups each pair of items shares: stems in sentences, cases in lists of citations.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::util::lists::Lists;

/// Pairs grow with the square of a group's size, and more than this would exhaust a usual machine's memory.
pub(super) const MAX_PAIRS: usize = 100_000_000;

/// A pair of items, the lesser first, and the number of groups that hold both.
pub(crate) type SharedPair = (NodeId, NodeId, u32);

/// The pairs that share at least `min_shared` groups, in order. Each of `groups` is sorted, and `groups_of` is their
/// transpose. Each item's row is counted into one dense array, so no pair is ever hashed.
pub(crate) fn shared_pairs(
    groups: &Lists,
    groups_of: &Lists,
    min_shared: u32,
    progress: &dyn Progress,
) -> Result<Vec<SharedPair>> {
    progress.start("Counting pairs", groups_of.len() as u64);
    let total = AtomicUsize::new(0);
    let row = |(counts, touched): &mut (Vec<u32>, Vec<NodeId>), item: NodeId| {
        progress.advance(1);
        let own_groups = groups_of.get(item as usize);
        if own_groups.len() < min_shared as usize || progress.is_cancelled() {
            return Some(Vec::new());
        }
        // In a loop of their own, the look-ups wait for memory together.
        let groups = Vec::from_iter(own_groups.iter().map(|&group| groups.get(group as usize)));
        let later = Vec::from_iter(groups.iter().map(|all| &all[all.iter().filter(|&&other| other <= item).count()..]));
        let mut count = 0;
        for others in later {
            for &other in others {
                counts[other as usize] += 1;
                touched[count] = other;
                count += usize::from(counts[other as usize] == 1);
            }
        }
        let counted = touched[..count].iter().map(|&other| (item, other, std::mem::take(&mut counts[other as usize])));
        let mut pairs: Vec<SharedPair> = counted.filter(|pair| pair.2 >= min_shared).collect();
        pairs.sort_unstable_by_key(|pair| pair.1);
        (total.fetch_add(pairs.len(), Ordering::Relaxed) + pairs.len() <= MAX_PAIRS).then_some(pairs)
    };
    let items = (0..groups_of.len() as NodeId).into_par_iter();
    let rows: Option<Vec<Vec<SharedPair>>> =
        items.map_init(|| (vec![0; groups_of.len()], vec![0; groups_of.len()]), row).collect();
    let too_many = || {
        Error::NoResult(format!("the network would have over {MAX_PAIRS} edges; raise `min_shared` from {min_shared}"))
    };
    progress.check()?;
    Ok(rows.ok_or_else(too_many)?.concat())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::progress::Silent;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn pairs_match_asking_every_group_about_every_pair(
            sets in prop::collection::vec(prop::collection::btree_set(0..12_u32, 0..8), 0..20),
            min_shared in 1..4_u32,
        ) {
            let mut groups = Lists::default();
            sets.iter().for_each(|set| groups.push(&Vec::from_iter(set.iter().copied())));
            let plain: Vec<SharedPair> = (0..12)
                .flat_map(|a| (a + 1..12).map(move |b| (a, b)))
                .map(|(a, b)| (a, b, sets.iter().filter(|set| set.contains(&a) && set.contains(&b)).count() as u32))
                .filter(|pair| pair.2 >= min_shared)
                .collect();
            prop_assert_eq!(shared_pairs(&groups, &groups.transposed(12), min_shared, &Silent).unwrap(), plain);
        }
    }
}
