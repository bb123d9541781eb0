//! Decides what one file holds, and reads it with that format's reader.

use std::path::{Path, PathBuf};

use super::bulk::BulkFile;
use super::cells::with_line_feeds;
use super::decode::Encoding;
use super::edge_shape::{Shape, named_shape, shape};
use super::format::Format;
use super::open_file::{self, OpenFile, Packing};
use super::records::Records;
use super::{
    ColumnName, InputKind, Listed, edge_stream, eur_lex, json, limits, listing, markdown, members, mhtml, parquet, pdf,
    rtf, tables, word, xml,
};
use crate::document::Document;
use crate::error::ReadError;
use crate::graph::exchange::GraphFormat;

const OWN_PAGE: &str = r#"<meta name="generator" content="lexgraph">"#;
const GRAPH_FILE: &str = "a graph file, which is read only when it is named and documents are not asked for";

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
    /// If given, JSON or a table with more bytes than this is not read, but found to be [`Content::Long`].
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
    pub content: Result<Content, ReadError>,
}

impl Finding {
    pub fn new(path: &Path, content: Result<Content, ReadError>, request: Request<'_>) -> Self {
        let content = content.and_then(|content| match content {
            Content::Records(records) => records.of_file(path).map(Content::Records),
            content => Ok(content.if_wanted(request)),
        });
        Self { path: path.to_owned(), is_named: request.is_named, content }
    }
}

/// What a file turned out to hold.
pub(super) enum Content {
    Records(Records),
    Edges {
        text: String,
        shape: Shape,
    },
    /// An edge list that is read in pieces.
    LongEdges {
        source: OpenFile,
        shape: Shape,
    },
    Graph {
        text: String,
        format: GraphFormat,
    },
    /// It is read later, together with the files that it is joined to.
    Bulk(BulkFile),
    /// It is left for the caller to read in pieces.
    Long(OpenFile),
    /// A part of the file is not read, and the user should know.
    Warning(String),
    /// Nothing to read, and why.
    Other(&'static str),
}

impl Content {
    /// The same, unless it is a graph that is not wanted.
    pub fn if_wanted(self, request: Request<'_>) -> Self {
        match self {
            Self::Graph { .. } if !request.takes_edges() => Self::Other(GRAPH_FILE),
            Self::Edges { .. } if !request.takes_edges() => {
                Self::Other("an edge list; name the file itself to read it")
            }
            content => content,
        }
    }
}

impl From<Vec<Document>> for Content {
    fn from(documents: Vec<Document>) -> Self {
        Self::Records(Records { documents, ..Records::default() })
    }
}

impl From<Document> for Content {
    fn from(document: Document) -> Self {
        vec![document].into()
    }
}

/// Reads a file, or each member of an archive or sheet of a workbook.
pub(super) fn read(&Listed { ref path, is_named, has_twin }: &Listed, request: Request<'_>) -> Vec<Finding> {
    read_from(path, || OpenFile::open(path), Request { is_named, has_twin, ..request })
}

pub(super) fn read_from(
    path: &Path,
    open: impl FnOnce() -> Result<OpenFile, ReadError>,
    request: Request<'_>,
) -> Vec<Finding> {
    let only = |content| vec![Finding::new(path, content, request)];
    if !request.is_named && listing::is_corpus(path) {
        return only(Ok(Content::Other("a corpus file; name the file itself to read it")));
    } else if !request.is_named && is_stray(path) {
        return only(Ok(Content::Other("not a kind of file that holds judgments")));
    }
    let findings =
        open().map(|source| source.in_encoding(request.encoding)).and_then(|source| match Format::of(path) {
            Format::Zip => members::of_zip(source, request),
            Format::Tar => members::of_tar(source, request),
            Format::Workbook => tables::workbook(source, request),
            format => Ok(only(content(source, format, request))),
        });
    findings.unwrap_or_else(|error| only(Err(error)))
}

pub(super) fn is_stray(path: &Path) -> bool {
    let stem = open_file::stem(path).to_ascii_lowercase();
    // Word keeps a `~$` file beside each document that is open.
    matches!(&*stem, "readme" | "license" | "licence")
        || stem.starts_with('.')
        || stem.starts_with("~$")
        || Format::of(path) == Format::Unknown
}

fn content(mut source: OpenFile, format: Format, request: Request<'_>) -> Result<Content, ReadError> {
    let path = &source.path.clone();
    let fault = |cause| ReadError::new(path, cause);
    if request.takes_edges()
        && let Some(start) = edge_stream::start(&mut source, format)?
        && let Ok(Content::Edges { shape, .. }) = match format {
            Format::Table | Format::EdgeList => tables::content(path, &start, request),
            _ => from_text(path, start, format, request),
        }
    {
        return Ok(Content::LongEdges { source, shape });
    }
    match format {
        Format::Unsupported(remedy) => Err(fault(format!("lexgraph does not read this format; {remedy}"))),
        Format::Graph(_) if !request.takes_edges() => Ok(Content::Other(GRAPH_FILE)),
        Format::Table | Format::EdgeList => tables::delimited(source, request),
        Format::Json if request.finds_long(&mut source)? => Ok(Content::Long(source)),
        // Its size says little of what it unpacks to.
        Format::Parquet if request.piece.is_some() => Ok(Content::Long(source)),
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

fn from_text(path: &Path, text: String, format: Format, request: Request<'_>) -> Result<Content, ReadError> {
    if text.trim().is_empty() {
        return Ok(Content::Other("empty"));
    }
    let starts_with =
        |start: &str| text.trim_start().get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    Ok(match format {
        Format::Graph(format) => Content::Graph { text, format },
        Format::Json => json::content(path, text, request)?,
        Format::Xml => xml::content(path, text)?,
        _ if request.kind == Some(InputKind::Edges) => tables::edges(&text, request),
        Format::Markdown => Content::Records(markdown::records(&text)),
        _ if request.has_twin && text.contains("class=\"casebody\"") => {
            Content::Other("a second copy of a case that is read from JSON")
        }
        _ if rtf::is_rtf(text.as_bytes()) => word::documents(path, text.as_bytes(), &Packing::default())?.into(),
        _ if text.get(..400).is_some_and(|head| head.contains(OWN_PAGE)) => {
            Content::Other("a page that lexgraph wrote")
        }
        _ if format == Format::Html || starts_with("<!doc") || starts_with("<html") => eur_lex::document(&text).into(),
        _ if starts_with("<?xml") => xml::content(path, text)?,
        _ => plain(path, text, request)?,
    })
}

fn plain(path: &Path, text: String, request: Request<'_>) -> Result<Content, ReadError> {
    let lines = with_line_feeds(&text);
    let has_names = request.is_named && !request.columns.is_empty();
    let named = has_names.then(|| named_shape(&lines, request.columns)).flatten();
    if let Some(shape) = named.or_else(|| shape(&lines, false)).filter(|_| request.kind.is_none()) {
        return Ok(Content::Edges { text: lines.into_owned(), shape });
    }
    if text.len() as u64 > limits::DOCUMENT {
        return Err(ReadError::new(path, limits::too_large(limits::DOCUMENT)));
    }
    // A bare carriage return and a line feed are one character each, so no offset moves.
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    Ok(Document { text, ..Document::default() }.into())
}
