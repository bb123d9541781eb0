//! Which parts of a corpus's acts are nodes, and the node that contains each of the others.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::cite::parts::definitions;
use crate::corpus::{Corpus, DocumentId};
use crate::document::{Part, PartFinder, PartKind, Text};
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::{Node, NodeKind};
use crate::text::{Prose, one_line};

/// The finest parts that are nodes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum PartLevel {
    /// Recitals, articles, sections and annexes
    #[default]
    #[serde(alias = "articles")]
    #[cfg_attr(feature = "cli", value(alias = "articles"))]
    Article,
    /// Those, and the paragraphs or points directly inside them
    #[serde(alias = "paragraphs")]
    #[cfg_attr(feature = "cli", value(alias = "paragraphs"))]
    Paragraph,
}

/// The part that a node is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartPlace {
    document: u32,
    part: u32,
    /// Whether the parts inside it are nodes of their own.
    is_divided: bool,
}

impl PartPlace {
    /// Its act.
    pub fn document(self) -> DocumentId {
        self.document as usize
    }

    /// The part with all that is inside it.
    pub fn whole(self) -> Self {
        Self { is_divided: false, ..self }
    }

    /// Its sentences, without those of the parts inside it that are nodes.
    ///
    /// # Errors
    /// If the corpus file is damaged.
    pub fn prose(self, corpus: &Corpus) -> Result<Prose<'static>> {
        let (mut prose, part) = (corpus.part_prose(self.document(), self.part as usize)?, self.part as usize);
        if self.is_divided {
            let parts = &corpus.entries()[self.document()].metadata.parts;
            let inside = parts[part + 1..].iter().take_while(|inner| inner.parent.is_some());
            let (start, end) =
                (parts[part + 1].span.start, inside.map(|inner| inner.span.end).max().unwrap_or_default());
            let before = prose.sentences.iter().map(|span| span.start..span.end.min(start));
            let after = prose.sentences.iter().map(|span| span.start.max(end)..span.end);
            prose.sentences = before.chain(after).filter(|span| span.start < span.end).collect();
        }
        Ok(prose)
    }
}

/// One act of the corpus.
pub(super) struct Act<'c> {
    pub document: DocumentId,
    pub id: &'c str,
    pub text: Text<'static>,
    pub parts: &'c [Part],
    /// The node of each part: its own, or that of the part that holds it.
    pub node_of: Vec<NodeId>,
    pub finder: PartFinder<'c>,
}

impl Act<'_> {
    /// The position of the part with this id.
    pub fn part(&self, id: &str) -> Option<usize> {
        self.finder.with_id(id)
    }

    /// Its nodes, which are consecutive.
    pub fn nodes(&self) -> std::ops::RangeInclusive<NodeId> {
        self.node_of[0]..=self.node_of[self.node_of.len() - 1]
    }
}

/// The acts in order, and their nodes.
pub(super) struct PartIndex<'c> {
    pub corpus: &'c Corpus,
    pub acts: Vec<Act<'c>>,
    pub nodes: Vec<Node>,
}

impl<'c> PartIndex<'c> {
    pub fn new(corpus: &'c Corpus, level: PartLevel) -> Result<Self> {
        let documents = distinct_acts(corpus);
        let (is_alone, mut acts, mut nodes) = (documents.len() == 1, Vec::new(), Vec::new());
        for document in documents {
            let entry = &corpus.entries()[document];
            let (id, parts, mut node_of) = (&*entry.metadata.id, &entry.metadata.parts[..], Vec::<NodeId>::new());
            let is_node = |part: &Part| {
                part.parent.is_none_or(|parent| level == PartLevel::Paragraph && parts[parent].parent.is_none())
            };
            let text = corpus.text(document)?;
            let defined = if level == PartLevel::Paragraph { definitions(&text, parts) } else { Vec::new() };
            let terms: HashMap<usize, &str> =
                defined.into_iter().rev().map(|defined| (defined.part, &text[defined.term])).collect();
            for (place, part) in parts.iter().enumerate() {
                if let Some(parent) = part.parent.filter(|_| !is_node(part)) {
                    node_of.push(node_of[parent]);
                    continue;
                }
                let is_divided = parts.get(place + 1).is_some_and(|next| next.parent == Some(place) && is_node(next));
                let label = label(parts, part, terms.get(&place).copied().filter(|_| part.parent.is_some()));
                node_of.push(nodes.len() as NodeId);
                nodes.push(Node {
                    id: if is_alone { part.id.clone() } else { format!("{id}#{}", part.id) },
                    name: Some(if is_alone { label } else { format!("{id}, {label}") }),
                    kind: NodeKind::Part(part.kind),
                    part: Some(PartPlace { document: document as u32, part: place as u32, is_divided }),
                    ..Node::default()
                });
            }
            acts.push(Act { document, id, text, parts, node_of, finder: PartFinder::new(parts) });
        }
        Ok(Self { corpus, acts, nodes })
    }

    /// An edge from each node that is inside another to that one.
    pub fn containment(&self) -> impl Iterator<Item = (NodeId, NodeId, f64)> {
        let held = |act: &Act<'_>| {
            let pairs =
                act.parts.iter().zip(&act.node_of).filter_map(|(part, &node)| Some((node, act.node_of[part.parent?])));
            pairs.filter(|(node, holder)| node != holder).map(|(node, holder)| (node, holder, 1.0)).collect::<Vec<_>>()
        };
        self.acts.iter().flat_map(held)
    }
}

/// One copy of each act, in order of id.
fn distinct_acts(corpus: &Corpus) -> Vec<DocumentId> {
    let mut documents = if corpus.act_count() > 0 { corpus.distinct_documents() } else { Vec::new() };
    documents.retain(|&document| !corpus.entries()[document].metadata.parts.is_empty());
    documents.sort_unstable();
    documents
}

/// The id of the article or paragraph that is, or holds, the part that a user has `written`.
pub fn containing_id(corpus: &Corpus, written: &str) -> Option<String> {
    let (whose, written) = written.rsplit_once('#').map_or((None, written), |(act, part)| (Some(act), part));
    let documents = distinct_acts(corpus);
    let acts = documents.iter().map(|&document| &corpus.entries()[document].metadata);
    let mut ids = acts.filter(|act| whose.is_none_or(|id| id == act.id)).filter_map(|act| {
        let outwards = std::iter::successors(PartFinder::new(&act.parts).find(written), |&part| act.parts[part].parent);
        let outwards = Vec::from_iter(outwards);
        outwards.get(outwards.len().saturating_sub(2)).map(|&holder| &act.parts[holder].id)
    });
    let id = ids.next().filter(|&first| ids.all(|other| other == first))?;
    Some(whose.filter(|_| documents.len() > 1).map_or_else(|| id.clone(), |act| format!("{act}#{id}")))
}

/// "Article 6: Lawfulness", "Article 6(1): Lawfulness", "Article 4(7): controller", "Recital 12".
fn label(parts: &[Part], part: &Part, defined: Option<&str>) -> String {
    let top = part.parent.map_or(part, |parent| &parts[parent]);
    let (noun, prefix) = match top.kind {
        PartKind::Recital => ("Recital", "R"),
        PartKind::Section => ("Section", "S"),
        PartKind::Annex => ("Annex", "ANNEX"),
        _ => ("Article", "A"),
    };
    let mut label = match top.id.strip_prefix(prefix) {
        Some(number) => format!("{noun} {}", number.trim_start_matches('-')).trim_end().to_owned(),
        None => top.id.clone(),
    };
    if let Some(inner) = part.id.strip_prefix(&top.id).and_then(|inner| inner.strip_prefix('.')) {
        label += &format!("({inner})");
    }
    match part.heading.as_deref().or(defined).or(top.heading.as_deref()) {
        Some(heading) => format!("{label}: {}", one_line(heading)),
        None => label,
    }
}
