//! What a method may learn from: the cases with their edges and their text, and the drafts that are put to them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::citing_text;
use super::phrases::{Phrases, USUAL_LONGEST};
use super::statutes::Provisions;
use crate::corpus::{AuthorityId, Corpus, Draft};
use crate::graph::{Graph, NodeId};
use crate::network::parts::{CITES, PartPlace};
use crate::network::{Network, NodeKind, Subject};
use crate::once::made_once;
use crate::progress::Progress;
use crate::text::{Prose, Stemmed};

/// The nodes of a network, and after them some drafts. A draft can be a query, is never a result, and changes no
/// score but its own.
#[derive(Debug)]
pub struct Collection<'a> {
    graph: Cow<'a, Graph>,
    /// Who cites whom, where the edges of `graph` mean something else.
    citations: Option<Graph>,
    corpus: Option<&'a Corpus>,
    drafts: &'a [Draft],
    /// The authority that each node is, and the node that each authority is.
    authority_of: Vec<Option<AuthorityId>>,
    node_of: Vec<Option<NodeId>>,
    /// In a network of parts, the part that each node is.
    parts: Vec<Option<PartPlace>>,
    /// Each of these is made on first use, in parallel, so ask before starting parallel work.
    texts: OnceLock<Arc<Stemmed>>,
    phrases: OnceLock<Arc<Phrases>>,
    descriptions: OnceLock<Arc<Phrases>>,
    provisions: OnceLock<Provisions>,
}

impl<'a> Collection<'a> {
    /// Nodes that have edges and no text.
    pub fn of_graph(graph: &'a Graph) -> Self {
        Self::without_text(Cow::Borrowed(graph))
    }

    fn without_text(graph: Cow<'a, Graph>) -> Self {
        let (authority_of, node_of, texts, phrases, descriptions, provisions) = Default::default();
        Self {
            graph,
            citations: None,
            corpus: None,
            drafts: &[],
            authority_of,
            node_of,
            parts: Vec::new(),
            texts,
            phrases,
            descriptions,
            provisions,
        }
    }

    /// The nodes of `network`, with the text that `corpus` has for them. The drafts were read against that corpus.
    pub fn new(network: &'a Network, corpus: Option<&'a Corpus>, drafts: &'a [Draft]) -> Self {
        let bare = Self::without_text(network.graph());
        let Some(corpus) =
            corpus.filter(|_| matches!(network.subject, Subject::Cases | Subject::Statutes | Subject::Parts))
        else {
            return bare;
        };
        let by_id: HashMap<&str, AuthorityId> = corpus.authorities().iter().map(|case| &*case.id).zip(0..).collect();
        let cases = network.nodes.iter().map(|node| by_id.get(&*node.id).filter(|_| node.kind == NodeKind::Case));
        let authority_of: Vec<Option<AuthorityId>> = cases.map(Option::<&_>::copied).collect();
        let mut node_of = vec![None; corpus.authorities().len()];
        for (node, authority) in (0..).zip(&authority_of) {
            authority.iter().for_each(|&authority| node_of[authority as usize] = Some(node));
        }
        let cases = Self { corpus: Some(corpus), drafts, authority_of, node_of, ..bare };
        if network.subject != Subject::Parts {
            return cases;
        }
        let cites = network.layers.layers().iter().chain(network.layers.unselected()).find(|layer| layer.name == CITES);
        let parts = network.nodes.iter().map(|node| node.part).collect();
        Self { citations: cites.map(|layer| layer.graph.clone()), parts, ..cases }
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
    pub fn cited(&self, item: NodeId) -> Vec<NodeId> {
        self.targets(self.citations(), item)
    }

    /// The edges that reasons speak of. Among parts, only references can be called citations.
    pub(super) fn explained(&self) -> &Graph {
        if self.parts.is_empty() { &self.graph } else { self.citations() }
    }

    /// The nodes that its [explained](Self::explained) edges lead to, in order.
    pub(super) fn linked(&self, item: NodeId) -> Vec<NodeId> {
        self.targets(self.explained(), item)
    }

    fn targets(&self, graph: &Graph, item: NodeId) -> Vec<NodeId> {
        match self.draft(item) {
            Some(draft) => Vec::from_iter(self.cited_by_draft(draft).collect::<BTreeSet<_>>()),
            None => graph.outgoing().neighbours(item).to_vec(),
        }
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
        self.node_of[authority as usize]
    }

    /// The authority of the corpus that a node is.
    pub fn authority_of(&self, node: NodeId) -> Option<AuthorityId> {
        *self.authority_of.get(node as usize)?
    }

    /// The words of a node or a draft: one copy of each of its opinions. A case that is only cited has none.
    pub fn prose(&self, item: NodeId) -> Vec<Prose<'a>> {
        if let Some(draft) = self.draft(item) {
            return vec![draft.prose()];
        }
        if let Some((corpus, Some(part))) = self.corpus.zip(self.parts.get(item as usize)) {
            return vec![part.prose(corpus)];
        }
        let Some((corpus, case)) = self.corpus.zip(self.authority_of(item)) else { return Vec::new() };
        corpus.authorities()[case as usize].texts.iter().map(|copies| corpus.prose(copies[0])).collect()
    }

    /// The number of nodes that have a text.
    pub(super) fn count_with_text(&self) -> usize {
        let cases = self.authority_of.iter().filter_map(|&case| case.zip(self.corpus));
        cases.filter(|&(case, corpus)| corpus.authorities()[case as usize].is_held()).count()
            + self.parts.iter().flatten().count()
    }

    /// The stems and the numbers of provisions of each node, and of each draft as an outsider.
    pub fn texts(&self, progress: &dyn Progress) -> &Arc<Stemmed> {
        made_once(&self.texts, || {
            let prose = |item: usize| -> Vec<Prose<'_>> {
                self.prose(item as NodeId).into_iter().map(|own| Prose { with_provisions: true, ..own }).collect()
            };
            let mut texts = Stemmed::new(self.known(), prose, progress);
            (self.known()..self.count()).for_each(|draft| texts.push_outsider(&prose(draft)));
            Arc::new(texts)
        })
    }

    /// The index of the texts, with phrases of up to `longest` stems.
    pub(super) fn phrases(&self, longest: Option<usize>, progress: &dyn Progress) -> Arc<Phrases> {
        kept_if_usual(&self.phrases, longest, |longest| Phrases::of_whole(self.texts(progress).clone(), longest))
    }

    /// The index of what is said of each case where it is cited.
    pub(super) fn descriptions(&self, longest: Option<usize>, progress: &dyn Progress) -> Arc<Phrases> {
        let describe = |longest| citing_text::describe(self, self.documents(), self.texts(progress).clone(), longest);
        kept_if_usual(&self.descriptions, longest, describe)
    }

    /// The provisions that a node cites, in order, as numbers that compare between nodes.
    pub(crate) fn provisions_of(&self, node: NodeId, progress: &dyn Progress) -> Vec<u32> {
        self.provisions(progress).cited[node as usize].iter().map(|cited| cited.0).collect()
    }

    pub(super) fn provisions(&self, progress: &dyn Progress) -> &Provisions {
        made_once(&self.provisions, || Provisions::new(self, self.documents(), progress))
    }

    fn documents(&self) -> &'a Corpus {
        self.corpus.expect("a method that needs documents is not fitted without them")
    }
}

fn kept_if_usual(
    kept: &OnceLock<Arc<Phrases>>,
    longest: Option<usize>,
    make: impl Fn(usize) -> Phrases,
) -> Arc<Phrases> {
    match longest.unwrap_or(USUAL_LONGEST) {
        USUAL_LONGEST => made_once(kept, || Arc::new(make(USUAL_LONGEST))).clone(),
        longest => Arc::new(make(longest)),
    }
}
