//! Turns files and folders into documents or a graph. Each format has a file of its own.

mod annexes;
mod answers;
mod archive;
mod attributes;
mod bulk;
mod card_sort;
mod cells;
mod classes;
mod clusters;
mod columns;
mod content;
mod dates;
mod decode;
mod delimited;
mod delivery;
mod docx;
mod docx_numbers;
mod edge_shape;
mod edge_stream;
mod edge_table;
mod edges;
mod eur_lex;
mod exchange;
mod file;
mod format;
mod graph_input;
mod html;
mod json;
mod labelled;
mod limits;
mod links;
mod listing;
mod markdown;
mod memory_table;
mod mhtml;
mod navigation;
mod node_keys;
mod node_table;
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
mod scored_words;
mod sheet;
mod source;
mod stream;
mod tables;
mod tar;
mod whole;
mod window;
mod word;
mod word_list;
mod word_vectors;
mod workbook;
mod xml;

use std::path::PathBuf;

pub(crate) use answers::{Answer, PartLinks, read_answers};
pub use attributes::Attributes;
pub(crate) use classes::{Classed, read_classes};
pub use columns::ColumnName;
pub(crate) use content::Request;
pub use decode::Encoding;
pub(crate) use delimited::Row;
pub(crate) use graph_input::GraphInput;
pub use labelled::LabelledGraph;
pub(crate) use listing::{Listed, list, share};
pub(crate) use node_keys::natural_order;
pub(crate) use node_table::NodeTable;
pub(crate) use open_file::read_bytes;
pub(crate) use open_file::read_text;
pub(crate) use open_file::stem as file_stem;
pub(crate) use pairs::read_pairs;
pub(crate) use records::Records;
pub(crate) use relevance::number;
pub(crate) use relevance::{Relevance, read_relevance};
pub(crate) use scored_words::read_scored_words;
pub(crate) use sheet::read_rows;
pub use source::Source;
pub(crate) use stream::memory::read_as;
pub(crate) use stream::{Sink, stream};
pub(crate) use word_list::read_word_list;
pub(crate) use word_vectors::{WordVectors, read_word_vectors};

use self::content::FileContent;
use crate::document::Document;
use crate::error::{Error, ReadError, Result};
use crate::progress::Progress;

/// What the sources hold, where their first rows should not decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    pub passed_over: Vec<(PathBuf, String)>,
}

impl Skipped {
    /// Lists a file that holds something else, which is a fault if the user named it.
    fn add_other(&mut self, path: PathBuf, is_named: bool, what: &'static str) {
        if is_named {
            self.unreadable.push(ReadError::new(&path, format!("it is {what}")));
        } else {
            self.passed_over.push((path, what.into()));
        }
    }
}

/// Reads files, data in memory, and folders to any depth but for what is hidden in them. `columns` name those of
/// tables and records.
///
/// # Errors
/// If a path does not exist, an edge list or a graph file has a fault, documents and edge lists are mixed, or nothing is found.
/// A document that cannot be read is otherwise only listed.
pub fn read(
    sources: &[Source],
    kind: Option<InputKind>,
    columns: &[ColumnName],
    progress: &dyn Progress,
) -> Result<(Found, Skipped)> {
    read_as(sources, Request { kind, columns, ..Request::default() }, progress)
}

/// Whether [`read`] would take nothing from this file, because it holds something else.
pub(crate) fn is_passed_over(file: &Listed, request: Request<'_>) -> bool {
    // The HTML twin of a case is not read, but must still be protected as a judgment.
    let findings = || whole::read(&Listed { has_twin: false, ..file.clone() }, request);
    !file.is_named && findings().iter().all(|finding| matches!(finding.content, Ok(FileContent::Other(_))))
}

/// The error for sources that gave nothing, with the first few reasons.
pub(crate) fn nothing_found(sources: &[Source], mut skipped: Skipped) -> Error {
    if skipped.unreadable.len() == 1 && skipped.passed_over.is_empty() {
        return skipped.unreadable.remove(0).into();
    }
    let passed_over = skipped.passed_over.iter().map(|(path, what)| ReadError::new(path, what));
    let reasons: Vec<String> =
        skipped.unreadable.into_iter().chain(passed_over).map(|error| format!("\n  {error}")).collect();
    let places: Vec<String> = sources.iter().map(Source::to_string).collect();
    let detail = match reasons.len() {
        0 => ": there are no files".to_owned(),
        1..=5 => reasons.concat(),
        count => format!("{}\n  and {} more files", reasons[..5].concat(), count - 5),
    };
    Error::NoResult(format!("no documents in {}{detail}", places.join(", ")))
}
