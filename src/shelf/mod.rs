//! A vector whose items may lie in a corpus file, from which they are read a page at a time, on first use.

mod cells;
mod packing;
mod pages;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Deref, Index, Range};
use std::sync::{Arc, OnceLock};

pub(crate) use self::cells::Cells;
pub(crate) use self::packing::{PageSink, in_pages, pack, unpack};
use self::pages::Pages;
pub(crate) use self::pages::{Handle, PageSource};

/// A sequence of items. Its own methods read only the pages that they need; as a slice, it is read whole.
pub struct Shelf<T> {
    stored: Option<Arc<Pages<T>>>,
    /// The items after the stored ones.
    own: Vec<T>,
    /// Both together, if there are both and a slice was asked for.
    joined: OnceLock<Vec<T>>,
}

impl<T> Shelf<T> {
    fn stored_len(&self) -> usize {
        self.stored.as_ref().map_or(0, |stored| stored.len())
    }

    /// The number of items.
    #[inline]
    pub fn len(&self) -> usize {
        self.stored_len() + self.own.len()
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at a position, if there is one.
    #[inline]
    pub fn get(&self, position: usize) -> Option<&T> {
        (position < self.len()).then(|| &self[position])
    }

    /// The items in order.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter { shelf: self, rest: 0..self.len() }
    }

    /// Some consecutive items, which are all stored ones or all added ones.
    #[inline]
    pub(crate) fn slice(&self, range: Range<usize>) -> &[T] {
        match &self.stored {
            None => &self.own[range],
            Some(stored) if range.start < stored.len() => stored.slice(range),
            Some(stored) => &self.own[range.start - stored.len()..range.end - stored.len()],
        }
    }

    /// The first position in `range` whose item is not `is_before`, where all that are come first.
    pub(crate) fn partition_point_in(&self, mut range: Range<usize>, is_before: impl Fn(&T) -> bool) -> usize {
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            range = if is_before(&self[middle]) { middle + 1..range.end } else { range.start..middle };
        }
        range.start
    }

    /// The position in `range` of the item that `compare` finds equal to what is sought, where they are in its order.
    pub(crate) fn search_in(&self, range: Range<usize>, compare: impl Fn(&T) -> Ordering) -> Option<usize> {
        let position = self.partition_point_in(range.clone(), |item| compare(item).is_lt());
        (position < range.end && compare(&self[position]).is_eq()).then_some(position)
    }

    /// As [`search_in`](Self::search_in), among all items.
    pub(crate) fn search(&self, compare: impl Fn(&T) -> Ordering) -> Option<usize> {
        self.search_in(0..self.len(), compare)
    }

    /// The items that are in memory, for adding more after them.
    #[inline]
    pub(crate) fn tail(&mut self) -> &mut Vec<T> {
        if self.stored.is_some() {
            self.joined.take();
        }
        &mut self.own
    }

    /// All the items.
    pub fn into_vec(mut self) -> Vec<T> {
        std::mem::take(self.to_mut())
    }

    /// All the items, in memory, for changing them.
    pub fn to_mut(&mut self) -> &mut Vec<T> {
        if let Some(stored) = self.stored.take() {
            self.own.splice(..0, stored.read_all());
            self.joined.take();
        }
        &mut self.own
    }
}

impl<T> Index<usize> for Shelf<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: usize) -> &T {
        match &self.stored {
            None => &self.own[position],
            Some(stored) if position < stored.len() => stored.item(position),
            Some(stored) => &self.own[position - stored.len()],
        }
    }
}

impl<T: Clone> Deref for Shelf<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.stored {
            None => &self.own,
            Some(stored) if self.own.is_empty() => stored.whole(),
            Some(stored) => self.joined.get_or_init(|| [&stored.read_all(), &self.own[..]].concat()),
        }
    }
}

/// The items of a [`Shelf`].
#[derive(Debug)]
pub struct Iter<'s, T> {
    shelf: &'s Shelf<T>,
    rest: Range<usize>,
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { shelf: self.shelf, rest: self.rest.clone() }
    }
}

impl<'s, T> Iterator for Iter<'s, T> {
    type Item = &'s T;

    fn next(&mut self) -> Option<&'s T> {
        self.rest.next().map(|position| &self.shelf[position])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<'s, T> IntoIterator for &'s Shelf<T> {
    type Item = &'s T;
    type IntoIter = Iter<'s, T>;

    fn into_iter(self) -> Iter<'s, T> {
        self.iter()
    }
}

impl<T> From<Vec<T>> for Shelf<T> {
    fn from(own: Vec<T>) -> Self {
        Self { stored: None, own, joined: OnceLock::new() }
    }
}

impl<T> FromIterator<T> for Shelf<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Clone> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        Self { stored: self.stored.clone(), ..self.own.clone().into() }
    }
}

impl<T: PartialEq> PartialEq for Shelf<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<T: Eq> Eq for Shelf<T> {}

impl<T: fmt::Debug> fmt::Debug for Shelf<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shelf").field("stored", &self.stored_len()).field("own", &self.own).finish()
    }
}
