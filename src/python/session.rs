//! Runs command lines, and keeps the sources that they have read.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};

use clap::Parser;
use pyo3::prelude::*;

use super::answer::Answer;
use super::errors::exception;
use super::watch::watched;
use crate::cli::arguments::Arguments;
use crate::commands::{Input, Sources};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// The sources as they were opened, and as the last question with options of its own had them.
const KEPT: usize = 2;

#[pyclass(frozen, module = "lexgraph._native")]
#[derive(Default)]
pub(super) struct Session {
    inputs: Mutex<Vec<(String, Arc<Input>)>>,
}

#[pymethods]
impl Session {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Only reads the sources of a command line.
    fn read(&self, words: Vec<OsString>, tell: &Bound<'_, PyAny>) -> PyResult<()> {
        let arguments = parsed(words)?;
        watched(tell, |progress| arguments.in_pool(|| self.input_of(&arguments, progress).map(drop)))
    }

    /// Runs a command line. If that names an output, the answer goes there.
    fn run(&self, words: Vec<OsString>, tell: &Bound<'_, PyAny>) -> PyResult<Option<Answer>> {
        let arguments = parsed(words)?;
        let (command, output) = (&arguments.command, arguments.command.ends().1);
        let run = |progress: &dyn Progress| {
            command.check()?;
            let input = self.input_of(&arguments, progress)?;
            let (answer, guard) = (command.answer(input.as_deref(), progress)?, command.guard(input.as_deref()));
            match output {
                Some(output) if output.path.is_some() => output.deliver(&answer, &guard, progress).map(|()| None),
                _ => Answer::new(answer, command, guard, progress),
            }
        };
        watched(tell, |progress| arguments.in_pool(|| run(progress)))
    }
}

impl Session {
    fn input_of(&self, arguments: &Arguments, progress: &dyn Progress) -> Result<Option<Arc<Input>>> {
        arguments.command.ends().0.map(|sources| self.input(sources, progress)).transpose()
    }

    fn input(&self, sources: &Sources, progress: &dyn Progress) -> Result<Arc<Input>> {
        let (key, inputs) = (format!("{sources:?}"), || self.inputs.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, input)) = inputs().iter().find(|own| own.0 == key) {
            return Ok(input.clone());
        }
        inputs().truncate(KEPT - 1);
        let input = Arc::new(Input::open(sources, progress)?);
        input.skipped.unreadable.iter().for_each(|error| progress.skip(error));
        inputs().push((key, input.clone()));
        Ok(input)
    }
}

fn parsed(words: Vec<OsString>) -> PyResult<Arguments> {
    Arguments::try_parse_from(["lexgraph".into()].into_iter().chain(words)).map_err(|error| {
        // What follows is advice for a shell.
        let message = error.to_string();
        let cause = message.split("\n\nUsage").next().and_then(|own| own.split("\n\nFor more").next());
        exception(Error::Usage(cause.unwrap_or_default().trim_start_matches("error: ").to_owned()))
    })
}
