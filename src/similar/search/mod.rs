//! Searches: the cases most like a case, or the likeness of given pairs.

mod filters;
mod names;
mod pairs;
mod queries;
mod results;
mod settings;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

pub use self::filters::Filters;
pub(super) use self::filters::Sieve;
pub(super) use self::names::InNetwork;
pub(crate) use self::pairs::Pairs;
pub(super) use self::queries::read_drafts;
pub(crate) use self::queries::read_queries;
use self::results::{Explainer, Query, Search};
pub use self::settings::MethodOptions;
use super::method::Purpose;
use super::question::{Precedents, Subject};
use super::text_index::TextIndex;
use crate::corpus::totals::Count;
use crate::corpus::{Draft, Library};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::input::Input;
use crate::network::{self, NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::read::Source;
use crate::search::{self, Searchable};
use crate::similar::{Collection, Match, Method};
use crate::table::{Column, Table};
use crate::util::options::{at_least_one, exclude, refuse};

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
    /// Find the cases that fit these words; "phrases" and the operators of search must match too; may be repeated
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
    /// Add each signal's share of the score or each theme's score, and the best-matching passage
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
        refuse([(self.text.iter().any(|text| text.trim().is_empty()), "text", "is empty")])?;
        self.text.iter().try_for_each(|text| search::Query::within_prose(text).map(drop))?;
        exclude(pairs, &[("top", self.top.is_some())])?;
        exclude(pairs, &self.filters.given())?;
        exclude(("taxonomy", self.methods.taxonomy.is_some()), &[("query", queries[1]), ("text", queries[2])])?;
        self.methods.checked(&[self.method])?;
        self.network.check_walks(&self.methods.walks)
    }
}

/// A row per query and result.
pub(crate) fn nearest(input: &Input, options: &SimilarOptions, progress: &dyn Progress) -> Result<Table> {
    if !(options.query.is_empty() && options.text.is_empty() || input.has_documents()) {
        return Err(Error::NeedsDocuments { job: if options.query.is_empty() { "`text`" } else { "`query`" }.into() });
    }
    let mut documents = read_queries(input, ("query", &options.query), progress)?;
    match in_file(input, &mut documents, options, progress)? {
        Some(table) => Ok(table),
        None => in_view(&with_cited_cases(input, &options.network, progress)?, documents, options, progress),
    }
}

/// Cases that are only cited are the best evidence of similarity, so `held_only` filters the results, not the network.
pub(crate) fn with_cited_cases<'i>(
    input: &'i Input,
    options: &NetworkOptions,
    progress: &dyn Progress,
) -> Result<View<'i>> {
    View::new(input, &NetworkOptions { held_only: false, ..options.clone() }, progress)
}

/// The hybrid's answer to a few queries on all of a corpus file, which reads only what is near them.
fn in_file(
    input: &Input,
    documents: &mut Vec<Document>,
    options: &SimilarOptions,
    progress: &dyn Progress,
) -> Result<Option<Table>> {
    let count = options.to.len() + options.text.len() + documents.len();
    let stored = NetworkOptions { held_only: false, ..options.network.clone() }.whole_file(input);
    let is_quick = |stored: &&std::sync::Arc<_>| {
        TextIndex::suits_a_file(count, Library::totals(&***stored).get(&Count::Documents))
    };
    let Some(stored) = stored.filter(|_| options.method == Method::Hybrid && !options.all).filter(is_quick) else {
        return Ok(None);
    };
    let stored: &crate::corpus::StoredCorpus = stored;
    let named =
        options.to.iter().map(|name| network::find_in_file(stored, name)).collect::<Result<Option<Vec<_>>>>()?;
    let Some(named) = named else { return Ok(None) };
    let (drafts, operators) = read_drafts(stored, std::mem::take(documents), &options.text)?;
    let allowed =
        |query| Ok(search::matching(query, Searchable::Index(stored), progress)?.iter().map(|it| it.case).collect());
    let queries = queries(named, &drafts, &operators, allowed)?;
    let (index, sieve) =
        (TextIndex::of_file(stored, None)?, Sieve::new(&options.filters, stored, stored, options.network.held_only)?);
    let explainer = Explainer { precedents: stored, names: stored, index: Some(&index) };
    let table = Search { explainer, options, sieve: &sieve, queries: &queries }.table(None, progress)?;
    sieve.note_gaps(queries.iter().map(|query| query.subject), progress).map(|()| Some(table))
}

/// The nodes, and then the drafts. `allowed` gives the nodes that some operators leave.
fn queries<'q>(
    nodes: Vec<NodeId>,
    drafts: &'q [Draft],
    operators: &'q [Option<search::Query>],
    allowed: impl Fn(&'q search::Query) -> Result<HashSet<NodeId>>,
) -> Result<Vec<Query<'q>>> {
    let of_draft = |(draft, operators): (_, &'q Option<_>)| {
        Ok(Query { subject: Subject::Draft(draft), allowed: operators.as_ref().map(&allowed).transpose()? })
    };
    let nodes = nodes.into_iter().map(|node| Ok(Query { subject: Subject::Node(node), allowed: None }));
    nodes.chain(drafts.iter().zip(operators).map(of_draft)).collect()
}

/// A row per query and result. Without `documents` and any other query, every held case is one.
pub(crate) fn in_view(
    view: &View<'_>,
    documents: Vec<Document>,
    options: &SimilarOptions,
    progress: &dyn Progress,
) -> Result<Table> {
    let (network, corpus, settings) =
        (&view.network, view.input.corpus()?, options.methods.for_view(view, &[options.method], progress)?);
    let (drafts, operators) =
        corpus.map(|corpus| read_drafts(corpus, documents, &options.text)).transpose()?.unwrap_or_default();
    let collection = searched(view, &drafts, progress)?;
    let mut numbers: Vec<NodeId> = if options.to.is_empty() && options.text.is_empty() && options.query.is_empty() {
        collection.graph().nodes().filter(|&node| !network.node(node).is_only_cited).collect()
    } else {
        options.to.iter().map(|query| view.find(query)).collect::<Result<_>>()?
    };
    let queries = queries(numbers.clone(), &drafts, &operators, |query| matching(view, &collection, query, progress))?;
    numbers.extend(collection.known() as NodeId..collection.count() as NodeId);
    let names = InNetwork(network, network::overrulings(network, corpus, progress)?);
    let sieve = Sieve::new(&options.filters, &collection, &names, options.network.held_only)?;
    let is_by_index = options.method == Method::Hybrid && collection.corpus().is_some();
    let (mut found, mut details) = (None, Table::default());
    if !is_by_index {
        let passes =
            sieve.eligible(numbers.iter().copied().zip(queries.iter().map(|query| query.subject)).collect())?;
        let allowed = |query: NodeId| queries[(query as usize).checked_sub(collection.known())?].allowed.as_ref();
        let eligible =
            |query, node| allowed(query).is_none_or(|allowed| allowed.contains(&node)) && passes(query, node);
        let similarity = options.method.fit_for(Purpose::Searches, &collection, &settings, progress)?;
        let nearest = similarity.nearest(&numbers, options.top.unwrap_or(DEFAULT_TOP), &eligible, progress);
        if options.explain {
            let pairs =
                numbers.iter().zip(&nearest).flat_map(|(&query, all)| all.iter().map(move |it| (query, it.node)));
            details = similarity.details(&Vec::from_iter(pairs));
        }
        found = Some(nearest);
    }
    progress.check()?;
    let index = collection.text_index(queries.len(), progress)?;
    let explainer = Explainer { precedents: &collection, names: &names, index: index.as_ref() };
    let table = Search { explainer, options, sieve: &sieve, queries: &queries }.table(found.as_deref(), progress)?;
    sieve.note_gaps(queries.iter().map(|query| query.subject), progress).map(|()| table.beside(details))
}

/// The nodes whose text matches a query.
fn matching(
    view: &View<'_>,
    collection: &Collection<'_>,
    query: &search::Query,
    progress: &dyn Progress,
) -> Result<HashSet<NodeId>> {
    if view.network.subject == network::Subject::Parts {
        let holds = |node| Ok(collection.prose(node)?.iter().any(|prose| search::holds(query, prose)).then_some(node));
        return collection.graph().nodes().filter_map(|node| holds(node).transpose()).collect();
    }
    let (corpus, ids) = (view.input.corpus_for("`text`")?, view.input.ids_matching("`text`", query, progress)?);
    Ok(ids.iter().filter_map(|id| Precedents::node_of(collection, corpus.authority(id)?)).collect())
}

/// The view as a collection that knows who cites whom, whatever its own edges mean.
pub(super) fn searched<'v>(view: &'v View<'_>, drafts: &'v [Draft], progress: &dyn Progress) -> Result<Collection<'v>> {
    let collection = Collection::of_view(view, drafts)?;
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
    let settings = options.methods.for_view(view, &[options.method], progress)?;
    let pairs = Pairs::read(source, view)?;
    let collection = Collection::of_view(view, &[])?;
    let similarity = options.method.fit_for(Purpose::Pairs, &collection, &settings, progress)?;
    let table = pairs.columns().with("score", Column::Float(similarity.scores(&pairs.nodes, progress)));
    progress.check()?;
    if !options.explain {
        return Ok(table);
    }
    let (index, names) = (collection.text_index(pairs.nodes.len(), progress)?, InNetwork(&view.network, Vec::new()));
    let explainer = Explainer { precedents: &collection, names: &names, index: index.as_ref() };
    let why = |&(a, node): &(NodeId, NodeId)| {
        let question = explainer.question(Subject::Node(a))?;
        Ok(explainer.rows(Subject::Node(a), question.as_ref(), &[Match { node, score: 0.0 }], false)?.remove(0).why)
    };
    let why = pairs.nodes.par_iter().map(why).collect::<Result<_>>()?;
    progress.check()?;
    Ok(table.with("why", Column::Text(why)).beside(similarity.details(&pairs.nodes)))
}
