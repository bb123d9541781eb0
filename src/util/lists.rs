//! Many short lists in one allocation, and what is done with sorted ones.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// Lists, end to end in one array.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lists<T = u32> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Allocates exactly once, and frees each list as it is copied.
    pub fn of(lists: Vec<Vec<T>>) -> Self {
        let mut all = Self::default();
        all.items.reserve_exact(lists.iter().map(Vec::len).sum());
        lists.into_iter().for_each(|list| all.push(&list));
        all
    }

    /// Keeps as much of the start of each list as `kept` says, which is given its number and may reorder it.
    pub fn shorten(&mut self, mut kept: impl FnMut(usize, &mut [T]) -> usize) {
        let (items, mut start, mut len) = (&mut self.items, 0, 0);
        for (number, end) in self.ends.iter_mut().enumerate() {
            let count = kept(number, &mut items[start..*end]);
            items.copy_within(start..start + count, len);
            len += count;
            start = std::mem::replace(end, len);
        }
        items.truncate(len);
    }

    pub fn push(&mut self, list: &[T]) {
        self.items.extend_from_slice(list);
        self.ends.push(self.items.len());
    }

    pub fn push_from(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.ends.push(self.items.len());
    }

    /// Makes just enough room to append these.
    pub fn reserve<'o>(&mut self, others: impl Iterator<Item = &'o Self> + Clone)
    where
        T: 'o,
    {
        self.items.reserve_exact(others.clone().map(|other| other.items.len()).sum());
        self.ends.reserve_exact(others.map(Self::len).sum());
    }

    /// Adds all of another's lists.
    pub fn append(&mut self, other: &Self) {
        let start = self.items.len();
        self.items.extend_from_slice(&other.items);
        self.ends.extend(other.ends.iter().map(|end| start + end));
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, list: usize) -> &[T] {
        self.joined(list..list + 1)
    }

    /// The items of some consecutive lists.
    pub fn joined(&self, lists: Range<usize>) -> &[T] {
        let start = |list: usize| list.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.items[start(lists.start)..start(lists.end)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|list| self.get(list))
    }

    /// Distributes the items among `count` new lists, in order. `place` takes the number of an item's list and the
    /// item, and gives the number of the new list and what goes there.
    pub fn bucketed<U: Copy + Default>(&self, count: usize, place: impl Fn(u32, T) -> (usize, U)) -> Lists<U> {
        let each = || (0..).zip(self.iter()).flat_map(|(number, list)| list.iter().map(move |&item| (number, item)));
        let mut ends = vec![0; count];
        each().for_each(|(number, item)| ends[place(number, item).0] += 1);
        // Each end starts at its list's beginning, and moves along as the list fills.
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut items = vec![U::default(); self.items.len()];
        each().for_each(|(number, item)| {
            let (list, placed) = place(number, item);
            items[ends[list]] = placed;
            ends[list] += 1;
        });
        Lists { items, ends }
    }
}

impl Lists {
    /// For each item below `item_count`, the lists that hold it, in order.
    pub fn transposed(&self, item_count: usize) -> Self {
        self.bucketed(item_count, |list, item| (item as usize, list))
    }
}

impl<T: Copy, L: AsRef<[T]>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.push(list.as_ref()));
        all
    }
}

/// A few items without their repeats, in the order of their first use.
pub(crate) fn distinct<T: Copy + PartialEq>(items: &[T]) -> Vec<T> {
    (0..items.len()).filter(|&at| !items[..at].contains(&items[at])).map(|at| items[at]).collect()
}

/// The distinct items in order, each with the number of times that it occurs.
pub(crate) fn counted<T: Copy + Ord>(mut items: Vec<T>) -> Vec<(T, u32)> {
    items.sort_unstable();
    items.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect()
}

/// The keys that two lists in order of key share, each with its value in the first and in the second.
pub(crate) fn shared<'l, V: Copy>(a: &'l [(u32, V)], b: &'l [(u32, V)]) -> impl Iterator<Item = (u32, V, V)> + 'l {
    let mut rest = b.iter().peekable();
    a.iter().filter_map(move |&(key, value)| {
        while rest.next_if(|other| other.0 < key).is_some() {}
        rest.next_if(|other| other.0 == key).map(|other| (key, value, other.1))
    })
}

/// The names that have only one value.
pub(crate) fn unambiguous<'n, T: Copy + PartialEq>(names: impl Iterator<Item = (&'n str, T)>) -> HashMap<&'n str, T> {
    let mut all: HashMap<&str, Option<T>> = HashMap::default();
    for (name, value) in names {
        all.entry(name).and_modify(|entry| *entry = entry.filter(|&earlier| earlier == value)).or_insert(Some(value));
    }
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
