//! Many values that are each made on first use, of which few may ever be.

use std::sync::OnceLock;

/// Room is made for so many cells at a time.
const BLOCK: usize = 256;

#[derive(Debug)]
pub(crate) struct Cells<T>(Vec<OnceLock<Box<[OnceLock<T>; BLOCK]>>>);

impl<T> Cells<T> {
    pub fn new(count: usize) -> Self {
        Self((0..count.div_ceil(BLOCK)).map(|_| OnceLock::new()).collect())
    }

    /// Other threads wait while `make` runs, so it must start no parallel work.
    #[inline]
    pub fn get_or_init(&self, cell: usize, make: impl FnOnce() -> T) -> &T {
        let block = self.0[cell / BLOCK].get_or_init(|| Box::new(std::array::from_fn(|_| OnceLock::new())));
        block[cell % BLOCK].get_or_init(make)
    }
}
