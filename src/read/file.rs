//! Decides what one file holds, and reads it with that format's reader.

use std::path::Path;

use super::cells::with_line_feeds;
use super::content::{FileContent, Finding, GRAPH_FILE, Request};
use super::edge_shape::{named_shape, shape};
use super::format::Format;
use super::graph_input::GraphInput;
use super::open_file::{self, OpenFile, Packing};
use super::{InputKind, edge_stream, eur_lex, json, limits, markdown, mhtml, parquet, pdf, rtf, tables, word, xml};
use crate::document::Document;
use crate::error::ReadError;

const LEXGRAPH_PAGE: &str = r#"<meta name="generator" content="lexgraph">"#;

/// Reads a file that is not an archive. Each sheet of a workbook is a finding.
pub(super) fn read(source: OpenFile, request: Request<'_>) -> Result<Vec<Finding>, ReadError> {
    let path = source.path.clone();
    match Format::of(&path) {
        Format::Workbook => tables::workbook(source, request),
        format => Ok(vec![Finding::new(&path, content(source, format, request), request)]),
    }
}

/// Whether its name shows that it holds no judgments.
pub(super) fn is_stray(path: &Path) -> bool {
    let stem = open_file::stem(path).to_ascii_lowercase();
    // Word keeps a `~$` file beside each document that is open.
    matches!(&*stem, "readme" | "license" | "licence")
        || stem.starts_with('.')
        || stem.starts_with("~$")
        || Format::of(path) == Format::Unknown
}

fn content(mut source: OpenFile, format: Format, request: Request<'_>) -> Result<FileContent, ReadError> {
    let path = &source.path.clone();
    let fault = |cause| ReadError::new(path, cause);
    if request.takes_edges()
        && let Some(start) = edge_stream::start(&mut source, format)?
        && let Ok(FileContent::Graph(GraphInput::Edges { shape, .. })) = match format {
            Format::Table | Format::EdgeList => tables::content(path, &start, request),
            _ => from_text(path, start, format, request),
        }
    {
        return Ok(FileContent::Graph(GraphInput::LongEdges { source, shape }));
    }
    match format {
        Format::Unsupported(remedy) => Err(fault(format!("lexgraph does not read this format; {remedy}"))),
        Format::Graph(_) if !request.takes_edges() => Ok(FileContent::Other(GRAPH_FILE)),
        Format::Table | Format::EdgeList => tables::delimited(source, request),
        Format::Json if request.finds_long(&mut source)? => Ok(FileContent::Long(source)),
        // A small Parquet file may unpack to a great deal, so each counts as long.
        Format::Parquet if request.piece.is_some() => Ok(FileContent::Long(source)),
        Format::Parquet => parquet::content(source, request),
        Format::Mhtml => Ok(eur_lex::document(&mhtml::page(path, &source.bytes(format.limit())?)?).into()),
        Format::Pdf => Ok(pdf::document(&source.bytes(format.limit())?).map_err(fault)?.into()),
        Format::Word => {
            let packing = source.packing.clone();
            Ok(word::documents(path, &source.bytes(format.limit())?, &packing)?.into())
        }
        _ => from_text(path, source.text(format.limit())?, format, request),
    }
}

fn from_text(path: &Path, text: String, format: Format, request: Request<'_>) -> Result<FileContent, ReadError> {
    if text.trim().is_empty() {
        return Ok(FileContent::Other("empty"));
    }
    let starts_with =
        |start: &str| text.trim_start().get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    Ok(match format {
        Format::Graph(format) => FileContent::Graph(GraphInput::Exchange { text, format }),
        Format::Json => json::content(path, text, request)?,
        // NetworkX's node-link data needs no extension, so a graph in memory can have a plain name.
        Format::Text if text.starts_with(r#"{"directed":"#) => json::content(path, text, request)?,
        Format::Xml => xml::content(path, text)?,
        _ if request.kind == Some(InputKind::Edges) => tables::edges(&text, request),
        Format::Markdown => FileContent::Records(markdown::records(&text)),
        _ if request.has_twin && text.contains("class=\"casebody\"") => {
            FileContent::Other("a second copy of a case that is read from JSON")
        }
        _ if rtf::is_rtf(text.as_bytes()) => word::documents(path, text.as_bytes(), &Packing::default())?.into(),
        _ if text.get(..400).is_some_and(|head| head.contains(LEXGRAPH_PAGE)) => {
            FileContent::Other("a page that lexgraph wrote")
        }
        _ if format == Format::Html || starts_with("<!doc") || starts_with("<html") => eur_lex::document(&text).into(),
        _ if starts_with("<?xml") => xml::content(path, text)?,
        _ => plain(path, text, request)?,
    })
}

fn plain(path: &Path, text: String, request: Request<'_>) -> Result<FileContent, ReadError> {
    let lines = with_line_feeds(&text);
    let has_names = request.is_named && !request.columns.is_empty();
    let named = has_names.then(|| named_shape(&lines, request.columns)).flatten();
    if let Some(shape) = named.or_else(|| shape(&lines, false)).filter(|_| request.kind.is_none()) {
        return Ok(FileContent::Graph(GraphInput::Edges { text: lines.into_owned(), shape }));
    }
    if text.len() as u64 > limits::DOCUMENT {
        return Err(ReadError::new(path, limits::too_large(limits::DOCUMENT)));
    }
    // A bare carriage return and a line feed are one character each, so no offset moves.
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    Ok(Document { text, ..Document::default() }.into())
}
