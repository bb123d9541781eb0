//! Cached derived data. A value is used only if its parameters, generation and code match, and can always be remade.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashSet;
use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{Digest, Store, Writer, fault};
use crate::error::{Error, Result, abandon};
use crate::shelf::{self, PageSink, PageSource};

/// The version of the code, with a hash of its source, so that any change invalidates the cache.
pub(crate) const CODE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("LEXGRAPH_SOURCE_HASH"));

/// Each kind of value is cached for this many sets of parameters, the latest.
const MAX_PARAMETER_SETS: i64 = 3;

fn seed(name: &str, parameters: &str, generation: i64) -> u64 {
    xxh3_64(format!("{name} {parameters} {generation} {CODE}").as_bytes())
}

/// The pages of one value.
struct PageReader {
    store: Arc<Store>,
    seed: u64,
}

impl PageSource for PageReader {
    fn read(&self, numbers: Range<usize>, decode: &mut dyn FnMut(&[u8]) -> Option<()>) {
        let pages = self.store.read(|connection| {
            let mut select = connection.prepare_cached("SELECT data FROM pages WHERE number >= ? AND number < ?")?;
            let pages = select.query_map([numbers.start as i64, numbers.end as i64], |row| row.get(0))?;
            pages.collect::<rusqlite::Result<Vec<Vec<u8>>>>()
        });
        let pages = pages.unwrap_or_else(|error| abandon(error));
        for (place, number) in numbers.enumerate() {
            let page = pages.get(place).and_then(|page| fault::verified(page, self.seed ^ number as u64));
            if page.and_then(&mut *decode).is_none() {
                abandon(fault::damaged(&self.store.path, format!("page {number} of its derived data has changed")));
            }
        }
    }
}

impl Store {
    /// The value that this code made from this generation with these parameters, if it is kept.
    pub fn derived<T: DeserializeOwned>(self: &Arc<Self>, name: &str, parameters: &str) -> Result<Option<T>> {
        let sql = "SELECT data FROM derived WHERE name = ? AND parameters = ? AND generation = ? AND code = ?";
        let stamp = (name, parameters, self.generation, CODE);
        let stored: Option<Vec<u8>> =
            self.read(|connection| connection.prepare_cached(sql)?.query_row(stamp, |row| row.get(0)).optional())?;
        let Some(stored) = stored else { return Ok(None) };
        let source = PageReader { store: self.clone(), seed: seed(name, parameters, self.generation) };
        let value = fault::verified(&stored, source.seed).and_then(|bytes| shelf::unpack(bytes, Arc::new(source)));
        value.map(Some).ok_or_else(|| fault::damaged(&self.path, format!("its derived data \"{name}\" has changed")))
    }

    /// What was found in one document, by a stamp of all that it depends on.
    pub fn findings(&self, stamp: Digest) -> Result<Option<Vec<u8>>> {
        self.read(|connection| findings(connection, stamp))
    }
}

/// Findings that fail their checksum count as missing.
fn findings(connection: &Connection, stamp: Digest) -> rusqlite::Result<Option<Vec<u8>>> {
    let mut select = connection.prepare_cached("SELECT data FROM findings WHERE stamp = ?")?;
    let verified =
        |row: &rusqlite::Row<'_>| Ok(fault::verified(row.get_ref(0)?.as_blob()?, stamp.0 as u64).map(Vec::from));
    Ok(select.query_one([stamp], verified).optional()?.flatten())
}

impl Writer {
    pub fn findings(&self, stamp: Digest) -> Result<Option<Vec<u8>>> {
        self.run(|connection| findings(connection, stamp))
    }

    pub fn put_findings(&self, stamp: Digest, bytes: &[u8]) -> Result<()> {
        let stored = fault::with_checksum(bytes, stamp.0 as u64);
        self.execute("INSERT OR REPLACE INTO findings VALUES (?, ?)", (stamp, stored)).map(drop)
    }

    /// Drops all derived data but the findings with these stamps.
    pub fn drop_derived(&self, in_use: &HashSet<Digest>) -> Result<()> {
        for table in ["derived", "pages", "cases", "aliases", "case_documents", "mentions"] {
            self.execute(&format!("DELETE FROM {table}"), [])?;
        }
        let stamps: Vec<Digest> =
            self.run(|db| db.prepare("SELECT stamp FROM findings")?.query_map([], |row| row.get(0))?.collect())?;
        let mut unused = stamps.into_iter().filter(|stamp| !in_use.contains(stamp));
        unused.try_for_each(|stamp| self.execute("DELETE FROM findings WHERE stamp = ?", [stamp]).map(drop))
    }

    /// Starts to write a value that was made from `generation`, which is the transaction's.
    pub fn begin_derived(&self, name: &str, parameters: &str, generation: i64) -> Result<DerivedWriter<'_>> {
        let replaced = "FROM derived WHERE name = ?1 AND number NOT IN \
                        (SELECT number FROM derived WHERE name = ?1 AND parameters <> ?2 ORDER BY number DESC LIMIT ?3)";
        let stamp = (name, parameters, MAX_PARAMETER_SETS - 1);
        let pages: Vec<(i64, i64)> = self.run(|connection| {
            let mut select = connection.prepare(&format!("SELECT first_page, end_page {replaced}"))?;
            select.query_map(stamp, |row| row.try_into())?.collect()
        })?;
        for range in pages {
            self.execute("DELETE FROM pages WHERE number >= ? AND number < ?", range)?;
        }
        self.execute(&format!("DELETE {replaced}"), stamp)?;
        let first: i64 =
            self.run(|db| db.query_one("SELECT coalesce(max(end_page), 0) FROM derived", [], |row| row.get(0)))?;
        let sink = PageWriter {
            path: self.path.clone(),
            connection: self.connection.clone(),
            seed: seed(name, parameters, generation),
            next: Cell::new(first as usize),
            failure: RefCell::new(None),
        };
        let stamp = (name.into(), parameters.into(), generation);
        Ok(DerivedWriter { writer: self, stamp, first, sink: Rc::new(sink) })
    }
}

struct PageWriter {
    path: PathBuf,
    connection: Rc<Connection>,
    seed: u64,
    next: Cell<usize>,
    /// Why a page could not be written, which serde cannot carry.
    failure: RefCell<Option<Error>>,
}

impl PageWriter {
    fn add(&self, page: &[u8]) -> Result<()> {
        let number = self.next.replace(self.next.get() + 1);
        let row = (number as i64, fault::with_checksum(page, self.seed ^ number as u64));
        let insert = self.connection.prepare_cached("INSERT INTO pages VALUES (?, ?)");
        let inserted = insert.and_then(|mut insert| insert.execute(row));
        inserted.map(drop).map_err(|error| fault::in_writing(&self.path, &error))
    }
}

impl PageSink for PageWriter {
    fn next_number(&self) -> usize {
        self.next.get()
    }

    fn write(&self, page: &[u8]) -> bool {
        self.add(page).map_err(|error| self.failure.replace(Some(error))).is_ok()
    }
}

/// Writes one derived value, a page at a time.
pub(crate) struct DerivedWriter<'w> {
    writer: &'w Writer,
    stamp: (String, String, i64),
    first: i64,
    sink: Rc<PageWriter>,
}

impl DerivedWriter<'_> {
    /// Adds an item, as postcard writes it, to a shelf that is never in memory whole.
    pub fn push(&self, item: &[u8]) -> Result<()> {
        self.sink.add(item)
    }

    /// A handle to the shelf of the items that were pushed.
    pub fn pushed(&self) -> shelf::Handle {
        shelf::Handle { first: self.first as usize, len: self.sink.next.get() - self.first as usize, page_bits: 0 }
    }

    pub fn finish(self, value: &impl Serialize) -> Result<()> {
        let Some(bytes) = shelf::pack(value, self.sink.clone()) else {
            return Err(self.sink.failure.take().expect("only a page can fail to be written"));
        };
        let ((name, parameters, generation), end) = (self.stamp, self.sink.next.get() as i64);
        let row = (name, parameters, generation, CODE, self.first, end, fault::with_checksum(&bytes, self.sink.seed));
        self.writer.execute("INSERT INTO derived VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }
}
