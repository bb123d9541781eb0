//! Texts, compressed and known by their content.

use std::fs::File;
use std::path::Path;
use std::{fmt, io};

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, ToSql};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::{Store, Writer, fault, zstd_frames};
use crate::error::Result;

/// The XXH3-128 hash of some bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(pub u128);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxh3_128(bytes.as_ref()))
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let (mut file, mut hasher, mut block) = (File::open(path)?, Xxh3::new(), vec![0; 64 << 10]);
        loop {
            match io::Read::read(&mut file, &mut block)? {
                0 => return Ok(Self(hasher.digest128())),
                count => hasher.update(&block[..count]),
            }
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl ToSql for Digest {
    fn to_sql(&self, parameter: Assign<'_>) -> rusqlite::Result<()> {
        parameter.assign_transient_text(self.to_string())
    }
}

impl FromSql for Digest {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        u128::from_str_radix(value.as_str()?, 16).map(Self).map_err(FromSqlError::other)
    }
}

/// A text as it is stored.
pub(crate) struct CompressedText {
    pub digest: Digest,
    pub bytes: usize,
    zstd: Vec<u8>,
}

impl CompressedText {
    pub fn of(text: &str) -> Self {
        let zstd = zstd_frames::compress(text.as_bytes());
        Self { digest: Digest::of(text), bytes: text.len(), zstd }
    }

    fn find(connection: &Connection, digest: Digest) -> rusqlite::Result<Option<Self>> {
        let mut select = connection.prepare_cached("SELECT bytes, zstd FROM texts WHERE digest = ?")?;
        let packed =
            |row: &rusqlite::Row<'_>| Ok(Self { digest, bytes: row.get::<_, u32>(0)? as usize, zstd: row.get(1)? });
        select.query_one([digest], packed).optional()
    }

    fn unpack(&self) -> Option<String> {
        let text = zstd_frames::decompress(&self.zstd, self.bytes)?;
        String::from_utf8(text).ok().filter(|text| Digest::of(text) == self.digest)
    }
}

impl Store {
    pub fn has_text(&self, digest: Digest) -> Result<bool> {
        self.run(|connection| connection.prepare_cached("SELECT 1 FROM texts WHERE digest = ?")?.exists([digest]))
    }

    /// A text, both as it reads and as it is stored.
    pub fn text(&self, digest: Digest) -> Result<(String, CompressedText)> {
        let packed = self.run(|connection| CompressedText::find(connection, digest))?;
        let text = packed.and_then(|packed| Some((packed.unpack()?, packed)));
        text.ok_or_else(|| fault::damaged(&self.path, format!("the text {digest} is not as it was stored")))
    }

    /// The bytes of a text.
    pub fn text_size(&self, digest: Digest) -> Result<usize> {
        Ok(self.value::<u32>("SELECT bytes FROM texts WHERE digest = ?", [digest])? as usize)
    }
}

impl Writer {
    pub(super) fn put_text(&self, CompressedText { digest, bytes, zstd }: &CompressedText) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO texts VALUES (?, ?, ?)", (digest, *bytes as i64, zstd)).map(drop)
    }

    /// A text stays until it has left the index too, which takes its words.
    pub fn drop_text_if_unused(&self, digest: Digest) -> Result<()> {
        let sql = "DELETE FROM texts WHERE digest = ?1 AND NOT EXISTS (SELECT 1 FROM documents WHERE digest = ?1) \
                   AND NOT EXISTS (SELECT 1 FROM entries WHERE digest = ?1)";
        self.execute(sql, [digest]).map(drop)
    }
}
