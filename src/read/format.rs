//! The format that a file's name stands for.

use std::path::Path;

use super::{limits, source};
use crate::exchange::GraphFormat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Markdown,
    Html,
    Xml,
    Json,
    Pdf,
    Docx,
    Table,
    Workbook,
    EdgeList,
    Graph(GraphFormat),
    Zip,
    /// A format that judgments come in, but that has no reader: to pass over it would lose a document unseen.
    /// It holds what to do instead.
    Unsupported(&'static str),
    Unknown,
}

impl Format {
    pub fn of(path: &Path) -> Self {
        match &*source::extension(path) {
            "txt" | "text" | "" => Self::Text,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "xml" | "akn" => Self::Xml,
            "json" | "jsonl" | "ndjson" => Self::Json,
            "pdf" => Self::Pdf,
            "docx" => Self::Docx,
            "csv" | "tsv" => Self::Table,
            "xlsx" => Self::Workbook,
            "edges" | "edgelist" => Self::EdgeList,
            "graphml" => Self::Graph(GraphFormat::Graphml),
            "gexf" => Self::Graph(GraphFormat::Gexf),
            "mpx" => Self::Graph(GraphFormat::Mpx),
            "zip" => Self::Zip,
            "doc" | "rtf" | "odt" => Self::Unsupported("save it as DOCX or plain text"),
            "tar" | "tgz" | "xz" | "zst" | "7z" | "rar" => Self::Unsupported("unpack it first"),
            _ => Self::Unknown,
        }
    }

    /// The most bytes that such a file may have.
    pub fn limit(self) -> u64 {
        match self {
            Self::Markdown | Self::Html | Self::Xml | Self::Pdf | Self::Docx => limits::DOCUMENT,
            _ => limits::COLLECTION,
        }
    }
}
