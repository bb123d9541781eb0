//! The stored items of a shelf, and those of its pages that have been read.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use elsa::sync::FrozenMap;
use serde::{Deserialize, Serialize};

use super::Cells;

/// So many pages are fetched at a time.
const RUN: usize = 256;

/// Adds the items of a page to a vector, unless its bytes are not those of a page.
pub(super) type Decode<T> = fn(&[u8], &mut Vec<T>) -> Option<()>;

/// Where pages come from.
pub(crate) trait PageSource: Send + Sync {
    /// Gives these pages to `decode`, in order. If it cannot, or `decode` cannot, the command is abandoned.
    fn read(&self, numbers: Range<usize>, decode: &mut dyn FnMut(&[u8]) -> Option<()>);
}

/// What stands for a shelf in the bytes of a value.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Handle {
    /// The number of its first page. The others follow.
    pub first: usize,
    pub len: usize,
    /// A page is two to this power of items, end to end.
    pub page_bits: u32,
}

pub(super) struct Pages<T> {
    handle: Handle,
    source: Arc<dyn PageSource>,
    decode: Decode<T>,
    pages: Cells<Box<[T]>>,
    /// The slices that reach over the end of a page.
    spanning: FrozenMap<Range<usize>, Box<[T]>>,
    whole: OnceLock<Vec<T>>,
}

impl<T> Pages<T> {
    pub fn new(handle: Handle, source: Arc<dyn PageSource>, decode: Decode<T>) -> Self {
        let pages = Cells::new(handle.len.div_ceil(1 << handle.page_bits));
        Self { handle, source, decode, pages, spanning: FrozenMap::new(), whole: OnceLock::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.handle.len
    }

    /// The page of a position, and its place there.
    fn place(&self, position: usize) -> (usize, usize) {
        (position >> self.handle.page_bits, position & ((1 << self.handle.page_bits) - 1))
    }

    fn page(&self, page: usize) -> &[T] {
        self.pages.get_or_init(page, || self.read(page..page + 1).into())
    }

    #[inline(never)]
    pub fn item(&self, position: usize) -> &T {
        let (page, place) = self.place(position);
        self.whole.get().map_or_else(|| &self.page(page)[place], |whole| &whole[position])
    }

    #[inline(never)]
    pub fn slice(&self, range: Range<usize>) -> &[T] {
        if range.is_empty() {
            return &[];
        }
        if let Some(whole) = self.whole.get() {
            return &whole[range];
        }
        let ((first, start), (last, end)) = (self.place(range.start), self.place(range.end - 1));
        if first == last {
            return &self.page(first)[start..=end];
        }
        self.spanning.get(&range).unwrap_or_else(|| {
            let items = self.read(first..last + 1).drain(start..start + range.len()).collect();
            self.spanning.insert(range, items)
        })
    }

    pub fn whole(&self) -> &[T] {
        self.whole.get_or_init(|| self.read_all())
    }

    pub fn read_all(&self) -> Vec<T> {
        self.read(0..self.len().div_ceil(1 << self.handle.page_bits))
    }

    fn read(&self, pages: Range<usize>) -> Vec<T> {
        let mut items = Vec::with_capacity((pages.len() << self.handle.page_bits).min(self.len()));
        for start in pages.clone().step_by(RUN) {
            let numbers = self.handle.first + start..self.handle.first + pages.end.min(start + RUN);
            self.source.read(numbers, &mut |bytes| (self.decode)(bytes, &mut items));
        }
        items
    }
}
