//! The native module of the Python package. It fills options from keywords, and hands answers over as Arrow.

mod answer;
mod arrow;
mod calls;
mod errors;
mod help;
mod keywords;
mod watch;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::answer::Answer;
    #[pymodule_export]
    use super::calls::{Input, run};
    #[pymodule_export]
    use super::help::commands;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the program, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::main(words))
    }
}
