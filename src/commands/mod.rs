//! One function and one options struct per command. Each takes an [`Input`] and gives a table or a picture.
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
mod cites;
mod classify;
mod cluster;
mod columns;
mod communities;
mod concepts;
mod cut;
mod draw;
mod embed;
mod evaluate;
mod exchange;
mod export;
mod features;
mod info;
mod input;
mod layers;
mod links;
mod measure;
mod page;
mod rank;
mod remove;
mod report;
mod scores;
mod series;
mod sheet_file;
mod show;
mod show_part;
mod similar;
mod split;
mod sums;
mod trace;
mod view;
mod wording;

pub use add::{AddOptions, add};
pub use agreement::{AgreementOptions, agreement};
pub use cites::cites;
pub use classify::{ClassifyOptions, Features, classify};
pub use cluster::{ClusterBy, ClusterMethod, ClusterOptions, cluster};
pub use communities::{CommunitiesOptions, communities};
pub use concepts::{ConceptsOptions, concept_map, concepts};
pub use draw::draw;
pub use embed::{EmbedMethod, EmbedOptions, WalkOptions, embed};
pub use evaluate::{EvaluateOptions, evaluate};
pub use exchange::exchange;
pub use export::{ExportOptions, export};
pub use features::{FeatureGroup, FeaturesOptions, PairOptions, TextOptions, check_dense, features};
pub use info::info;
pub use input::{Input, Sources};
pub use layers::{LayersOptions, layers};
pub use links::{LinksOptions, link_sheet, links};
pub use measure::{Measure, MeasureOptions};
pub use page::explore;
pub use rank::{RankOptions, rank};
pub use remove::{RemoveOptions, remove};
pub use report::{ReportOptions, report};
pub use series::rank_chart;
pub use show::{ShowOptions, show};
pub use similar::{Filters, MethodOptions, SimilarOptions, similar};
pub use split::{SplitOptions, Unit, split};
pub use sums::rank_shard;
pub use trace::{TraceOptions, trace, trace_picture};
pub use view::{NetworkKind, NetworkOptions, TermUnit};

pub use crate::corpus::{ReadOptions, Update};
pub use crate::learn::{Learner, Weighting};
pub use crate::links::Level as LinkLevel;
pub use crate::text::Language;
use crate::util::words::{counted, in_digits};

/// Reads a number of rows or nodes.
fn at_least_one() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(1..)
}

/// Reads `--ngrams`.
fn phrase_length() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=crate::text::Gram::LONGEST as u64)
}
