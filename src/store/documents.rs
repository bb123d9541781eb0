//! What users have stored: documents, the files that they came from, and what publishers say of them in other files.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Params};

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
        self.described("true", [])
    }

    /// As [`documents`](Self::documents), for those that have this id.
    pub fn documents_with_id(&self, id: &str) -> Result<Vec<DocumentRow>> {
        self.described("id = ?", [id])
    }

    fn described(&self, condition: &str, params: impl Params) -> Result<Vec<DocumentRow>> {
        self.run(|connection| {
            let mut documents = rows::select(connection, condition, params)?;
            let mut cited = connection.prepare_cached("SELECT cited FROM links WHERE citing = ? ORDER BY cited")?;
            for DocumentRow { metadata, .. } in &mut documents {
                let links = cited.query_map([&metadata.id], |row| row.get(0).map(PublisherLink::Document))?;
                metadata.links.extend(links.collect::<rusqlite::Result<Vec<_>>>()?);
                describe(connection, metadata)?;
            }
            Ok(documents)
        })
    }

    /// The rows that meet an SQL condition, as they are stored.
    pub fn rows(&self, condition: &str, params: impl Params) -> Result<Vec<DocumentRow>> {
        self.run(|connection| rows::select(connection, condition, params))
    }

    /// The greatest row number.
    pub fn last_number(&self) -> Result<i64> {
        self.value("SELECT coalesce(max(number), 0) FROM documents", [])
    }

    /// The files in a folder, at any depth, that are stored whole, each with its digest.
    pub fn files_in(&self, folder: &Path) -> Result<Vec<(String, Digest)>> {
        let start = folder.join("").to_string_lossy().into_owned();
        self.query(
            "SELECT path, digest FROM files WHERE path > ? AND path < ?",
            [&start, &format!("{start}{}", char::MAX)],
        )
    }

    /// The last run that found a document in a file.
    pub fn last_run(&self, file: &str) -> Result<Option<i64>> {
        self.value("SELECT max(seen) FROM documents WHERE file = ?", [file])
    }

    /// The files that say anything of decisions. It steps from each to the next, since one may have millions of rows.
    pub fn files_of_decisions(&self) -> Result<Vec<String>> {
        let sql = "WITH RECURSIVE found (file) AS (SELECT min(file) FROM decisions UNION ALL \
                   SELECT (SELECT min(file) FROM decisions WHERE file > found.file) FROM found WHERE file NOT NULL) \
                   SELECT file FROM found WHERE file NOT NULL";
        self.column(sql, [])
    }

    pub fn file(&self, path: &str) -> Result<Option<FileState>> {
        self.run(|connection| {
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
        self.put_text(text)?;
        self.put_row(text.digest, provenance, metadata)
    }

    /// Notes that a document was met again, unchanged.
    pub fn touch(&self, number: i64, Provenance { modified, seen, .. }: &Provenance) -> Result<()> {
        self.execute("UPDATE documents SET modified = ?, seen = ? WHERE number = ?", (modified, seen, number)).map(drop)
    }

    /// Deletes the document with this id and text, from whichever files it came.
    pub fn delete(&self, id: &str, digest: Digest) -> Result<()> {
        self.execute("DELETE FROM documents WHERE id = ? AND digest = ?", (id, digest))?;
        self.drop_text_if_unused(digest)
    }

    /// Deletes a document of one file, unless it has been read again since this row was fetched.
    pub fn delete_row(&self, DocumentRow { metadata, provenance, digest, .. }: &DocumentRow) -> Result<()> {
        let sql = "DELETE FROM documents WHERE id = ? AND file = ? AND digest = ? AND seen = ?";
        self.execute(sql, (&metadata.id, &provenance.file, digest, provenance.seen))?;
        self.drop_text_if_unused(*digest)
    }

    /// Deletes the records of decisions that came from a file.
    pub fn delete_decisions(&self, file: &str) -> Result<()> {
        self.execute("DELETE FROM decisions WHERE file = ?", [file]).map(drop)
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
        let (Cluster { id, rank, name, court, date, citations }, Provenance { file, modified, seen }) =
            (cluster, provenance);
        let (date, citations) = (date.map(|date| date.to_string()), rows::json(citations));
        self.execute("DELETE FROM decisions WHERE decision = ? AND file = ? AND seen < ?", (id, file, seen))?;
        let values = (id, rank, file, place, modified, seen, name, court, date, citations);
        self.execute("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn put_link(&self, citing: &str, cited: &str) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", [citing, cited]).map(drop)
    }

    pub fn set_reporters(&self, rows: &str) -> Result<()> {
        self.execute("UPDATE corpus SET reporters = ?1 WHERE reporters <> ?1", [rows]).map(drop)
    }
}
