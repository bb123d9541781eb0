//! Parquet files. Their rows are read as records of JSON are.

use std::path::PathBuf;

use parquet::basic::{Compression, LogicalType, TimeUnit};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use serde_json::Value;

use super::content::{FileContent, Request};
use super::dates::{day_numbered, day_of};
use super::edge_shape::EdgeColumns;
use super::json::{self, RecordPosition};
use super::open_file::OpenFile;
use super::records::Records;
use super::{limits, tables};
use crate::error::ReadError;
use crate::util::catch_panic::catch_panic;

/// So many values of a column are decoded ahead. Each may be a whole judgment.
const VALUES_AHEAD: usize = 32;

/// What a value takes in memory, beside its text.
const VALUE_BYTES: u64 = 32;

pub(super) fn content(source: OpenFile, request: Request<'_>) -> Result<FileContent, ReadError> {
    let mut rows = Rows::open(source)?;
    if let Some(other) = rows.without_documents(request)? {
        return Ok(other);
    }
    let (mut all, mut place) = (Records::default(), RecordPosition::default());
    while let Some(records) = rows.next(limits::PIECE, limits::COLLECTION)? {
        all.extend(json::read(&rows.path, &records, &mut place, request)?);
    }
    Ok(FileContent::Records(all))
}

/// A reader that gives the next `piece` bytes or so of the rows at each call.
pub(super) fn pieces(
    mut rows: Rows,
    piece: u64,
    request: Request<'_>,
) -> impl FnMut() -> Result<Option<FileContent>, ReadError> {
    let mut place = RecordPosition::default();
    move || {
        if let Some(other) = rows.without_documents(request)? {
            return Ok(Some(other));
        }
        let Some(records) = rows.next(piece, u64::MAX)? else { return Ok(None) };
        json::read(&rows.path, &records, &mut place, request).map(|found| Some(FileContent::Records(found)))
    }
}

/// A file that is being read.
pub(super) struct Rows {
    path: PathBuf,
    headings: Vec<String>,
    /// The columns of times in nanoseconds, as pandas writes them, which the library gives as plain numbers.
    in_nanoseconds: Vec<String>,
    rows: RowIter<'static>,
    bytes_read: u64,
}

impl Rows {
    pub fn open(source: OpenFile) -> Result<Self, ReadError> {
        let path = source.path.clone();
        let file = match source.file()? {
            Some(file) => {
                catch_panic(|| Ok(Box::new(SerializedFileReader::new(file).map_err(damaged)?) as Box<dyn FileReader>))
            }
            None => {
                let bytes = bytes::Bytes::from(source.bytes(limits::COLLECTION)?);
                catch_panic(|| Ok(Box::new(SerializedFileReader::new(bytes).map_err(damaged)?) as _))
            }
        };
        let file = file.map_err(|cause| ReadError::new(&path, cause))?;
        let mut chunks = file.metadata().row_groups().iter().flat_map(|group| group.columns());
        if chunks.any(|chunk| matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO)) {
            return Err(ReadError::new(
                &path,
                "it is compressed with Brotli or LZO; save it with Snappy, gzip, LZ4 or zstd",
            ));
        }
        let columns = file.metadata().file_metadata().schema().get_fields();
        let in_nanoseconds = columns.iter().filter(|column| {
            matches!(column.get_basic_info().logical_type_ref(), Some(LogicalType::Timestamp(time)) if time.unit == TimeUnit::NANOS)
        });
        Ok(Self {
            headings: columns.iter().map(|column| column.name().to_owned()).collect(),
            in_nanoseconds: in_nanoseconds.map(|column| column.name().to_owned()).collect(),
            rows: RowIter::from_file_into(file).with_batch_size(VALUES_AHEAD),
            bytes_read: 0,
            path,
        })
    }

    /// All the rows, as the CSV that the readers of other tables take.
    pub fn as_csv(&mut self) -> Result<String, ReadError> {
        let headings = self.headings.clone();
        let headings: Vec<&str> = headings.iter().map(String::as_str).collect();
        let mut csv = json::csv_line(&headings);
        while let Some(records) = self.next(limits::PIECE, limits::EDGE_LIST)? {
            csv.extend(json::csv_rows(&headings, &records));
            if csv.len() as u64 > limits::COLLECTION {
                return Err(ReadError::new(&self.path, limits::too_large(limits::COLLECTION)));
            }
        }
        Ok(csv)
    }

    /// What the file holds, unless that is documents.
    fn without_documents(&mut self, request: Request<'_>) -> Result<Option<FileContent>, ReadError> {
        let headings: Vec<&str> = self.headings.iter().map(String::as_str).collect();
        Ok(match () {
            () if json::may_hold_documents(&headings, request) => None,
            () if !request.takes_edges() => Some(FileContent::Other(tables::NO_DOCUMENTS)),
            () if request.kind.is_none() && EdgeColumns::named(&headings, request.columns).is_none() => {
                Some(FileContent::Other(tables::NO_HEADINGS))
            }
            () => Some(tables::edges(&self.as_csv()?, request)),
        })
    }

    /// The rows in the next `length` bytes or so, if any are left. Fails once all so far have more than `limit`.
    fn next(&mut self, length: u64, limit: u64) -> Result<Option<Vec<Value>>, ReadError> {
        let (end, mut records) = (self.bytes_read + length, Vec::new());
        let outcome = catch_panic(|| {
            while self.bytes_read < end {
                let Some(row) = self.rows.next() else { break };
                let mut record = object(&row.map_err(damaged)?, &mut self.bytes_read);
                for heading in &self.in_nanoseconds {
                    record[heading] =
                        record[heading].as_i64().and_then(|time| day_of(time.div_euclid(1_000_000))).into();
                }
                records.push(record);
            }
            if self.bytes_read > limit { Err(limits::too_large(limit)) } else { Ok(()) }
        });
        outcome.map_err(|cause| ReadError::new(&self.path, cause))?;
        Ok(Some(records).filter(|records| !records.is_empty()))
    }
}

fn damaged(error: parquet::errors::ParquetError) -> String {
    // The library's message may quote a whole value.
    format!("it is damaged or cut short ({:.200})", error.to_string())
}

fn object(row: &Row, bytes: &mut u64) -> Value {
    *bytes += VALUE_BYTES;
    row.get_column_iter().map(|(heading, field)| (heading.clone(), value(field, bytes))).collect()
}

/// Adds its size to `bytes`. A time becomes its day.
fn value(field: &Field, bytes: &mut u64) -> Value {
    let value = match field {
        Field::Null => Value::Null,
        Field::Str(text) => text.as_str().into(),
        // Some writers do not mark their strings as such.
        Field::Bytes(data) => data.as_utf8().ok().into(),
        Field::Date(days) => day_numbered((*days).into()).into(),
        Field::TimestampMillis(time) => day_of(*time).into(),
        Field::TimestampMicros(time) => day_of(time.div_euclid(1000)).into(),
        Field::Long(number) => (*number).into(),
        Field::Float(number) => f64::from(*number).into(),
        Field::Double(number) => (*number).into(),
        Field::Group(row) => object(row, bytes),
        Field::ListInternal(list) => list.elements().iter().map(|element| value(element, bytes)).collect(),
        Field::MapInternal(map) => {
            let entries = map.entries().iter();
            entries
                .filter_map(|(key, entry)| Some((value(key, bytes).as_str()?.to_owned(), value(entry, bytes))))
                .collect()
        }
        other => other.to_string().into(),
    };
    *bytes += VALUE_BYTES + value.as_str().map_or(0, str::len) as u64;
    value
}
