//! How long work reports on itself. The library never prints.

use crate::error::{Error, ReadError, Result};

/// Receives the progress of one task at a time, from any thread.
pub trait Progress: Sync {
    /// A task of `steps` steps begins, and any earlier one is over.
    fn start(&self, task: &str, steps: u64);

    /// `steps` more steps of the current task are done.
    fn advance(&self, steps: u64);

    /// Something that the user should know about the result, such as a picture having been cut.
    fn note(&self, _message: &str) {}

    /// An input could not be read, and the work goes on without it.
    fn skip(&self, _error: &ReadError) {}

    /// Whether the work should stop.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Fails if the work should stop.
    fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Ignores all progress.
#[derive(Debug, Clone, Copy, Default)]
pub struct Silent;

impl Progress for Silent {
    fn start(&self, _task: &str, _steps: u64) {}

    fn advance(&self, _steps: u64) {}
}
