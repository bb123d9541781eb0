//! Exact search: words, phrases, AND, OR, NOT and nearness.
//!
//! ```
//! use lexgraph::search::Query;
//!
//! let query: Query = r#""due process" AND search /3 warrant NOT railroad"#.parse()?;
//! assert!(query.matches("Searching without a warrant denies due process."));
//! assert!(!query.matches("The search was due. The process needs no warrant."));
//! # Ok::<(), lexgraph::Error>(())
//! ```
//!
//! For the cases that match, with a snippet of each, call [`commands::search`](crate::commands::search).

mod cases;
mod hits;
mod lexer;
mod parser;
mod query;
mod snippet;
#[cfg(test)]
mod tests;

pub(crate) use self::cases::{Matched, Searchable, matching};
pub(crate) use self::hits::holds;
pub use self::query::Query;
pub(crate) use self::snippet::snippet;
