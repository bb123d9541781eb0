//! Transactions. Whatever is not committed when a writer is dropped, or its process ends, is rolled back.

use std::cell::Cell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use rusqlite::{Connection, Params};

use super::{Store, connect, fault};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// What to do while another program is writing.
#[derive(Clone, Copy)]
pub(crate) enum WhenBusy<'p> {
    /// Say so, and wait for as long as it takes.
    Wait(&'p dyn Progress),
    /// Fail, with [`ErrorKind::ResourceBusy`].
    GiveUp,
}

pub(crate) struct Writer {
    pub(super) path: PathBuf,
    pub(super) connection: Rc<Connection>,
    /// Whether this transaction has changed the documents.
    pub(super) has_changed: Cell<bool>,
}

impl Store {
    /// Opens a corpus, unless it is yet to be made.
    pub fn open_if_present(path: &Path) -> Result<Option<Self>> {
        connect::is_present(path)?.then(|| Self::open(path)).transpose()
    }

    /// Opens a corpus, which is made first if nothing has that name.
    pub fn open_or_create(path: &Path) -> Result<Self> {
        Self::open_if_present(path)?.map_or_else(|| connect::create(path).and_then(|()| Self::open(path)), Ok)
    }

    pub fn writer(&self) -> Result<Writer> {
        let fault = |error| fault::in_writing(&self.path, &error);
        let connection = connect::for_writing(&self.full_path).map_err(fault)?;
        let connection = connection.ok_or_else(|| fault::read_only(&self.path))?;
        connection.busy_timeout(Duration::from_millis(250)).map_err(fault)?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Writer { path: self.path.clone(), connection: Rc::new(connection), has_changed: Cell::new(false) })
    }

    /// Walks every table, so that nothing is written into a file whose structure is damaged.
    pub fn check(&self) -> Result<()> {
        let verdict: String = self.read(|db| db.query_one("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        if verdict == "ok" {
            Ok(())
        } else {
            Err(fault::damaged(&self.path, verdict.lines().last().unwrap_or_default()))
        }
    }
}

impl Writer {
    pub(super) fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&self.connection).map_err(|error| fault::in_writing(&self.path, &error))
    }

    /// Runs a statement, and gives the number of rows that it changed.
    pub fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.run(|connection| connection.prepare_cached(sql)?.execute(params))
    }

    /// Starts a transaction, and gives the generation that it finds.
    pub fn begin(&self, when_busy: WhenBusy<'_>) -> Result<i64> {
        let mut has_said = false;
        loop {
            match (self.execute("BEGIN IMMEDIATE", []), when_busy) {
                (Err(Error::Write { source, .. }), WhenBusy::Wait(progress))
                    if source.kind() == ErrorKind::ResourceBusy =>
                {
                    if !std::mem::replace(&mut has_said, true) {
                        progress.note(&format!("Waiting for another program that writes to {}.", self.path.display()));
                    }
                    progress.check()?;
                }
                (outcome, _) => break outcome.map(drop)?,
            }
        }
        self.run(|connection| connection.query_one("SELECT generation FROM corpus", [], |row| row.get(0)))
    }

    pub fn commit(&self) -> Result<()> {
        if self.has_changed.take() {
            self.execute("UPDATE corpus SET generation = random()", [])?;
        }
        self.execute("COMMIT", []).map(drop)
    }

    /// A number for a run of `add`, which is greater than any before.
    pub fn next_run(&self) -> Result<i64> {
        self.run(|db| db.query_one("UPDATE corpus SET runs = runs + 1 RETURNING runs", [], |row| row.get(0)))
    }

    /// Sets a savepoint, which [`release`](Self::release) ends.
    pub fn savepoint(&self) -> Result<()> {
        self.execute("SAVEPOINT mark", []).map(drop)
    }

    /// Releases the savepoint, keeping or undoing what was written since.
    pub fn release(&self, is_kept: bool) -> Result<()> {
        if !is_kept {
            self.execute("ROLLBACK TO mark", [])?;
        }
        self.execute("RELEASE mark", []).map(drop)
    }
}
