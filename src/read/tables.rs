//! Decides whether a table holds documents or edges, and reads the documents.

use std::path::Path;

use super::bulk::{BulkFile, BulkLayout};
use super::cells::with_line_feeds;
use super::columns::{self, Role, head_documents, named_column};
use super::content::{FileContent, Finding, Request};
use super::decode::decode;
use super::delimited::{for_each_row, whole_rows};
use super::edge_shape::{EdgeColumns, Separator, Shape, is_comment, named_shape, shape};
use super::graph_input::GraphInput;
use super::open_file::OpenFile;
use super::record::Roles;
use super::records::Records;
use super::window::Window;
use super::workbook::{self, Sheet};
use super::{InputKind, edges, limits};
use crate::error::ReadError;

pub(super) const NO_DOCUMENTS: &str = "a table without the text of documents; name its column with `columns=text=HEADING`, or name the file to read its edges";
pub(super) const NO_HEADINGS: &str = "a table without the headings source and target, or text; name its columns with `columns`, \
                           or pass `input=edges` if it has no header";
pub(super) const NO_GIVEN_HEADINGS: &str = "a table without the headings that `columns` gives";

/// A header may have so many lines of title above it.
const TITLE_LINES: usize = 20;

/// Reads a CSV or TSV file.
pub(super) fn delimited(mut source: OpenFile, request: Request<'_>) -> Result<FileContent, ReadError> {
    let (path, head) = (source.path.clone(), source.head()?);
    let start = decode(&path, &head, source.encoding)?;
    if let Some(layout) = BulkLayout::of(&head).filter(|_| request.columns.is_empty()) {
        return Ok(FileContent::Bulk(BulkFile { source, layout }));
    }
    // A folder may hold large tables of other things, and their start is enough to tell.
    if !request.is_named && !request.takes_edges() && document_header(&with_line_feeds(&start), request).is_none() {
        return Ok(FileContent::Other(NO_DOCUMENTS));
    }
    if request.finds_long(&mut source)? {
        return Ok(FileContent::Long(source));
    }
    content(&path, &source.text(limits::COLLECTION)?, request)
}

/// A reader of a long CSV or TSV file, which gives the next piece at each call. Its start decides what it holds.
pub(super) fn pieces(
    mut window: Window,
    request: Request<'_>,
) -> impl FnMut() -> Result<Option<FileContent>, ReadError> {
    let (mut header, mut headings) = (None, Vec::new());
    move || {
        if !window.grow(limits::DOCUMENT)? {
            return Ok(None);
        }
        if header.is_none() {
            while with_line_feeds(&window.text).lines().nth(TITLE_LINES).is_none() && window.grow(limits::DOCUMENT)? {}
            window.use_line_feeds();
            header = document_header(&window.text, request);
        }
        let (path, text) = (window.path(), &window.text);
        let Some(header) = &header else {
            let lines = text.rfind('\n').filter(|_| !window.is_last).unwrap_or(text.len());
            return content(path, &text[..lines], request).map(Some);
        };
        let length = if window.is_last { text.len() } else { whole_rows(text, header.delimiter) };
        let before = window.lines_before;
        let records = documents(path, &text[..length], before, header, &mut headings, request)
            .map_err(|error| ReadError { line: error.line.map(|line| before + line), ..error })?;
        window.pass(length);
        Ok(Some(FileContent::Records(records)))
    }
}

/// Reads the first sheet that has the headings of documents or of edges, and each further one of that kind.
pub(super) fn workbook(source: OpenFile, request: Request<'_>) -> Result<Vec<Finding>, ReadError> {
    let (path, mut sheets) = (source.path.clone(), workbook::sheets(source)?);
    let kind = |Sheet { csv, .. }: &Sheet| match document_header(csv, request) {
        Some(_) => Some(InputKind::Documents),
        None => named_shape(csv, request.columns).map(|_| InputKind::Edges),
    };
    let place = |wanted| sheets.iter().position(|sheet| kind(sheet) == Some(wanted));
    let (documents, edges) = (place(InputKind::Documents), place(InputKind::Edges).filter(|_| request.takes_edges()));
    if sheets.is_empty() {
        return Err(ReadError::new(&path, "it is empty"));
    }
    let first = sheets.remove(documents.into_iter().chain(edges).min().unwrap_or(0));
    let mut findings = vec![Finding::new(&path, content(&path, &first.csv, request), request)];
    if let Ok(FileContent::Other(_)) = findings[0].content {
        return Ok(findings);
    }
    for sheet in &sheets {
        if kind(sheet).is_some() && kind(sheet) == kind(&first) {
            let path = path.join(sheet.name.trim_start_matches('/'));
            findings.extend(
                sheet.csv.contains('\n').then(|| Finding::new(&path, content(&path, &sheet.csv, request), request)),
            );
        } else {
            findings
                .extend(sheet.warning().map(|warning| Finding::new(&path, Ok(FileContent::Warning(warning)), request)));
        }
    }
    Ok(findings)
}

pub(super) fn content(path: &Path, text: &str, request: Request<'_>) -> Result<FileContent, ReadError> {
    if text.trim().is_empty() {
        return Err(ReadError::new(path, "it is empty"));
    }
    let text = with_line_feeds(text);
    if let Some(header) = document_header(&text, request) {
        return documents(path, &text, 0, &header, &mut Vec::new(), request).map(FileContent::Records);
    }
    if !request.takes_edges() {
        return Ok(FileContent::Other(NO_DOCUMENTS));
    }
    Ok(edges(&text, request))
}

/// The edges of a table or a list.
pub(super) fn edges(text: &str, request: Request<'_>) -> FileContent {
    let text = with_line_feeds(text).into_owned();
    let found = if request.columns.is_empty() { shape(&text, true) } else { named_shape(&text, request.columns) };
    match found {
        Some(Shape { separator: Separator::Delimiter(delimiter), header_line: 0 })
            if request.kind.is_none() && !edges::starts_with_data(&text, delimiter) =>
        {
            FileContent::Other(NO_HEADINGS)
        }
        Some(Shape { separator: Separator::WhiteSpace, header_line: 0 })
            if request.kind.is_none() && is_delimited(&text) =>
        {
            FileContent::Other(NO_HEADINGS)
        }
        Some(shape) => FileContent::Graph(GraphInput::Edges { text, shape }),
        None if request.columns.is_empty() => FileContent::Other(NO_HEADINGS),
        None => FileContent::Other(NO_GIVEN_HEADINGS),
    }
}

/// Whether the first row is one of a table, though no delimiter makes edges of the rows.
fn is_delimited(text: &str) -> bool {
    let first = text.lines().find(|line| !line.trim().is_empty() && !is_comment(line));
    first.is_some_and(|row| row.contains([',', ';', '|']) && !row.contains(|c: char| c.is_ascii_digit() || c == '{'))
}

/// Whether the headings are those of documents, and not of edges that have a note beside them.
pub(super) fn are_of_documents(headings: &[&str], request: Request<'_>) -> bool {
    let is_asked = request.kind.is_some() || named_column(headings, Role::Text, request.columns).is_some();
    request.kind != Some(InputKind::Edges)
        && head_documents(headings, request.columns)
        && (is_asked || EdgeColumns::named(headings, request.columns).is_none())
}

struct DocumentHeader {
    line: usize,
    delimiter: u8,
}

fn document_header(text: &str, request: Request<'_>) -> Option<DocumentHeader> {
    let lines = (1..).zip(text.lines()).take(TITLE_LINES).filter(|(_, line)| line.len() < 4000);
    for (line, written) in lines {
        // A tie goes to the last delimiter, so a table of one column counts as CSV.
        let delimiter = *b"|;\t,".iter().max_by_key(|&&byte| written.bytes().filter(|&other| other == byte).count())?;
        let cells: Vec<&str> = written.split(char::from(delimiter)).map(|cell| cell.trim().trim_matches('"')).collect();
        if are_of_documents(&cells, request) {
            return Some(DocumentHeader { line, delimiter });
        }
        // Under another header, a cell that reads "text" is only a value.
        if EdgeColumns::named(&cells, request.columns).is_some()
            || cells.iter().filter(|cell| !cell.is_empty()).count() > 2
        {
            break;
        }
    }
    None
}

/// The documents in `text`, which has `lines_before` above it in its file. `headings` are kept for the text after it.
fn documents(
    path: &Path,
    text: &str,
    lines_before: usize,
    header: &DocumentHeader,
    headings: &mut Vec<String>,
    request: Request<'_>,
) -> Result<Records, ReadError> {
    let (mut records, mut roles) = (Records::default(), None);
    for_each_row(path, text, header.delimiter, |line, cells, written| {
        let fault = |cause| ReadError::at(path, line, cause);
        if lines_before + line == header.line {
            *headings = cells.iter().map(|&cell| cell.to_owned()).collect();
            return columns::check(cells, request.columns).map_err(fault);
        }
        if lines_before + line < header.line || cells == *headings {
            return Ok(());
        }
        if written.matches('"').count() % 2 == 1 && written.contains(&format!("{}\"", char::from(header.delimiter))) {
            return Err(fault("a quotation mark is never closed; the file may have been cut short".into()));
        }
        if cells.len() > headings.len() {
            let (cells, headings) = (cells.len(), headings.len());
            return Err(fault(format!("{cells} cells under {headings} headings; put each text in quotation marks")));
        }
        let roles = roles
            .get_or_insert_with(|| Roles::of(&Vec::from_iter(headings.iter().map(String::as_str)), request.columns));
        let cell = |column: usize| Some(cells.get(column)?.replace("\r\n", "\n").into());
        records.documents.push(roles.document(cell, &mut records.bad_dates));
        Ok(())
    })?;
    Ok(records)
}
