//! What users have stored: documents, the files that they came from, and what publishers say of them in other files.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use rusqlite::{Connection, OptionalExtension};

use super::rows::{self, DocumentRow, Provenance};
use super::{CompressedText, Digest, Store, Writer};
use crate::document::Cluster;
use crate::document::{Metadata, PublisherLink};
use crate::error::Result;

/// The state of a file when it was last stored in full.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileState {
    /// The options that it was read with.
    pub options: Digest,
    pub digest: Digest,
    /// Its size and times, unless it was modified so recently that another change might not alter them.
    pub stat: Option<String>,
}

impl Store {
    /// Every document, with what other files say of it.
    pub fn documents(&self) -> Result<Vec<DocumentRow>> {
        self.read(|connection| {
            let mut documents = rows::select(connection, "true", [])?;
            let mut cited = connection.prepare("SELECT cited FROM links WHERE citing = ? ORDER BY cited")?;
            for DocumentRow { metadata, .. } in &mut documents {
                let links = cited.query_map([&metadata.id], |row| row.get(0).map(PublisherLink::Document))?;
                metadata.links.extend(links.collect::<rusqlite::Result<Vec<_>>>()?);
                describe(connection, metadata)?;
            }
            Ok(documents)
        })
    }

    /// The rows with these numbers, as they are stored.
    pub fn rows(&self, numbers: RangeInclusive<i64>) -> Result<Vec<DocumentRow>> {
        self.read(|connection| rows::select(connection, "number BETWEEN ? AND ?", [numbers.start(), numbers.end()]))
    }

    /// The greatest row number.
    pub fn last_number(&self) -> Result<i64> {
        self.read(|db| db.query_one("SELECT coalesce(max(number), 0) FROM documents", [], |row| row.get(0)))
    }

    /// The digest of each file that is stored whole.
    pub fn files(&self) -> Result<HashMap<String, Digest>> {
        let sql = "SELECT path, digest FROM files";
        self.read(|connection| connection.prepare(sql)?.query_map([], |row| row.try_into())?.collect())
    }

    /// For each file, the last run that found a document in it.
    pub fn last_runs(&self) -> Result<HashMap<String, i64>> {
        let sql = "SELECT file, max(seen) FROM documents GROUP BY file";
        self.read(|connection| connection.prepare(sql)?.query_map([], |row| row.try_into())?.collect())
    }

    /// The files that say anything of decisions.
    pub fn files_of_decisions(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT file FROM decisions";
        self.read(|connection| connection.prepare(sql)?.query_map([], |row| row.get(0))?.collect())
    }

    pub fn file(&self, path: &str) -> Result<Option<FileState>> {
        self.read(|connection| {
            let mut select = connection.prepare_cached("SELECT options, digest, stat FROM files WHERE path = ?")?;
            let state = |row: &rusqlite::Row<'_>| {
                Ok(FileState { options: row.get(0)?, digest: row.get(1)?, stat: row.get(2)? })
            };
            select.query_one([path], state).optional()
        })
    }
}

fn describe(connection: &Connection, metadata: &mut Metadata) -> rusqlite::Result<()> {
    let sql = "SELECT name, court, date, citations FROM decisions WHERE decision = ? ORDER BY rank, file, place";
    let cluster = |row: &rusqlite::Row<'_>| {
        let (date, citations) = (rows::date(row, 2)?, rows::from_json(row, 3)?);
        Ok(Cluster { name: row.get(0)?, court: row.get(1)?, date, citations, ..Cluster::default() })
    };
    Cluster::describe_by(metadata, |id| connection.prepare_cached(sql)?.query_map([id], cluster)?.collect())
}

impl Writer {
    /// The documents of one file that have this id.
    pub fn with_id(&self, file: &str, id: &str) -> Result<Vec<DocumentRow>> {
        self.run(|connection| rows::select(connection, "id = ? AND file = ?", (id, file)))
    }

    /// Some document with this text that only an earlier run found in the file.
    pub fn with_text(&self, provenance: &Provenance, digest: Digest) -> Result<Option<DocumentRow>> {
        let condition = "number = (SELECT number FROM documents WHERE digest = ? AND file = ? AND seen < ? LIMIT 1)";
        Ok(self.run(|db| rows::select(db, condition, (digest, &provenance.file, provenance.seen)))?.pop())
    }

    /// Stores a document, in place of any with the same id, file and text.
    pub fn put(&self, text: &CompressedText, provenance: &Provenance, metadata: &Metadata) -> Result<()> {
        self.has_changed.set(true);
        self.put_text(text)?;
        self.put_row(text.digest, provenance, metadata)
    }

    /// Notes that a document was met again, unchanged.
    pub fn touch(&self, number: i64, Provenance { modified, seen, .. }: &Provenance) -> Result<()> {
        self.execute("UPDATE documents SET modified = ?, seen = ? WHERE number = ?", (modified, seen, number)).map(drop)
    }

    /// Deletes the document with this id and text, from whichever files it came.
    pub fn delete(&self, id: &str, digest: Digest) -> Result<()> {
        self.has_changed.set(true);
        self.execute("DELETE FROM documents WHERE id = ? AND digest = ?", (id, digest))?;
        self.drop_text_if_unused(digest)
    }

    /// Deletes a document of one file, unless it has been read again since this row was fetched.
    pub fn delete_row(&self, DocumentRow { metadata, provenance, digest, .. }: &DocumentRow) -> Result<()> {
        self.has_changed.set(true);
        let sql = "DELETE FROM documents WHERE id = ? AND file = ? AND digest = ? AND seen = ?";
        self.execute(sql, (&metadata.id, &provenance.file, digest, provenance.seen))?;
        self.drop_text_if_unused(*digest)
    }

    /// Deletes the records of decisions that came from a file.
    pub fn delete_decisions(&self, file: &str) -> Result<()> {
        let has_any = self.execute("DELETE FROM decisions WHERE file = ?", [file])? > 0;
        self.has_changed.set(self.has_changed.get() || has_any);
        Ok(())
    }

    /// Forgets the state of a document's files, so that they are read again when next added.
    pub fn forget_files_of(&self, id: &str, digest: Digest) -> Result<()> {
        let sql = "DELETE FROM files WHERE path IN (SELECT file FROM documents WHERE id = ? AND digest = ?)";
        self.execute(sql, (id, digest)).map(drop)
    }

    /// Notes that all of a file is stored or, without a state, that this is not known.
    pub fn put_file(&self, path: &str, state: Option<&FileState>) -> Result<()> {
        match state {
            Some(FileState { options, digest, stat }) => {
                self.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", (path, options, digest, stat))
            }
            None => self.execute("DELETE FROM files WHERE path = ?", [path]),
        }
        .map(drop)
    }

    /// Stores what is said of a decision at a place in a file, in place of what an earlier run read there.
    pub fn put_decision(&self, cluster: &Cluster, provenance: &Provenance, place: i64) -> Result<()> {
        self.has_changed.set(true);
        let (Cluster { id, rank, name, court, date, citations }, Provenance { file, modified, seen }) =
            (cluster, provenance);
        let (date, citations) = (date.map(|date| date.to_string()), rows::json(citations));
        self.execute("DELETE FROM decisions WHERE decision = ? AND file = ? AND seen < ?", (id, file, seen))?;
        let values = (id, rank, file, place, modified, seen, name, court, date, citations);
        self.execute("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn put_link(&self, citing: &str, cited: &str) -> Result<()> {
        let is_new = self.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", [citing, cited])? > 0;
        self.has_changed.set(self.has_changed.get() || is_new);
        Ok(())
    }

    pub fn set_reporters(&self, rows: &str) -> Result<()> {
        let is_new = self.execute("UPDATE corpus SET reporters = ?1 WHERE reporters <> ?1", [rows])? > 0;
        self.has_changed.set(self.has_changed.get() || is_new);
        Ok(())
    }
}
