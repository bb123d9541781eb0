//! Builds the network that the options choose, and cuts it.

mod options;
mod whole;

use std::borrow::Cow;

pub use options::{NetworkKind, NetworkOptions, TermUnit};

use super::input::Input;
use crate::cite::Voice;
use crate::corpus::{Corpus, Draft};
use crate::error::{Error, Result};
use crate::graph::{Graph, NodeId};
use crate::network::parts::{self, Reason, Reasons};
use crate::network::{Baskets, CitationEvidence, Directory, Evidence, Network, StatuteEvidence, Subject, TermIndex};
use crate::progress::{Progress, Silent};
use crate::read::natural_order;
use crate::similar::Collection;
use crate::store::Cache;

/// A network as the options have it.
pub(super) struct View<'i> {
    pub input: &'i Input,
    pub network: Network,
    /// The node of `--around`.
    pub centre: Option<NodeId>,
    /// The sentences behind each layer of a term network.
    pub terms: Vec<(String, TermIndex)>,
    /// Why a network of parts or of acts has its edges.
    pub reasons: Option<Reasons>,
    /// The citing cases behind a co-citation network, before any cut.
    pub baskets: Option<Baskets>,
    /// It keeps what follows from this network, if that is made of a corpus file and the options alone.
    pub cache: Cache,
    /// The corpus, if it keeps derived data and the nodes are its authorities, all and in order.
    every_case: Option<&'i Corpus>,
}

impl<'i> View<'i> {
    pub fn new(input: &'i Input, options: &NetworkOptions, progress: &dyn Progress) -> Result<Self> {
        let mut view = whole::build(input, options, progress)?;
        if !options.layers.is_empty() && view.network.layers.layers().iter().all(|layer| layer.graph.edge_count() == 0)
        {
            progress.note(&format!("--layer {} has no edges.", options.layers.join(",")));
        }
        if options.held_only {
            view.network = view.network.filter(|node| !node.is_only_cited);
        }
        if let Some(query) = &options.around {
            let centre = view.find(query)?;
            let near = view.network.layers.flatten().around(centre, options.depth.unwrap_or(1));
            view.centre = Some(near.partition_point(|&node| node < centre) as NodeId);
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
        let kind = options.kind_for(input);
        if let Some(corpus) = input.corpus().filter(|own| own.cache().is_enabled() && input.links.is_none()) {
            view.cache = corpus.cache().keyed_by(NetworkOptions { kind: Some(kind), ..options.clone() });
            let is_whole = kind == NetworkKind::Citations && !options.held_only && options.around.is_none();
            view.every_case = is_whole.then_some(corpus);
        }
        Ok(view)
    }

    /// The graph that measures see, for a job that looks at few of its edges.
    pub fn graph_to_browse(&self, progress: &dyn Progress) -> Cow<'_, Graph> {
        match self.every_case {
            Some(_) => Cow::Owned(
                self.cache.get_or_make("graph", progress, || self.network.graph().into_owned().with_incoming()),
            ),
            None => self.network.graph(),
        }
    }

    /// The nodes and `drafts`, to be searched.
    pub fn collection<'v>(&'v self, drafts: &'v [Draft], progress: &dyn Progress) -> Collection<'v> {
        let collection = match self.every_case {
            Some(corpus) => Collection::of_every_case(self.graph_to_browse(progress), corpus, drafts),
            None => Collection::new(&self.network, self.input.corpus(), drafts),
        };
        collection.with_cache(self.cache.clone())
    }

    /// Why a layer of parts or of acts has this edge.
    pub fn reason(&self, source: NodeId, target: NodeId, layer: &str) -> Option<&Reason> {
        self.reasons.as_ref()?.between(&self.network.node(source).id, &self.network.node(target).id, layer)
    }

    /// Whether it keeps the sentences behind its edges, as networks of terms, parts and acts do.
    pub fn has_evidence(&self) -> bool {
        self.reasons.is_some() || !self.terms.is_empty()
    }

    /// The sentence that it keeps for an edge.
    pub fn evidence(&self, source: NodeId, target: NodeId, layer: &str) -> Option<Evidence> {
        match self.terms.iter().find(|own| own.0 == layer) {
            Some((_, terms)) => terms.evidence(&self.network.node(source).id, &self.network.node(target).id),
            None => self.reason(source, target, layer)?.evidence.clone(),
        }
    }

    /// Finds the sentence behind an edge of a layer, and who speaks it.
    pub fn witness<'v>(
        &'v self,
        corpus: &'v Corpus,
    ) -> impl Fn(NodeId, NodeId, &str) -> Option<(Evidence, Option<Voice>)> + Sync + 'v {
        let statutes = (self.network.subject == Subject::Statutes).then(|| StatuteEvidence::new(corpus));
        let citations = CitationEvidence::new(corpus);
        move |source, target, layer| {
            let [a, b] = [source, target].map(|node| self.network.node(node).id.as_str());
            match &statutes {
                _ if self.has_evidence() => Some((self.evidence(source, target, layer)?, None)),
                Some(statutes) => Some((statutes.between(a, b)?, None)),
                None => citations.between(a, b, layer).map(|(reading, evidence)| (evidence, Some(reading.voice))),
            }
        }
    }

    /// Puts the nodes in an order that their ids decide.
    ///
    /// Communities, folds and walks depend on the order, and the order as read depends on the future: a node whose only
    /// edges come later is among the linked nodes, and not after them.
    pub fn in_order_of_id(self) -> Self {
        let mut order: Vec<NodeId> = (0..self.network.nodes.len() as NodeId).collect();
        order.sort_by(|&a, &b| {
            let [a, b] = [a, b].map(|node| self.network.node(node));
            (a.kind, a.is_only_cited).cmp(&(b.kind, b.is_only_cited)).then_with(|| natural_order(&a.id, &b.id))
        });
        Self { network: self.network.among(&order), centre: None, cache: Cache::default(), every_case: None, ..self }
    }

    /// The node that a user means. The id of any of a case's documents will do.
    pub fn find(&self, query: &str) -> Result<NodeId> {
        let acts = self.input.corpus().filter(|_| self.network.subject == Subject::Parts);
        let holder = acts.and_then(|corpus| parts::holder_id(corpus, query));
        let query = holder.as_deref().unwrap_or(query);
        let corpus = self.input.corpus().filter(|_| matches!(self.network.subject, Subject::Cases | Subject::Statutes));
        let case = corpus.and_then(|corpus| {
            let entry = &corpus.entries()[corpus.document(query)?];
            Some(corpus.authorities()[entry.case as usize].id.as_str())
        });
        let directory =
            self.every_case.map(|own| own.cache().get_or_make("directory", &Silent, || Directory::new(&self.network)));
        self.network.find_by(directory.as_ref(), case.unwrap_or(query)).map_err(|error| {
            match (error, self.input.as_of) {
                (Error::Lookup { problem, candidates }, Some(date)) => {
                    Error::Lookup { problem: format!("as of {date}, {problem}"), candidates }
                }
                (Error::Lookup { problem, candidates }, _) if self.lacks_paragraphs(query) => Error::Lookup {
                    problem: format!("paragraphs are nodes only with --level paragraph, so {problem}"),
                    candidates,
                },
                (error, _) => error,
            }
        })
    }

    fn lacks_paragraphs(&self, query: &str) -> bool {
        let mut layers = self.network.layers.layers().iter().chain(self.network.layers.unselected());
        self.network.subject == Subject::Parts
            && layers.all(|layer| layer.name != parts::PART_OF)
            && query.rsplit_once('.').is_some_and(|(article, _)| self.network.find(article).is_ok())
    }
}
