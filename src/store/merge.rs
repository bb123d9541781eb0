//! Copies another corpus's tables, except its documents, which need version checks.

use rusqlite::types::Value;

use super::{Store, Writer};
use crate::error::Result;

impl Writer {
    /// Takes what `other` knows of files, decisions and links.
    pub fn merge_tables(&self, other: &Store) -> Result<()> {
        // Where the two saw a file differently, it is read again.
        let file = "INSERT INTO files VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET options = printf('%032d', 0) \
                    WHERE options <> excluded.options OR digest <> excluded.digest";
        self.copy(other, "SELECT * FROM files", file)?;
        // Of two versions of a file, the later one says what is known of a decision.
        let older = "DELETE FROM decisions WHERE decision = ? AND file = ? AND modified < ?";
        let decision = "INSERT OR IGNORE INTO decisions SELECT ?1, ?2, ?3, ?4, ?5, 0, ?6, ?7, ?8, ?9 WHERE NOT EXISTS \
                        (SELECT 1 FROM decisions WHERE decision = ?1 AND file = ?3 AND modified > ?5)";
        let decisions = "SELECT decision, rank, file, place, modified, name, court, date, citations FROM decisions";
        self.copy(other, "SELECT decision, file, modified FROM decisions", older)?;
        self.copy(other, decisions, decision)?;
        self.copy(other, "SELECT * FROM links", "INSERT OR IGNORE INTO links VALUES (?, ?)")
    }

    /// Runs `statement` here with each row that `query` finds there.
    fn copy(&self, other: &Store, query: &str, statement: &str) -> Result<()> {
        other.run(|connection| {
            let mut select = connection.prepare(query)?;
            let width = select.column_count();
            let mut rows = select.query([])?;
            while let Some(row) = rows.next()? {
                let values = (0..width).map(|column| row.get(column)).collect::<rusqlite::Result<Vec<Value>>>()?;
                if let Err(error) = self.execute(statement, rusqlite::params_from_iter(values)) {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        })?
    }
}
