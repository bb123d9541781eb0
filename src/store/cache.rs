//! Values that depend on the whole corpus, such as embeddings. They are kept in its file until a document changes.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{Store, WhenBusy, fault};
use crate::error::Result;
use crate::progress::Progress;

/// Each kind of value is kept for this many sets of parameters, the latest.
const MAX_PARAMETER_SETS: i64 = 3;

/// A row holds at most a gigabyte, so a value is stored in pieces.
const PIECE_BYTES: usize = 16 << 20;

/// Caches values that depend only on a stored corpus and on their parameters. The default cache stores nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cache {
    store: Option<Arc<Store>>,
    parameters: String,
    /// Whether the user has been told that something could not be kept.
    has_failed: Arc<AtomicBool>,
}

impl Cache {
    pub fn of(store: Arc<Store>) -> Self {
        Self { store: Some(store), parameters: env!("CARGO_PKG_VERSION").into(), ..Self::default() }
    }

    /// The cache of what also depends on `parameters`.
    pub fn keyed_by(&self, parameters: impl Debug) -> Self {
        Self { parameters: format!("{}{parameters:?}", self.parameters), ..self.clone() }
    }

    /// The cached value with this name, which must always have the same type. A failure to read it or to store it
    /// costs only time.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        progress: &dyn Progress,
        make: impl FnOnce() -> T,
    ) -> T {
        self.find(name).unwrap_or_else(|| self.kept(name, make(), progress))
    }

    /// As [`get_or_make`](Self::get_or_make), for work that may fail.
    pub fn try_get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        progress: &dyn Progress,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.find(name).map_or_else(|| Ok(self.kept(name, make()?, progress)), Ok)
    }

    fn find<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let read = |store: &Store| {
            let sql = "SELECT data FROM cached WHERE name = ? AND parameters = ? ORDER BY number";
            let pieces: Vec<(Vec<u8>,)> = store.query(sql, (name, &self.parameters)).ok()?;
            let stored = pieces.into_iter().map(|piece| piece.0).reduce(|mut all, piece| {
                all.extend(piece);
                all
            })?;
            postcard::from_bytes(fault::verified(&stored, self.seed(store, name))?).ok()
        };
        let store = self.store.as_ref()?;
        // It may have been cached after our snapshot was taken.
        read(store).or_else(|| read(&store.reopen().ok().filter(|now| now.generation == store.generation)?))
    }

    fn seed(&self, store: &Store, name: &str) -> u64 {
        xxh3_64(format!("{name} {} {}", self.parameters, store.generation).as_bytes())
    }

    fn kept<T: Serialize>(&self, name: &str, value: T, progress: &dyn Progress) -> T {
        // Work that was cancelled may be unfinished.
        if let Some(store) = self.store.as_ref().filter(|_| !progress.is_cancelled())
            && let Err(error) = self.put(store, name, &value)
            && !self.has_failed.swap(true, Ordering::Relaxed)
        {
            progress.note(&format!("Derived data is not kept for the next question: {error}."));
        }
        value
    }

    fn put(&self, store: &Store, name: &str, value: &impl Serialize) -> Result<()> {
        let writer = store.writer()?;
        if writer.begin(WhenBusy::GiveUp)? == store.generation {
            let older = "DELETE FROM cached WHERE name = ?1 AND parameters NOT IN (SELECT parameters FROM cached \
                         WHERE name = ?1 AND parameters <> ?2 GROUP BY parameters ORDER BY max(number) DESC LIMIT ?3)";
            writer.execute(older, (name, &self.parameters, MAX_PARAMETER_SETS - 1))?;
            let bytes = postcard::to_stdvec(value).expect("what is cached is plain data");
            for piece in fault::with_checksum(bytes, self.seed(store, name)).chunks(PIECE_BYTES) {
                writer.execute("INSERT INTO cached VALUES (NULL, ?, ?, ?)", (name, &self.parameters, piece))?;
            }
        }
        writer.commit()
    }
}
