//! Values that are made on first use, by parallel work.

use std::sync::OnceLock;

/// Unlike `get_or_init`, this never waits: a thread that waits for parallel work takes on other work, which may ask
/// again. Two threads may both make the value, so ask once before starting parallel work.
pub(crate) fn made_once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}

/// Serialises a cell as its value, if it has one.
pub(crate) mod as_option {
    use std::sync::OnceLock;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(cell: &OnceLock<T>, serializer: S) -> Result<S::Ok, S::Error> {
        cell.get().serialize(serializer)
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<OnceLock<T>, D::Error> {
        Ok(Option::<T>::deserialize(from)?.map_or_else(OnceLock::new, OnceLock::from))
    }
}
