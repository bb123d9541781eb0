//! CourtListener's bulk CSV files, which are read a row at a time and joined.

use std::io::Read;
use std::path::PathBuf;

use csv::StringRecord;
use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::clusters::{self, Cluster};
use super::edge_shape::Separator;
use super::edges::parse_weight;
use super::json::courtlistener::{self, TEXT_FIELDS};
use super::labelled::{GraphBuilder, LabelledGraph, Way};
use super::records::Records;
use super::source::Source;
use super::{Skipped, cells, limits};
use crate::document::{Document, Link};
use crate::error::ReadError;
use crate::progress::Progress;

/// In the order of reading: the others keep only the rows that are about the opinions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Opinions,
    Clusters,
    Citations,
    CitationMap,
}

/// What a bulk file holds, and how it quotes its fields.
pub(super) struct Layout {
    kind: Kind,
    quote: u8,
    escape: Option<u8>,
}

impl Layout {
    /// The layout of a file that starts with `head`, if it is a bulk file.
    pub fn of(head: &[u8]) -> Option<Self> {
        // One that was saved again in another encoding is read as any table is. The head may end within a character.
        if str::from_utf8(head).is_err_and(|error| error.error_len().is_some()) {
            return None;
        }
        let (header, rows) = head.split_at(memchr::memchr(b'\n', head)?);
        let headings = str::from_utf8(header).ok()?.trim_start_matches('\u{feff}').split(',');
        let headings: Vec<&str> = headings.map(|cell| cell.trim().trim_matches(['"', '`'])).collect();
        let has = |names: &[&str]| names.iter().all(|name| headings.contains(name));
        let kind = match () {
            () if has(&["cited_opinion_id", "citing_opinion_id", "depth"]) => Kind::CitationMap,
            () if has(&["volume", "reporter", "page", "cluster_id"]) => Kind::Citations,
            () if has(&["id", "cluster_id"]) && TEXT_FIELDS.iter().any(|field| has(&[field])) => Kind::Opinions,
            () if has(&["id", "case_name", "date_filed", "docket_id"]) => Kind::Clusters,
            () => return None,
        };
        let first_quote = head.iter().find(|byte| b"\"`".contains(byte)).copied();
        let opens_field = |quote| head.windows(2).any(|pair| b",\n".contains(&pair[0]) && pair[1] == quote);
        let quote = first_quote.filter(|&quote| opens_field(quote)).unwrap_or(b'"');
        // The files that escape with a backslash quote every field, and never double a quotation mark.
        let doubles = rows.windows(3).any(|three| three[1..] == *b"\"\"" && !b",\n\\\"".contains(&three[0]));
        Some(Self { kind, quote, escape: (rows.starts_with(b"\n\"") && !doubles).then_some(b'\\') })
    }
}

pub(super) struct BulkFile {
    pub source: Source,
    pub layout: Layout,
}

/// Adds the files' opinions to `documents`, and describes those by the other files. Where there are no documents, a
/// citation map whose flag is set goes into `graph`, and its path is returned.
pub(super) fn read(
    mut files: Vec<(BulkFile, bool)>,
    documents: &mut Vec<Document>,
    graph: &mut GraphBuilder,
    skipped: &mut Skipped,
    progress: &dyn Progress,
) -> Result<Option<PathBuf>, ReadError> {
    files.sort_by_key(|(file, _)| file.layout.kind);
    let mut edge_list = None;
    for (file, takes_edges) in files {
        let path = file.source.path.clone();
        let outcome = match file.layout.kind {
            Kind::Opinions => file.opinions().map(|records| {
                records.note_blanks(&path, progress);
                documents.extend(records.documents);
            }),
            Kind::CitationMap if documents.is_empty() && takes_edges => {
                file.add_edges(graph)?;
                edge_list = Some(path);
                continue;
            }
            kind if documents.is_empty() => {
                let map = "a citation map; name the file itself to read it";
                skipped
                    .passed_over
                    .push((path, if kind == Kind::CitationMap { map } else { clusters::WITHOUT_OPINIONS }));
                continue;
            }
            Kind::CitationMap => file.add_links(documents),
            Kind::Clusters | Kind::Citations => file.describe(documents),
        };
        skipped.unreadable.extend(outcome.err());
    }
    Ok(edge_list)
}

impl BulkFile {
    fn opinions(self) -> Result<Records, ReadError> {
        let (path, mut documents) = (self.source.path.clone(), Vec::new());
        self.for_each_row(|row| courtlistener::opinion(&row.record()).map(|opinion| documents.push(opinion)))?;
        Records { documents, ..Records::default() }.of_file(&path)
    }

    fn describe(self, documents: &mut [Document]) -> Result<(), ReadError> {
        let wanted: HashSet<&str> = documents.iter().filter_map(|own| own.metadata.decision.as_deref()).collect();
        let (kind, mut found) = (self.layout.kind, Vec::new());
        self.for_each_row(|row| {
            if kind == Kind::Clusters && wanted.contains(row.get("id")) {
                found.push(courtlistener::cluster(&row.record())?);
            } else if kind == Kind::Citations && wanted.contains(row.get("cluster_id")) {
                let citations = vec![["volume", "reporter", "page"].map(|part| row.get(part)).join(" ")];
                found.push(Cluster { id: row.get("cluster_id").to_owned(), citations, ..Cluster::default() });
            }
            Ok(())
        })?;
        clusters::describe(documents, &found);
        Ok(())
    }

    fn add_links(self, documents: &mut [Document]) -> Result<(), ReadError> {
        let mut links: HashMap<String, Vec<Link>> =
            documents.iter().map(|document| (document.metadata.id.clone(), Vec::new())).collect();
        self.for_each_row(|row| {
            if let Some(own) = links.get_mut(row.get("citing_opinion_id")) {
                own.push(Link::Document(row.need("cited_opinion_id")?.to_owned()));
            }
            Ok(())
        })?;
        for Document { metadata, .. } in documents {
            metadata.links.extend_from_slice(&links[&metadata.id]);
        }
        Ok(())
    }

    fn add_edges(self, graph: &mut GraphBuilder) -> Result<(), ReadError> {
        self.for_each_row(|row| {
            let (citing, cited) = (cells::id(row.need("citing_opinion_id")?), cells::id(row.need("cited_opinion_id")?));
            let depth = parse_weight(row.need("depth")?, Separator::Delimiter(b','))?;
            graph.add_edge(LabelledGraph::DEFAULT_LAYER, &citing, &cited, Way::Directed, Some(depth));
            Ok(())
        })
    }

    fn for_each_row(self, mut visit: impl FnMut(Row<'_>) -> Result<(), String>) -> Result<(), ReadError> {
        let path = self.source.path.clone();
        let fault = |error| ReadError::new(&path, format!("it is damaged or cut short ({error})"));
        let mut builder = csv::ReaderBuilder::new();
        builder.flexible(true).trim(csv::Trim::Headers).quote(self.layout.quote).escape(self.layout.escape);
        let mut reader = builder.from_reader(self.source.into_stream().take(limits::DOCUMENT));
        let (headings, mut cells) = (reader.headers().map_err(fault)?.clone(), StringRecord::new());
        let width = headings.iter().filter(|heading| !heading.is_empty()).count();
        while reader.read_record(&mut cells).map_err(fault)? {
            let outcome = if reader.get_ref().limit() == 0 {
                Err(limits::too_large(limits::DOCUMENT))
            } else if cells.as_slice().trim().is_empty() || cells == headings {
                Ok(())
            } else if cells.len() < width || cells.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
                Err(format!("{} fields under {width} headings; the file may have been cut short", cells.len()))
            } else {
                visit(Row { headings: &headings, cells: &cells })
            };
            let line = cells.position().map_or(1, |at| at.line() as usize);
            outcome.map_err(|cause| ReadError::at(&path, line, cause))?;
            reader.get_mut().set_limit(limits::DOCUMENT);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Row<'r> {
    headings: &'r StringRecord,
    cells: &'r StringRecord,
}

impl<'r> Row<'r> {
    fn get(self, heading: &str) -> &'r str {
        self.headings.iter().zip(self.cells).find(|(own, _)| *own == heading).map_or("", |(_, cell)| cell.trim())
    }

    fn need(self, heading: &str) -> Result<&'r str, String> {
        Some(self.get(heading)).filter(|cell| !cell.is_empty()).ok_or_else(|| format!("the {heading} is missing"))
    }

    /// The row as the API would give it.
    fn record(self) -> Value {
        self.headings.iter().zip(self.cells).collect()
    }
}
