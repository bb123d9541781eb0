//! Seeded generators, and weighted draws in constant time.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A named generator: its output is the same on every platform.
pub(crate) type Generator = Xoshiro256PlusPlus;

/// The generator of one unit of work, whichever thread does it. `purpose` keeps kinds of work apart.
pub(crate) fn generator(seed: u64, purpose: &str, unit: usize) -> Generator {
    let stream = xxh3_64_with_seed(purpose.as_bytes(), seed);
    Generator::seed_from_u64(xxh3_64_with_seed(&(unit as u64).to_le_bytes(), stream))
}

/// Each of the positive `weights` divided by their sum, even if that sum would overflow.
pub(crate) fn shares(weights: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = f64> + Clone {
    let largest = weights.clone().fold(0.0, f64::max);
    let scaled = weights.map(move |weight| weight / largest);
    let total: f64 = scaled.clone().sum();
    scaled.map(move |weight| weight / total)
}

/// A uniform position below `len`, and a uniform fraction of 2^64, from one number of the generator.
#[inline]
fn position_and_fraction(len: usize, random: &mut Generator) -> (usize, u64) {
    let product = u128::from(random.next_u64()) * len as u128;
    ((product >> 64) as usize, product as u64)
}

/// A uniform position below `len`.
#[inline]
pub(crate) fn draw_uniform(len: usize, random: &mut Generator) -> usize {
    position_and_fraction(len, random).0
}

/// A slot of an alias table. A draw picks a slot uniformly, and then either its position or its alias.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AliasSlot {
    /// The chance, out of 2^32, of the position and not the alias.
    threshold: u32,
    alias: u32,
}

/// Walker's alias table for `shares` that sum to 1.
pub(crate) fn alias_table(shares: impl Iterator<Item = f64>) -> Vec<AliasSlot> {
    let mut left: Vec<f64> = shares.collect();
    let len = left.len();
    left.iter_mut().for_each(|share| *share *= len as f64);
    let mut slots: Vec<_> = (0..len as u32).map(|alias| AliasSlot { threshold: 0, alias }).collect();
    let (mut short, mut ample): (Vec<_>, Vec<_>) = (0..len).partition(|&position| left[position] < 1.0);
    while let (Some(taker), Some(&giver)) = (short.pop(), ample.last()) {
        slots[taker] = AliasSlot { threshold: (left[taker] * f64::from(u32::MAX)) as u32, alias: giver as u32 };
        left[giver] -= 1.0 - left[taker];
        if left[giver] < 1.0 {
            short.extend(ample.pop());
        }
    }
    slots
}

/// A position drawn from a non-empty [`alias_table`].
#[inline]
pub(crate) fn draw_weighted(table: &[AliasSlot], random: &mut Generator) -> usize {
    let (position, fraction) = position_and_fraction(table.len(), random);
    let slot = table[position];
    std::hint::select_unpredictable(((fraction >> 32) as u32) < slot.threshold, position, slot.alias as usize)
}

/// Seeded property tests: the same cases on every run.
#[cfg(test)]
pub(crate) fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded_cases(64))]

        #[test]
        fn slots_add_up_to_the_shares(weights in prop::collection::vec(1e-3..1e3, 1..40)) {
            let table = alias_table(shares(weights.iter().copied()));
            let mut slots_held = vec![0.0; table.len()];
            for (position, slot) in table.iter().enumerate() {
                let kept = f64::from(slot.threshold) / f64::from(u32::MAX);
                slots_held[position] += kept;
                slots_held[slot.alias as usize] += 1.0 - kept;
            }
            let total: f64 = weights.iter().sum();
            for (held, weight) in slots_held.iter().zip(&weights) {
                prop_assert!((held / table.len() as f64 - weight / total).abs() < 1e-8);
            }
        }
    }

    #[test]
    fn shares_of_huge_weights_are_finite() {
        assert_eq!(shares([f64::MAX; 2].into_iter()).collect::<Vec<_>>(), [0.5, 0.5]);
    }
}
