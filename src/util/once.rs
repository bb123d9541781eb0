//! Values that are made on first use, by parallel work.

use std::sync::OnceLock;

/// Unlike `get_or_init`, this never waits: a thread that waits for parallel work takes on other work, which may ask
/// again. Two threads may both make the value, so ask once before starting parallel work.
pub(crate) fn made_once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}

/// As [`made_once`], for work that may fail.
pub(crate) fn try_made_once<T, E>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    cell.get().map_or_else(|| make().map(|value| cell.get_or_init(|| value)), Ok)
}
