//! Creates, recognises and opens corpus files.
//!
//! Only SQLite ever opens one: on Unix, closing any other handle would drop the locks of the whole process.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};

use super::fault;
use crate::error::{Error, ReadError, Result};

const EXTENSION: &str = "lexgraph";

/// "LXGR", in the header of the file.
const APPLICATION_ID: i32 = 0x4c58_4752;
pub(super) const FORMAT_VERSION: i32 = 2;

/// Gives a file of version 1 the derived tables of this version. Its documents are not touched.
pub(super) const MIGRATION: &str = include_str!("derived.sql");

/// A reader waits only while another program checkpoints its write-ahead log, as it closes.
const READ_BUSY_TIMEOUT: Duration = Duration::from_secs(600);

/// Enough for every statement that adding repeats.
const PREPARED_STATEMENTS: usize = 96;

/// How a connection is kept from seeing half of a change.
#[derive(Debug)]
pub(super) enum Access {
    /// It is in a read transaction.
    Locked,
    /// It is the writer.
    Writing,
    /// SQLite's locks are in the log, which only those who may write can make. So this reader checks after each read
    /// that the file is still in the state in which it was opened.
    Unlocked(Option<(u64, SystemTime)>),
}

pub(super) fn state_of(full_path: &Path) -> Option<(u64, SystemTime)> {
    full_path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

/// Whether the name is that of a corpus, or of some SQLite file.
pub(crate) fn is_corpus_file(path: &Path) -> bool {
    has_extension(path, &[EXTENSION, "db", "sqlite", "sqlite3"]) && !path.is_dir()
}

/// Whether this is a corpus file, under whatever name, or the path of one's log.
pub(crate) fn belongs_to_corpus(full_path: &Path) -> bool {
    let is_corpus = |path: &Path| {
        let is_marked = || application(path).is_ok_and(|(id, _)| id == APPLICATION_ID);
        path.is_file() && (is_corpus_file(path) || is_marked())
    };
    let logged = |ending| full_path.to_str()?.strip_suffix(ending).map(Path::new);
    is_corpus(full_path) || ["-wal", "-shm", "-journal"].into_iter().filter_map(logged).any(is_corpus)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// Whether the path exists. If not, it must be a valid name for a new corpus.
pub(super) fn is_present(path: &Path) -> Result<bool> {
    let is_present = path.symlink_metadata().is_ok();
    if !is_present && !has_extension(path, &[EXTENSION]) {
        let problem = format!("{}: the corpus comes first, and a new one's name ends in .{EXTENSION}", path.display());
        return Err(Error::Usage(problem));
    }
    Ok(is_present)
}

/// Makes an empty corpus, which appears whole or not at all.
pub(super) fn create(path: &Path) -> Result<()> {
    let unwritten = |source| Error::Write { path: path.to_owned(), source };
    let full_path = std::path::absolute(path).map_err(unwritten)?;
    if log_of(&full_path).exists() && !full_path.exists() {
        let problem = format!("{} is left from another corpus of that name; delete it first", log_of(path).display());
        return Err(unwritten(io::Error::other(problem)));
    }
    let folder = tempfile::Builder::new().prefix(".lexgraph").tempdir_in(full_path.parent().unwrap_or(path));
    let folder = folder.map_err(|error| unwritten(error.kind().into()))?;
    let draft = folder.path().join("new");
    let script = format!(
        "PRAGMA fullfsync = ON; PRAGMA page_size = 4096; PRAGMA auto_vacuum = INCREMENTAL; \
         BEGIN; PRAGMA application_id = {APPLICATION_ID}; \
         {} {MIGRATION} COMMIT; PRAGMA journal_mode = WAL;",
        include_str!("schema.sql")
    );
    let created = Connection::open(&draft).and_then(|new| new.execute_batch(&script));
    created.map_err(|error| fault::in_writing(path, &error))?;
    match tempfile::TempPath::try_from_path(draft).and_then(|draft| Ok(draft.persist_noclobber(&full_path)?)) {
        // If another program created it first, that corpus is used.
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(unwritten(error)),
        _ => Ok(()),
    }
}

/// The full path of a corpus that this release can read. No lock is taken, and no file is made or changed.
pub(super) fn identify(path: &Path) -> Result<PathBuf> {
    let refused = |cause: &str| Error::from(ReadError::new(path, cause));
    let full_path = path.canonicalize().map_err(|error| ReadError::io(path, &error))?;
    match full_path.metadata().map_err(|error| ReadError::io(path, &error))? {
        file if file.is_dir() => return Err(refused("it is a folder, and not a corpus file")),
        file if file.len() == 0 => return Err(refused("it is empty, and not a corpus file")),
        _ => {}
    }
    match application(&full_path) {
        Ok((APPLICATION_ID, version)) => check_version(path, version).map(|()| full_path),
        Ok(_) => Err(refused("it is another program's SQLite file, and not a corpus file")),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(refused("it is not a corpus file, or its start is damaged"))
        }
        Err(error) => Err(fault::in_reading(path, &error)),
    }
}

/// The `application_id` and `user_version` of an SQLite file.
fn application(full_path: &Path) -> rusqlite::Result<(i32, i32)> {
    let connection = open_immutable(full_path)?;
    // During a checkpoint, the header may count more pages than the file has yet.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
    Ok((number(&connection, "application_id")?, number(&connection, "user_version")?))
}

fn number(connection: &Connection, pragma: &str) -> rusqlite::Result<i32> {
    connection.pragma_query_value(None, pragma, |row| row.get(0))
}

fn check_version(path: &Path, version: i32) -> Result<()> {
    match version {
        1..=FORMAT_VERSION => Ok(()),
        ..1 => Err(fault::damaged(path, format!("there is no format version {version}"))),
        _ => {
            let cause =
                format!("it has format version {version}, and this lexgraph reads {FORMAT_VERSION}; upgrade it");
            Err(ReadError::new(path, cause).into())
        }
    }
}

/// A connection within a read transaction.
pub(super) fn for_reading(path: &Path, full_path: &Path) -> Result<(Connection, Access)> {
    let begun = |connection: Connection| {
        connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
        connection.busy_timeout(READ_BUSY_TIMEOUT)?;
        connection.execute_batch("BEGIN")?;
        Ok((number(&connection, "user_version")?, connection))
    };
    // Only a connection that may write can remove the log and its index when it closes.
    let writable = for_writing(full_path).and_then(|opened| opened.map(begun).transpose());
    let (opened, access) = if let Ok(Some(opened)) = writable {
        (Ok(opened), Access::Locked)
    } else {
        let (state, log) = (state_of(full_path), log_of(full_path).metadata().ok());
        let with_log = || Connection::open_with_flags(full_path, OpenFlags::SQLITE_OPEN_READ_ONLY).and_then(begun);
        match log.map(|log| (with_log(), log.len())) {
            // An empty log that cannot be used holds nothing that would be missed.
            None | Some((Err(_), 0)) => (open_immutable(full_path).and_then(begun), Access::Unlocked(state)),
            Some((opened, _)) => (opened, Access::Locked),
        }
    };
    let (version, connection) = opened.map_err(|error| fault::in_reading(path, &error))?;
    check_version(path, version).map(|()| (connection, access))
}

/// A connection, unless the file is read-only.
pub(super) fn for_writing(full_path: &Path) -> rusqlite::Result<Option<Connection>> {
    if full_path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Ok(None);
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(full_path, flags)?;
    connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
    // On macOS, a plain fsync leaves data in the drive's cache.
    connection.execute_batch("PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON")?;
    Ok((!connection.is_readonly(MAIN_DB)?).then_some(connection))
}

/// A connection that takes no lock and ignores the log, as for read-only media.
fn open_immutable(full_path: &Path) -> rusqlite::Result<Connection> {
    let address = percent_encode(full_path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("file:{address}?immutable=1"), flags)
}

fn log_of(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}
