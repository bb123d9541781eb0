//! Builds the network that the options choose, and cuts it.

mod build;
mod cases;
mod options;

pub(super) use cases::CaseChoice;
pub use options::{NetworkKind, NetworkOptions, TermUnit};

use std::collections::BTreeSet;

use crate::cite::Voice;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::input::Input;
use crate::metrics::MeasureOptions;
use crate::network::attributes::NodeAttributes;
use crate::network::layer_weights::layer_weight;
use crate::network::parts::{self, EdgeReasons, Reason};
use crate::network::{Baskets, CitationEvidence, Evidence, Network, StatuteEvidence, Subject, TermIndex};
use crate::progress::Progress;
use crate::read::natural_order;
use crate::store::Cache;
use crate::text::{TermRules, first_few, one_line};

/// A sentence, and the kind of opinion that it is in.
type Quoted = (Evidence, Option<Voice>);

/// A network of some sources, which also knows the sentence behind each edge.
///
/// ```
/// use lexgraph::{Input, NetworkOptions, Silent, Sources, View};
///
/// let input = Input::open(&Sources::new(["fixtures"]), &Silent)?;
/// let view = View::new(&input, &NetworkOptions::default(), &Silent)?;
/// let sentence = view.sentence(view.find("Mapp")?, view.find("Wolf v. Colorado")?, "overruled")?;
/// assert!(sentence.is_some_and(|sentence| sentence.contains("overrule")));
/// # Ok::<(), lexgraph::Error>(())
/// ```
#[derive(Debug)]
pub struct View<'i> {
    /// The sources.
    pub input: &'i Input,
    /// Its nodes and edges.
    pub network: Network,
    /// The options that made it, with the kind filled in.
    pub(crate) options: NetworkOptions,
    /// The nodes of `around`, in order.
    pub(crate) centres: Vec<NodeId>,
    /// What a term is.
    pub(crate) rules: TermRules,
    /// The sentences behind each layer of a term network.
    pub(crate) terms: Vec<(String, TermIndex)>,
    /// Why a network of parts or of acts has its edges.
    pub(crate) reasons: Option<EdgeReasons>,
    /// The citing cases behind a co-citation network, before any cut.
    pub(crate) baskets: Option<Baskets>,
    /// Caches what is derived from this network, if that is made of a corpus file and the options alone.
    pub(crate) cache: Cache,
}

impl<'i> View<'i> {
    /// Builds the network that the options choose.
    ///
    /// # Errors
    /// If the options do not suit each other or the sources, or leave no network.
    pub fn new(input: &'i Input, options: &NetworkOptions, progress: &dyn Progress) -> Result<Self> {
        Self::labelled_if(true, input, options, progress)
    }

    /// Unless `has_labels`, a network of citations may have no layers but `cited` and `history`, and is built faster.
    pub(crate) fn labelled_if(
        has_labels: bool,
        input: &'i Input,
        options: &NetworkOptions,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut view = build::build(input, options, has_labels, progress)?;
        if !options.layers.is_empty() && view.network.layers.layers().iter().all(|layer| layer.graph.edge_count() == 0)
        {
            progress.note(&format!("`layer={}` has no edges.", options.layers.join(",")));
        }
        if options.held_only {
            view.network = view.network.filter(|node| !node.is_only_cited);
        }
        if options.largest_component {
            view.network = view.network.largest_component();
        }
        if !options.around.is_empty() {
            let centres: BTreeSet<NodeId> =
                options.around.iter().map(|query| view.find(query)).collect::<Result<_>>()?;
            let (graph, depth) = (view.network.layers.flatten(), options.depth.unwrap_or(1));
            let near = Vec::from_iter(BTreeSet::from_iter(centres.iter().flat_map(|&it| graph.around(it, depth))));
            view.centres = centres.iter().map(|centre| near.partition_point(|node| node < centre) as NodeId).collect();
            view.network = view.network.among(&near);
        }
        if options.unweighted {
            view.network.map_layers(Graph::to_unweighted);
        }
        if options.undirected {
            view.network.map_layers(Graph::to_undirected);
        }
        view.network.measures_use_weights =
            (view.network.measures_use_weights || options.weighted) && !options.unweighted;
        if !options.layer_weights.is_empty() {
            let factors = options.layer_weights.iter().map(|written| layer_weight(written));
            view.network = view.network.with_layer_weights(&factors.collect::<Result<Vec<_>>>()?)?;
        }
        // A file of words may change while its name stays.
        if let Some(stored) = input.stored().filter(|_| input.links.is_none() && options.vocabulary.is_usual()) {
            view.cache = stored.cache().keyed_by(&view.options);
        }
        progress.check()?;
        Ok(view)
    }

    /// What its edges mean.
    pub fn kind(&self) -> NetworkKind {
        self.options.kind_for(self.input)
    }

    /// The same with [one edge for each pair](Network::flattened).
    pub fn flattened(self) -> Self {
        Self { network: self.network.flattened(), ..self }
    }

    /// What is known of its nodes, by name.
    pub(crate) fn attributes(&self) -> NodeAttributes<'_> {
        NodeAttributes { input: self.input, network: &self.network }
    }

    /// The options with PageRank's walk starting again from the nodes of these names.
    pub(crate) fn personalized(&self, options: &MeasureOptions, names: &[String]) -> Result<MeasureOptions> {
        let nodes = names.iter().map(|name| self.find(name)).chain(options.personalize.iter().copied().map(Ok));
        Ok(MeasureOptions { personalize: Vec::from_iter(nodes.collect::<Result<BTreeSet<_>>>()?), ..options.clone() })
    }

    /// The centres' labels, as a list in words.
    pub(crate) fn centre_names(&self) -> Option<String> {
        let names = self.centres.iter().map(|&centre| self.network.node(centre).label());
        (!self.centres.is_empty()).then(|| first_few(names, 3, " and "))
    }

    /// The sentence behind an edge of a layer. An edge list has none, and nor has an edge of co-citation or coupling.
    ///
    /// To quote many edges, [`edge_table`](Self::edge_table) is faster.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn sentence(&self, source: NodeId, target: NodeId, layer: &str) -> Result<Option<String>> {
        let Some(corpus) = self.input.corpus()? else { return Ok(None) };
        let found = self.evidence_finder(corpus)?(source, target, layer)?;
        found.map(|(Evidence { document, sentence }, _)| Ok(one_line(&corpus.text(document)?[sentence]))).transpose()
    }

    /// Why a layer of parts or of acts has this edge.
    pub(crate) fn reason(&self, source: NodeId, target: NodeId, layer: &str) -> Option<&Reason> {
        self.reasons.as_ref()?.between(&self.network.node(source).id, &self.network.node(target).id, layer)
    }

    /// Whether it keeps the sentences behind its edges, as networks of terms, parts and acts do.
    pub(crate) fn has_evidence(&self) -> bool {
        self.reasons.is_some() || !self.terms.is_empty()
    }

    /// The sentence that it keeps for an edge.
    fn evidence(&self, source: NodeId, target: NodeId, layer: &str) -> Option<Evidence> {
        match self.terms.iter().find(|(name, _)| name == layer) {
            Some((_, terms)) => terms.evidence(&self.network.node(source).id, &self.network.node(target).id),
            None => self.reason(source, target, layer)?.evidence.clone(),
        }
    }

    /// Finds the sentence behind an edge of a layer.
    pub(crate) fn evidence_finder<'v>(
        &'v self,
        corpus: &'v Corpus,
    ) -> Result<impl Fn(NodeId, NodeId, &str) -> Result<Option<Quoted>> + Sync + 'v> {
        let statutes = (self.network.subject == Subject::Statutes).then(|| StatuteEvidence::new(corpus)).transpose()?;
        let citations = CitationEvidence::new(corpus);
        Ok(move |source, target, layer: &str| {
            let [a, b] = [source, target].map(|node| self.network.node(node).id.as_str());
            match &statutes {
                _ if self.has_evidence() => Ok(self.evidence(source, target, layer).map(|it| (it, None))),
                Some(statutes) => Ok(statutes.between(a, b).map(|it| (it, None))),
                None => citations
                    .between(a, b, layer)?
                    .map(|it| Ok((it.evidence(corpus)?, Some(it.reading.voice))))
                    .transpose(),
            }
        })
    }

    /// Puts the nodes in an order that their ids decide.
    ///
    /// Communities, folds and walks depend on the order of nodes. The order as read depends on which nodes have edges,
    /// later ones included, so it would leak the future into features.
    pub(crate) fn in_order_of_id(self) -> Self {
        let mut order: Vec<NodeId> = (0..self.network.nodes.len() as NodeId).collect();
        order.sort_by(|&a, &b| {
            let [a, b] = [a, b].map(|node| self.network.node(node));
            (a.kind, a.is_only_cited).cmp(&(b.kind, b.is_only_cited)).then_with(|| natural_order(&a.id, &b.id))
        });
        Self { network: self.network.among(&order), centres: Vec::new(), cache: Cache::default(), ..self }
    }

    /// The node with this id, citation or name, as [`Network::find`] gives it. The id of any of a case's documents will do.
    ///
    /// # Errors
    /// If it fits several nodes or none, with the nearest candidates.
    pub fn find(&self, query: &str) -> Result<NodeId> {
        if let Some(term) = self.term_for(query) {
            return Ok(term);
        }
        let acts = if self.network.subject == Subject::Parts { self.input.corpus()? } else { None };
        let containing_part = acts.and_then(|corpus| parts::containing_id(corpus, query));
        let query = containing_part.as_deref().unwrap_or(query);
        let case =
            match self.input.library().filter(|_| matches!(self.network.subject, Subject::Cases | Subject::Statutes)) {
                Some(library) => library.case_of_document(query)?.map(|case| library.case(case)).transpose()?,
                None => None,
            };
        let found = self.network.find(case.as_ref().map_or(query, |case| &case.id));
        if let Some(node) = found.is_err().then(|| self.at_pin(query)).transpose()?.flatten() {
            return Ok(node);
        }
        found.map_err(|error| match (error, self.input.as_of) {
            (Error::Lookup { problem, candidates }, Some(date)) => {
                Error::Lookup { problem: format!("as of {date}, {problem}"), candidates }
            }
            (Error::Lookup { problem, candidates }, _) if self.lacks_paragraphs(query) => Error::Lookup {
                problem: format!("paragraphs are nodes only with `level=paragraph`, so {problem}"),
                candidates,
            },
            (error, _) => error,
        })
    }

    /// The case that has the page which `query` cites. Its own star pages decide, and without any the query must say "at".
    fn at_pin(&self, query: &str) -> Result<Option<NodeId>> {
        let Some((node, page, is_pin)) = self.network.before_page(query) else { return Ok(None) };
        let mut ranges = Vec::new();
        if let Some(library) = self.input.library()
            && let Some(case) = library.case_with_id(&self.network.node(node).id)?
        {
            for copies in &library.case(case)?.texts {
                let entry = library.entry(copies[0])?;
                ranges.extend(entry.places(&library.text_of(&entry)?).page_range());
            }
        }
        Ok((if ranges.is_empty() { is_pin } else { ranges.iter().any(|pages| pages.contains(&page)) }).then_some(node))
    }

    /// The node that the words of `query` count for, by this view's own rules and languages.
    fn term_for(&self, query: &str) -> Option<NodeId> {
        let languages = self.input.totals().filter(|_| !self.terms.is_empty())?.languages();
        let words = one_line(&query.to_lowercase());
        let mut terms = languages.into_iter().filter_map(|language| self.rules.stemmer(language).term(&words));
        terms.find_map(|term| Some(self.network.nodes.iter().position(|node| node.id == term)? as NodeId))
    }

    fn lacks_paragraphs(&self, query: &str) -> bool {
        let mut layers = self.network.layers.layers().iter().chain(self.network.layers.unselected());
        self.network.subject == Subject::Parts
            && layers.all(|layer| layer.name != parts::PART_OF)
            && query.rsplit_once('.').is_some_and(|(article, _)| self.network.find(article).is_ok())
    }
}
