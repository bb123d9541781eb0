//! One query, with its words looked up in the index.

use std::sync::Arc;

use foldhash::HashMap;

use super::text_index::{IndexedText, TextIndex};
use crate::corpus::indexing::{GramKey, Invoked};
use crate::corpus::{AuthorityId, Draft, Library, StoredCorpus};
use crate::document::Text;
use crate::error::Result;
use crate::graph::NodeId;
use crate::index::{Found, postings};
use crate::network::neighbours::Neighbours;
use crate::network::why::least_by;
use crate::text::{is_provision_term, joined};
use crate::util::lists::counted;

/// A case without text is described by so many of those that cite it.
const DESCRIBING: usize = 24;

/// The edges among the nodes that a search looks at.
pub(super) trait Precedents: Sync {
    /// No node has this number, or a greater one.
    fn limit(&self) -> usize;

    fn node_of(&self, case: AuthorityId) -> Option<NodeId>;

    fn edges(&self) -> &dyn Neighbours;

    /// Who cites whom, where the edges mean something else.
    fn citing_edges(&self) -> &dyn Neighbours;

    /// The edges that explanations refer to.
    fn explained_edges(&self) -> &dyn Neighbours;

    /// All that a node cites, in order, even where measures do not count that.
    fn all_cited(&self, node: NodeId) -> Result<Vec<NodeId>>;
}

impl Precedents for StoredCorpus {
    fn limit(&self) -> usize {
        self.case_limit()
    }

    fn node_of(&self, case: AuthorityId) -> Option<NodeId> {
        Some(case)
    }

    fn edges(&self) -> &dyn Neighbours {
        self
    }

    fn citing_edges(&self) -> &dyn Neighbours {
        self
    }

    fn explained_edges(&self) -> &dyn Neighbours {
        self
    }

    fn all_cited(&self, node: NodeId) -> Result<Vec<NodeId>> {
        self.cited_by(node, true)
    }
}

/// What a search is for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Subject<'d> {
    Node(NodeId),
    Draft(&'d Draft),
}

impl Subject<'_> {
    /// A node itself, or the node that a draft is a copy of.
    pub fn own_node(self, precedents: &dyn Precedents) -> Option<NodeId> {
        match self {
            Self::Node(node) => Some(node),
            Self::Draft(draft) => precedents.node_of(draft.same_as?),
        }
    }

    /// The nodes that it cites, in order. For a node, `of_node` gives them.
    pub fn cited(
        self,
        precedents: &dyn Precedents,
        of_node: impl FnOnce(NodeId) -> Result<Vec<NodeId>>,
    ) -> Result<Vec<NodeId>> {
        match self {
            Self::Node(node) => of_node(node),
            Self::Draft(draft) => {
                let cited = counted(draft.cited().filter_map(|case| precedents.node_of(case)).collect());
                Ok(cited.into_iter().map(|cited| cited.0).collect())
            }
        }
    }
}

/// A key's position in a [`Question`], and how often some text has it.
pub(super) type Counted = (u32, u32);

pub(super) struct Question<'q> {
    pub index: &'q TextIndex<'q>,
    pub subject: Subject<'q>,
    pub own_node: Option<NodeId>,
    /// Its own, if it has any.
    pub texts: Vec<Arc<IndexedText>>,
    /// The terms of those or, if it has none, of the sentences that cite it.
    pub runs: Vec<Vec<u32>>,
    /// Its terms and their pairs, and its provisions, as far as the index has them. Both are in order of key.
    pub phrases: Vec<Counted>,
    pub provisions: Vec<Counted>,
    positions: HashMap<GramKey, u32>,
    found: Found<'q>,
    rarities: Vec<f64>,
}

impl<'q> Question<'q> {
    pub fn new(index: &'q TextIndex<'q>, precedents: &dyn Precedents, subject: Subject<'q>) -> Result<Self> {
        let texts = match subject {
            Subject::Node(node) => index.read(&index.texts_of(node))?,
            Subject::Draft(draft @ Draft { entry, mentions, text, .. }) => {
                let invoked = Invoked::in_text(text, entry, mentions).0;
                vec![IndexedText::new(&draft.prose(), mentions, invoked, |_| None).into()]
            }
        };
        let runs = match subject {
            Subject::Node(node) if texts.is_empty() => description(index, precedents, node)?,
            _ => texts.iter().map(|text| text.digested.terms.all.clone()).collect(),
        };
        let phrases = counted(runs.iter().flat_map(|run| GramKey::phrases(run)).collect());
        let provisions =
            counted(texts.iter().flat_map(|text| &text.digested.invoked).flat_map(Invoked::keys).collect());
        let mut others = Vec::from_iter(provisions.iter().map(|counted| counted.0));
        for run in &runs {
            // Passages skip the terms of provisions, which makes some more pairs.
            let words = || run.iter().zip(0..).filter(|(term, _)| !is_provision_term(**term));
            let pairs = words().zip(words().skip(1)).filter(|(a, b)| b.1 > a.1 + 1);
            others.extend(pairs.map(|(a, b)| GramKey::pair(*a.0, *b.0)));
            others.extend(run.iter().map(|&term| GramKey::near(term)));
        }
        others.sort_unstable();
        let mut keys = Vec::from_iter(phrases.iter().map(|counted| counted.0).chain(others));
        // This sort merges the two runs.
        keys.sort();
        keys.dedup();
        let found = index.find(&keys)?;
        let known = keys.iter().zip(0..).filter(|&(_, at)| found.sizes[at as usize].0 > 0);
        let mut positions = HashMap::with_capacity_and_hasher(2 * keys.len(), Default::default());
        positions.extend(known.map(|(&key, at)| (key, at)));
        let [phrases, provisions] = [phrases, provisions]
            .map(|all| all.into_iter().filter_map(|(key, count)| Some((*positions.get(&key)?, count))).collect());
        // Lucene's form, which stays above zero for a word that every text has.
        let rarities =
            found.sizes.iter().map(|size| ((index.count as f64 + 1.0) / (f64::from(size.0) + 0.5)).ln()).collect();
        let own_node = subject.own_node(precedents);
        Ok(Self { index, subject, own_node, texts, runs, phrases, provisions, positions, found, rarities })
    }

    /// The number of keys that were looked up.
    pub fn key_count(&self) -> usize {
        self.rarities.len()
    }

    /// A key's position, if it was looked up and some text has it.
    #[inline]
    pub fn position(&self, key: GramKey) -> Option<u32> {
        self.positions.get(&key).copied()
    }

    /// The number of texts that have a key.
    #[inline]
    pub fn frequency(&self, position: u32) -> usize {
        self.found.sizes[position as usize].0 as usize
    }

    /// The uses of a key in all texts.
    pub fn uses(&self, key: GramKey) -> f64 {
        self.position(key).map_or(0.0, |position| self.found.sizes[position as usize].1 as f64)
    }

    #[inline]
    pub fn rarity(&self, position: u32) -> f64 {
        self.rarities[position as usize]
    }

    /// Calls `visit` with each text that has a key, and its count. Not all of those [compete](Self::competes).
    #[inline(always)]
    pub fn for_each_posting(&self, position: u32, mut visit: impl FnMut(u32, u32)) -> Result<()> {
        for list in self.found.lists(position as usize) {
            for posting in postings(&list?) {
                visit(posting.number, posting.count);
            }
        }
        Ok(())
    }

    /// Whether a text is neither a copy nor the query's own.
    #[inline]
    pub fn competes(&self, text: u32) -> bool {
        let info = &self.index.infos[text as usize];
        info.place.is_some() && info.case != self.own_node
    }

    /// Keeps the rarest keys, up to `budget` postings in all, and at least one.
    pub fn keep_rarest(&self, keys: &mut Vec<Counted>, budget: usize) {
        if keys.iter().map(|key| self.frequency(key.0)).sum::<usize>() <= budget {
            return;
        }
        keys.sort_by_cached_key(|key| (self.frequency(key.0) as u64) << 32 | u64::from(key.0));
        let mut spent = 0;
        let fits = |key: &&Counted| {
            spent += self.frequency(key.0);
            spent <= budget
        };
        keys.truncate(keys.iter().take_while(fits).count().max(1));
    }

    /// The words of one of its own texts.
    pub fn text(&self, text: &IndexedText) -> Result<Text<'q>> {
        match self.subject {
            Subject::Draft(draft) => Ok(draft.text.as_str().into()),
            Subject::Node(_) => text_of(self.index.library, text),
        }
    }
}

pub(super) fn text_of(library: &dyn Library, text: &IndexedText) -> Result<Text<'static>> {
    library.text_of(&*library.entry(text.document)?)
}

/// Some texts that cite a node, in an order that their words decide.
pub(super) fn citing_texts(
    index: &TextIndex<'_>,
    precedents: &dyn Precedents,
    node: NodeId,
) -> Result<Vec<Arc<IndexedText>>> {
    let citing = least_by(precedents.citing_edges().sources(node)?.into_owned(), DESCRIBING, |&node| index.tag(node));
    let citing = precedents
        .citing_edges()
        .first_by(citing.iter().map(|&it| (it, index.tag(it).into())).collect(), DESCRIBING)?;
    index.read(&Vec::from_iter(citing.into_iter().flat_map(|citing| index.texts_of(citing))))
}

impl IndexedText {
    /// The sentences around its citations of a node.
    pub fn said_of(&self, node: NodeId) -> Vec<std::ops::Range<usize>> {
        let contexts = self.digested.contexts.iter().zip(&self.cited).filter(|context| *context.1 == Some(node));
        joined(contexts.map(|(context, _)| context.1.clone()))
    }
}

fn description(index: &TextIndex<'_>, precedents: &dyn Precedents, node: NodeId) -> Result<Vec<Vec<u32>>> {
    let runs = |text: &Arc<IndexedText>| {
        Vec::from_iter(text.said_of(node).into_iter().map(|it| text.digested.terms.run(it).to_vec()))
    };
    Ok(citing_texts(index, precedents, node)?.iter().flat_map(runs).collect())
}
