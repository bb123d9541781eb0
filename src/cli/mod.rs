//! The command line: arguments in, a call to [`commands`](crate::commands), the result out.
//!
//! It is the one part of the crate that prints. The program starts here, also when pip has installed it.

pub(crate) mod arguments;
mod flags;
mod progress;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use clap::{CommandFactory, FromArgMatches};

use self::arguments::{Action, Arguments, with_flag_names};
use self::progress::Terminal;
use crate::commands::{Input, Sources};
use crate::error::{Error, Result};
use crate::job::{Command, Output, in_pool};
use crate::progress::Progress;

const DONE: u8 = 0;
const FAILED: u8 = 1;
const WRONG_CALL: u8 = 2;
const SOME_UNREADABLE: u8 = 3;

/// Runs a command line, whose first word is the program's name, and gives the exit status. The process is to end then.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let words = Vec::from_iter(words);
    let terminal = Terminal::new(&words);
    let mut program = flags::for_a_shell(Arguments::command());
    let arguments = match program.try_get_matches_from_mut(words).and_then(|given| Arguments::from_arg_matches(&given))
    {
        Ok(arguments) => arguments,
        Err(message) => {
            return message.print().map_or(FAILED, |()| if message.use_stderr() { WRONG_CALL } else { DONE });
        }
    };
    let outcome = match &arguments.action {
        Action::Run(command) => in_pool(arguments.threads, || run(command, &terminal)),
        Action::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut program, "lexgraph", &mut script);
            std::io::stdout()
                .write_all(&script)
                .map_err(|source| Error::Write { path: "standard output".into(), source })
        }
    };
    terminal.finish();
    match outcome {
        Ok(()) if terminal.has_skipped() => SOME_UNREADABLE,
        Ok(()) => DONE,
        Err(Error::Write { source, .. }) if source.kind() == ErrorKind::BrokenPipe => DONE,
        Err(error) => {
            let file = if let Error::Read(fault) = &error { Some(&*fault.path) } else { None };
            terminal.tell(&format!("error: {error}"), file);
            if error.is_usage() { WRONG_CALL } else { FAILED }
        }
    }
}

fn run(command: &Command, terminal: &Terminal) -> Result<()> {
    let (sources, output) = command.ends();
    let guard = command.guard(sources.map(Sources::guard).unwrap_or_default());
    command.check(&guard)?;
    let mut input = sources.map(|sources| Input::open(sources, terminal)).transpose()?;
    if let Some(Input { skipped, .. }) = &mut input {
        skipped.unreadable.iter().for_each(|error| terminal.skip(error));
        // Tables and pages list these causes, so they too must spell options as flags.
        let unreadable = skipped.unreadable.iter_mut().map(|error| &mut error.cause);
        unreadable
            .chain(skipped.passed_over.iter_mut().map(|(_, what)| what))
            .for_each(|cause| *cause = with_flag_names(cause, &[]));
    }
    let answer = command.answer(input.as_ref(), &guard, terminal)?;
    terminal.finish();
    output.unwrap_or(&Output::default()).deliver(&answer, &guard, terminal)?;
    // The process is about to end, and freeing a corpus piece by piece takes a tenth as long as reading it.
    if !input.as_ref().is_some_and(Input::has_open_files) {
        std::mem::forget(input);
    }
    Ok(())
}
