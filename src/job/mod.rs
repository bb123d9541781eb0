//! A command with its sources and its outputs. The program fills one from its arguments, and Python from keywords.
//!
//! All that is about files is here, so that [`commands`](crate::commands) take and give only values.

mod answer;
mod command;
mod ends;
mod files;
mod output;
mod run;

pub(crate) use self::command::Command;
pub(crate) use self::output::Output;
#[cfg(feature = "python")]
pub(crate) use self::{
    answer::Answer,
    output::{Format, check_dense},
};
use crate::error::{Error, Result};
use crate::util::options::within;

/// Does `work` on so many threads, or else on one for each core.
pub(crate) fn in_pool<T: Send>(threads: Option<usize>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // The first thread of a program has this much, and the readers of nested formats count on it.
    const STACK: usize = 8 << 20;
    within("threads", threads, 1..=1024)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK);
    pool.build().map_err(|error| Error::option("threads", format!("cannot be started: {error}")))?.install(work)
}
