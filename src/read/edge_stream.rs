//! A long edge list, read a piece at a time. RowChunks that hold only numbers are parsed in parallel.

use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::bulk::BulkLayout;
use super::decode::{Encoding, decode};
use super::edge_shape::{EdgeColumns, Separator, Shape};
use super::edges::{EdgeReader, parse_weight};
use super::format::Format;
use super::labelled::{Edges, GraphBuilder};
use super::node_keys::numeric_key;
use super::open_file::OpenFile;
use super::{ColumnName, limits};
use crate::error::ReadError;

/// A shorter file is read whole, and so need not be kept open while others are looked at.
const LONG: u64 = 8 << 20;

const PIECE: u64 = 1 << 20;
const PIECES_AT_ONCE: usize = 16;

/// The first lines of a long file that could be read in pieces, if it is an edge list.
pub(super) fn start(source: &mut OpenFile, format: Format) -> Result<Option<String>, ReadError> {
    if !matches!(format, Format::Text | Format::Table | Format::EdgeList | Format::Unknown) || source.stored_size < LONG
    {
        return Ok(None);
    }
    let head = source.head()?;
    // Zero bytes mean UTF-16, which cannot be cut at the byte of a line feed.
    let end = memchr::memrchr(b'\n', &head).filter(|_| !head.contains(&0) && BulkLayout::of(&head).is_none());
    end.map(|end| decode(&source.path, &head[..=end], source.encoding)).transpose()
}

/// Adds the edges of `source` to `graph`, and gives any doubt about its columns.
pub(super) fn read(
    source: OpenFile,
    shape: Shape,
    given: &[ColumnName],
    graph: &mut GraphBuilder,
) -> Result<Option<String>, ReadError> {
    let (path, encoding) = (source.path.clone(), source.encoding);
    read_pieces(RowChunks::new(&path, source.into_stream(), PIECE), encoding, shape, given, graph)
}

fn read_pieces(
    mut pieces: RowChunks<impl Read>,
    encoding: Option<Encoding>,
    shape: Shape,
    given: &[ColumnName],
    graph: &mut GraphBuilder,
) -> Result<Option<String>, ReadError> {
    let path = pieces.path.clone();
    let mut rows = EdgeReader::new(&path, shape, given, graph);
    loop {
        // Until the columns are known, each piece may be the one that tells them.
        let columns = rows.columns();
        let count = if columns.is_some() { PIECES_AT_ONCE } else { 1 };
        let batch = (0..count).map(|_| pieces.next()).collect::<Result<Vec<_>, _>>()?;
        if batch[0].is_empty() {
            return Ok(rows.doubt(graph));
        }
        let parsed: Vec<_> = batch.par_iter().map(|piece| numbered_edges(piece, columns?, shape.separator)).collect();
        for (piece, edges) in batch.iter().zip(parsed).filter(|(piece, _)| !piece.is_empty()) {
            if let Some(edges) = edges {
                rows.pass_over(edges.len());
                graph.add_numbered(&edges);
            } else {
                rows.add(&decode(&path, piece, encoding)?, graph)?;
            }
        }
    }
}

/// Cuts a stream between rows.
struct RowChunks<R> {
    path: PathBuf,
    stream: std::io::Take<R>,
    size: u64,
    rest: Vec<u8>,
}

impl<R: Read> RowChunks<R> {
    fn new(path: &Path, stream: R, size: u64) -> Self {
        Self { path: path.to_owned(), stream: stream.take(limits::EDGE_LIST + 1), size, rest: Vec::new() }
    }

    /// It is empty once the stream is over.
    fn next(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut piece = std::mem::take(&mut self.rest);
        loop {
            let wanted = self.size.max(piece.len() as u64);
            piece.reserve(wanted as usize);
            let read = self.stream.by_ref().take(wanted).read_to_end(&mut piece);
            if read.map_err(|error| ReadError::io(&self.path, &error))? == 0 {
                return Ok(piece);
            }
            if self.stream.limit() == 0 {
                return Err(ReadError::new(&self.path, limits::too_large(limits::EDGE_LIST)));
            }
            if let Some(end) = last_row_end(&piece) {
                self.rest = piece.split_off(end + 1);
                return Ok(piece);
            }
            if piece.len() as u64 >= limits::DOCUMENT {
                return Err(ReadError::new(&self.path, format!("a row: {}", limits::too_large(limits::DOCUMENT))));
            }
        }
    }
}

/// The last line feed outside quotation marks. If there is none, the first mark was a stray one.
fn last_row_end(bytes: &[u8]) -> Option<usize> {
    let marks = |bytes: &[u8]| memchr::memchr_iter(b'"', bytes).count();
    let (mut before, mut end) = (marks(bytes), bytes.len());
    let outside = memchr::memrchr_iter(b'\n', bytes).find(|&at| {
        before -= marks(&bytes[at..std::mem::replace(&mut end, at)]);
        before % 2 == 0
    });
    outside.or_else(|| memchr::memrchr(b'\n', bytes))
}

/// An edge for each line, if every line is just two numeric keys and any weight.
fn numbered_edges(piece: &[u8], columns: EdgeColumns, separator: Separator) -> Option<Edges> {
    if columns.count != 2 + usize::from(columns.weight.is_some()) || columns.layer.is_some() {
        return None;
    }
    // A table with semicolons may use decimal commas, and a point may then mark thousands: leave it to the full reader.
    if separator == Separator::Delimiter(b';') && piece.contains(&b'.') {
        return None;
    }
    let is_separator = |byte: &u8| match separator {
        Separator::WhiteSpace => matches!(byte, b' ' | b'\t'),
        Separator::Delimiter(delimiter) => *byte == delimiter,
    };
    let (mut edges, mut rest) = (Edges::default(), piece);
    while !rest.is_empty() {
        let mut cells: [&[u8]; 3] = [&[]; 3];
        for (column, cell) in cells[..columns.count].iter_mut().enumerate() {
            (*cell, rest) = rest.split_at(rest.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b'.'))?);
            rest = match rest {
                [first, after @ ..] if column + 1 < columns.count => is_separator(first).then_some(after)?,
                [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => after,
                _ => return None,
            };
        }
        let weight = |cell| parse_weight(str::from_utf8(cell).ok()?, separator).ok().filter(|&weight| weight > 0.0);
        let weight = match columns.weight {
            Some(column) => Some(weight(cells[column])?),
            None => None,
        };
        edges.push((numeric_key(cells[columns.source])?, numeric_key(cells[columns.target])?), weight);
    }
    Some(edges)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::edge_shape::shape;
    use crate::read::edges;

    /// The graph or the error, from the whole text or from pieces of some size.
    fn outcome(text: &str, size: Option<u64>) -> String {
        let (path, shape, mut graph) = (Path::new("e"), shape(text, true).unwrap(), GraphBuilder::default());
        let read = match size {
            Some(size) => read_pieces(RowChunks::new(path, text.as_bytes(), size), None, shape, &[], &mut graph),
            None => edges::read(path, text, shape, &[], &mut graph),
        };
        format!("{:?}", read.map(|doubt| (doubt, graph.finish())))
    }

    #[test]
    fn pieces_give_what_the_whole_text_gives() {
        let layouts = [
            ("", "A B\n", &["x 7\n", "# note\n\n", "007 7.0\n", "1 2 3\n", "é 1\n", "4\n"][..]),
            ("target,source\r\n", "A,B\r\n", &["\"a\nb\",7\r\n", "target,source\r\n", ",1\r\n"]),
            ("% note\n", "A\tB\t1.5\n", &["90\t91\t0\n", "1\t2\t1.2.3\n", "1\t2\t-1\n"]),
            ("weight;from;to\n", "2;A;B\n", &["1,5;1;2\n"]),
            ("", "cites A B 1\n", &["follows 1 2 3\n"]),
        ];
        for (header, row, odd_rows) in layouts {
            let row = |at: u32| row.replace('A', &(at % 23).to_string()).replace('B', &(at * at % 71).to_string());
            let rows: String = (0..100).map(row).collect();
            for odd in odd_rows {
                let text = [header, &rows, odd, rows.trim_end()].concat();
                for size in [30, 47, 200, 10_000] {
                    assert_eq!(outcome(&text, Some(size)), outcome(&text, None), "{odd:?} in pieces of {size}");
                }
            }
        }
    }
}
