//! Progress bars and notes on standard error.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::arguments::with_flag_names;
use crate::error::ReadError;
use crate::progress::Progress;
use crate::write::printable;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Terminal {
    task: RwLock<Option<(ProgressBar, Instant)>>,
    has_skipped: AtomicBool,
    /// What the user typed with a backtick in it, which messages may repeat.
    words: Vec<String>,
}

impl Terminal {
    pub fn new(words: &[OsString]) -> Self {
        let words = words.iter().map(|word| word.to_string_lossy().into_owned()).filter(|word| word.contains('`'));
        Self { words: words.collect(), ..Self::default() }
    }

    /// Prints a message, which may be about a file.
    pub fn tell(&self, message: &str, file: Option<&Path>) {
        self.finish();
        let own = Vec::from_iter(file.map(|path| path.display().to_string()).into_iter().chain(self.words.clone()));
        // With standard error closed there is nobody to tell.
        let _ = writeln!(std::io::stderr(), "{}", printable(&with_flag_names(message, &own)));
    }

    /// Clears the bar.
    pub fn finish(&self) {
        self.replace(None);
    }

    /// Whether any input could not be read.
    pub fn has_skipped(&self) -> bool {
        self.has_skipped.load(Ordering::Relaxed)
    }

    fn replace(&self, task: Option<(ProgressBar, Instant)>) {
        if let Some((bar, _)) = self.task.write().ok().and_then(|mut current| std::mem::replace(&mut *current, task)) {
            bar.finish_and_clear();
        }
    }
}

impl Progress for Terminal {
    fn start(&self, task: &str, steps: u64) {
        if ProgressDrawTarget::stderr().is_hidden() {
            return;
        }
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left").expect("a fixed template");
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        self.replace(Some((bar.with_style(style).with_message(task.to_owned()), Instant::now())));
    }

    fn advance(&self, steps: u64) {
        if let Ok(Some((bar, started))) = self.task.read().as_deref() {
            if bar.is_hidden() && started.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(steps);
        }
    }

    fn skip(&self, error: &ReadError) {
        self.has_skipped.store(true, Ordering::Relaxed);
        self.tell(&format!("skipped {error}"), Some(&error.path));
    }

    fn note(&self, message: &str) {
        self.tell(message, None);
    }
}
