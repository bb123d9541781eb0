//! The options that say how documents are read, whether for one question or into a corpus file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::cite::Lexicon;
use crate::document::{Jurisdiction, Metadata};
use crate::error::{ReadError, Result};
use crate::progress::Progress;
use crate::read::{self, Attributes, ColumnName, Encoding, InputKind, NodeTable, Request, Skipped, Source};
use crate::text::Language;
use crate::util::words::counted;

/// How to read the sources.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ReadOptions {
    /// A table of names, dates and columns of your own, by each node's id or citation
    #[cfg_attr(feature = "cli", arg(long, value_name = "CSV", help_heading = "Input"))]
    pub nodes: Option<Source>,
    /// What the sources hold [default: their first rows decide]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", help_heading = "Input"))]
    pub input: Option<InputKind>,
    /// The headings in a table or JSON records, such as text=body,id=ref or source=from,target=to
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROLE=HEADING", value_delimiter = ',', help_heading = "Input"))]
    pub columns: Vec<ColumnName>,
    /// The encoding of text that is not UTF-8, such as windows-1250 [default: as declared, else windows-1252]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", help_heading = "Input"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub encoding: Option<Encoding>,
    /// A file of further reporters, and of citations that name one decision
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Input"))]
    pub reporters: Option<PathBuf>,
    /// Whose courts the documents come from [default: read from each]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CODE", help_heading = "Input"))]
    pub jurisdiction: Option<Jurisdiction>,
    /// The language of the documents, such as en, fr or de, which chooses their stemmer [default: read from each]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CODE", help_heading = "Input"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub language: Option<Language>,
}

impl ReadOptions {
    /// The options that the file readers take.
    pub(crate) fn request(&self) -> Request<'_> {
        Request { kind: self.input, columns: &self.columns, encoding: self.encoding, ..Request::default() }
    }

    /// The table of `nodes`.
    pub(crate) fn node_table(&self, progress: &dyn Progress) -> Result<Option<NodeTable>> {
        Ok(self.nodes.as_ref().map(|table| NodeTable::read(table, self.encoding, progress)).transpose()?)
    }

    /// The rows of `reporters`, and the lexicon that has them.
    pub(crate) fn reporters(&self) -> Result<Option<(String, Lexicon)>> {
        let Some(path) = &self.reporters else { return Ok(None) };
        let rows = read::read_text(&path.into())?;
        let lexicon = Lexicon::with(&rows).map_err(|(line, cause)| ReadError::at(path, line, cause))?;
        Ok(Some((rows, lexicon)))
    }

    /// Whether [`describe`](Self::describe) may change anything.
    pub(crate) fn changes_fields(&self) -> bool {
        self.nodes.is_some() || self.jurisdiction.is_some() || self.language.is_some()
    }

    /// Puts what the user says of a document into its fields, where it helps to resolve citations.
    pub(crate) fn describe(&self, metadata: &mut Metadata, attributes: &BTreeMap<String, Attributes>) {
        if let Some(Attributes { name, date, citation, court }) = attributes.get(&metadata.id).cloned() {
            metadata.name = name.or(metadata.name.take());
            metadata.date = date.or(metadata.date);
            metadata.citations.extend(citation);
            metadata.court = court.or(metadata.court.take());
        }
        metadata.jurisdiction = self.jurisdiction.or(metadata.jurisdiction);
        metadata.language = self.language.map(|language| language.code().to_owned()).or(metadata.language.take());
    }
}

pub(crate) fn note_passed_over(skipped: &Skipped, progress: &dyn Progress) {
    if let Some((example, what)) = skipped.passed_over.first() {
        let files = counted(skipped.passed_over.len(), "file");
        progress.note(&format!("Passed over {files}, such as {}: it is {what}.", example.display()));
    }
}
