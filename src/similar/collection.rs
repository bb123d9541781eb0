//! The input of a similarity method: the cases with their edges and their text, and any drafts to compare with them.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::citing_text;
use super::phrases::Phrases;
use super::question::{self, Precedents};
use super::settings::USUAL_LENGTHS;
use super::statutes::Provisions;
use super::summary::OpinionTexts;
use super::text_index::{IndexedText, TextIndex};
use crate::cite::treatment::Treatment;
use crate::corpus::indexing::Invoked;
use crate::corpus::{AuthorityId, Corpus, DocumentId, Draft, Library, Mentions};
use crate::document::Extent;
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::network::neighbours::Neighbours;
use crate::network::parts::{CITES, PartPlace};
use crate::network::{Network, Node, NodeKind, Subject, View};
use crate::progress::{Progress, Silent};
use crate::store::Cache;
use crate::text::{Prose, Stemmed};
use crate::util::once::try_made_once;

/// The nodes of a network, and after them some drafts. A draft can be a query, is never a result, and changes no
/// score but its own.
#[derive(Debug)]
pub struct Collection<'a> {
    graph: Cow<'a, Graph>,
    /// Who cites whom, where the edges of `graph` mean something else.
    citations: Option<Graph>,
    corpus: Option<&'a Corpus>,
    drafts: &'a [Draft],
    nodes: NodeMap,
    /// One cache for what depends only on the nodes, and one for what depends on their edges too.
    cache: Cache,
    graph_cache: Cache,
    /// Each of these is made on first use, in parallel, so ask before starting parallel work.
    texts: OnceLock<Arc<Stemmed>>,
    phrases: OnceLock<Arc<Phrases>>,
    provisions: OnceLock<Provisions>,
}

/// How the nodes map to the corpus.
#[derive(Debug)]
enum NodeMap {
    /// Its authorities, all and in order.
    EveryCase,
    /// The authority that each node is, and the node that each authority is.
    Cases {
        authority_of: Vec<Option<AuthorityId>>,
        node_of: Vec<Option<NodeId>>,
    },
    /// The part of an act that each is.
    Parts(Vec<Option<PartPlace>>),
    Unrelated,
}

impl NodeMap {
    fn of(network: &Network, corpus: &Corpus) -> Self {
        let ids = || network.nodes.iter().map(|node| &node.id);
        match network.subject {
            Subject::Parts => Self::Parts(network.nodes.iter().map(|node| node.part).collect()),
            Subject::Cases if ids().eq(corpus.authorities().iter().map(|case| &case.id)) => Self::EveryCase,
            Subject::Cases | Subject::Statutes => {
                let case = |node: &Node| corpus.authority(&node.id).filter(|_| node.kind == NodeKind::Case);
                let authority_of: Vec<_> = network.nodes.iter().map(case).collect();
                let mut node_of = vec![None; corpus.authorities().len()];
                for (node, authority) in (0..).zip(&authority_of) {
                    authority.iter().for_each(|&authority| node_of[authority as usize] = Some(node));
                }
                Self::Cases { authority_of, node_of }
            }
            Subject::Terms(..) | Subject::Acts | Subject::Listed => Self::Unrelated,
        }
    }
}

impl<'a> Collection<'a> {
    /// Nodes that have edges and no text.
    pub fn of_graph(graph: &'a Graph) -> Self {
        Self::of(Cow::Borrowed(graph), NodeMap::Unrelated, None, &[])
    }

    fn of(graph: Cow<'a, Graph>, nodes: NodeMap, corpus: Option<&'a Corpus>, drafts: &'a [Draft]) -> Self {
        let (corpus, drafts) = if matches!(nodes, NodeMap::Unrelated) { (None, &[][..]) } else { (corpus, drafts) };
        let cache = corpus
            .filter(|_| matches!(nodes, NodeMap::EveryCase))
            .map(|corpus| corpus.cache().clone())
            .unwrap_or_default();
        let (citations, graph_cache, texts, phrases, provisions) = Default::default();
        Self { graph, citations, corpus, drafts, nodes, cache, graph_cache, texts, phrases, provisions }
    }

    /// The nodes of `network`, with the text that `corpus` has for them. The drafts were read against that corpus.
    pub fn new(network: &'a Network, corpus: Option<&'a Corpus>, drafts: &'a [Draft]) -> Self {
        let nodes = corpus.map_or(NodeMap::Unrelated, |corpus| NodeMap::of(network, corpus));
        let mut layers = network.layers.layers().iter().chain(network.layers.unselected());
        let cites = layers.find(|layer| matches!(nodes, NodeMap::Parts(_)) && layer.name == CITES);
        Self { citations: cites.map(|layer| layer.graph.clone()), ..Self::of(network.graph(), nodes, corpus, drafts) }
    }

    /// The nodes of a view, with their text. Over a corpus file, what methods derive from them is cached there.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn of_view(view: &'a View<'_>, drafts: &'a [Draft]) -> Result<Self> {
        Ok(Self { graph_cache: view.cache.clone(), ..Self::new(&view.network, view.input.corpus()?, drafts) })
    }

    pub(super) fn graph_cache(&self) -> &Cache {
        &self.graph_cache
    }

    /// Says who cites whom among the nodes, where the network has other edges or only some of those.
    pub fn with_citations(self, citations: Graph) -> Self {
        Self { citations: Some(citations), ..self }
    }

    /// Who cites whom.
    pub fn citations(&self) -> &Graph {
        self.citations.as_ref().unwrap_or(&self.graph)
    }

    /// The edges among the nodes. Drafts are not in it.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The documents, if the nodes have any.
    pub fn corpus(&self) -> Option<&'a Corpus> {
        self.corpus
    }

    /// The number of nodes, which is also the number of the first draft.
    pub fn known(&self) -> usize {
        self.graph.node_count()
    }

    /// The number of nodes and drafts.
    pub fn count(&self) -> usize {
        self.known() + self.drafts.len()
    }

    /// The drafts.
    pub fn drafts(&self) -> &'a [Draft] {
        self.drafts
    }

    /// The nodes that a draft cites, once for each mention.
    pub(super) fn cited_by_draft(&self, draft: &'a Draft) -> impl Iterator<Item = NodeId> {
        draft.cited().filter_map(|case| self.node_of(case))
    }

    /// The nodes that a node or a draft cites, in order.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn cited(&self, item: NodeId) -> Result<Vec<NodeId>> {
        self.subject(item).cited(self, |node| self.all_cited(node))
    }

    pub(super) fn subject(&self, item: NodeId) -> question::Subject<'a> {
        self.draft(item).map_or(question::Subject::Node(item), question::Subject::Draft)
    }

    /// A node itself, or the node that a draft is a copy of.
    pub fn own_node(&self, item: NodeId) -> Option<NodeId> {
        self.draft(item).map_or(Some(item), |draft| self.node_of(draft.same_as?))
    }

    /// The draft with this number, unless it is a node's.
    pub fn draft(&self, item: NodeId) -> Option<&'a Draft> {
        self.drafts.get((item as usize).checked_sub(self.known())?)
    }

    /// The node that an authority of the corpus is, unless it was cut from the network.
    pub fn node_of(&self, authority: AuthorityId) -> Option<NodeId> {
        match &self.nodes {
            NodeMap::EveryCase => Some(authority),
            NodeMap::Cases { node_of, .. } => node_of[authority as usize],
            NodeMap::Parts(_) | NodeMap::Unrelated => None,
        }
    }

    /// The authority of the corpus that a node is.
    pub fn authority_of(&self, node: NodeId) -> Option<AuthorityId> {
        match &self.nodes {
            NodeMap::EveryCase => ((node as usize) < self.known()).then_some(node),
            NodeMap::Cases { authority_of, .. } => *authority_of.get(node as usize)?,
            NodeMap::Parts(_) | NodeMap::Unrelated => None,
        }
    }

    /// The words of a node or a draft: one copy of each of its opinions. A case that is only cited has none.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn prose(&self, item: NodeId) -> Result<Vec<Prose<'a>>> {
        if let Some(draft) = self.draft(item) {
            return Ok(vec![draft.prose()]);
        }
        if let (Some(corpus), NodeMap::Parts(parts)) = (self.corpus, &self.nodes) {
            return parts[item as usize].iter().map(|part| part.prose(corpus)).collect();
        }
        let Some((corpus, case)) = self.corpus.zip(self.authority_of(item)) else { return Ok(Vec::new()) };
        corpus.authorities()[case as usize].texts.iter().map(|copies| corpus.prose(copies[0])).collect()
    }

    /// The index that suits so many queries, if the nodes have text.
    pub(super) fn text_index(&self, queries: usize, progress: &dyn Progress) -> Result<Option<TextIndex<'a>>> {
        let Some(corpus) = self.corpus else { return Ok(None) };
        let index = match (&self.nodes, corpus.numbering()) {
            (NodeMap::EveryCase, Some(numbering)) if TextIndex::suits_a_file(queries, corpus.entries().len()) => {
                TextIndex::of_file(&numbering.stored, Some(numbering))
            }
            (NodeMap::Parts(parts), _) => {
                let texts = Vec::from_iter((0..).zip(parts).filter_map(|(node, part)| Some((node, Some(0), (*part)?))));
                let read = |part: &PartPlace| {
                    Ok(IndexedText::new(&part.prose(corpus)?, &Mentions::default(), Vec::new(), Some))
                };
                TextIndex::in_memory(corpus, &texts, read, progress)
            }
            _ => {
                let mut texts = Vec::new();
                for (node, case) in self.graph.nodes().filter_map(|node| Some((node, self.authority_of(node)?))) {
                    for (place, copies) in corpus.authorities()[case as usize].texts.iter().enumerate() {
                        texts.extend(copies.iter().map(|&it| (node, (it == copies[0]).then_some(place as u16), it)));
                    }
                }
                let read = |&document: &DocumentId| {
                    let (entry, mentions) = (&corpus.entries()[document], corpus.mentions_in(document)?);
                    let prose = entry.prose(&mentions, document, corpus.text(document)?);
                    let invoked = Invoked::in_text(&prose.text, entry, &mentions).0;
                    Ok(IndexedText::new(&prose, &mentions, invoked, |case| self.node_of(case)))
                };
                TextIndex::in_memory(corpus, &texts, read, progress)
            }
        };
        index.map(Some)
    }

    /// The number of nodes that have a text.
    pub(super) fn count_with_text(&self) -> usize {
        let held = self.corpus.map_or(0, Corpus::held_count) as AuthorityId;
        match &self.nodes {
            NodeMap::Parts(parts) => parts.iter().flatten().count(),
            _ => (0..held).filter_map(|case| self.node_of(case)).count(),
        }
    }

    /// The stems and provision numbers of each node, and then of each draft, which does not affect the statistics.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn texts(&self, progress: &dyn Progress) -> Result<&Arc<Stemmed>> {
        try_made_once(&self.texts, || {
            let prose = |item: usize| -> Result<Vec<Prose<'_>>> {
                Ok(self
                    .prose(item as NodeId)?
                    .into_iter()
                    .map(|prose| Prose { with_provisions: true, ..prose })
                    .collect())
            };
            let mut texts =
                self.cache.try_get_or_make("stems", progress, || Stemmed::new(self.known(), prose, progress))?;
            (self.known()..self.count()).try_for_each(|draft| prose(draft).map(|prose| texts.push_query(&prose)))?;
            Ok(Arc::new(texts))
        })
    }

    /// What `read` says of each sentence of each node and draft, by its number in [`texts`](Self::texts).
    pub(super) fn by_sentence<T: Send + Clone>(
        &self,
        read: &(dyn Fn(&OpinionTexts<'_>) -> Vec<T> + Sync),
        progress: &dyn Progress,
    ) -> Result<Vec<T>> {
        progress.start("Reading sentences", self.count() as u64);
        let of_item = |item: NodeId| {
            let extent = |prose: &Prose<'_>| match self.draft(item) {
                Some(_) => Extent::Whole,
                None => self.documents().entries()[prose.document].metadata.extent,
            };
            let prose = self.prose(item)?;
            let extents = Vec::from_iter(prose.iter().map(extent));
            progress.advance(1);
            progress.check().map(|()| read(&Vec::from_iter(prose.into_iter().zip(extents))))
        };
        Ok((0..self.count() as NodeId).into_par_iter().map(of_item).collect::<Result<Vec<_>>>()?.concat())
    }

    /// The index of the texts, with phrases of some `lengths`.
    pub(super) fn phrases(&self, lengths: RangeInclusive<usize>, progress: &dyn Progress) -> Result<Arc<Phrases>> {
        let make =
            || Phrases::of_whole(self.texts(progress)?.clone(), lengths.clone(), &self.cache, progress).map(Arc::new);
        if lengths == USUAL_LENGTHS { try_made_once(&self.phrases, make).cloned() } else { make() }
    }

    /// The index of what is said of each case where it is cited.
    pub(super) fn descriptions(&self, lengths: RangeInclusive<usize>, progress: &dyn Progress) -> Result<Arc<Phrases>> {
        let excerpts = |texts: &Stemmed| citing_text::describe(self.documents(), texts, |case| self.node_of(case));
        let (texts, cache) = (self.texts(progress)?.clone(), self.cache.keyed_by("descriptions"));
        Phrases::new(&cache, texts, &excerpts, &|_| true, lengths, progress).map(Arc::new)
    }

    /// The provisions that a node cites, in order, as numbers that compare between nodes.
    pub(crate) fn provisions_of(&self, node: NodeId, progress: &dyn Progress) -> Result<Vec<u32>> {
        Ok(self.provisions(progress)?.cited[node as usize].iter().map(|cited| cited.0).collect())
    }

    pub(super) fn provisions(&self, progress: &dyn Progress) -> Result<&Provisions> {
        let cases = self.graph.nodes().map(|node| self.authority_of(node));
        try_made_once(&self.provisions, || Provisions::new(self.documents(), cases, self.drafts, &self.cache, progress))
    }

    fn documents(&self) -> &'a Corpus {
        self.corpus.expect("a method that needs documents is not fitted without them")
    }
}

impl Precedents for Collection<'_> {
    fn limit(&self) -> usize {
        self.known()
    }

    fn node_of(&self, case: AuthorityId) -> Option<NodeId> {
        self.node_of(case)
    }

    fn edges(&self) -> &dyn Neighbours {
        self.graph()
    }

    fn citing_edges(&self) -> &dyn Neighbours {
        self.citations()
    }

    /// Among parts, only references count as citations.
    fn explained_edges(&self) -> &dyn Neighbours {
        if matches!(self.nodes, NodeMap::Parts(_)) { self.citations() } else { self.graph() }
    }

    fn all_cited(&self, node: NodeId) -> Result<Vec<NodeId>> {
        let mut cited = self.citations().outgoing().neighbours(node).to_vec();
        // The graph that measures use lacks some history edges, so they are added from the documents.
        if let Some((corpus, case)) = self.corpus.zip(self.authority_of(node)) {
            let cites = corpus.cites(&Silent)?.get(case as usize).into_iter().flatten();
            cited.extend(
                cites.filter(|cite| cite.treatment == Treatment::History).filter_map(|it| self.node_of(it.case)),
            );
            cited.sort_unstable();
            cited.dedup();
        }
        Ok(cited)
    }
}
