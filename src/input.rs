//! Sources, read and resolved: where every job starts.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use foldhash::HashSet;
use rayon::prelude::*;

use crate::cite::Lexicon;
use crate::corpus::totals::{Count, Totals};
use crate::corpus::{Corpus, Library, ReadOptions, StoredCorpus, UnresolvedDocuments, lexicon_of, note_passed_over};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::progress::Progress;
use crate::read::{self, Attributes, Encoding, Found, LabelledGraph, NodeTable, PartLinks, Skipped, Source};
use crate::search::{self, Query, Searchable};
use crate::store::{Store, is_corpus_file};
use crate::util::once::try_made_once;
use crate::util::words::counted;

/// What to read: files, folders and [data in memory](Source), and how.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Sources {
    /// Judgments (text, HTML, PDF, DOCX, RTF, XML, JSON or tables), folders or archives of them, corpus files, edge lists or graph files
    #[cfg_attr(feature = "cli", arg(value_name = "SOURCE", required = true))]
    pub paths: Vec<Source>,
    /// Use only what was decided by the end of this day, month or year
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE", help_heading = "Input"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub as_of: Option<Date>,
    /// Leave out concurrences and dissents
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Input"))]
    pub majority_only: bool,
    /// A table of links between the parts of acts, with a layer for each label (source, target, layer), or a card sort (person, group, card)
    #[cfg_attr(feature = "cli", arg(long, value_name = "CSV", help_heading = "Input"))]
    pub links: Option<Source>,
    /// How to read them.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub reading: ReadOptions,
}

impl Sources {
    /// These files and folders, with the default options.
    pub fn new(paths: impl IntoIterator<Item = impl Into<Source>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// A guard that keeps outputs from replacing these sources.
    pub fn guard(&self) -> Guard {
        let ReadOptions { nodes, reporters, input, columns, encoding, .. } = &self.reading;
        let tables = [&self.links, nodes].into_iter().flatten().filter_map(Source::path).chain(reporters.as_deref());
        Guard::default()
            .reading_as(self.paths.iter().filter_map(Source::path), *input, columns, *encoding)
            .reading(tables)
    }

    fn title(&self) -> String {
        const NAMED: usize = 3;
        let name = |source: &Source| match source.path() {
            Some(path) => Some(path.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned()),
            None => Some(source.to_string()),
        };
        let rest = (self.paths.len() > NAMED).then(|| format!("and {} more", self.paths.len() - NAMED));
        self.paths.iter().take(NAMED).filter_map(name).chain(rest).collect::<Vec<_>>().join(", ")
    }

    /// Whether the options leave the documents of a corpus file as they are.
    fn are_unchanged(&self) -> bool {
        self.as_of.is_none()
            && !self.majority_only
            && !self.reading.changes_fields()
            && self.reading.reporters.is_none()
    }
}

#[derive(Debug)]
pub(crate) enum Content {
    Corpus(Box<Corpus>),
    /// One corpus file as it is, and all its documents and cases once a question has needed those.
    Stored(Arc<StoredCorpus>, OnceLock<Box<Corpus>>),
    Graph(LabelledGraph),
}

impl Content {
    fn library(&self) -> Option<&dyn Library> {
        match self {
            Self::Corpus(corpus) => Some(&**corpus),
            Self::Stored(stored, _) => Some(&**stored),
            Self::Graph(_) => None,
        }
    }
}

/// Sources that have been read. It answers any number of questions, from any number of threads at once.
///
/// A [`View`](crate::View) makes a network of it, and each of the [`commands`](crate::commands) takes it. A corpus
/// file is read as questions need it, so any of them may find that it is damaged.
#[derive(Debug)]
pub struct Input {
    pub(crate) content: Content,
    /// The rows of `nodes` that matched no document.
    pub(crate) attributes: BTreeMap<String, Attributes>,
    /// The table of `nodes`, with all its rows and columns.
    pub(crate) nodes: Option<Arc<NodeTable>>,
    /// The rows of `links`.
    pub(crate) links: Option<PartLinks>,
    /// The date that networks are cut at. Later documents are already gone.
    pub(crate) as_of: Option<Date>,
    /// The names of the sources, without their folders.
    pub(crate) title: String,
    /// The `encoding` option, for files that are read later.
    pub(crate) encoding: Option<Encoding>,
    /// The files that gave nothing.
    pub skipped: Skipped,
    /// Writes files, and never over the sources.
    pub guard: Guard,
}

impl Input {
    /// Reads the sources, and finds and resolves their citations.
    ///
    /// # Errors
    /// Those of [`read::read`], and any fault in the table of nodes.
    pub fn open(sources: &Sources, progress: &dyn Progress) -> Result<Self> {
        let nodes = sources.reading.node_table(progress)?.map(Arc::new);
        let mut attributes = nodes.as_ref().map(|table| table.attributes.clone()).unwrap_or_default();
        let links = sources.links.as_ref().map(PartLinks::read).transpose()?;
        let stored = match &sources.paths[..] {
            [Source::Path(path)] if is_corpus_file(path) && sources.are_unchanged() => {
                StoredCorpus::open(path, progress)?
            }
            _ => None,
        };
        let (content, skipped) = match stored {
            Some(stored) => (Content::Stored(stored.into(), OnceLock::new()), Skipped::default()),
            None => read_all(sources, &mut attributes, progress)?,
        };
        progress.check()?;
        if let Some(totals) = content.library().map(Library::totals) {
            if totals.get(&Count::Documents) == 0 {
                return Err(empty_corpus(sources));
            }
            for language in totals.languages().into_iter().filter(|language| !language.has_stemmer()) {
                progress.note(&format!("There is no stemmer for {language}, so its words stay whole."));
            }
        }
        if let Content::Graph(graph @ LabelledGraph { self_loops: 1.., .. }) = &content {
            progress.note(&format!("Dropped {}.", counted(graph.self_loops, "self-loop")));
        }
        Ok(Self {
            content,
            attributes,
            nodes,
            links,
            as_of: sources.as_of,
            title: sources.title(),
            encoding: sources.reading.encoding,
            skipped,
            guard: sources.guard(),
        })
    }

    /// A graph that no source holds.
    pub(crate) fn of_graph(graph: LabelledGraph) -> Self {
        let (attributes, nodes, links, as_of, encoding, skipped, guard) = Default::default();
        let (content, title) = (Content::Graph(graph), "the network".into());
        Self { content, attributes, nodes, links, as_of, title, encoding, skipped, guard }
    }

    /// The same sources as they stood at an earlier date.
    pub(crate) fn until(&self, date: Date, progress: &dyn Progress) -> Result<Self> {
        let content = match &self.content {
            Content::Graph(graph) => Content::Graph(graph.clone()),
            Content::Corpus(_) | Content::Stored(..) => {
                let (early, undated) = self.corpus_for("`as_of`")?.until(date)?;
                check_cut(date, early.entries().is_empty(), undated, progress)?;
                Content::Corpus(early.into())
            }
        };
        Ok(Self {
            content,
            attributes: self.attributes.clone(),
            nodes: self.nodes.clone(),
            links: self.links.clone(),
            as_of: Some(date),
            title: self.title.clone(),
            encoding: self.encoding,
            skipped: Skipped::default(),
            guard: self.guard.clone(),
        })
    }

    /// Whether the sources are documents, and not edge lists.
    pub fn has_documents(&self) -> bool {
        self.library().is_some()
    }

    /// Whether it reads from a corpus file, which stays open until it is dropped.
    pub fn has_open_files(&self) -> bool {
        self.stored().is_some() || matches!(&self.content, Content::Corpus(corpus) if corpus.has_open_files())
    }

    /// The documents, unless the sources were edge lists. The first call reads every case of a corpus file.
    ///
    /// # Errors
    /// If that file is damaged.
    pub fn corpus(&self) -> Result<Option<&Corpus>> {
        match &self.content {
            Content::Corpus(corpus) => Ok(Some(corpus)),
            Content::Stored(stored, whole) => Ok(Some(try_made_once(whole, || stored.load().map(Box::new))?)),
            Content::Graph(_) => Ok(None),
        }
    }

    /// The documents and cases, for a job that needs few of them.
    pub(crate) fn library(&self) -> Option<&dyn Library> {
        self.content.library()
    }

    pub(crate) fn totals(&self) -> Option<&Totals> {
        self.library().map(Library::totals)
    }

    /// The one corpus file, if the sources are just that.
    pub(crate) fn stored(&self) -> Option<&Arc<StoredCorpus>> {
        if let Content::Stored(stored, _) = &self.content { Some(stored) } else { None }
    }

    /// The documents, which `job` cannot do without.
    pub(crate) fn corpus_for(&self, job: &str) -> Result<&Corpus> {
        self.corpus()?.ok_or_else(|| Error::NeedsDocuments { job: job.into() })
    }

    /// The words of the documents, which `job` cannot do without.
    pub(crate) fn searchable(&self, job: &str) -> Result<Searchable<'_>> {
        self.stored()
            .map_or_else(|| self.corpus_for(job).map(Searchable::Texts), |stored| Ok(Searchable::Index(stored)))
    }

    /// The ids of the cases that match a query.
    pub(crate) fn ids_matching(&self, job: &str, query: &Query, progress: &dyn Progress) -> Result<HashSet<String>> {
        let source = self.searchable(job)?;
        let id = |found: &search::Matched| Ok(source.library().case(found.case)?.id.clone());
        search::matching(query, source, progress)?.par_iter().map(id).collect()
    }

    /// The documents, of which `job` needs some to be acts.
    pub(crate) fn acts_for(&self, job: &str, progress: &dyn Progress) -> Result<&Corpus> {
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

/// Reads every source, and filters the documents as the options say. Rows that match one leave `attributes`.
fn read_all(
    sources: &Sources,
    attributes: &mut BTreeMap<String, Attributes>,
    progress: &dyn Progress,
) -> Result<(Content, Skipped)> {
    let (reading, mut unresolved, mut skipped) = (&sources.reading, UnresolvedDocuments::default(), Skipped::default());
    let mut lexicon = reading.reporters()?.map(|(_, lexicon)| lexicon);
    let (corpora, files): (Vec<Source>, Vec<Source>) =
        sources.paths.iter().cloned().partition(|source| source.path().is_some_and(is_corpus_file));
    for path in &corpora {
        let store = Arc::new(Store::open(path.name())?);
        if lexicon.is_none() && !store.reporters()?.is_empty() {
            lexicon = Some(lexicon_of(&store)?);
        }
        unresolved.add_stored(store)?;
    }
    if !files.is_empty() || corpora.is_empty() {
        let found;
        (found, skipped) = read::read_as(&files, reading.request(), progress)?;
        note_passed_over(&skipped, progress);
        match found {
            Found::Documents(documents) => unresolved.add(documents),
            Found::Graph(_) if !corpora.is_empty() => {
                return Err(Error::Usage(format!("{} holds documents, and cannot be read with a network", corpora[0])));
            }
            Found::Graph(_) if sources.majority_only => {
                return Err(Error::option("majority_only", "needs documents, and the source is a network"));
            }
            Found::Graph(graph) => return Ok((Content::Graph(graph), skipped)),
        }
    }
    if unresolved.is_empty() {
        return Err(empty_corpus(sources));
    }
    unresolved.metadata().for_each(|metadata| reading.describe(metadata, attributes));
    unresolved.metadata().for_each(|metadata| _ = attributes.remove(&metadata.id));
    let lexicon: Lexicon = lexicon.unwrap_or_default();
    if let Some(date) = sources.as_of {
        let undated = unresolved.keep_until(date, &lexicon)?;
        check_cut(date, unresolved.is_empty(), undated, progress)?;
    }
    if sources.majority_only {
        unresolved.keep_majorities()?;
    }
    Ok((Content::Corpus(Corpus::of(unresolved, lexicon, progress)?.into()), skipped))
}

fn empty_corpus(sources: &Sources) -> Error {
    let paths: Vec<String> = sources.paths.iter().map(Source::to_string).collect();
    Error::NoResult(format!("no documents in {}; `add` puts them there", paths.join(", ")))
}

/// Says what a cut at `date` left out for want of a date, and fails if it left nothing.
fn check_cut(date: Date, is_empty: bool, undated: usize, progress: &dyn Progress) -> Result<()> {
    if undated > 0 {
        progress.note(&format!(
            "Left out {} with no date, or one too coarse to place; `nodes` can give dates.",
            counted(undated, "document")
        ));
    }
    if is_empty { Err(Error::NoResult(format!("no document is dated {date} or earlier"))) } else { Ok(()) }
}
