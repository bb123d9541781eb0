//! Small tools that many modules use.

pub(crate) mod catch_panic;
pub(crate) mod idle;
pub(crate) mod lists;
pub(crate) mod once;
pub(crate) mod options;
pub(crate) mod shard;
pub(crate) mod words;
