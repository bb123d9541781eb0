//! The corpus file: documents in SQLite, and what is derived from them as records and segments. It knows nothing of
//! citations.

mod cache;
mod connect;
mod documents;
mod fault;
mod merge;
mod records;
mod rows;
mod segments;
mod texts;
mod writer;
mod zstd_frames;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, Row};

pub(crate) use self::cache::Cache;
use self::connect::Access;
pub(crate) use self::connect::{belongs_to_corpus, is_corpus_file};
pub(crate) use self::documents::FileState;
pub(crate) use self::records::{Packed, Record};
pub(crate) use self::rows::{DocumentRow, Provenance};
pub(crate) use self::segments::{IndexKind, StoredIndex};
pub(crate) use self::texts::{CompressedText, Digest};
pub(crate) use self::writer::{WhenBusy, Writer};
use crate::error::Result;

/// A corpus file as it stood when it was opened, whatever is written to it meanwhile; or as a [`Writer`] sees it.
#[derive(Debug)]
pub(crate) struct Store {
    /// As the user gave it, for messages.
    path: PathBuf,
    /// As it is found after the working directory has changed.
    full_path: PathBuf,
    connection: Mutex<Connection>,
    access: Access,
    /// A random number, replaced at every change, so that two copies that have diverged differ in it.
    pub generation: i64,
}

impl Store {
    /// # Errors
    /// If the file is not a corpus, is of a later format, or is damaged.
    pub fn open(path: &Path) -> Result<Self> {
        let full_path = connect::identify(path)?;
        Self::snapshot(path.to_owned(), full_path)
    }

    /// The same file as it stands now.
    pub fn reopen(&self) -> Result<Self> {
        Self::snapshot(self.path.clone(), self.full_path.clone())
    }

    fn snapshot(path: PathBuf, full_path: PathBuf) -> Result<Self> {
        let (connection, access) = connect::for_reading(&path, &full_path)?;
        let store = Self { path, full_path, connection: Mutex::new(connection), access, generation: 0 };
        Ok(Self { generation: store.value("SELECT generation FROM corpus", [])?, ..store })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The rows of the user's own reporters.
    pub fn reporters(&self) -> Result<String> {
        self.value("SELECT reporters FROM corpus", [])
    }

    /// Whether it has the derived tables of this format. An older file gets them when it is first written to.
    pub fn is_of_this_format(&self) -> Result<bool> {
        Ok(self.value::<i32>("PRAGMA user_version", [])? == connect::FORMAT_VERSION)
    }

    /// The rows of a query, as tuples.
    pub fn query<T>(&self, sql: &str, params: impl Params) -> Result<Vec<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        self.run(|connection| connection.prepare_cached(sql)?.query_map(params, |row| row.try_into())?.collect())
    }

    /// The rows of a query that has one column.
    pub fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.run(|connection| connection.prepare_cached(sql)?.query_map(params, |row| row.get(0))?.collect())
    }

    /// The result of a query that has one row and one column.
    pub fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        self.run(|connection| connection.prepare_cached(sql)?.query_one(params, |row| row.get(0)))
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let outcome = work(&self.connection.lock().unwrap_or_else(PoisonError::into_inner));
        match &self.access {
            Access::Writing => outcome.map_err(|error| fault::in_writing(&self.path, &error)),
            Access::Unlocked(then) if connect::state_of(&self.full_path) != *then => Err(fault::overtaken(&self.path)),
            Access::Locked | Access::Unlocked(_) => outcome.map_err(|error| fault::in_reading(&self.path, &error)),
        }
    }
}
