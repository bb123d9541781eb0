//! Decides what one file holds, and reads it with that format's reader.

use std::path::Path;

use super::cells::with_line_feeds;
use super::edge_shape::{Separator, Shape, shape};
use super::{InputKind, courtlistener, edges, html, read_text};
use crate::document::Document;
use crate::error::ReadError;
use crate::exchange::GraphFormat;

const GRAPH_FILE: &str = "a graph file, which is read only when it is named and documents are not asked for";

/// What a file turned out to hold.
pub(super) enum Content {
    Documents(Vec<Document>),
    Edges {
        text: String,
        shape: Shape,
    },
    Graph {
        text: String,
        format: GraphFormat,
    },
    /// Nothing to read, and why.
    Other(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Html,
    Json,
    Table,
    EdgeList,
    Graph(GraphFormat),
    /// A format that judgments come in, but that has no reader: to pass over it would lose a document unseen.
    Unsupported,
    Unknown,
}

fn format(path: &Path) -> Format {
    match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
        "txt" | "text" | "md" | "" => Format::Text,
        "html" | "htm" | "xhtml" => Format::Html,
        "json" => Format::Json,
        "csv" | "tsv" => Format::Table,
        "edges" | "edgelist" => Format::EdgeList,
        "graphml" => Format::Graph(GraphFormat::Graphml),
        "gexf" => Format::Graph(GraphFormat::Gexf),
        "mpx" => Format::Graph(GraphFormat::Mpx),
        "pdf" | "doc" | "docx" | "rtf" | "odt" | "xml" | "zip" | "gz" | "bz2" => Format::Unsupported,
        _ => Format::Unknown,
    }
}

/// Reads a file that the user named.
pub(super) fn named(path: &Path, kind: Option<InputKind>) -> Result<Content, ReadError> {
    match (format(path), kind) {
        (Format::Graph(_), Some(InputKind::Documents)) => Ok(Content::Other(GRAPH_FILE)),
        (format @ Format::Graph(_), _) => read(path, format, kind),
        (Format::Json, Some(InputKind::Edges)) => read(path, Format::Graph(GraphFormat::NodeLink), kind),
        (_, Some(InputKind::Edges)) => read(path, Format::EdgeList, kind),
        (Format::Unknown, _) | (Format::Table | Format::EdgeList, Some(InputKind::Documents)) => {
            read(path, Format::Text, kind)
        }
        (format, _) => read(path, format, kind),
    }
}

/// Reads a file that was found in a folder, if it may be a document.
pub(super) fn in_folder(path: &Path, kind: Option<InputKind>) -> Result<Content, ReadError> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let format = format(path);
    if matches!(&*stem, "readme" | "license" | "licence") || format == Format::Unknown {
        return Ok(Content::Other("not a kind of file that holds judgments"));
    }
    if kind == Some(InputKind::Edges) {
        return named(path, kind);
    }
    if matches!(format, Format::Table | Format::EdgeList) {
        return Ok(Content::Other("a table; name the file itself to read it as an edge list"));
    }
    if matches!(format, Format::Graph(_)) {
        return Ok(Content::Other(GRAPH_FILE));
    }
    Ok(match read(path, format, kind)? {
        Content::Graph { .. } => Content::Other(GRAPH_FILE),
        Content::Edges { .. } => Content::Other("an edge list; name the file itself to read it"),
        content => content,
    })
}

fn read(path: &Path, format: Format, kind: Option<InputKind>) -> Result<Content, ReadError> {
    if format == Format::Unsupported {
        return Err(ReadError::new(path, "lexgraph does not read this format; save it as plain text or HTML"));
    }
    let text = read_text(path)?;
    if text.trim().is_empty() {
        return Err(ReadError::new(path, "it is empty"));
    }
    let is_markup =
        text.trim_start().get(..5).is_some_and(|start| ["<!doc", "<html"].contains(&&*start.to_ascii_lowercase()));
    let mut documents = match format {
        Format::Graph(format) => return Ok(Content::Graph { text, format }),
        Format::Json => match courtlistener::documents(path, &text) {
            Ok(documents) if !documents.is_empty() => documents,
            _ if kind.is_none() && text.contains("\"nodes\"") => {
                return Ok(Content::Graph { text, format: GraphFormat::NodeLink });
            }
            other => other?,
        },
        Format::Table | Format::EdgeList => return Ok(table(with_line_feeds(&text).into_owned(), kind)),
        _ if format == Format::Html || is_markup => vec![html::document(&text)],
        _ => match shape(&with_line_feeds(&text), false).filter(|_| kind.is_none()) {
            Some(shape) => return Ok(Content::Edges { text: with_line_feeds(&text).into_owned(), shape }),
            // A bare carriage return and a line feed are one character each, so no offset moves.
            None if !text.contains('\n') => vec![Document { text: text.replace('\r', "\n"), ..Document::default() }],
            None => vec![Document { text, ..Document::default() }],
        },
    };
    for Document { metadata, text } in &mut documents {
        if text.is_empty() {
            return Err(ReadError::new(path, "it holds markup and no text"));
        }
        metadata.origin = path.to_owned();
        if metadata.id.is_empty() {
            metadata.id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
    }
    if documents.is_empty() {
        return Ok(Content::Other("JSON without an opinion's text field, such as html or plain_text"));
    }
    Ok(Content::Documents(documents))
}

fn table(text: String, kind: Option<InputKind>) -> Content {
    match shape(&text, true) {
        Some(Shape { separator: Separator::Delimiter(delimiter), header_line: 0 })
            if kind.is_none() && !edges::starts_with_data(&text, delimiter) => {}
        Some(shape) => return Content::Edges { text, shape },
        None => {}
    }
    Content::Other(
        "a table without the headings source and target; add them, or pass --input edges if it has no header",
    )
}
