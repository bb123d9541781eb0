//! What the reader of a format is asked, and what it answers.

use std::path::{Path, PathBuf};

use super::bulk::BulkFile;
use super::decode::Encoding;
use super::graph_input::GraphInput;
use super::open_file::OpenFile;
use super::records::Records;
use super::{ColumnName, InputKind};
use crate::document::Document;
use crate::error::ReadError;

pub(super) const GRAPH_FILE: &str = "a graph file, which is read only when it is named and documents are not asked for";

/// How a file is to be read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Request<'c> {
    /// Whether the user named it, and not only its folder or its archive.
    pub is_named: bool,
    /// Whether JSON of the same name is among the sources, so that it may be a second copy of a case.
    pub has_twin: bool,
    pub kind: Option<InputKind>,
    pub columns: &'c [ColumnName],
    pub encoding: Option<Encoding>,
    /// The bytes that are parsed at a time. JSON or a table with more is not read, but found to be [`FileContent::Long`].
    /// Without it every file is read whole, under the limits of a collection.
    pub piece: Option<u64>,
}

impl Request<'_> {
    /// Whether edges that the file holds are wanted.
    pub fn takes_edges(self) -> bool {
        self.kind.map_or(self.is_named, |kind| kind == InputKind::Edges)
    }

    /// Whether `source` is to be read in pieces.
    pub(super) fn finds_long(self, source: &mut OpenFile) -> Result<bool, ReadError> {
        self.piece.map_or(Ok(false), |piece| source.is_longer_than(piece))
    }
}

/// What came of a file, or of one member of an archive.
pub(super) struct Finding {
    pub path: PathBuf,
    pub is_named: bool,
    pub content: Result<FileContent, ReadError>,
}

impl Finding {
    pub fn new(path: &Path, content: Result<FileContent, ReadError>, request: Request<'_>) -> Self {
        let content = content.and_then(|content| match content {
            FileContent::Records(records) => records.of_file(path).map(FileContent::Records),
            content => Ok(content.if_wanted(request)),
        });
        Self { path: path.to_owned(), is_named: request.is_named, content }
    }
}

/// What a file turned out to hold.
pub(super) enum FileContent {
    Records(Records),
    Graph(GraphInput),
    /// One of CourtListener's bulk files, which the driver reads in pieces.
    Bulk(BulkFile),
    /// JSON or a table that the driver reads in pieces.
    Long(OpenFile),
    /// A part of the file is not read, and the user should know.
    Warning(String),
    /// Nothing to read, and why.
    Other(&'static str),
}

impl FileContent {
    /// The same, unless it is a graph that is not wanted.
    pub fn if_wanted(self, request: Request<'_>) -> Self {
        match self {
            Self::Graph(GraphInput::Exchange { .. }) if !request.takes_edges() => Self::Other(GRAPH_FILE),
            Self::Graph(_) if !request.takes_edges() => Self::Other("an edge list; name the file itself to read it"),
            content => content,
        }
    }
}

impl From<Vec<Document>> for FileContent {
    fn from(documents: Vec<Document>) -> Self {
        Self::Records(Records { documents, ..Records::default() })
    }
}

impl From<Document> for FileContent {
    fn from(document: Document) -> Self {
        vec![document].into()
    }
}
