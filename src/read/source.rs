//! Where data comes from: a path, or memory.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::ReadError;
use crate::table::{Column, Table};

/// Something to read. Data in memory is never written to a disk.
///
/// ```
/// use lexgraph::read::Source;
///
/// let folder = Source::from("fixtures");
/// let texts = Source::texts([("erie", "We doubt Swift v. Tyson, 16 Pet. 1 (1842).")]);
/// let download = Source::bytes("erie.html", "<p>We doubt Swift v. Tyson, 16 Pet. 1 (1842).</p>");
/// ```
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
#[serde(from = "PathBuf")]
pub enum Source {
    /// A file, a folder or a corpus file.
    Path(PathBuf),
    /// The content of a file. The extension of its name gives the format.
    Bytes(PathBuf, Arc<[u8]>),
    /// A table with the headings that its file would have, and a name for messages.
    Table(PathBuf, Arc<Table>),
}

impl Source {
    /// Documents, each as its id and its text.
    ///
    /// Empty texts are left out, and reported among the [unreadable](super::Skipped::unreadable). Different texts with
    /// the same id each get a suffix, which depends on the text alone.
    pub fn texts(texts: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        Self::pairs("the texts", ["id", "text"], texts)
    }

    /// Labels for [`classify::train`](crate::classify::train): a map from the id, citation or name of a case to its class.
    pub fn labels(classes: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        Self::pairs("the labels", ["id", "class"], classes)
    }

    /// The content of a file with this name.
    pub fn bytes(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::Bytes(name.into(), bytes.into().into())
    }

    /// A table, which messages call `name`.
    pub fn table(name: &str, table: Table) -> Self {
        Self::Table(name.into(), table.into())
    }

    /// A table of two columns.
    fn pairs(
        name: &str,
        headings: [&str; 2],
        rows: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let (left, right) = rows.into_iter().map(|(left, right)| (left.into(), right.into())).unzip();
        Self::table(name, Table::default().with(headings[0], Column::Text(left)).with(headings[1], Column::Text(right)))
    }

    /// Its path, unless it is in memory.
    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// Its path, or else its name.
    pub fn name(&self) -> &Path {
        let (Self::Path(name) | Self::Bytes(name, _) | Self::Table(name, _)) = self;
        name
    }

    /// Whether it is known to start with a header. A table whose columns are called 0, 1 and so on has none.
    pub(crate) fn has_header(&self) -> bool {
        matches!(self, Self::Table(_, table) if table.names().zip(0..).any(|(name, place)| name != place.to_string()))
    }

    /// A fault in it as a whole.
    pub(crate) fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::new(self.name(), cause)
    }

    /// A fault on a line. A table in memory has its headings on line 1, and a row on each further line.
    pub(crate) fn error_at(&self, line: usize, cause: impl ToString) -> ReadError {
        match self {
            Self::Table(..) => ReadError { row: line.checked_sub(2), ..self.error(cause) },
            _ => ReadError::at(self.name(), line, cause),
        }
    }

    /// A line as messages name it: "line 5", or "row 3".
    pub(crate) fn place(&self, line: usize) -> String {
        self.error_at(line, "").place().unwrap_or_default()
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Source {
    fn from(path: &P) -> Self {
        Self::Path(path.as_ref().to_owned())
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::Path(path)
    }
}

impl From<String> for Source {
    fn from(path: String) -> Self {
        Self::Path(path.into())
    }
}

impl From<Table> for Source {
    fn from(table: Table) -> Self {
        Self::table("the table", table)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().display().fmt(f)
    }
}
