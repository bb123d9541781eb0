//! Graph analytics for legal citation and term networks.
//!
//! ```toml
//! [dependencies]
//! lexgraph = { path = "../lexgraph", default-features = false }  # without the command line
//! ```
//!
//! Every job takes the same steps:
//!
//! | step | with |
//! | --- | --- |
//! | say what to read: paths, or [texts and tables in memory](Source) | [`Sources`] |
//! | read it, and resolve its citations | [`Input::open`] |
//! | build a network of citations, stems or statutes | [`View::new`] with [`NetworkOptions`] |
//! | look a case up by its name or citation | [`View::find`] gives a [`NodeId`], and [`Network::node`] leads back |
//! | measure, embed, search or classify | [`Network::scores`], [`metrics`], [`similar`], [`classify`], [`features`] |
//! | draw it, or write a table | [`present`], [`mod@write`] |
//!
//! Long work takes a [`Progress`] last. [`Silent`] ignores it, and a [`CancellationToken`] stops the work. The library
//! never prints or exits, and the same input and seed give the same result on any number of threads.
//!
//! [`commands`] has each command of the program as one function. [`text`] has the sentence splitter and the stemmer,
//! [`cite`] finds the citations in one text, and [`learn`] has classifiers for features of your own.
//!
//! Each program below is a file in `examples/`. They read `fixtures`, a folder of 26 short digests of US Supreme Court
//! cases that comes with the source; any folder of judgments will do.
//!
//! # Texts to a citation network to DOT
//!
//! ```
#![doc = include_str!("../examples/citation_network.rs")]
//! ```
//!
//! # A stem co-occurrence network
//!
//! ```
#![doc = include_str!("../examples/term_network.rs")]
//! ```
//!
//! # Degree, betweenness and closeness by name
//!
//! ```
#![doc = include_str!("../examples/centrality.rs")]
//! ```
//!
//! # node2vec, and the nearest precedents
//!
//! ```
#![doc = include_str!("../examples/nearest_precedents.rs")]
//! ```
//!
//! # Layers by hand, and a measure for each
//!
//! ```
#![doc = include_str!("../examples/layers_by_hand.rs")]
//! ```
//!
//! # Graph features into a classifier
//!
//! ```
#![doc = include_str!("../examples/classify_by_network.rs")]
//! ```
//!
//! # To petgraph and back
//!
//! ```
#![doc = include_str!("../examples/petgraph_round_trip.rs")]
//! ```

mod acts;
pub mod cite;
pub mod classify;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod commands;
pub mod corpus;
pub mod document;
pub mod error;
pub mod features;
pub mod graph;
pub mod guard;
mod index;
mod input;
#[cfg(feature = "cli")]
mod job;
mod layout;
pub mod learn;
mod links;
pub mod metrics;
pub mod network;
pub mod present;
pub mod progress;
#[cfg(feature = "python")]
mod python;
pub mod read;
mod review;
pub mod search;
pub mod similar;
mod store;
pub mod table;
pub mod text;
mod util;
pub mod write;

/// The version of petgraph that [`Network::to_petgraph`] and [`graph::Graph`] work with.
pub use petgraph;

pub use self::error::{Error, Result};
pub use self::graph::{Direction, NodeId};
pub use self::input::{Input, Sources};
pub use self::metrics::{Measure, MeasureOptions};
pub use self::network::{Network, NetworkKind, NetworkOptions, View};
pub use self::progress::{CancellationToken, Progress, Silent};
pub use self::read::Source;
