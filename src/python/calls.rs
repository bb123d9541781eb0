//! Opens sources, and runs commands on them.

use pyo3::prelude::*;

use super::answer::Answer;
use super::keywords::{Data, fill, put_in_place};
use super::watch::watched;
use crate::commands::Sources;
use crate::job::{Command, in_pool};

/// Sources that have been read. Any number of threads may ask it at once.
#[pyclass(frozen, module = "lexgraph._native")]
pub(super) struct Input(crate::Input);

#[pymethods]
impl Input {
    #[new]
    fn new(keywords: &str, data: Vec<Data>, threads: Option<usize>, tell: &Bound<'_, PyAny>) -> PyResult<Self> {
        watched(tell, |progress| {
            let mut sources: Sources = fill(keywords, |keywords| keywords)?;
            put_in_place(data, sources.paths.iter_mut().chain(&mut sources.links).chain(&mut sources.reading.nodes));
            let input = in_pool(threads, || crate::Input::open(&sources, progress))?;
            input.skipped.unreadable.iter().for_each(|error| progress.skip(error));
            Ok(Self(input))
        })
    }
}

/// Runs the command of this name. If the keywords name an output, the answer goes there.
#[pyfunction]
pub(super) fn run(
    name: &str,
    keywords: &str,
    data: Vec<Data>,
    threads: Option<usize>,
    input: Option<&Input>,
    tell: &Bound<'_, PyAny>,
) -> PyResult<Option<Answer>> {
    watched(tell, |progress| {
        let mut command: Command = fill(keywords, |keywords| serde_json::json!({ name: keywords }))?;
        put_in_place(data, command.inputs());
        let input = input.map(|input| &input.0);
        let guard = command.guard(input.map(|input| input.guard.clone()).unwrap_or_default());
        in_pool(threads, || {
            command.check(&guard)?;
            let answer = command.answer(input, &guard, progress)?;
            progress.check()?;
            Answer::new(answer, command.ends().1.unwrap_or(&Default::default()), guard, progress)
        })
    })
}
