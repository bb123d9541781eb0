//! The sink that gathers all that the sources hold, and joins it into documents or a graph.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;

use super::{Driver, Sink};
use crate::document::{Document, PublisherLink};
use crate::error::{Error, ReadError, Result};
use crate::progress::Progress;
use crate::read::bulk::{BulkFile, BulkKind};
use crate::read::graph_input::GraphInput;
use crate::read::labelled::GraphBuilder;
use crate::read::{ColumnName, Found, Records, Request, Skipped, Source, clusters, list, nothing_found};

/// As [`read`](crate::read::read), with all that the user can say of the sources.
pub(crate) fn read_as(sources: &[Source], request: Request<'_>, progress: &dyn Progress) -> Result<(Found, Skipped)> {
    let mut skipped = Skipped::default();
    let files = list(sources, &mut skipped)?;
    let mut memory = Memory { columns: request.columns, progress, all: Gathered::default() };
    // All the text is kept anyway, so files are read whole: that is what holds them to the limits of a collection.
    let mut driver = Driver::new(Request { piece: None, ..request }, &mut memory, &mut skipped, progress);
    driver.run(&files)?;
    read_bulk_files(&mut driver)?;
    let Gathered { kept: Records { mut documents, clusters, links, .. }, graph, edge_list, cluster_files, .. } =
        memory.all;
    add_links(&mut documents, links);
    clusters::describe(documents.iter_mut().map(|document| &mut document.metadata), &clusters);
    if documents.is_empty() {
        skipped.passed_over.extend(cluster_files.into_iter().map(|path| (path, clusters::WITHOUT_OPINIONS.into())));
    }
    let found = match (documents.first(), edge_list) {
        (Some(document), Some(edge_list)) => {
            let (document, edge_list) = (document.metadata.origin.display(), edge_list.display());
            return Err(Error::Usage(format!(
                "{document} is a document and {edge_list} is an edge list; give one kind, or say which with `input`"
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

struct Memory<'m> {
    columns: &'m [ColumnName],
    progress: &'m dyn Progress,
    all: Gathered,
}

#[derive(Default)]
struct Gathered {
    kept: Records,
    unsettled: Records,
    graph: GraphBuilder,
    /// The last file that went into `graph`.
    edge_list: Option<PathBuf>,
    /// The files that describe decisions, and hold no opinions.
    cluster_files: Vec<PathBuf>,
    /// Each with whether it may be read as an edge list.
    bulk_files: Vec<(BulkFile, bool)>,
}

impl Sink for Memory<'_> {
    fn take(&mut self, _file: usize, path: &Path, records: Records) -> Result<()> {
        self.all.cluster_files.extend(records.documents.is_empty().then(|| path.to_owned()));
        self.all.unsettled.extend(records);
        Ok(())
    }

    fn take_graph(&mut self, path: &Path, input: GraphInput) -> Result<()> {
        for warning in input.read(path, self.columns, &mut self.all.graph)? {
            self.progress.note(&format!("{}: {warning}.", path.display()));
        }
        self.all.edge_list = Some(path.to_owned());
        Ok(())
    }

    fn postpone(&mut self, file: BulkFile, may_be_edges: bool) -> Option<BulkFile> {
        self.all.bulk_files.push((file, may_be_edges));
        None
    }

    fn settle(&mut self, is_kept: bool) -> Result<()> {
        let records = std::mem::take(&mut self.all.unsettled);
        if is_kept {
            self.all.kept.extend(records);
        }
        Ok(())
    }
}

/// Reads the opinions first, so that only the rows about them need be kept of the other files, which are far longer.
fn read_bulk_files(driver: &mut Driver<'_, Memory<'_>>) -> Result<()> {
    let mut files = std::mem::take(&mut driver.sink.all.bulk_files);
    files.sort_by_key(|(file, _)| file.kind());
    for (file, may_be_edges) in files {
        let (path, Gathered { kept, graph, edge_list, .. }) = (file.source.path.clone(), &mut driver.sink.all);
        match file.kind() {
            BulkKind::Opinions => driver.bulk(file, None)?,
            kind if !kept.documents.is_empty() => {
                let wanted = wanted_ids(kept, kind);
                driver.bulk(file, Some(&wanted))?;
            }
            BulkKind::CitationMap if may_be_edges => {
                file.add_edges(graph)?;
                *edge_list = Some(path);
            }
            BulkKind::CitationMap => {
                driver.skipped.passed_over.push((path, "a citation map; name the file itself to read it".into()))
            }
            _ => driver.skipped.passed_over.push((path, clusters::WITHOUT_OPINIONS.into())),
        }
    }
    Ok(())
}

/// For a citation map, the ids of the documents. For other files, their decisions, and the dockets and courts of those.
fn wanted_ids(kept: &Records, kind: BulkKind) -> HashSet<String> {
    let metadata = kept.documents.iter().map(|document| &document.metadata);
    if kind == BulkKind::CitationMap {
        return metadata.map(|metadata| metadata.id.clone()).collect();
    }
    let courts = kept.clusters.iter().map(|cluster| &cluster.court);
    metadata.map(|metadata| &metadata.decision).chain(courts).flatten().cloned().collect()
}

/// Adds to each document the ids that it cites, sorted and once each, so that the order of the rows is of no account.
fn add_links(documents: &mut [Document], mut links: Vec<(String, String)>) {
    links.par_sort_unstable();
    links.dedup();
    for Document { metadata, .. } in documents {
        let from = links.partition_point(|(citing, _)| *citing < metadata.id);
        let outgoing = links[from..].iter().take_while(|(citing, _)| *citing == metadata.id);
        metadata.links.extend(outgoing.map(|(_, cited)| PublisherLink::Document(cited.clone())));
    }
}
