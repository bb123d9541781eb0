//! Searches: the cases most like a case, or the likeness of given pairs.

mod filters;
mod pairs;
mod queries;
mod results;
mod settings;

use foldhash::HashMap;
use rayon::prelude::*;

pub use self::filters::Filters;
pub(crate) use self::pairs::Pairs;
pub(super) use self::queries::read_drafts;
use self::results::Results;
pub use self::settings::MethodOptions;
use crate::corpus::Draft;
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::read::Source;
use crate::similar::{Collection, Explainer, Method};
use crate::table::{Column, Table};
use crate::util::options::{at_least_one, exclude};

const DEFAULT_TOP: usize = 10;

/// The options of [`similar`](crate::commands::similar). It needs one of `to`, `query`, `text`, `all` and `pairs`.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct SimilarOptions {
    /// Find the cases most like this one, given by its id, citation or name; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub to: Vec<String>,
    /// Find the cases most like a draft or a judgment, or like each in a folder; several may follow
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", num_args = 1..))]
    pub query: Vec<Source>,
    /// Find the cases that fit these words; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORDS", allow_hyphen_values = true))]
    pub text: Vec<String>,
    /// Find the cases most like each one that the sources hold
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,
    /// Score the pairs of cases in the first two columns of a table
    #[cfg_attr(feature = "cli", arg(long, value_name = "CSV"))]
    pub pairs: Option<Source>,
    /// How many to find for each [default: 10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub top: Option<usize>,
    /// Add each signal's share of the score, and the best-matching passage
    #[cfg_attr(feature = "cli", arg(long))]
    pub explain: bool,
    /// How to measure likeness
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub method: Method,
    /// Which cases may be found.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub filters: Filters,
    /// What the method may be told.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub methods: MethodOptions,
    /// Which network.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub network: NetworkOptions,
}

impl SimilarOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let pairs = ("pairs", self.pairs.is_some());
        let queries = [!self.to.is_empty(), !self.query.is_empty(), !self.text.is_empty(), self.all, pairs.1];
        if queries.iter().filter(|&&is_given| is_given).count() != 1 {
            return Err(Error::Usage("give one of `to`, `query`, `text`, `all` and `pairs`".into()));
        }
        at_least_one("top", self.top)?;
        exclude(pairs, &[("top", self.top.is_some())])?;
        exclude(pairs, &self.filters.given())?;
        self.methods.checked(&[self.method])?;
        self.network.check_walks(&self.methods.walks)
    }
}

/// A row per query and result.
pub(crate) fn nearest(view: &View<'_>, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    let network = &view.network;
    let settings = options.methods.checked(&[options.method])?;
    let drafts = read_drafts(view.input, &options.query, &options.text, progress)?;
    let collection = searched(view, &drafts, progress)?;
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
    progress.check()?;
    let results = Results { network, cache: &view.cache, collection: &collection, queries: &queries, found: &found };
    if !is_every_case {
        results.note_gaps(options, progress)?;
    }
    let table = results.table(options.explain.then_some(&*similarity), progress);
    progress.check().map(|()| table)
}

/// The view as a collection that knows who cites whom, whatever its own edges mean.
pub(super) fn searched<'v>(view: &'v View<'_>, drafts: &'v [Draft], progress: &dyn Progress) -> Result<Collection<'v>> {
    let collection = Collection::of_view(view, drafts, progress);
    match view.kind() {
        NetworkKind::Terms | NetworkKind::Acts if !drafts.is_empty() => {
            Err(Error::Usage("`query` and `text` need a network of cases or parts".into()))
        }
        NetworkKind::Terms | NetworkKind::Parts | NetworkKind::Acts => Ok(collection),
        NetworkKind::Citations if view.options.layers.is_empty() && !view.options.undirected => Ok(collection),
        _ => {
            let citations = NetworkOptions::of(NetworkKind::Citations);
            let all = View::new(view.input, &citations, progress)?.network;
            let numbers: HashMap<&str, NodeId> = view.network.nodes.iter().map(|node| &*node.id).zip(0..).collect();
            let (graph, node) = (all.graph(), |node| numbers.get(&*all.node(node).id).copied());
            let edges: Vec<_> = graph.edges().filter_map(|(from, to, _)| node(from).zip(node(to))).collect();
            Ok(collection.with_citations(Graph::from_edges(view.network.nodes.len(), graph.direction(), edges)))
        }
    }
}

/// A row per pair of `source`.
pub(crate) fn score_pairs(
    view: &View<'_>,
    source: &Source,
    options: &SimilarOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let settings = options.methods.checked(&[options.method])?;
    let pairs = Pairs::read(source, view)?;
    let collection = Collection::of_view(view, &[], progress);
    let similarity = options.method.fit(&collection, &settings, progress)?;
    let table = pairs.columns().with("score", Column::Float(similarity.scores(&pairs.nodes, progress)));
    progress.check()?;
    if !options.explain {
        return Ok(table);
    }
    let explainer = Explainer::new(&view.network, &collection, progress);
    let why = pairs.nodes.par_iter().map(|&(a, b)| explainer.reasons(a).why(b)).collect();
    let shares: Vec<_> = pairs.nodes.par_iter().filter_map(|&(a, b)| similarity.pair_shares(a, b)).collect();
    progress.check()?;
    Ok(table.with("why", Column::Text(why)).beside(results::share_columns(&shares)))
}
