//! Decides what one file holds, and reads it with that format's reader.

use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;

use super::archive::{Archive, Member};
use super::bulk::BulkFile;
use super::cells::with_line_feeds;
use super::edge_shape::{Shape, named_shape, shape};
use super::format::Format;
use super::records::Records;
use super::source::{self, Source};
use super::{ColumnName, InputKind, docx, edge_stream, eur_lex, json, limits, listing, markdown, pdf, tables, xml};
use crate::document::Document;
use crate::error::ReadError;
use crate::exchange::GraphFormat;

const OWN_PAGE: &str = r#"<meta name="generator" content="lexgraph">"#;
const GRAPH_FILE: &str = "a graph file, which is read only when it is named and documents are not asked for";

/// How a file is to be read.
#[derive(Clone, Copy)]
pub(super) struct Request<'c> {
    /// Whether the user named it, and not only its folder or its archive.
    pub is_named: bool,
    pub kind: Option<InputKind>,
    pub columns: &'c [ColumnName],
    /// If given, JSON or a table with more bytes than this is not read, but found to be [`Content::Long`].
    pub piece: Option<u64>,
}

impl Request<'_> {
    /// Whether edges that the file holds are wanted.
    pub fn takes_edges(self) -> bool {
        self.kind.map_or(self.is_named, |kind| kind == InputKind::Edges)
    }

    /// Whether `source` is to be read in pieces.
    pub fn finds_long(self, source: &mut Source) -> Result<bool, ReadError> {
        self.piece.map_or(Ok(false), |piece| source.is_longer_than(piece))
    }
}

/// What came of a file, or of one member of an archive.
pub(super) struct Finding {
    pub path: PathBuf,
    pub is_named: bool,
    pub content: Result<Content, ReadError>,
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
        source: Source,
        shape: Shape,
    },
    Graph {
        text: String,
        format: GraphFormat,
    },
    /// It is read later, together with the files that it is joined to.
    Bulk(BulkFile),
    /// It is left for the caller to read in pieces.
    Long,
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

impl From<Document> for Content {
    fn from(document: Document) -> Self {
        Self::Records(Records { documents: vec![document], ..Records::default() })
    }
}

/// Reads a file, or each member of an archive.
pub(super) fn read(path: &Path, request: Request<'_>) -> Vec<Finding> {
    read_from(path, || Source::open(path), request)
}

pub(super) fn read_from(
    path: &Path,
    open: impl FnOnce() -> Result<Source, ReadError>,
    request: Request<'_>,
) -> Vec<Finding> {
    let content = match Format::of(path) {
        _ if !request.is_named && listing::is_corpus(path) => {
            Ok(Content::Other("a corpus file; name the file itself to read it"))
        }
        _ if !request.is_named && is_stray(path) => Ok(Content::Other("not a kind of file that holds judgments")),
        Format::Zip => match open().and_then(|source| members(source, request)) {
            Ok(findings) => return findings,
            Err(error) => Err(error),
        },
        format => open().and_then(|source| content(source, format, request)),
    };
    let content = content.and_then(|content| match content {
        Content::Records(records) => records.of_file(path).map(Content::Records),
        content => Ok(content.if_wanted(request)),
    });
    vec![Finding { path: path.to_owned(), is_named: request.is_named, content }]
}

pub(super) fn is_stray(path: &Path) -> bool {
    let stem = source::stem(path).to_ascii_lowercase();
    // Word keeps a `~$` file beside each document that is open.
    matches!(&*stem, "readme" | "license" | "licence")
        || stem.starts_with('.')
        || stem.starts_with("~$")
        || Format::of(path) == Format::Unknown
}

/// Reads an archive as a folder. One that holds a single file stands for that file.
fn members(source: Source, request: Request<'_>) -> Result<Vec<Finding>, ReadError> {
    let (path, packing) = (source.path.clone(), source.inner_packing()?);
    let bytes = source.bytes(limits::COLLECTION)?;
    let fault = |cause| ReadError::new(&path, cause);
    let mut archive = Archive::open(&bytes).map_err(fault)?;
    let members = archive.members(limits::COLLECTION).map_err(fault)?;
    let is_named = request.is_named && is_single(&members);
    let read_member = |member: &Member| {
        let (path, is_named) = place_of(member, &path, is_named);
        let open = || {
            let bytes = archive.clone().unpack(member).map_err(|cause| ReadError::new(&path, cause))?;
            Source::member(&path, bytes, packing.clone())
        };
        let request = Request { is_named, piece: None, ..request };
        if packing.is_spent() { Vec::new() } else { read_from(&path, open, request) }
    };
    let findings = members.par_iter().flat_map_iter(read_member).collect();
    if packing.is_spent() { Err(fault(limits::too_large(limits::COLLECTION))) } else { Ok(findings) }
}

/// Whether an archive with these members stands for one file.
pub(super) fn is_single(members: &[Member]) -> bool {
    members.iter().filter(|member| !is_stray(Path::new(&member.name))).count() == 1
}

/// A member's path, and whether it counts as named, if the one file of its archive would.
pub(super) fn place_of(member: &Member, archive: &Path, is_named: bool) -> (PathBuf, bool) {
    let parts = Path::new(&member.name).components().filter(|part| matches!(part, Component::Normal(_)));
    let path = archive.join(parts.collect::<PathBuf>());
    let is_named = is_named && !is_stray(&path);
    (path, is_named)
}

fn content(mut source: Source, format: Format, request: Request<'_>) -> Result<Content, ReadError> {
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
        Format::Json if request.finds_long(&mut source)? => Ok(Content::Long),
        Format::Workbook => tables::workbook(source, request),
        Format::Pdf => Ok(pdf::document(&source.bytes(format.limit())?).map_err(fault)?.into()),
        Format::Docx => Ok(docx::document(path, &source.bytes(format.limit())?)?.into()),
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
        Format::Markdown => markdown::document(&text).into(),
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
