//! A function and a struct of options for each command of the program.
//!
//! Each takes an [`Input`], and gives a table, a picture or the like. Only [`add`] and [`remove`] write a file.
//!
//! ```
//! use lexgraph::commands::{self, Input, RankOptions, Sources};
//! use lexgraph::progress::Silent;
//!
//! let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
//! let table = commands::rank(&input, &RankOptions::default(), &Silent)?;
//! assert_eq!(table.names().take(3).collect::<Vec<_>>(), ["id", "label", "pagerank"]);
//! # Ok::<(), lexgraph::error::Error>(())
//! ```

mod add;
mod agreement;
mod cases;
mod check;
mod cites;
mod classify;
mod cluster;
mod communities;
mod compare;
mod concepts;
mod embed;
mod export;
mod features;
mod info;
mod layers;
mod links;
mod rank;
mod read;
mod remove;
mod report;
mod search;
mod show;
mod similar;
mod split;
mod stats;
mod trace;

pub use add::{AddOptions, add};
pub use agreement::{AgreementOptions, SheetAgreement, agreement};
pub use cases::{CasesOptions, cases};
pub use check::{CheckOptions, check};
pub use cites::{CitesOptions, cites};
pub use classify::{Classified, ClassifyOptions, classify};
pub use cluster::{ClusterOptions, cluster};
pub use communities::{CommunitiesOptions, communities};
pub use compare::{CompareOptions, compare};
pub use concepts::{ConceptsOptions, concept_map, concepts};
pub use embed::{EmbedMethod, EmbedOptions, embed};
pub use export::{EdgeMeasure, ExportOptions, draw, exchange, explore, export};
pub use features::{FeaturesOptions, features};
pub use info::info;
pub use layers::{LayersOptions, layers};
pub use links::{LinksOptions, link_sheet, links};
pub use rank::{RankOptions, rank, rank_chart, rank_shard};
pub use read::{ReadCaseOptions, read};
pub use remove::{RemoveOptions, remove};
pub use report::{Report, ReportOptions, report};
pub use search::{SearchOptions, search};
pub use show::{ShowOptions, show};
pub use similar::{evaluate, similar};
pub use split::{SplitOptions, Unit, split};
pub use stats::{StatsOptions, stats};
pub use trace::{TraceOptions, trace, trace_picture};

pub use crate::corpus::Update;
pub use crate::features::points::ClusterBy;
pub use crate::input::{Input, Sources};
pub use crate::links::Level as LinkLevel;
pub use crate::similar::evaluate::EvaluateOptions;
pub use crate::similar::search::{Filters, MethodOptions, SimilarOptions};
pub use crate::util::shard::Shard;
