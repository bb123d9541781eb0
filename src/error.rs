//! What can go wrong, with the place and the cause.

use std::fmt;
use std::path::{Path, PathBuf};

/// A result with lexgraph's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why something failed.
///
/// A message names an option in backticks, as in "`alpha` needs `by=katz`". The program spells those as its flags.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// An output could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file, or "standard output".
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// An option is out of its range, lacks another that it needs, or contradicts one.
    #[error("`{option}` {problem}")]
    Option {
        /// Its name, and after `=` its value if that matters.
        option: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// The job needs text, and the sources hold only edges.
    #[error("{job} needs documents, and the source is an edge list; if it is not, pass `input=documents`")]
    NeedsDocuments {
        /// The command or the option that needs them.
        job: String,
    },
    /// The call does not suit the sources or the output in some other way.
    #[error("{0}")]
    Usage(String),
    /// No two stems meet often enough to have an edge.
    #[error("the term network is empty: {cause}; lower `min_shared` or give more text")]
    NoTerms {
        /// What was counted.
        cause: String,
    },
    /// A name fits no node, or several.
    #[error("{problem}{}", candidates.iter().map(|line| format!("\n  {line}")).collect::<String>())]
    Lookup {
        /// What was asked for, and why it picks no one node.
        problem: String,
        /// The nearest nodes, each as its id and label.
        candidates: Vec<String>,
    },
    /// A [query](crate::search::Query) is malformed.
    #[error("the query has a fault at character {}: {problem}\n  {shown}", position + 1)]
    Query {
        /// The characters before the fault.
        position: usize,
        /// What is wrong.
        problem: String,
        /// The query around the fault, and below it a line that points to it.
        shown: String,
    },
    /// The input was read, but holds no answer to the question.
    #[error("{0}")]
    NoResult(String),
    /// The work was [cancelled](crate::progress::CancellationToken).
    #[error("cancelled")]
    Cancelled,
}

/// The message, since that is what a `main` that fails prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error {
    pub(crate) fn option(option: &'static str, problem: impl Into<String>) -> Self {
        Self::Option { option, problem: problem.into() }
    }

    /// Whether the fault is in the call, and not in the data.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Option { .. } | Self::NeedsDocuments { .. } | Self::Usage(_) | Self::Query { .. })
    }
}

/// An input that could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The file or folder, or the name of data in memory.
    pub path: PathBuf,
    /// The line, from 1, where the fault has one.
    pub line: Option<usize>,
    /// The row, from 0, where the fault is in a table in memory.
    pub row: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl ReadError {
    /// A fault in a file as a whole.
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), line: None, row: None, cause: cause.to_string() }
    }

    /// A file that the system would not open or read.
    pub fn io(path: &Path, error: &std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::new(path, "no such file or folder"),
            _ => Self::new(path, error),
        }
    }

    /// A fault on one line.
    pub fn at(path: &Path, line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(path, cause) }
    }

    /// "line 5" or "row 3", if it has either.
    pub(crate) fn place(&self) -> Option<String> {
        self.line.map(|line| format!("line {line}")).or(self.row.map(|row| format!("row {row}")))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{}, {place}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}
