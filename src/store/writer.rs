//! Transactions. Whatever is not committed when a writer is dropped, or its process ends, is rolled back.

use std::io::ErrorKind;
use std::ops::Deref;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rusqlite::Params;

use super::connect::{self, Access};
use super::{Store, fault};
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

/// It reads as a [`Store`] does, and sees its own changes.
pub(crate) struct Writer {
    store: Store,
    /// Whether this transaction has changed what questions see.
    has_changed: AtomicBool,
}

impl Deref for Writer {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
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
        // 64 MB, so that the indexes of the tables stay in memory while a batch is added.
        connection.execute_batch("PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY").map_err(fault)?;
        let (path, full_path) = (self.path.clone(), self.full_path.clone());
        let store = Self { path, full_path, connection: connection.into(), access: Access::Writing, generation: 0 };
        Ok(Writer { store, has_changed: false.into() })
    }
}

impl Writer {
    /// Notes that the transaction changes what questions see, if it does.
    pub fn note_change(&self, is_changed: bool) {
        self.has_changed.fetch_or(is_changed, Ordering::Relaxed);
    }

    /// Runs a statement, and gives the number of rows that it changed.
    pub fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.run(|connection| connection.prepare_cached(sql)?.execute(params))
    }

    /// Runs a statement with each of some rows.
    pub fn execute_each(&self, sql: &str, rows: impl IntoIterator<Item = impl Params>) -> Result<()> {
        self.run(|connection| {
            let mut statement = connection.prepare_cached(sql)?;
            rows.into_iter().try_for_each(|row| statement.execute(row).map(drop))
        })
    }

    /// Starts a transaction, and gives the generation that it finds. An older format is migrated within it.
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
        if self.value::<i32>("PRAGMA user_version", [])? == 1 {
            self.run(|connection| connection.execute_batch(connect::MIGRATION))?;
        }
        self.value("SELECT generation FROM corpus", [])
    }

    pub fn commit(&self) -> Result<()> {
        if self.has_changed.swap(false, Ordering::Relaxed) {
            self.execute("DELETE FROM cached", [])?;
            self.execute("UPDATE corpus SET generation = random()", [])?;
        }
        self.execute("COMMIT", []).map(drop)
    }

    /// Gives the free pages back to the disk. A file that was made in format 1 keeps them for later use.
    pub fn shrink(&self) -> Result<()> {
        self.run(|connection| connection.pragma_query(None, "incremental_vacuum", |_| Ok(())))
    }

    pub fn roll_back(&self) -> Result<()> {
        self.run(|connection| if connection.is_autocommit() { Ok(()) } else { connection.execute_batch("ROLLBACK") })
    }

    /// A number for a run of `add`, which is greater than any before.
    pub fn next_run(&self) -> Result<i64> {
        self.value("UPDATE corpus SET runs = runs + 1 RETURNING runs", [])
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
