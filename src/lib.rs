//! Graph analytics for legal citation and term networks.
//!
//! Everything is one pipeline:
//!
//! ```text
//! files → documents → corpus → network → analysis → table or picture
//! ```
//!
//! [`commands`] runs all of it, with one function for each command of the program. The other modules are its stages.
//! Outside [`cli`], nothing prints or exits: it returns an [`error::Error`], and reports through [`progress::Progress`].

mod acts;
pub mod cite;
pub mod cli;
pub mod commands;
pub mod corpus;
pub mod document;
pub mod error;
pub mod graph;
pub mod guard;
mod layout;
mod learn;
mod links;
pub mod metrics;
pub mod network;
pub mod progress;
#[cfg(feature = "python")]
mod python;
pub mod read;
pub mod shelf;
pub mod similar;
mod store;
pub mod table;
mod text;
mod util;
mod value_name;
pub mod write;

pub use text::clean;
