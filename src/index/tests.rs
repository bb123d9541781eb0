use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

type Plain = BTreeMap<u64, BTreeMap<u32, Vec<u32>>>;

/// Few parts and few families, so that lists are long and blocks are full.
fn key(word: u64) -> u64 {
    (word % 3) << 62 | (word % 200) << 24 | word
}

fn run(plain: &Plain) -> Segment {
    let mut segment = SegmentWriter::new(0);
    for (&key, texts) in plain {
        let mut list = ListWriter::default();
        for (&number, places) in texts {
            let mut positions = Vec::new();
            put_positions(&mut positions, places.iter().copied());
            list.push(Posting { number, count: places.len() as u32, positions: &positions });
        }
        segment.push(key, &list);
    }
    segment.finish()
}

fn plain(texts: impl Iterator<Item = (u32, Vec<u64>)>) -> Plain {
    let mut plain = Plain::new();
    for (number, words) in texts {
        for (position, word) in (0..).step_by(70).zip(words) {
            plain.entry(key(word)).or_default().entry(number).or_default().push(position);
        }
    }
    plain
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn merged_segments_agree_with_a_map(texts in prop::collection::vec(prop::collection::vec(prop_oneof![0..4u64, 0..900u64], 0..300), 0..30)) {
        let numbered = || (0..).step_by(50).zip(texts.iter().cloned());
        let runs = (0..3).map(|share| run(&plain(numbered().skip(share).step_by(3))));
        let whole = Segment::merged(runs.collect());
        let renumber = |number: u32| (number != 100).then(|| 5000 - number);
        let part = |part| merge(&[MergeInput { part, renumber: Some(&renumber) }], Layout::STORED);
        let renumbered = Segment(whole.0.into_iter().map(part).collect());
        let expected = plain(numbered().filter_map(|(number, words)| Some((renumber(number)?, words))));
        let keys: Vec<u64> = (0..901).map(key).collect();
        let [exact, families] = [u64::MAX, FAMILY].map(|mask| Found::new(&renumbered, &keys, mask).unwrap());
        for (position, key) in keys.iter().enumerate() {
            let lists: Vec<_> = exact.lists(position).map(Result::unwrap).collect();
            let read = lists.iter().flat_map(|list| postings(list)).map(|it| (it.number, it.positions().collect()));
            let texts = expected.get(key).cloned().unwrap_or_default();
            prop_assert_eq!(exact.sizes[position], (texts.len() as u32, texts.values().map(|it| it.len() as u64).sum()));
            prop_assert_eq!(read.collect::<Vec<(u32, Vec<u32>)>>(), Vec::from_iter(texts));
            let family = expected.range(key & FAMILY..=key | !FAMILY).map(|(_, texts)| texts.len() as u32);
            prop_assert_eq!(families.sizes[position].0, family.sum::<u32>());
        }
    }
}

#[test]
fn pairs_lead_from_keys_to_numbers() {
    let segment = Segment::of_pairs(vec![(7 << 60, 9), (1 << 16, 2), (7 << 60, 3), (7 << 60, 9)]);
    let found = Found::new(&segment, &[1 << 16, 2 << 16, 7 << 60], u64::MAX).unwrap();
    assert_eq!([0..1, 1..2, 2..3, 0..3].map(|keys| found.numbers(keys).unwrap()), [&[2][..], &[], &[3, 9], &[2, 3, 9]]);
}
