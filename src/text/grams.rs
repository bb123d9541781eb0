//! An inverted index of stems and of short runs of them.

use rayon::prelude::*;

use crate::lists::{Lists, counted};

/// The index is built in so many parts, each for a range of keys.
const PARTS: usize = 256;

/// A stem or a run of stems, as a hash. Two of a billion share one with a chance of about one in five.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gram(u64);

impl Gram {
    /// The most stems in a gram.
    pub const LONGEST: usize = 7;

    /// The gram of from 1 to [`LONGEST`](Self::LONGEST) stems.
    pub fn of(stems: &[u32]) -> Self {
        let mix = |hash: u64, &stem: &u32| {
            let product = (hash ^ u64::from(stem)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
        };
        Self(stems.iter().fold(0x2545_f491_4f6c_dd1d, mix) & !(Self::LONGEST as u64) | stems.len() as u64)
    }

    /// The number of its stems.
    pub fn stem_count(self) -> usize {
        self.0 as usize & Self::LONGEST
    }

    /// Each gram of up to `longest` stems in `runs`, in order, with the number of times that it occurs.
    pub fn counted<'r>(runs: impl IntoIterator<Item = &'r [u32]>, longest: usize) -> Vec<(Self, u32)> {
        let mut grams = Vec::new();
        for run in runs {
            (1..=longest).for_each(|len| grams.extend(run.windows(len).map(Self::of)));
        }
        counted(grams)
    }

    /// Which of `count` equal ranges of keys it is in.
    fn range(self, count: usize) -> usize {
        ((u128::from(self.0) * count as u128) >> 64) as usize
    }
}

/// The grams of some texts, numbered in order, and the texts that hold each.
#[derive(Debug)]
pub struct GramIndex {
    grams: Vec<Gram>,
    /// The first gram in each of many ranges of keys, which spares a search of them all.
    directory: Vec<u32>,
    holders: Lists<(u32, u32)>,
}

impl GramIndex {
    /// Indexes what [`Gram::counted`] gave for each text.
    pub fn new(texts: Vec<Vec<(Gram, u32)>>) -> Self {
        let used: Vec<(u32, &Vec<(Gram, u32)>)> = (0..).zip(&texts).filter(|text| !text.1.is_empty()).collect();
        let part = |part: usize| {
            let mut entries = Vec::new();
            for &(text, grams) in &used {
                let own = &grams[grams.partition_point(|entry| entry.0.range(PARTS) < part)..];
                let own = own.iter().take_while(|entry| entry.0.range(PARTS) == part);
                entries.extend(own.map(|&(gram, count)| (gram, text, count)));
            }
            entries.sort_unstable_by_key(|&(gram, text, _)| u128::from(gram.0) << 32 | u128::from(text));
            let (mut grams, mut holders) = (Vec::new(), Lists::default());
            for same in entries.chunk_by(|a, b| a.0 == b.0) {
                grams.push(same[0].0);
                holders.push_from(same.iter().map(|&(_, text, count)| (text, count)));
            }
            (grams, holders)
        };
        let parts: Vec<_> = (0..PARTS).into_par_iter().map(part).collect();
        drop(texts);
        let (mut grams, mut holders) = (Vec::new(), Lists::default());
        for (own_grams, own_holders) in parts {
            grams.extend(own_grams);
            holders.append(&own_holders);
        }
        let ranges = grams.len() / 4 + 1;
        let mut directory = Vec::with_capacity(ranges + 1);
        (0..).zip(&grams).for_each(|(number, gram)| directory.resize(gram.range(ranges) + 1, number));
        directory.resize(ranges + 1, grams.len() as u32);
        Self { grams, directory, holders }
    }

    /// The grams, by number.
    pub fn grams(&self) -> &[Gram] {
        &self.grams
    }

    /// A gram's number, if any text holds it.
    pub fn number(&self, gram: Gram) -> Option<u32> {
        let range = gram.range(self.directory.len() - 1);
        (self.directory[range]..self.directory[range + 1]).find(|&number| self.grams[number as usize] == gram)
    }

    /// The texts that hold a gram, in order, each with its count.
    pub fn holders(&self, number: u32) -> &[(u32, u32)] {
        self.holders.get(number as usize)
    }

    /// How often a text holds a gram.
    pub fn count(&self, number: u32, text: u32) -> u32 {
        let holders = self.holders(number);
        holders.binary_search_by_key(&text, |holder| holder.0).map_or(0, |at| holders[at].1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_index_agrees_with_a_map_of_runs(texts in prop::collection::vec(prop::collection::vec(0..6u32, 0..30), 0..8)) {
            let index = GramIndex::new(texts.iter().map(|text| Gram::counted([&text[..]], 3)).collect());
            let mut plain: BTreeMap<&[u32], BTreeMap<u32, u32>> = BTreeMap::new();
            for (number, text) in (0..).zip(&texts) {
                for run in (1..=3).flat_map(|len| text.windows(len)) {
                    *plain.entry(run).or_default().entry(number).or_default() += 1;
                }
            }
            prop_assert_eq!(index.grams().len(), plain.len());
            prop_assert_eq!(index.number(Gram::of(&[6])), None);
            for (run, holders) in plain {
                prop_assert_eq!(Gram::of(run).stem_count(), run.len());
                prop_assert_eq!(index.holders(index.number(Gram::of(run)).unwrap()), Vec::from_iter(holders));
            }
        }
    }
}
