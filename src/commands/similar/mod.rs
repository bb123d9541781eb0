//! `similar`: the cases most like a case, or the likeness of given pairs.

mod pairs;
mod queries;
mod settings;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub(super) use self::pairs::Pairs;
pub(super) use self::queries::read_drafts;
pub use self::settings::MethodOptions;
use super::columns;
use super::input::Input;
use super::view::{NetworkOptions, View};
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::similar::{Collection, Method};
use crate::table::{Column, Table};

const DEFAULT_TOP: usize = 10;

/// The options of [`similar`]. Without `to` or `pairs`, every case is a query.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(group = clap::ArgGroup::new("queries").required(true).args(["to", "query", "text", "all", "pairs"]))]
pub struct SimilarOptions {
    /// Find the cases most like this one, given by its id, citation or name; may be repeated
    #[arg(long, value_name = "CASE")]
    pub to: Vec<String>,
    /// Find the cases most like a draft or a judgment, or like each in a folder; may be repeated
    #[arg(long, value_name = "PATH")]
    pub query: Vec<PathBuf>,
    /// Find the cases that fit these words; may be repeated
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub text: Vec<String>,
    /// Find the cases most like each one that the sources hold
    #[arg(long)]
    pub all: bool,
    /// Score the pairs of cases in the first two columns of a table
    #[arg(long, value_name = "CSV", conflicts_with_all = ["top", "new_only"])]
    pub pairs: Option<PathBuf>,
    /// How many to find for each [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    pub top: Option<usize>,
    /// Leave out what the query already cites
    #[arg(long)]
    pub new_only: bool,
    /// How to measure likeness
    #[arg(long, value_enum, default_value_t)]
    pub method: Method,
    /// What the method may be told.
    #[command(flatten)]
    pub methods: MethodOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

impl SimilarOptions {
    /// The files that it reads besides the sources.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.query.iter().chain(&self.pairs).chain(&self.methods.vectors).cloned().collect()
    }
}

/// A row per result: `query`, `rank`, `id`, `label`, `score`, `already_cited` and `why`. For pairs: `a`, `b`, `score`.
pub fn similar(input: &Input, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    // Cases that are only cited are the best evidence of likeness, so `--held-only` hides them from the results alone.
    let view = View::new(input, &NetworkOptions { held_only: false, ..options.network.clone() }, progress)?;
    match &options.pairs {
        Some(path) => score_pairs(&view, path, options, progress),
        None => nearest(&view, options, progress),
    }
}

pub(super) fn nearest(view: &View<'_>, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    let network = &view.network;
    let settings = options.methods.checked(&[options.method])?;
    let drafts = read_drafts(view.input, &options.query, &options.text, progress)?;
    let collection = Collection::new(network, view.input.corpus(), &drafts);
    let queries: Vec<NodeId> = if !drafts.is_empty() {
        (collection.known() as NodeId..collection.count() as NodeId).collect()
    } else if options.to.is_empty() {
        collection.graph().nodes().filter(|&node| !network.node(node).is_only_cited).collect()
    } else {
        options.to.iter().map(|query| view.find(query)).collect::<Result<_>>()?
    };
    let similarity = options.method.fit(&collection, &settings, progress)?;
    let found = similarity.nearest(&queries, options.top.unwrap_or(DEFAULT_TOP), &|_, _| true, progress);
    let rows =
        || queries.iter().zip(&found).flat_map(|(&query, matches)| matches.iter().map(move |found| (query, found)));
    let nodes: Vec<NodeId> = rows().map(|(_, found)| found.node).collect();
    let id = |query| collection.draft(query).map_or_else(|| &network.node(query).id, |draft| &draft.entry.metadata.id);
    Ok(Table::default()
        .with("query", Column::text(rows().map(|(query, _)| id(query))))
        .with("rank", Column::Count(found.iter().flat_map(|matches| 1..=matches.len()).collect()))
        .beside(columns::identity(network, &nodes))
        .with("score", Column::Float(rows().map(|(_, found)| found.score).collect())))
}

fn score_pairs(view: &View<'_>, path: &Path, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    let settings = options.methods.checked(&[options.method])?;
    let pairs = Pairs::read(path, view)?;
    let collection = Collection::new(&view.network, view.input.corpus(), &[]);
    let similarity = options.method.fit(&collection, &settings, progress)?;
    let scores = pairs.nodes.par_iter().map(|&(a, b)| similarity.score(a, b)).collect();
    Ok(pairs.columns().with("score", Column::Float(scores)))
}
