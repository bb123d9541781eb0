//! The sources of a command, read and resolved.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;

use super::counted;
use crate::cite::Lexicon;
use crate::corpus::{Corpus, scope};
use crate::document::{Date, Document, Jurisdiction};
use crate::error::{Error, ReadError, Result};
use crate::network::parts::PartLinks;
use crate::progress::Progress;
use crate::read::{self, Attributes, ColumnName, Found, InputKind, LabelledGraph, Skipped};
use crate::text::Language;

/// What to read.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Sources {
    /// Judgments (text, HTML, PDF, DOCX, XML, JSON or tables), folders or archives of them, edge lists or graph files
    #[arg(value_name = "SOURCE", required = true)]
    pub paths: Vec<PathBuf>,
    /// A table of names and dates, by the id in its first column
    #[arg(long, value_name = "CSV", help_heading = "Input")]
    pub nodes: Option<PathBuf>,
    /// A table of links between the parts of acts, with a layer for each label: source, target and layer
    #[arg(long, value_name = "CSV", help_heading = "Input")]
    pub links: Option<PathBuf>,
    /// What the sources hold [default: their first rows decide]
    #[arg(long, value_name = "KIND", help_heading = "Input")]
    pub input: Option<InputKind>,
    /// The headings in a table or JSON records, such as text=body,id=ref or source=from,target=to
    #[arg(long, value_name = "ROLE=HEADING", value_delimiter = ',', help_heading = "Input")]
    pub columns: Vec<ColumnName>,
    /// Use only what was decided by the end of this day, month or year
    #[arg(long, value_name = "DATE", help_heading = "Input")]
    pub as_of: Option<Date>,
    /// Leave out concurrences and dissents
    #[arg(long, help_heading = "Input")]
    pub majority_only: bool,
    /// A file of further reporters, and of citations that name one decision
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub reporters: Option<PathBuf>,
    /// Whose courts the documents come from [default: read from each]
    #[arg(long, value_name = "CODE", help_heading = "Input")]
    pub jurisdiction: Option<Jurisdiction>,
    /// The language of the documents, such as en, fr or de, which chooses their stemmer [default: read from each]
    #[arg(long, value_name = "CODE", help_heading = "Input")]
    pub language: Option<Language>,
}

impl Sources {
    /// These files and folders, with the default options.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

#[derive(Debug)]
pub(super) enum Content {
    Corpus(Corpus),
    Graph(LabelledGraph),
}

/// Sources that have been read. Any number of commands can run on them.
#[derive(Debug)]
pub struct Input {
    pub(super) content: Content,
    /// The rows of `--nodes` that no document has taken.
    pub(super) attributes: BTreeMap<String, Attributes>,
    /// The rows of `--links`.
    pub(super) links: Option<PartLinks>,
    /// The date that networks are cut at. Later documents are already gone.
    pub(super) as_of: Option<Date>,
    /// The files that gave nothing.
    pub skipped: Skipped,
}

impl Input {
    /// Reads the sources, and finds and resolves their citations.
    ///
    /// # Errors
    /// Those of [`read::read`], and any fault in the table of nodes.
    pub fn open(sources: &Sources, progress: &dyn Progress) -> Result<Self> {
        let mut attributes = sources.nodes.as_deref().map(read::read_attributes).transpose()?.unwrap_or_default();
        let links = sources.links.as_deref().map(PartLinks::read).transpose()?;
        let own = |path: &PathBuf| {
            Lexicon::with(&read::read_text(path)?).map_err(|(line, cause)| ReadError::at(path, line, cause))
        };
        let lexicon = sources.reporters.as_ref().map(own).transpose()?.unwrap_or_default();
        let (found, skipped) = read::read(&sources.paths, sources.input, &sources.columns, progress)?;
        if let Some((example, _)) = skipped.passed_over.first() {
            let files = counted(skipped.passed_over.len(), "file");
            progress.note(&format!("Passed over {files} with no judgment, such as {}.", example.display()));
        }
        if let Some(path) = sources.nodes.as_ref().filter(|_| !found.has_any(&attributes)) {
            let example = attributes.keys().next().map_or(String::new(), |id| format!(", such as \"{id}\","));
            progress.note(&format!(
                "No id in {}{example} is that of a document or of a node with an edge.",
                path.display()
            ));
        }
        let content = match found {
            Found::Documents(mut documents) => {
                describe(&mut documents, &mut attributes);
                for Document { metadata, .. } in &mut documents {
                    metadata.jurisdiction = sources.jurisdiction.or(metadata.jurisdiction);
                    metadata.language = sources.language.map(|own| own.code().to_owned()).or(metadata.language.take());
                }
                if let Some(date) = sources.as_of {
                    cut_documents(&mut documents, date, progress)?;
                }
                if sources.majority_only {
                    documents.par_iter_mut().for_each(scope::blank_separate_opinions);
                }
                let corpus = Corpus::with_lexicon(documents, lexicon, progress);
                for language in corpus.languages().into_iter().filter(|language| !language.has_stemmer()) {
                    progress.note(&format!("There is no stemmer for {language}, so its words stay whole."));
                }
                Content::Corpus(corpus)
            }
            Found::Graph(_) if sources.majority_only => {
                return Err(Error::Usage("--majority-only needs documents, and the source is a network".into()));
            }
            Found::Graph(graph) => {
                if graph.self_loops > 0 {
                    progress.note(&format!("Dropped {}.", counted(graph.self_loops, "self-loop")));
                }
                Content::Graph(graph)
            }
        };
        Ok(Self { content, attributes, links, as_of: sources.as_of, skipped })
    }

    /// The same sources as they stood at an earlier date.
    pub(super) fn until(&self, date: Date, progress: &dyn Progress) -> Result<Self> {
        let content = match &self.content {
            Content::Corpus(corpus) => {
                let mut documents = corpus.to_documents();
                cut_documents(&mut documents, date, progress)?;
                Content::Corpus(Corpus::with_lexicon(documents, corpus.lexicon().clone(), progress))
            }
            Content::Graph(graph) => Content::Graph(graph.clone()),
        };
        Ok(Self {
            content,
            attributes: self.attributes.clone(),
            links: self.links.clone(),
            as_of: Some(date),
            skipped: Skipped::default(),
        })
    }

    /// The documents, unless the sources were edge lists.
    pub fn corpus(&self) -> Option<&Corpus> {
        match &self.content {
            Content::Corpus(corpus) => Some(corpus),
            Content::Graph(_) => None,
        }
    }

    /// The documents, which `job` cannot do without.
    pub(super) fn corpus_for(&self, job: &str) -> Result<&Corpus> {
        let problem =
            || format!("{job} needs documents, and the source is an edge list; if it is not, pass --input documents");
        self.corpus().ok_or_else(|| Error::Usage(problem()))
    }

    /// The documents, of which `job` needs some to be acts.
    pub(super) fn acts_for(&self, job: &str, progress: &dyn Progress) -> Result<&Corpus> {
        let corpus = self.corpus_for(job)?;
        let others: Vec<_> = corpus.entries().iter().filter(|entry| entry.metadata.parts.is_empty()).collect();
        if others.len() == corpus.entries().len() {
            return Err(Error::NoResult(format!("{job} needs an act, and no document has articles or sections")));
        }
        if let Some(example) = others.first() {
            let (count, example) = (counted(others.len(), "document"), example.metadata.origin.display());
            progress.note(&format!("Left out {count} with no articles or sections, such as {example}."));
        }
        Ok(corpus)
    }
}

fn cut_documents(documents: &mut Vec<Document>, date: Date, progress: &dyn Progress) -> Result<()> {
    let undated = scope::keep_until(documents, date);
    if undated > 0 {
        progress.note(&format!(
            "Left out {} with no date, or one too coarse to place; --nodes can give dates.",
            counted(undated, "document")
        ));
    }
    if documents.is_empty() { Err(Error::NoResult(format!("no document is dated {date} or earlier"))) } else { Ok(()) }
}

/// Moves each document's row of attributes into its fields, where it helps to resolve citations.
fn describe(documents: &mut [Document], table: &mut BTreeMap<String, Attributes>) {
    for Document { metadata, .. } in documents.iter_mut() {
        if let Some(Attributes { name, date, citation }) = table.get(&metadata.id).cloned() {
            metadata.name = name.or(metadata.name.take());
            metadata.date = date.or(metadata.date);
            metadata.citations.extend(citation);
        }
    }
    for document in documents {
        table.remove(&document.metadata.id);
    }
}
