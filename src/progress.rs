//! How long work reports on itself, and how it is stopped. The library never prints.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, ReadError, Result};

/// Receives the progress of one task at a time, from any thread.
pub trait Progress: Sync {
    /// A task of so many steps begins, and any earlier one is over.
    fn start(&self, _task: &str, _steps: u64) {}

    /// So many more steps of the current task are done.
    fn advance(&self, _steps: u64) {}

    /// Something that the user should know about the result, such as a picture having been cut.
    fn note(&self, _message: &str) {}

    /// An input could not be read, and the work goes on without it.
    fn skip(&self, _error: &ReadError) {}

    /// Whether the work should stop, as with a [`CancellationToken`]. Once true, it must stay so.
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

impl Progress for Silent {}

/// Stops work from another thread. Pass it in place of [`Silent`], and cancel a clone of it.
///
/// A function that returns a `Result` then gives [`Error::Cancelled`], and nothing unfinished is cached or written. Any
/// other function, such as [`betweenness`](crate::metrics::betweenness), returns early with values that are to be
/// thrown away.
///
/// ```
/// use lexgraph::progress::CancellationToken;
/// use lexgraph::{Error, Input, Sources};
///
/// let token = CancellationToken::default();
/// token.clone().cancel();
/// assert!(matches!(Input::open(&Sources::new(["fixtures"]), &token), Err(Error::Cancelled)));
/// ```
#[derive(Debug, Clone, Default)]
pub struct CancellationToken(Arc<AtomicBool>);

impl CancellationToken {
    /// Stops all work that has this token or a clone of it, at its next step.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Progress for CancellationToken {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Passes on all but the notes, for work that is repeated and would repeat them.
pub(crate) struct WithoutNotes<'p>(pub &'p dyn Progress);

impl Progress for WithoutNotes<'_> {
    fn start(&self, task: &str, steps: u64) {
        self.0.start(task, steps);
    }

    fn advance(&self, steps: u64) {
        self.0.advance(steps);
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// Passes on only cancellation, for work that is one step of a larger task.
pub(crate) struct Step<'p>(pub &'p dyn Progress);

impl Progress for Step<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
