//! The command line: arguments in, a call to [`commands`](crate::commands), the result out.
//!
//! It is the one part of the library that prints. The program and the Python package both start here.

pub(crate) mod answer;
pub(crate) mod arguments;
pub(crate) mod output;
mod progress;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::Parser;

use self::arguments::{Arguments, Command};
use self::output::Output;
use self::progress::Terminal;
use crate::commands::Input;
use crate::corpus::Corpus;
use crate::error::{Error, Result, catching};
use crate::progress::Progress;

const DONE: u8 = 0;
const FAILED: u8 = 1;
const WRONG_CALL: u8 = 2;
const SOME_UNREADABLE: u8 = 3;

/// Runs a command line, whose first word is the program's name, and gives the exit status. The process is to end then.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(message) => {
            return message.print().map_or(FAILED, |()| if message.use_stderr() { WRONG_CALL } else { DONE });
        }
    };
    let terminal = Terminal::default();
    let outcome = arguments.in_pool(|| run(&arguments.command, &terminal));
    terminal.finish();
    match outcome {
        Ok(()) if terminal.has_skipped() => SOME_UNREADABLE,
        Ok(()) => DONE,
        Err(Error::Write { source, .. }) if source.kind() == ErrorKind::BrokenPipe => DONE,
        Err(error) => {
            terminal.note(&format!("error: {error}"));
            if matches!(error, Error::Usage(_)) { WRONG_CALL } else { FAILED }
        }
    }
}

impl Arguments {
    /// Does `work` on as many threads as were asked for.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        // The first thread of a program has this much, and the readers of nested formats count on it.
        const STACK: usize = 8 << 20;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).stack_size(STACK);
        pool.build().map_err(|error| Error::Usage(format!("--threads: {error}")))?.install(|| catching(work))
    }
}

fn run(command: &Command, terminal: &Terminal) -> Result<()> {
    command.check()?;
    let (sources, output) = command.ends();
    let input = sources.map(|sources| Input::open(sources, terminal)).transpose()?;
    input.iter().flat_map(|input| &input.skipped.unreadable).for_each(|error| terminal.skip(error));
    let answer = command.answer(input.as_ref(), terminal)?;
    terminal.finish();
    output.unwrap_or(&Output::default()).deliver(&answer, &command.guard(input.as_ref()), terminal)?;
    // The process is about to end, and freeing a corpus piece by piece takes a tenth as long as reading it.
    if !input.as_ref().and_then(Input::corpus).is_some_and(Corpus::has_open_files) {
        std::mem::forget(input);
    }
    Ok(())
}
