//! An inverted index of stems and of short runs of them.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::util::lists::counted;
use crate::util::options::{refuse, within};

/// The number of parts in which the index is built, each for a range of keys.
const PARTS: usize = 256;

/// To bound memory, each round reads all the texts but builds only enough parts for about this many grams.
const GRAMS_PER_ROUND: usize = 32 << 20;

/// More rounds would save little memory, and time would grow with the square of the text.
const MAX_ROUNDS: usize = 16;

/// The average number of grams under one entry of the directory.
const GRAMS_PER_RANGE: usize = 128;

/// A stem or a run of stems, as a hash. Two of a billion share one with a chance of about one in five.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Gram(#[serde(with = "postcard::fixint::le")] u64);

impl Gram {
    /// The most stems in a gram.
    pub const LONGEST: usize = 7;

    /// The lengths that the options `min_ngrams` and `ngrams` ask for. `usual` is the default of the second.
    pub fn lengths(least: Option<usize>, most: Option<usize>, usual: usize) -> Result<RangeInclusive<usize>> {
        within("min_ngrams", least, 1..=Self::LONGEST)?;
        within("ngrams", most, 1..=Self::LONGEST)?;
        let least = least.unwrap_or(1);
        let lengths = least..=most.unwrap_or(usual.max(least));
        refuse([(lengths.is_empty(), "min_ngrams", "must be at most `ngrams`")]).map(|()| lengths)
    }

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
        Self::counted_in(&(0..PARTS), runs, &(1..=longest))
    }

    fn counted_in<'r>(
        parts: &Range<usize>,
        runs: impl IntoIterator<Item = &'r [u32]>,
        lengths: &RangeInclusive<usize>,
    ) -> Vec<(Self, u32)> {
        let (mut grams, is_wanted) = (Vec::new(), |gram: &Self| parts.contains(&gram.range(PARTS)));
        for run in runs {
            lengths.clone().for_each(|len| grams.extend(run.windows(len).map(Self::of).filter(is_wanted)));
        }
        let mut counted = counted(grams);
        counted.shrink_to_fit();
        counted
    }

    /// Which of `count` equal ranges of keys it is in.
    fn range(self, count: usize) -> usize {
        ((u128::from(self.0) * count as u128) >> 64) as usize
    }
}

/// A text's number, and how often it holds a gram.
type Posting = (u32, u32);

/// The grams of some texts, numbered in order, and the texts that hold each.
#[derive(Debug, Serialize, Deserialize)]
pub struct GramIndex {
    /// Each with the end of its postings, so that reading one page gives a gram's document frequency.
    grams: Vec<(Gram, usize)>,
    /// The first gram in each of many ranges of keys, which spares a search of them all.
    directory: Vec<u32>,
    holders: Vec<Posting>,
}

impl GramIndex {
    /// Indexes the grams of some `lengths` in `count` texts, each of which is some `runs` of stems.
    pub fn new<'r, R: IntoIterator<Item = &'r [u32]>>(
        count: usize,
        runs: impl Fn(usize) -> R + Sync,
        lengths: &RangeInclusive<usize>,
    ) -> Self {
        let stems: usize = (0..count).flat_map(&runs).map(<[u32]>::len).sum();
        let rounds = (stems * lengths.clone().count()).div_ceil(GRAMS_PER_ROUND).clamp(1, MAX_ROUNDS);
        Self::in_rounds(rounds, count, runs, lengths)
    }

    fn in_rounds<'r, R: IntoIterator<Item = &'r [u32]>>(
        rounds: usize,
        count: usize,
        runs: impl Fn(usize) -> R + Sync,
        lengths: &RangeInclusive<usize>,
    ) -> Self {
        let (mut grams, mut postings) = (Vec::new(), Vec::new());
        for round in 0..rounds {
            let wanted = round * PARTS / rounds..(round + 1) * PARTS / rounds;
            let texts =
                (0..count).into_par_iter().map(|text| (text as u32, Gram::counted_in(&wanted, runs(text), lengths)));
            let texts: Vec<_> = texts.filter(|text| !text.1.is_empty()).collect();
            let parts: Vec<_> = wanted.clone().into_par_iter().map(|part| index_part(&texts, part)).collect();
            drop(texts);
            if round == 0 {
                // Keys are spread evenly, so the first round shows the room that all need.
                let room = |len: usize| len * PARTS / wanted.len() * if rounds > 1 { 5 } else { 4 } / 4;
                grams.reserve_exact(room(parts.iter().map(|part| part.0.len()).sum()));
                postings.reserve_exact(room(parts.iter().map(|part| part.1.len()).sum()));
            }
            for (part_grams, part_postings) in parts {
                grams.extend(part_grams.into_iter().map(|(gram, end)| (gram, postings.len() + end)));
                postings.extend(part_postings);
            }
        }
        let ranges = grams.len() / GRAMS_PER_RANGE + 1;
        let mut directory = Vec::with_capacity(ranges + 1);
        (0..).zip(&grams).for_each(|(number, (gram, _))| directory.resize(gram.range(ranges) + 1, number));
        directory.resize(ranges + 1, grams.len() as u32);
        Self { grams, directory, holders: postings }
    }

    /// The number of distinct grams.
    pub fn gram_count(&self) -> usize {
        self.grams.len()
    }

    /// A gram's number, if any text holds it.
    pub fn number(&self, gram: Gram) -> Option<u32> {
        let ranges = self.directory.len() - 1;
        let [start, end] = [0, 1].map(|next| self.directory[gram.range(ranges) + next] as usize);
        // Keys are uniform hashes, so interpolation gives a close first guess at the position.
        let mut number = start + Gram(gram.0.wrapping_mul(ranges as u64)).range(end - start);
        while number > start && self.grams[number].0 > gram {
            number -= 1;
        }
        while number < end && self.grams[number].0 < gram {
            number += 1;
        }
        (number < end && self.grams[number].0 == gram).then_some(number as u32)
    }

    #[inline]
    fn places(&self, number: u32) -> Range<usize> {
        number.checked_sub(1).map_or(0, |previous| self.grams[previous as usize].1)..self.grams[number as usize].1
    }

    /// A gram's postings: the texts that contain it, in order, each with its count.
    pub fn postings(&self, number: u32) -> &[Posting] {
        &self.holders[self.places(number)]
    }

    /// A gram's document frequency: the number of texts that contain it.
    pub fn document_frequency(&self, number: u32) -> usize {
        self.places(number).len()
    }
}

/// The grams of one part, each with the end of its postings, and those postings.
fn index_part(texts: &[(u32, Vec<(Gram, u32)>)], part: usize) -> (Vec<(Gram, usize)>, Vec<Posting>) {
    let mut entries = Vec::new();
    for (text, grams) in texts {
        let in_part = &grams[grams.partition_point(|entry| entry.0.range(PARTS) < part)..];
        let in_part = in_part.iter().take_while(|entry| entry.0.range(PARTS) == part);
        entries.extend(in_part.map(|&(gram, count)| (gram, *text, count)));
    }
    entries.sort_unstable_by_key(|&(gram, text, _)| u128::from(gram.0) << 32 | u128::from(text));
    let (mut grams, mut postings) = (Vec::new(), Vec::with_capacity(entries.len()));
    for same in entries.chunk_by(|a, b| a.0 == b.0) {
        postings.extend(same.iter().map(|&(_, text, count)| (text, count)));
        grams.push((same[0].0, postings.len()));
    }
    (grams, postings)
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
        fn the_index_agrees_with_a_map_of_runs(texts in prop::collection::vec(prop::collection::vec(0..6u32, 0..30), 0..18), rounds in 1..4_usize) {
            let index = GramIndex::in_rounds(rounds, texts.len(), |text| [&texts[text][..]], &(1..=3));
            let mut plain: BTreeMap<&[u32], BTreeMap<u32, u32>> = BTreeMap::new();
            for (number, text) in (0..).zip(&texts) {
                for run in (1..=3).flat_map(|len| text.windows(len)) {
                    *plain.entry(run).or_default().entry(number).or_default() += 1;
                }
            }
            prop_assert_eq!(index.gram_count(), plain.len());
            prop_assert_eq!(index.number(Gram::of(&[6])), None);
            for (run, holders) in plain {
                prop_assert_eq!(Gram::of(run).stem_count(), run.len());
                prop_assert_eq!(index.postings(index.number(Gram::of(run)).unwrap()), Vec::from_iter(holders));
            }
        }
    }
}
