//! The cache of derived data in a corpus file.

use std::convert::Infallible;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Store, WhenBusy};
use crate::error::{Error, Result, abandon};
use crate::progress::Progress;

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
        Self { store: Some(store), ..Self::default() }
    }

    /// The cache of what also depends on `parameters`.
    pub fn keyed_by(&self, parameters: impl Debug) -> Self {
        Self { parameters: format!("{}{parameters:?}", self.parameters), ..self.clone() }
    }

    pub fn is_enabled(&self) -> bool {
        self.store.is_some()
    }

    /// The cached value with this name, which must always have the same type. A failure to store it costs only time.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        progress: &dyn Progress,
        make: impl FnOnce() -> T,
    ) -> T {
        let Ok(value) = self.try_get_or_make(name, progress, || Ok::<T, Infallible>(make()));
        value
    }

    /// As [`get_or_make`](Self::get_or_make), but a new value is dropped and read back by pages, to free its memory.
    pub fn get_or_make_paged<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        progress: &dyn Progress,
        make: impl FnOnce() -> T,
    ) -> T {
        let mut is_new = false;
        let value = self.get_or_make(name, progress, || {
            is_new = true;
            make()
        });
        let store = self.store.as_ref().filter(|_| is_new);
        store.and_then(|store| self.find(store, name).unwrap_or_else(|error| abandon(error))).unwrap_or(value)
    }

    /// As [`get_or_make`](Self::get_or_make), for work that may fail.
    pub fn try_get_or_make<T: Serialize + DeserializeOwned, E>(
        &self,
        name: &str,
        progress: &dyn Progress,
        make: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let Some(store) = &self.store else { return make() };
        if let Some(value) = self.find(store, name).unwrap_or_else(|error| abandon(error)) {
            return Ok(value);
        }
        let value = make()?;
        if progress.is_cancelled() {
            // It may be unfinished.
            return Ok(value);
        }
        match self.put(store, name, &value) {
            Err(error @ Error::Write { .. }) if !self.has_failed.swap(true, Ordering::Relaxed) => {
                progress.note(&format!("Derived data is not kept for the next question: {error}."));
            }
            Ok(()) | Err(Error::Write { .. }) => {}
            Err(error) => abandon(error),
        }
        Ok(value)
    }

    fn find<T: DeserializeOwned>(&self, store: &Arc<Store>, name: &str) -> Result<Option<T>> {
        if let Some(value) = store.derived(name, &self.parameters)? {
            return Ok(Some(value));
        }
        // It may have been cached after our snapshot was taken. Reopening fails if the file has moved, which is a miss.
        let now = store.reopen().ok().filter(|now| now.generation == store.generation);
        now.map_or(Ok(None), |now| Arc::new(now).derived(name, &self.parameters))
    }

    fn put(&self, store: &Store, name: &str, value: &impl Serialize) -> Result<()> {
        let writer = store.writer()?;
        if writer.begin(WhenBusy::GiveUp)? == store.generation {
            writer.begin_derived(name, &self.parameters, store.generation)?.finish(value)?;
        }
        writer.commit()
    }
}
