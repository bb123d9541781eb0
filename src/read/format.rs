//! The format that a file's name stands for.

use std::path::Path;

use super::{limits, open_file};
use crate::graph::exchange::GraphFormat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Markdown,
    Html,
    Xml,
    Json,
    Pdf,
    /// A web page in one file with its pictures.
    Mhtml,
    Word,
    Parquet,
    Table,
    Workbook,
    EdgeList,
    Graph(GraphFormat),
    Zip,
    Tar,
    /// A format that judgments come in, but that has no reader: to pass over it would lose a document unseen.
    /// It holds what to do instead.
    Unsupported(&'static str),
    Unknown,
}

impl Format {
    pub fn of(path: &Path) -> Self {
        match &*open_file::extension(path) {
            "txt" | "text" | "" => Self::Text,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "xml" | "akn" => Self::Xml,
            "json" | "jsonl" | "ndjson" => Self::Json,
            "pdf" => Self::Pdf,
            "mht" | "mhtml" => Self::Mhtml,
            "docx" | "docm" | "doc" | "rtf" => Self::Word,
            "parquet" => Self::Parquet,
            "csv" | "tsv" => Self::Table,
            "xlsx" | "xlsm" => Self::Workbook,
            "edges" | "edgelist" => Self::EdgeList,
            "graphml" => Self::Graph(GraphFormat::Graphml),
            "gexf" => Self::Graph(GraphFormat::Gexf),
            "mpx" => Self::Graph(GraphFormat::Mpx),
            "zip" => Self::Zip,
            "tar" => Self::Tar,
            "odt" | "wpd" | "pages" | "epub" => Self::Unsupported("save it as DOCX or plain text"),
            "xls" | "xlsb" | "ods" | "numbers" => Self::Unsupported("save it as xlsx or CSV"),
            "arrow" | "feather" | "avro" | "orc" => Self::Unsupported("save it as Parquet or JSON Lines"),
            "7z" | "rar" | "lz4" | "lzma" | "lz" | "br" => Self::Unsupported("unpack it first"),
            _ => Self::Unknown,
        }
    }

    /// The most bytes that such a file may have.
    pub fn limit(self) -> u64 {
        match self {
            Self::Markdown | Self::Html | Self::Xml | Self::Mhtml | Self::Pdf | Self::Word => limits::DOCUMENT,
            _ => limits::COLLECTION,
        }
    }
}
