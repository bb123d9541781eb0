//! Keys that stand for the ids of nodes while edges are gathered, and the nodes that they become.

use std::cmp::Ordering;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::graph::NodeId;

/// An id that is a whole number below this serves as the key itself, so most large edge lists need no hash look-up.
/// Other ids get keys from here on.
pub(super) const FIRST_NAME: u32 = 1 << 28;

/// The id as a key, if it is a small enough whole number without leading zeros.
#[inline]
pub(super) fn numeric_key(id: &[u8]) -> Option<u32> {
    if !matches!(id, [b'0'] | [b'1'..=b'9', ..]) || id.len() > 9 {
        return None;
    }
    let number =
        id.iter().try_fold(0, |number, byte| byte.is_ascii_digit().then(|| 10 * number + u32::from(byte - b'0')));
    number.filter(|&number| number < FIRST_NAME)
}

/// Orders ids as text, but those that are whole numbers by their value, and first.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let digits = |id: &str| if id.bytes().all(|byte| byte.is_ascii_digit()) { id.len() } else { usize::MAX };
    (digits(a), a).cmp(&(digits(b), b))
}

/// The ids that have been seen.
#[derive(Default)]
pub(super) struct NodeKeys {
    /// A bit for each numeric key.
    numbers: Vec<u64>,
    names: HashMap<String, u32>,
}

impl NodeKeys {
    pub fn add(&mut self, id: &str) -> u32 {
        if let Some(key) = numeric_key(id.as_bytes()) {
            self.add_numeric(key);
            return key;
        }
        self.names.get(id).copied().unwrap_or_else(|| {
            let next = FIRST_NAME + self.names.len() as u32;
            self.names.insert(id.to_owned(), next);
            next
        })
    }

    /// Adds what [`numeric_key`] gave.
    #[inline]
    pub fn add_numeric(&mut self, key: u32) {
        let word = key as usize / 64;
        if word >= self.numbers.len() {
            self.numbers.resize(word + 1, 0);
        }
        self.numbers[word] |= 1 << (key % 64);
    }

    /// The ids in natural order, and a function from a key to its place among them.
    pub fn finish(self) -> (Vec<String>, impl Fn(u32) -> NodeId + Sync) {
        let Self { numbers, names } = self;
        let (mut ids, mut before) = (Vec::new(), Vec::with_capacity(numbers.len()));
        ids.reserve_exact(names.len() + numbers.iter().map(|word| word.count_ones() as usize).sum::<usize>());
        for (first, &word) in (0_u32..).step_by(64).zip(&numbers) {
            before.push(ids.len() as u32);
            let bits = (word.trailing_zeros()..64).filter(|bit| word >> bit & 1 == 1);
            ids.extend(bits.map(|bit| itoa::Buffer::new().format(first + bit).to_owned()));
        }
        let number_count = ids.len() as u32;
        // Without names the numbers are in order already, and this stays empty.
        let mut places = Vec::new();
        if !names.is_empty() {
            let names = names.into_iter().map(|(name, key)| (name, key - FIRST_NAME + number_count));
            let mut all: Vec<(String, u32)> = ids.drain(..).zip(0..).chain(names).collect();
            all.par_sort_unstable_by(|a, b| natural_order(&a.0, &b.0));
            places.resize(all.len(), 0);
            (0..).zip(&all).for_each(|(place, (_, unsorted))| places[*unsorted as usize] = place);
            ids.extend(all.into_iter().map(|(id, _)| id));
        }
        let place = move |key: u32| {
            let word = key as usize / 64;
            let unsorted = match key.checked_sub(FIRST_NAME) {
                Some(name) => number_count + name,
                None => before[word] + (numbers[word] & ((1 << (key % 64)) - 1)).count_ones(),
            };
            places.get(unsorted as usize).copied().unwrap_or(unsorted)
        };
        (ids, place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_names_come_out_in_one_natural_order() {
        let mixed = ["b", "64", "007", "9", "268435456", "0", "a", "63", "9", "1000", "99999999999", "00", "-1"];
        for given in [&mixed[..], &["700", "64", "0", "63", "64"]] {
            let mut all = NodeKeys::default();
            let keys: Vec<u32> = given.iter().map(|id| all.add(id)).collect();
            let (ids, place) = all.finish();
            let mut sorted = given.to_vec();
            sorted.sort_by(|a, b| natural_order(a, b));
            sorted.dedup();
            assert_eq!(ids, sorted);
            assert_eq!(keys.iter().map(|&key| &ids[place(key) as usize]).collect::<Vec<_>>(), given);
        }
    }
}
