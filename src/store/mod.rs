//! The corpus file: documents in SQLite, and cached derived data as opaque blobs. It knows nothing of citations.

mod cache;
mod connect;
mod derived;
mod documents;
mod fault;
mod merge;
mod rows;
mod texts;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rusqlite::Connection;

pub(crate) use self::cache::Cache;
pub(crate) use self::connect::{belongs_to_corpus, is_corpus_file};
pub(crate) use self::derived::CODE;
pub(crate) use self::documents::FileState;
pub(crate) use self::rows::{DocumentRow, Provenance};
pub(crate) use self::texts::{CompressedText, Digest};
pub(crate) use self::writer::{WhenBusy, Writer};
use crate::error::Result;

/// A corpus file as it stood when it was opened, whatever is written to it meanwhile.
#[derive(Debug)]
pub(crate) struct Store {
    /// As the user gave it, for messages.
    path: PathBuf,
    /// As it is found after the working directory has changed.
    full_path: PathBuf,
    connection: Mutex<Connection>,
    /// A random number, replaced at every change to the documents, so that two copies that have diverged differ in it.
    pub generation: i64,
    /// The rows of the user's own reporters.
    pub reporters: String,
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
        let connection = connect::for_reading(&path, &full_path)?;
        let settings = connection.query_one("SELECT generation, reporters FROM corpus", [], |row| row.try_into());
        let (generation, reporters) = settings.map_err(|error| fault::in_reading(&path, &error))?;
        Ok(Self { path, full_path, connection: Mutex::new(connection), generation, reporters })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        query(&connection).map_err(|error| fault::in_reading(&self.path, &error))
    }
}
