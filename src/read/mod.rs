//! Turns files and folders into documents or a graph. Each format has a file of its own.

mod annexes;
mod answers;
mod archive;
mod attributes;
mod bulk;
mod cells;
mod classes;
mod clusters;
mod columns;
mod dates;
mod decode;
mod delivery;
mod docx;
mod edge_shape;
mod edge_stream;
mod edges;
mod eur_lex;
mod exchange;
mod file;
mod format;
mod html;
mod json;
mod labelled;
mod limits;
mod links;
mod listing;
mod markdown;
mod members;
mod mhtml;
mod named_columns;
mod navigation;
mod node_keys;
mod open_file;
mod pairs;
mod paragraphs;
mod parquet;
mod pdf;
mod pipe;
mod record;
mod records;
mod relevance;
mod rtf;
mod sheet;
mod source;
mod stream;
mod tables;
mod tar;
mod window;
mod word;
mod word_vectors;
mod workbook;
mod xml;

use std::path::PathBuf;

use rayon::prelude::*;

pub(crate) use answers::{Answer, read_answers};
pub use attributes::Attributes;
pub(crate) use attributes::read_attributes;
pub(crate) use classes::{Classed, read_classes};
pub use columns::ColumnName;
pub use decode::Encoding;
pub(crate) use decode::read_text;
pub(crate) use file::Request;
pub use labelled::LabelledGraph;
pub(crate) use labelled::natural_order;
pub(crate) use links::LinkRow;
pub(crate) use listing::{Listed, list, share};
pub(crate) use named_columns::read_named_columns;
pub(crate) use open_file::stem as file_stem;
pub(crate) use pairs::read_pairs;
pub(crate) use relevance::number;
pub(crate) use relevance::{Relevance, read_relevance};
pub(crate) use sheet::Row;
pub use source::Source;
pub(crate) use stream::{Piece, Sink, stream};
pub(crate) use word_vectors::{WordVectors, read_word_vectors};

use self::file::{Content, Finding};
use self::labelled::GraphBuilder;
use self::records::Records;
use crate::document::Cluster;
use crate::document::Document;
use crate::error::{Error, ReadError, Result};
use crate::progress::Progress;

/// What the sources hold, where their first rows should not decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum InputKind {
    /// Edge lists
    Edges,
    /// Judgments
    Documents,
}

/// What the sources held.
#[derive(Debug)]
pub enum Found {
    /// Documents, in the order of their paths, and then the acts in Formex.
    Documents(Vec<Document>),
    /// All the edge lists and graph files together.
    Graph(LabelledGraph),
}

/// The files that gave nothing.
#[derive(Debug, Default)]
pub struct Skipped {
    /// Those that should have held documents, and could not be read.
    pub unreadable: Vec<ReadError>,
    /// Those in a folder that hold something else, each with what that is.
    pub passed_over: Vec<(PathBuf, &'static str)>,
}

impl Skipped {
    /// Lists a file that holds something else, which is a fault if the user named it.
    fn add_other(&mut self, path: PathBuf, is_named: bool, what: &'static str) {
        if is_named {
            self.unreadable.push(ReadError::new(&path, format!("it is {what}")));
        } else {
            self.passed_over.push((path, what));
        }
    }
}

/// Reads files, and folders to any depth but for what is hidden in them. `columns` name those of tables and records.
///
/// # Errors
/// If a path does not exist, an edge list or a graph file has a fault, documents and edge lists are mixed, or nothing is found.
/// A document that cannot be read is otherwise only listed.
pub fn read(
    sources: &[PathBuf],
    kind: Option<InputKind>,
    columns: &[ColumnName],
    progress: &dyn Progress,
) -> Result<(Found, Skipped)> {
    read_as(sources, Request { kind, columns, ..Request::default() }, progress)
}

/// As [`read`], with all that the user can say of the files.
pub(crate) fn read_as(sources: &[PathBuf], request: Request<'_>, progress: &dyn Progress) -> Result<(Found, Skipped)> {
    let (Request { kind, columns, .. }, mut skipped) = (request, Skipped::default());
    let files = list(sources, &mut skipped)?;
    progress.start("Reading", files.len() as u64);
    let read_one = |listed| {
        let findings = file::read(listed, request);
        progress.advance(1);
        findings
    };
    let findings: Vec<Finding> = files.par_iter().flat_map_iter(read_one).collect();
    let (mut documents, mut graph, mut edge_list) = (Vec::new(), GraphBuilder::default(), None);
    let (mut clusters, mut cluster_files, mut bulk_files) = (Vec::<Cluster>::new(), Vec::new(), Vec::new());
    let mut formex = Vec::new();
    for Finding { path, is_named, content } in findings {
        match content {
            Ok(Content::Records(Records { publication: Some(publication), documents, .. })) => {
                formex.extend(documents.into_iter().map(|document| (publication.clone(), document)));
            }
            Ok(Content::Records(records)) => {
                records.warn(&path, progress);
                if records.documents.is_empty() {
                    cluster_files.push(path);
                }
                clusters.extend(records.clusters);
                documents.extend(records.documents);
            }
            Ok(Content::Bulk(file)) => bulk_files.push((file, is_named || kind == Some(InputKind::Edges))),
            Ok(Content::Edges { text, shape }) => {
                if let Some(doubt) = edges::read(&path, &text, shape, columns, &mut graph)? {
                    progress.note(&format!("{}: {doubt}.", path.display()));
                }
                edge_list = Some(path);
            }
            Ok(Content::LongEdges { source, shape }) => {
                if let Some(doubt) = edge_stream::read(source, shape, columns, &mut graph)? {
                    progress.note(&format!("{}: {doubt}.", path.display()));
                }
                edge_list = Some(path);
            }
            Ok(Content::Graph { text, format }) => {
                for note in exchange::read(&path, &text, format, &mut graph)? {
                    progress.note(&format!("{}: {note}.", path.display()));
                }
                edge_list = Some(path);
            }
            Ok(Content::Other(what)) => skipped.add_other(path, is_named, what),
            Ok(Content::Warning(warning)) => progress.note(&format!("{}: {warning}.", path.display())),
            Ok(Content::Long(_)) => unreachable!("no pieces were asked for"),
            Err(error) => skipped.unreadable.push(error),
        }
    }
    documents.extend(annexes::join(formex));
    edge_list =
        bulk::read(bulk_files, &mut documents, &mut clusters, &mut graph, &mut skipped, progress)?.or(edge_list);
    clusters::describe(documents.iter_mut().map(|document| &mut document.metadata), &clusters);
    if documents.is_empty() {
        skipped.passed_over.extend(cluster_files.into_iter().map(|path| (path, clusters::WITHOUT_OPINIONS)));
    }
    let found = match (documents.first(), edge_list) {
        (Some(document), Some(edge_list)) => {
            let (document, edge_list) = (document.metadata.origin.display(), edge_list.display());
            return Err(Error::Usage(format!(
                "{document} is a document and {edge_list} is an edge list; give one kind, or say which with --input"
            )));
        }
        (Some(_), None) => Found::Documents(documents),
        (None, Some(path)) => match graph.finish() {
            graph if graph.ids.is_empty() => return Err(ReadError::new(&path, "it holds no edges").into()),
            graph => Found::Graph(graph),
        },
        (None, None) => return Err(nothing_found(sources, skipped)),
    };
    Ok((found, skipped))
}

/// Whether [`read`] would take nothing from this file, because it holds something else.
pub(crate) fn is_passed_over(file: &Listed, request: Request<'_>) -> bool {
    // A second copy of a case is still a judgment.
    let findings = || file::read(&Listed { has_twin: false, ..file.clone() }, request);
    !file.is_named && findings().iter().all(|finding| matches!(finding.content, Ok(Content::Other(_))))
}

/// The error for sources that gave nothing, with the first few reasons.
pub(crate) fn nothing_found(sources: &[PathBuf], mut skipped: Skipped) -> Error {
    if skipped.unreadable.len() == 1 && skipped.passed_over.is_empty() {
        return skipped.unreadable.remove(0).into();
    }
    let passed_over = skipped.passed_over.iter().map(|(path, what)| ReadError::new(path, what));
    let reasons: Vec<String> =
        skipped.unreadable.into_iter().chain(passed_over).map(|error| format!("\n  {error}")).collect();
    let places: Vec<String> = sources.iter().map(|source| source.display().to_string()).collect();
    let detail = match reasons.len() {
        0 => ": there are no files".to_owned(),
        1..=5 => reasons.concat(),
        count => format!("{}\n  and {} more files", reasons[..5].concat(), count - 5),
    };
    Error::NoResult(format!("no documents in {}{detail}", places.join(", ")))
}
