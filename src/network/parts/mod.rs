//! The parts of acts, and what links them.

mod cites;
mod defines;
mod index;
mod links;
mod shared_terms;

use std::collections::BTreeSet;

use foldhash::HashMap;
use rayon::prelude::*;

pub use self::index::{PartLevel, PartPlace, containing_id};

use self::cites::{Cited, Citing, References};
use self::index::{Act, PartIndex};
use super::{Evidence, Network, Node, NodeKind, Subject, TermIndex};
use crate::corpus::Corpus;
use crate::document::Span;
use crate::error::Result;
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};
use crate::progress::Progress;
use crate::read::PartLinks;
use crate::text::{Stemmed, TermRules};

/// The layer of explicit references.
pub const CITES: &str = "cites";
/// The layer of parts that use the same stems.
pub const SHARED_TERMS: &str = "shared-terms";
/// The layer from definitions to the parts that use their terms.
pub const DEFINES: &str = "defines";
/// The layer from paragraphs to their articles.
pub const PART_OF: &str = "part-of";
/// The layer of parts that people put into one group, weighted by how many did.
pub const CARD_SORT: &str = "card-sort";

/// Why there is an edge.
#[derive(Debug, Clone, Default)]
pub struct Reason {
    /// The first sentence behind it.
    pub evidence: Option<Evidence>,
    /// The defined terms, the weightiest shared words, or the names of the groups of a card sort.
    pub terms: Vec<String>,
}

struct PartEdge {
    source: NodeId,
    target: NodeId,
    weight: f64,
    reason: Reason,
}

/// The reasons for the edges of a network of parts or of acts. They are keyed by id, so they stay valid after a cut.
#[derive(Debug, Default)]
pub struct EdgeReasons {
    numbers: HashMap<String, NodeId>,
    layers: HashMap<String, HashMap<(NodeId, NodeId), Reason>>,
}

impl EdgeReasons {
    /// The reason for the edge of `layer` between the nodes with these ids, whichever way it leads.
    pub fn between(&self, a: &str, b: &str, layer: &str) -> Option<&Reason> {
        let (layer, a, b) = (self.layers.get(layer)?, *self.numbers.get(a)?, *self.numbers.get(b)?);
        layer.get(&(a, b)).or_else(|| layer.get(&(b, a)))
    }
}

/// The parts of the corpus's acts in order, and then the acts that they cite. Two parts need `min_shared` stems in
/// common for an edge of [`SHARED_TERMS`]. A part finer than `level` counts as the node that contains it.
///
/// # Errors
/// If a link names a part that does not exist.
pub(crate) fn parts(
    corpus: &Corpus,
    level: PartLevel,
    min_shared: u32,
    links: Option<&PartLinks>,
    progress: &dyn Progress,
) -> Result<(Network, EdgeReasons)> {
    let index = PartIndex::new(corpus, level)?;
    let linked = links.map(|links| links.by_layer(&index)).transpose()?.unwrap_or_default();
    let node_of = |(act, part): (usize, usize)| index.acts[act].node_of[part];
    let references = References::new(&index, progress)?;
    let whole =
        references.all.iter().flat_map(|citing| &citing.cited).filter(|cited| !matches!(cited, Cited::Part(..)));
    let acts = Vec::from_iter(whole.collect::<BTreeSet<_>>());
    let target = |cited: &Cited| match *cited {
        Cited::Part(act, part) => node_of((act, part)),
        _ => (index.nodes.len() + acts.partition_point(|&other| other < cited)) as NodeId,
    };
    let plain = |(source, target, weight)| PartEdge { source, target, weight, reason: Reason::default() };
    let is_unit = |word: &str| references.grammars.iter().any(|grammar| grammar.is_unit(word));
    let defines: Vec<_> = index.acts.par_iter().map(|act| defines::uses(&index, act)).collect::<Result<_>>()?;
    let mut layers = vec![
        (CITES.to_owned(), cites(&references, |citing| node_of((citing.act, citing.part)), target)),
        (
            SHARED_TERMS.to_owned(),
            shared_terms::edges(&texts(&index, &TermRules::default(), progress)?, min_shared, is_unit),
        ),
        (DEFINES.to_owned(), defines.into_iter().flatten().collect()),
    ];
    if level == PartLevel::Paragraph {
        layers.push((PART_OF.to_owned(), index.containment().map(plain).collect()));
    }
    let within = linked.values().flatten().filter(|&&(a, b)| node_of(a) == node_of(b)).count();
    if within > 0 {
        progress.note(&format!("Links that stay within one node make no edge: {within}."));
    }
    for (name, links) in linked {
        layers.push((name, links.into_iter().map(|(a, b)| plain((node_of(a), node_of(b), 1.0))).collect()));
    }
    if let Some(sort) = links.filter(|links| !links.groups.is_empty()) {
        let edge = |((source, target), together): ((NodeId, NodeId), links::Together<'_>)| {
            let reason = Reason { evidence: None, terms: together.names.into_iter().map(String::from).collect() };
            PartEdge { source, target, weight: together.people as f64, reason }
        };
        layers.push((CARD_SORT.to_owned(), sort.sorted_together(&index, node_of)?.into_iter().map(edge).collect()));
    }
    let acts = acts.iter().map(|cited| act_node(&index, &references, cited));
    Ok(assembled(Subject::Parts, index.nodes.iter().cloned().chain(acts).collect(), layers))
}

/// The acts of the corpus, and then those that they cite. An edge weighs the number of references.
pub fn acts(corpus: &Corpus, progress: &dyn Progress) -> Result<(Network, EdgeReasons)> {
    let index = PartIndex::new(corpus, PartLevel::Article)?;
    let references = References::new(&index, progress)?;
    let whole = |cited: &Cited| if let Cited::Part(act, _) = *cited { Cited::Held(act) } else { cited.clone() };
    let all =
        (0..index.acts.len()).map(Cited::Held).chain(references.all.iter().flat_map(|citing| &citing.cited).map(whole));
    let acts = Vec::from_iter(all.collect::<BTreeSet<_>>());
    let target = |cited: &Cited| acts.partition_point(|other| *other < whole(cited)) as NodeId;
    let layers = vec![(CITES.to_owned(), cites(&references, |citing| citing.act as NodeId, target))];
    Ok(assembled(Subject::Acts, acts.iter().map(|act| act_node(&index, &references, act)).collect(), layers))
}

/// An index of the parts that are nodes at `level`, each as its set of stems.
pub fn terms_by_part(
    corpus: &Corpus,
    level: PartLevel,
    rules: &TermRules,
    progress: &dyn Progress,
) -> Result<TermIndex> {
    let texts = texts(&PartIndex::new(corpus, level)?, rules, progress)?;
    Ok(TermIndex::of_pairs(&texts, (0..texts.count()).map(|text| (text, text)), "part"))
}

fn texts(index: &PartIndex<'_>, rules: &TermRules, progress: &dyn Progress) -> Result<Stemmed> {
    let prose = |node: usize| index.nodes[node].part.iter().map(|place| place.prose(index.corpus)).collect();
    Stemmed::by_rules(rules, index.nodes.len(), prose, progress)
}

/// A reference counts once for each node that it leads to.
fn cites(found: &References, source: impl Fn(&Citing) -> NodeId, target: impl Fn(&Cited) -> NodeId) -> Vec<PartEdge> {
    let mut edges = Vec::new();
    for citing in &found.all {
        for target in citing.cited.iter().map(&target).collect::<BTreeSet<_>>() {
            let reason = Reason { evidence: Some(citing.evidence.clone()), terms: Vec::new() };
            edges.push(PartEdge { source: source(citing), target, weight: 1.0, reason });
        }
    }
    edges
}

fn act_node(index: &PartIndex<'_>, references: &References, cited: &Cited) -> Node {
    let act = Node { kind: NodeKind::Act, ..Node::default() };
    match cited {
        Cited::Named(name) => Node { id: name.clone(), is_only_cited: true, ..act },
        &(Cited::Held(place) | Cited::Part(place, _)) => {
            Node { id: index.acts[place].id.to_owned(), name: references.names[place].clone(), ..act }
        }
    }
}

fn assembled(subject: Subject, nodes: Vec<Node>, edges: Vec<(String, Vec<PartEdge>)>) -> (Network, EdgeReasons) {
    let numbers = nodes.iter().map(|node| node.id.clone()).zip(0..).collect();
    let (mut reasons, mut layers) = (EdgeReasons { numbers, ..EdgeReasons::default() }, Vec::new());
    for (name, edges) in edges {
        let direction =
            if [SHARED_TERMS, CARD_SORT].contains(&&*name) { Direction::Undirected } else { Direction::Directed };
        let weighted = edges.iter().map(|edge| (edge.source, edge.target, edge.weight));
        let graph = Graph::from_weighted_edges(nodes.len(), direction, weighted);
        let of_layer = reasons.layers.entry(name.clone()).or_default();
        for PartEdge { source, target, reason, .. } in edges {
            let kept =
                of_layer.entry((source, target)).or_insert(Reason { evidence: reason.evidence, terms: Vec::new() });
            let new: Vec<String> = reason.terms.into_iter().filter(|term| !kept.terms.contains(term)).collect();
            kept.terms.extend(new);
        }
        layers.push(Layer { name, graph });
    }
    let layers = Multilayer::new(nodes.len(), layers);
    (Network { subject, nodes, layers, measures_use_weights: true }, reasons)
}

/// The sentences of an act's parts.
struct ActSentences<'a> {
    act: &'a Act<'a>,
    spans: Vec<Span>,
}

impl<'a> ActSentences<'a> {
    fn new(corpus: &Corpus, act: &'a Act<'a>) -> Result<Self> {
        let mut spans = Vec::new();
        for part in (0..act.parts.len()).filter(|&part| act.parts[part].parent.is_none()) {
            spans.extend(corpus.part_prose(act.document, part)?.sentences);
        }
        Ok(Self { act, spans })
    }

    fn around(&self, at: usize) -> Evidence {
        let sentence = self.spans.get(self.spans.partition_point(|span| span.end <= at)).cloned().unwrap_or(at..at);
        let first = self.act.text[at..].chars().next().map_or(0, char::len_utf8);
        Evidence::within(&self.act.text, self.act.document, &(at..at + first), &sentence)
    }
}
