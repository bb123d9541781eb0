//! Derived values of one type, each under a number in a table of that type's own.

use rayon::prelude::*;
use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Store, Writer, fault, zstd_frames};
use crate::error::{Error, Result};

/// The records whose bytes are in memory at a time, when all are read.
const BATCH: i64 = 8192;

/// Fewer bytes gain nothing from compression.
const LEAST_COMPRESSED: usize = 512;

pub(crate) trait Record: Serialize + DeserializeOwned + Send {
    const TABLE: &str;
    const IS_COMPRESSED: bool = false;

    /// The bytes that are stored, which may be made on any thread.
    fn packed(&self, number: impl Into<i64>) -> Packed<Self> {
        let (number, mut bytes) = (number.into(), postcard::to_stdvec(self).expect("a record is plain data"));
        let is_compressed = Self::IS_COMPRESSED && bytes.len() > LEAST_COMPRESSED;
        if is_compressed {
            bytes = zstd_frames::compress(&bytes);
        }
        bytes.push(is_compressed.into());
        Packed { number, bytes: fault::with_checksum(bytes, number as u64), of: std::marker::PhantomData }
    }
}

pub(crate) struct Packed<R> {
    number: i64,
    bytes: Vec<u8>,
    of: std::marker::PhantomData<fn() -> R>,
}

fn unpacked<R: Record>(number: i64, stored: &[u8]) -> Option<R> {
    match fault::verified(stored, number as u64)?.split_last()? {
        (0, bytes) => postcard::from_bytes(bytes).ok(),
        (_, frame) => postcard::from_bytes(&zstd_frames::decompress(frame, usize::MAX)?).ok(),
    }
}

impl Store {
    pub(super) fn changed(&self, table: &str, number: i64) -> Error {
        fault::damaged(&self.path, format!("row {number} of the derived table {table} has changed"))
    }

    pub(super) fn blob(&self, table: &str, number: i64) -> Result<Option<Vec<u8>>> {
        let sql = format!("SELECT data FROM {table} WHERE number = ?");
        self.run(|connection| connection.prepare_cached(&sql)?.query_row([number], |row| row.get(0)).optional())
    }

    fn unpack<R: Record>(&self, number: i64, stored: &[u8]) -> Result<R> {
        unpacked(number, stored).ok_or_else(|| self.changed(R::TABLE, number))
    }

    /// The record with this number, if there is one.
    pub fn find<R: Record>(&self, number: impl Into<i64>) -> Result<Option<R>> {
        let number = number.into();
        self.blob(R::TABLE, number)?.map(|stored| self.unpack(number, &stored)).transpose()
    }

    /// A record that other data refers to, so that the file is damaged without it.
    pub fn get<R: Record>(&self, number: impl Into<i64>) -> Result<R> {
        let number = number.into();
        self.find(number)?.ok_or_else(|| self.changed(R::TABLE, number))
    }

    /// Those of these numbers that have a record, each with it.
    pub fn find_all<R: Record>(&self, numbers: &[u32]) -> Result<Vec<(u32, R)>> {
        let stored = numbers
            .iter()
            .filter_map(|&number| Some(self.blob(R::TABLE, number.into()).transpose()?.map(|bytes| (number, bytes))));
        let stored: Vec<(u32, Vec<u8>)> = stored.collect::<Result<_>>()?;
        stored.into_par_iter().map(|(number, bytes)| Ok((number, self.unpack(number.into(), &bytes)?))).collect()
    }

    /// What `map` makes of every record, in order of number.
    pub fn scan<R: Record, T: Send>(&self, map: impl Fn(u32, R) -> Result<T> + Sync) -> Result<Vec<T>> {
        let sql = format!("SELECT number, data FROM {} WHERE number > ? ORDER BY number LIMIT {BATCH}", R::TABLE);
        let (mut all, mut last) = (Vec::new(), -1);
        loop {
            let batch: Vec<(i64, Vec<u8>)> = self.query(&sql, [last])?;
            let Some(&(end, _)) = batch.last() else { return Ok(all) };
            let mapped = batch.into_par_iter().map(|(number, bytes)| map(number as u32, self.unpack(number, &bytes)?));
            all.extend(mapped.collect::<Result<Vec<T>>>()?);
            last = end;
        }
    }
}

impl Writer {
    pub fn put_packed<R: Record>(&self, Packed { number, bytes, .. }: &Packed<R>) -> Result<()> {
        self.execute(&format!("INSERT OR REPLACE INTO {} VALUES (?, ?)", R::TABLE), (number, bytes)).map(drop)
    }

    pub fn put_record(&self, number: impl Into<i64>, record: &impl Record) -> Result<()> {
        self.put_packed(&record.packed(number))
    }

    pub fn delete_record<R: Record>(&self, number: impl Into<i64>) -> Result<()> {
        self.execute(&format!("DELETE FROM {} WHERE number = ?", R::TABLE), [number.into()]).map(drop)
    }
}
