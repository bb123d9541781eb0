//! Runs work without the GIL, and stops it on Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::prelude::*;

use super::errors::exception;
use crate::error::{ReadError, Result};
use crate::progress::{CancellationToken, Progress};

/// Python looks for a signal this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Passes notes on to the calling thread, which may cancel the work.
struct Watch {
    /// Each with whether it is about a file that was skipped.
    notes: Sender<(String, bool)>,
    token: CancellationToken,
}

impl Progress for Watch {
    fn is_cancelled(&self) -> bool {
        self.token.is_cancelled()
    }

    fn note(&self, message: &str) {
        _ = self.notes.send((message.to_owned(), false));
    }

    fn skip(&self, error: &ReadError) {
        _ = self.notes.send((error.to_string(), true));
    }
}

/// Does `work` on another thread, since only the main one receives signals. `tell` is called with each note.
pub(super) fn watched<T: Send>(
    tell: &Bound<'_, PyAny>,
    work: impl FnOnce(&dyn Progress) -> Result<T> + Send,
) -> PyResult<T> {
    let (py, tell, token) = (tell.py(), tell.clone().unbind(), CancellationToken::default());
    py.detach(|| {
        std::thread::scope(|scope| {
            let (notes, receiver) = mpsc::channel();
            let watch = Watch { notes, token: token.clone() };
            let worker = scope.spawn(move || work(&watch));
            loop {
                let outcome = match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(note) => Python::attach(|py| tell.call1(py, note).map(drop)),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals()),
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                outcome.inspect_err(|_| token.cancel())?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(exception)
        })
    })
}
