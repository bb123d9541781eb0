//! CourtListener's bulk CSV files, which are read a row at a time.

use std::io::{Read, Take};
use std::path::{Path, PathBuf};

use csv::StringRecord;
use foldhash::HashSet;

use super::columns::{OPINION_TEXT, head_documents};
use super::dates::BadDates;
use super::delimited::heading;
use super::edge_shape::Separator;
use super::edges::parse_weight;
use super::labelled::{GraphBuilder, LabelledGraph, Way};
use super::open_file::{OpenFile, Stream};
use super::record::Roles;
use super::records::Records;
use super::{cells, limits};
use crate::document::Cluster;
use crate::error::ReadError;
use crate::progress::Progress;

/// In the order in which they are read into memory: each keeps only the rows that the earlier ones refer to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BulkKind {
    Opinions,
    Clusters,
    Citations,
    Dockets,
    Courts,
    CitationMap,
}

/// What a bulk file holds, and how it quotes its fields.
pub(super) struct BulkLayout {
    kind: BulkKind,
    quote: u8,
    escape: Option<u8>,
}

impl BulkLayout {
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
        let has_opinions = headings.iter().any(|name| OPINION_TEXT.contains(&&*heading(name)));
        let kind = match () {
            () if has(&["cited_opinion_id", "citing_opinion_id", "depth"]) => BulkKind::CitationMap,
            () if has(&["volume", "reporter", "page", "cluster_id"]) => BulkKind::Citations,
            () if has(&["id", "cluster_id"]) && has_opinions => BulkKind::Opinions,
            () if head_documents(&headings, &[]) => return None,
            () if has(&["id", "case_name", "date_filed", "docket_id"]) => BulkKind::Clusters,
            () if has(&["id", "docket_number", "court_id"]) => BulkKind::Dockets,
            () if has(&["id", "citation_string", "full_name"]) => BulkKind::Courts,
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

pub(crate) struct BulkFile {
    pub source: OpenFile,
    pub(super) layout: BulkLayout,
}

impl BulkFile {
    /// A citation map that was made from the file at `path`.
    pub fn citation_map(path: &Path, csv: String) -> Self {
        Self {
            source: OpenFile::made_from(path, csv),
            layout: BulkLayout { kind: BulkKind::CitationMap, quote: b'"', escape: None },
        }
    }

    pub(super) fn kind(&self) -> BulkKind {
        self.layout.kind
    }

    /// Adds the rows of a citation map to `graph`.
    pub(super) fn add_edges(self, graph: &mut GraphBuilder) -> Result<(), ReadError> {
        self.rows()?.visit(u64::MAX, |row| {
            let (citing, cited) = (cells::id(row.need("citing_opinion_id")?), cells::id(row.need("cited_opinion_id")?));
            let depth = parse_weight(row.need("depth")?, Separator::Delimiter(b','))?;
            graph.add_edge(LabelledGraph::DEFAULT_LAYER, &citing, &cited, Way::Directed, Some(depth));
            Ok(())
        })
    }

    pub(super) fn rows(self) -> Result<BulkReader, ReadError> {
        let (path, BulkLayout { kind, quote, escape }) = (self.source.path.clone(), self.layout);
        let mut builder = csv::ReaderBuilder::new();
        builder.flexible(true).trim(csv::Trim::Headers).quote(quote).escape(escape);
        let mut reader = builder.from_reader(self.source.into_stream().take(limits::DOCUMENT));
        let headings = reader.headers().map_err(|error| damaged(&path, &error))?.clone();
        let roles = Roles::of(&headings.iter().collect::<Vec<_>>(), &[]);
        Ok(BulkReader { path, reader, header: BulkHeader { kind, headings, roles }, is_over: false, flawed: 0 })
    }
}

fn damaged(path: &Path, error: &csv::Error) -> ReadError {
    ReadError::new(path, format!("it is damaged or cut short ({error})"))
}

struct BulkHeader {
    kind: BulkKind,
    headings: StringRecord,
    roles: Roles,
}

/// A bulk file that is being read.
pub(super) struct BulkReader {
    path: PathBuf,
    reader: csv::Reader<Take<Stream>>,
    header: BulkHeader,
    pub is_over: bool,
    /// How many rows of the pieces had no cited opinion.
    flawed: usize,
}

impl BulkReader {
    /// What the next `length` bytes or so hold. Given the `wanted` ids, it leaves out the rows about any others.
    pub fn piece(&mut self, length: u64, wanted: Option<&HashSet<String>>) -> Result<Records, ReadError> {
        let (kind, mut records, mut opinions, mut flawed) = (self.header.kind, Records::default(), Vec::new(), 0);
        let is_wanted = |id: &str| wanted.is_none_or(|ids| ids.contains(id));
        // A short row takes many times its bytes in memory.
        let length = if kind == BulkKind::Opinions { length } else { length.div_ceil(8) };
        self.visit(length, |row| {
            match kind {
                BulkKind::Opinions => opinions.push(row.cells.clone()),
                BulkKind::CitationMap if !is_wanted(row.get("citing_opinion_id")) => {}
                BulkKind::CitationMap => match row.link() {
                    // The row may be about an opinion that is never added, so it does not spoil the file.
                    Err(_) if wanted.is_none() => flawed += 1,
                    link => records.links.push(link?),
                },
                _ => {
                    let mut bad_dates = BadDates::default();
                    let cluster = row.cluster(&mut bad_dates);
                    if is_wanted(&cluster.id) {
                        records.clusters.push(cluster);
                        records.bad_dates.add(bad_dates);
                    }
                }
            }
            Ok(())
        })?;
        self.flawed += flawed;
        let roles = &self.header.roles;
        records.extend(Records::of_rows(opinions, |cells, bad_dates| {
            roles.document(|column| cells.get(column).map(Into::into), bad_dates)
        }));
        Ok(records)
    }

    pub fn note_flaws(&self, progress: &dyn Progress) {
        if self.flawed > 0 {
            progress.note(&format!("{}: left out rows that cite nothing: {}.", self.path.display(), self.flawed));
        }
    }

    /// Visits the rows that start in the next `length` bytes.
    fn visit(
        &mut self,
        length: u64,
        mut visit: impl FnMut(BulkRow<'_>) -> Result<(), String>,
    ) -> Result<(), ReadError> {
        let Self { path, reader, header, .. } = self;
        let headings = &header.headings;
        let (end, mut cells) = (reader.position().byte().saturating_add(length), StringRecord::new());
        let width = headings.iter().filter(|heading| !heading.is_empty()).count();
        while reader.position().byte() < end {
            if !reader.read_record(&mut cells).map_err(|error| damaged(path, &error))? {
                self.is_over = true;
                break;
            }
            let row = BulkRow { header, cells: &cells };
            let outcome = if reader.get_ref().limit() == 0 {
                Err(limits::too_large(limits::DOCUMENT))
            } else if cells.as_slice().trim().is_empty() || cells == *headings {
                Ok(())
            } else if cells.len() < width || cells.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
                Err(format!("{} fields under {width} headings; the file may have been cut short", cells.len()))
            } else {
                visit(row)
            };
            outcome.map_err(|cause| ReadError::at(path, row.line(), cause))?;
            reader.get_mut().set_limit(limits::DOCUMENT);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct BulkRow<'r> {
    header: &'r BulkHeader,
    cells: &'r StringRecord,
}

impl<'r> BulkRow<'r> {
    fn get(self, heading: &str) -> &'r str {
        self.header
            .headings
            .iter()
            .zip(self.cells)
            .find(|(name, _)| *name == heading)
            .map_or("", |(_, cell)| cell.trim())
    }

    fn need(self, heading: &str) -> Result<&'r str, String> {
        Some(self.get(heading)).filter(|cell| !cell.is_empty()).ok_or_else(|| format!("the {heading} is missing"))
    }

    fn line(self) -> usize {
        self.cells.position().map_or(1, |at| at.line() as usize)
    }

    /// What the row says of a decision, a docket or a court.
    fn cluster(self, bad_dates: &mut BadDates) -> Cluster {
        match self.header.kind {
            BulkKind::Dockets => Cluster::docket(self.get("id"), self.get("court_id")),
            BulkKind::Courts => Cluster::court(self.get("id"), self.get("full_name")),
            BulkKind::Citations => {
                let citations = vec![["volume", "reporter", "page"].map(|part| self.get(part)).join(" ")];
                let id = self.get("cluster_id").to_owned();
                Cluster { rank: Cluster::RANK_OF_BULK_CITATION, id, citations, ..Cluster::default() }
            }
            _ => {
                let metadata = self.header.roles.metadata(|column| self.cells.get(column).map(Into::into), bad_dates);
                Cluster::of(Cluster::RANK_IN_BULK, metadata, self.need("docket_id").ok())
            }
        }
    }

    fn link(self) -> Result<(String, String), String> {
        Ok((self.get("citing_opinion_id").to_owned(), self.need("cited_opinion_id")?.to_owned()))
    }
}
