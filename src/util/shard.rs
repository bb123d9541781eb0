//! One machine's share of a job.

use std::ops::Range;
use std::str::FromStr;

/// One of several shares, written `2/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    place: usize,
    count: usize,
}

impl Shard {
    /// Its run of `len` things. The runs of all shards follow each other, and differ in length by one at most.
    pub fn of(self, len: usize) -> Range<usize> {
        len * self.place / self.count..len * (self.place + 1) / self.count
    }

    /// Whether it is the first shard, which also does the work that cannot be split.
    pub fn is_first(self) -> bool {
        self.place == 0
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse::<u16>(), count.parse::<u16>())) {
            Some((Ok(number @ 1..), Ok(count))) if number <= count => {
                Ok(Self { place: usize::from(number) - 1, count: count.into() })
            }
            _ => Err("a shard is K/N with K from 1 to N, such as 2/8"),
        }
    }
}
