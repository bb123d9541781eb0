//! Runs work without the GIL, and stops it on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::prelude::*;

use super::errors::exception;
use crate::error::{Error, ReadError, Result, abandon};
use crate::progress::Progress;

/// Python looks for a signal this often.
const PATIENCE: Duration = Duration::from_millis(50);

/// Passes notes on to the calling thread, and ends the work at its next step once it is told to.
struct Watch<'w> {
    /// Each with whether it is about a file that was skipped.
    notes: Sender<(String, bool)>,
    is_stopped: &'w AtomicBool,
}

impl Progress for Watch<'_> {
    fn start(&self, _task: &str, _steps: u64) {
        self.advance(0);
    }

    fn advance(&self, _steps: u64) {
        if self.is_stopped.load(Ordering::Relaxed) {
            abandon(Error::Cancelled);
        }
    }

    fn note(&self, message: &str) {
        _ = self.notes.send((message.to_owned(), false));
    }

    fn skip(&self, error: &ReadError) {
        _ = self.notes.send((error.to_string(), true));
    }
}

/// Does `work` on another thread, since only the main one hears of signals. `tell` is called with each note.
pub(super) fn watched<T: Send>(
    tell: &Bound<'_, PyAny>,
    work: impl FnOnce(&dyn Progress) -> Result<T> + Send,
) -> PyResult<T> {
    let (py, tell, is_stopped) = (tell.py(), tell.clone().unbind(), AtomicBool::new(false));
    py.detach(|| {
        std::thread::scope(|scope| {
            let (notes, heard) = mpsc::channel();
            let watch = Watch { notes, is_stopped: &is_stopped };
            let worker = scope.spawn(move || work(&watch));
            loop {
                let outcome = match heard.recv_timeout(PATIENCE) {
                    Ok(note) => Python::attach(|py| tell.call1(py, note).map(drop)),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals()),
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                outcome.inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(exception)
        })
    })
}
