//! `similar`: the cases most like a case, or the likeness of given pairs.

mod filters;
mod pairs;
mod queries;
mod results;
mod settings;

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;

pub use self::filters::Filters;
pub(super) use self::pairs::Pairs;
pub(super) use self::queries::read_drafts;
use self::results::Results;
pub(super) use self::results::warning;
pub use self::settings::MethodOptions;
use super::input::Input;
use super::view::{NetworkKind, NetworkOptions, View};
use crate::corpus::Draft;
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::progress::Progress;
use crate::similar::{Collection, Explainer, Method};
use crate::table::{Column, Table};

const DEFAULT_TOP: usize = 10;

/// The options of [`similar`]. Without `to`, `query`, `text` or `pairs`, every case is a query.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(group = clap::ArgGroup::new("queries").required(true).args(["to", "query", "text", "all", "pairs"]))]
pub struct SimilarOptions {
    /// Find the cases most like this one, given by its id, citation or name; may be repeated
    #[arg(long, value_name = "CASE")]
    pub to: Vec<String>,
    /// Find the cases most like a draft or a judgment, or like each in a folder; several may follow
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub query: Vec<PathBuf>,
    /// Find the cases that fit these words; may be repeated
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub text: Vec<String>,
    /// Find the cases most like each one that the sources hold
    #[arg(long)]
    pub all: bool,
    /// Score the pairs of cases in the first two columns of a table
    #[arg(long, value_name = "CSV", conflicts_with_all = ["top", "Filters"])]
    pub pairs: Option<PathBuf>,
    /// How many to find for each [default: 10]
    #[arg(long, value_name = "N", value_parser = crate::commands::at_least_one())]
    pub top: Option<usize>,
    /// Add each signal's share of the score, and the best-matching passage
    #[arg(long)]
    pub explain: bool,
    /// How to measure likeness
    #[arg(long, value_enum, default_value_t)]
    pub method: Method,
    /// Which cases may be found.
    #[command(flatten)]
    pub filters: Filters,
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
        self.query.iter().chain(&self.pairs).cloned().chain(self.methods.inputs()).collect()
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
    let collection = searched(view, &options.network, &drafts, progress)?;
    let is_every_case = drafts.is_empty() && options.to.is_empty();
    let queries: Vec<NodeId> = if is_every_case {
        collection.graph().nodes().filter(|&node| !network.node(node).is_only_cited).collect()
    } else {
        let drafts = (collection.known() as NodeId..collection.count() as NodeId).map(Ok);
        options.to.iter().map(|query| view.find(query)).chain(drafts).collect::<Result<_>>()?
    };
    let eligible = options.filters.eligible(network, &collection, &queries, options.network.held_only, progress)?;
    let similarity = options.method.fit(&collection, &settings, progress)?;
    let found = similarity.nearest(&queries, options.top.unwrap_or(DEFAULT_TOP), &eligible, progress);
    let results = Results { network, cache: &view.cache, collection: &collection, queries: &queries, found: &found };
    if !is_every_case {
        results.note_gaps(options, progress)?;
    }
    Ok(results.table(options.explain.then_some(&*similarity), progress))
}

/// The view as a collection that knows who cites whom, whatever its own edges mean.
pub(super) fn searched<'v>(
    view: &'v View<'_>,
    options: &NetworkOptions,
    drafts: &'v [Draft],
    progress: &dyn Progress,
) -> Result<Collection<'v>> {
    let collection = view.collection(drafts, progress);
    match options.kind_for(view.input) {
        NetworkKind::Terms | NetworkKind::Acts if !drafts.is_empty() => {
            Err(Error::Usage("--query and --text need a network of cases or parts".into()))
        }
        NetworkKind::Terms | NetworkKind::Parts | NetworkKind::Acts => Ok(collection),
        NetworkKind::Citations if options.layers.is_empty() && !options.undirected => Ok(collection),
        _ => {
            let citations = NetworkOptions { kind: Some(NetworkKind::Citations), ..NetworkOptions::default() };
            let all = View::new(view.input, &citations, progress)?.network;
            let own: HashMap<&str, NodeId> = view.network.nodes.iter().map(|node| &*node.id).zip(0..).collect();
            let (graph, node) = (all.graph(), |node| own.get(&*all.node(node).id).copied());
            let edges: Vec<_> = graph.edges().filter_map(|(from, to, _)| node(from).zip(node(to))).collect();
            Ok(collection.with_citations(Graph::from_edges(view.network.nodes.len(), graph.direction(), edges)))
        }
    }
}

fn score_pairs(view: &View<'_>, path: &Path, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    let settings = options.methods.checked(&[options.method])?;
    let pairs = Pairs::read(path, view)?;
    let collection = view.collection(&[], progress);
    let similarity = options.method.fit(&collection, &settings, progress)?;
    let table = pairs.columns().with("score", Column::Float(similarity.scores(&pairs.nodes, progress)));
    if !options.explain {
        return Ok(table);
    }
    let explainer = Explainer::new(&view.network, &collection, progress);
    let why = pairs.nodes.par_iter().map(|&(a, b)| explainer.reasons(a).why(b)).collect();
    let shares: Vec<_> = pairs.nodes.par_iter().filter_map(|&(a, b)| similarity.pair_shares(a, b)).collect();
    Ok(table.with("why", Column::Text(why)).beside(results::share_columns(&shares)))
}
