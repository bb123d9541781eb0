//! Networks: nodes that have names, over one or more layers of edges.

mod annotate;
mod association;
pub(crate) mod attributes;
mod by_hand;
mod chains;
mod citations;
pub(crate) mod columns;
pub(crate) mod communities;
mod condition;
pub(crate) mod contrast;
mod distinctive_terms;
mod edge_table;
mod evidence;
mod find;
mod groups;
mod layer_weights;
mod lookup;
mod named_rows;
pub(crate) mod neighbours;
mod overruled;
pub(crate) mod parts;
mod projection;
pub(crate) mod series;
mod statutes;
mod subset;
mod terms;
mod view;
mod vocabulary;
pub(crate) mod why;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub(crate) use association::{Association, Baskets};
pub use by_hand::Edge;
pub(crate) use chains::{Chain, chain_table, chains_between, main_chain};
pub use citations::{citations, cocitation, coupling};
pub(crate) use citations::{in_file as citations_in_file, node as case_node, of_cases, of_cites};
pub use evidence::Evidence;
pub(crate) use evidence::{CaseMention, CitationEvidence, edge_origins};
pub(crate) use find::{find_held, find_held_in_library, find_provision};
pub(crate) use groups::{Group, LeftOut, leave_out_large_groups};
pub(crate) use lookup::find_in_file;
pub(crate) use named_rows::NamedRows;
pub(crate) use overruled::{Fall, falls};
pub use overruled::{Overruling, overrulings};
pub use parts::{PartLevel, PartPlace};
pub(crate) use projection::shared_pairs;
pub(crate) use statutes::StatuteEvidence;
pub use statutes::statutes;
pub(crate) use terms::term_layers;
pub use terms::{DEFAULT_MIN_SHARED, TermIndex, TermWeight};
pub use view::{NetworkKind, NetworkOptions, TermUnit, View};
pub use vocabulary::VocabularyOptions;

use crate::cite::treatment::Treatment;
use crate::document::{Date, PartKind};
use crate::error::{Error, Result};
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};
use crate::metrics::{self, Measurable, Measure, MeasureOptions, Scores};
use crate::progress::Progress;
use crate::read::LabelledGraph;

/// A case, a stem, or whatever an edge list names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// What files and tables call it.
    pub id: String,
    /// A case's name, or a stem's commonest word.
    pub name: Option<String>,
    /// A case's date.
    pub date: Option<Date>,
    /// A case's court.
    pub court: Option<String>,
    /// If a case has no date, the first and the last year that its volume may cover.
    pub years: Option<(i16, i16)>,
    /// A case's citations, the canonical one first.
    pub citations: Vec<String>,
    /// Whether it is a case or an act that the corpus cites and does not hold.
    pub is_only_cited: bool,
    /// How much a stem is used.
    pub usage: Usage,
    /// What it is in a network of statutes or of parts.
    pub kind: NodeKind,
    /// The part of an act that it is.
    pub part: Option<parts::PartPlace>,
}

/// What a node of a network of statutes or of parts is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NodeKind {
    /// A decision.
    #[default]
    Case,
    /// A section, an article or an amendment.
    Provision,
    /// A piece of an act that the corpus holds.
    Part(PartKind),
    /// What provisions are part of.
    Act,
}

impl NodeKind {
    /// Its name in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Case => "case",
            Self::Provision => "provision",
            Self::Part(kind) => kind.as_str(),
            Self::Act => "act",
        }
    }
}

/// An amount of text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The number of sentences.
    pub sentences: u32,
    /// The number of documents.
    pub documents: u32,
}

impl Node {
    /// Its name, or else its id.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// Its label and its year: "Swift v. Tyson (1842)".
    pub fn label_with_year(&self) -> String {
        self.date.map_or_else(|| self.label().to_owned(), |date| format!("{} ({})", self.label(), date.year()))
    }
}

/// What the nodes are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    /// The cases of a corpus.
    Cases,
    /// The stems of so much text, with edges so weighted.
    Terms(Usage, TermWeight),
    /// The cases that a corpus holds, the provisions that they cite, and the acts of those.
    Statutes,
    /// The parts of the acts that a corpus holds, and the acts that they cite.
    Parts,
    /// The acts that a corpus holds or that those cite.
    Acts,
    /// The ids of an edge list.
    Listed,
}

impl Subject {
    /// What messages call one node.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Cases => "case",
            Self::Terms(..) => "term",
            Self::Parts => "part",
            Self::Acts => "act",
            Self::Statutes | Self::Listed => "node",
        }
    }

    /// Whether the nodes are of several kinds.
    pub fn has_kinds(self) -> bool {
        matches!(self, Self::Statutes | Self::Parts)
    }
}

/// Nodes that have names, and their edges in one or more layers.
///
/// A [`View`] makes one of judgments or of a graph file; [`from_edges`](Self::from_edges) and
/// [`from_petgraph`](Self::from_petgraph) make one by hand. [`find`](Self::find) gives the [`NodeId`] of a name, and
/// [`node`](Self::node) leads back. [`annotate`](Self::annotate) gives nodes their names and dates,
/// [`score_table`](Self::score_table) makes a table of [`scores`](Self::scores), and [`to_input`](Self::to_input) leads
/// to pictures, graph files and features.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Network {
    /// What the nodes are.
    pub subject: Subject,
    /// The nodes, by [`NodeId`].
    pub nodes: Vec<Node>,
    /// The edges, one layer per relation label.
    pub layers: Multilayer,
    /// Whether measures use the weights. Citations from documents have weights, but measures use them only if asked.
    pub measures_use_weights: bool,
}

impl Network {
    /// The network of a graph file.
    pub(crate) fn listed(graph: &LabelledGraph) -> Self {
        let node = |id: &String| Node { id: id.clone(), is_only_cited: graph.is_only_cited(id), ..Node::default() };
        let nodes = graph.ids.iter().map(node).collect();
        let mut network = Self {
            subject: Subject::Listed,
            nodes,
            layers: graph.layers.clone(),
            measures_use_weights: !graph.weights_are_mentions,
        };
        if !graph.properties.is_empty() {
            network.annotate(&graph.attributes());
        }
        network
    }

    /// One node.
    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    /// The values of some measures for every node.
    ///
    /// # Errors
    /// Those of [`metrics::scores`].
    pub fn scores(&self, measures: &[Measure], options: &MeasureOptions, progress: &dyn Progress) -> Result<Scores> {
        metrics::scores(self, measures, options, progress)
    }

    /// The graph that measures see: one edge per pair, however many layers hold it.
    pub fn graph(&self) -> Cow<'_, Graph> {
        match self.weighted_graph() {
            graph if graph.is_weighted() && !self.measures_use_weights => Cow::Owned(graph.to_unweighted()),
            graph => graph,
        }
    }

    /// The same, with any weights that it has.
    pub fn weighted_graph(&self) -> Cow<'_, Graph> {
        match self.counted_layers() {
            Cow::Borrowed(layers) => layers.flatten(),
            Cow::Owned(layers) => Cow::Owned(layers.flatten().into_owned()),
        }
    }

    /// The layers as measures see them.
    pub fn measured_layers(&self) -> Cow<'_, Multilayer> {
        match self.counted_layers() {
            layers if self.measures_use_weights => layers,
            layers => Cow::Owned(layers.map(self.nodes.len(), Graph::to_unweighted)),
        }
    }

    /// Whether its layers are how cases treat each other, as documents give them or a graph file has kept them.
    pub(crate) fn is_by_treatment(&self) -> bool {
        let layers = self.layers.layers();
        let may_be = self.subject == Subject::Cases || self.subject == Subject::Listed && layers.len() > 1;
        may_be && layers.iter().all(|layer| Treatment::named(&layer.name).is_some())
    }

    /// Unless layers were chosen, history edges that touch a case without a document are left out. Each page of
    /// "rehearing denied" and "cert. denied" would otherwise rank as a leading case.
    fn counted_layers(&self) -> Cow<'_, Multilayer> {
        let is_whole = self.is_by_treatment() && self.layers.unselected().is_empty();
        let history = self.layers.layers().iter().position(|layer| layer.name == Treatment::History.as_str());
        let Some(history) = history.filter(|_| is_whole) else { return Cow::Borrowed(&self.layers) };
        let mut layers = self.layers.layers().to_vec();
        let is_held = |a, b| !self.node(a).is_only_cited && !self.node(b).is_only_cited;
        layers[history].graph = layers[history].graph.filter_edges(is_held);
        Cow::Owned(Multilayer::new(self.nodes.len(), layers))
    }

    /// The network among `kept`, which are distinct.
    pub fn among(&self, kept: &[NodeId]) -> Self {
        let nodes = kept.iter().map(|&node| self.node(node).clone()).collect();
        Self { nodes, layers: self.layers.map(kept.len(), |graph| graph.subgraph(kept)), ..*self }
    }

    /// The network of the nodes that are `wanted`.
    pub fn filter(&self, wanted: impl Fn(&Node) -> bool) -> Self {
        self.among(&(0..).zip(&self.nodes).filter(|(_, node)| wanted(node)).map(|(id, _)| id).collect::<Vec<_>>())
    }

    /// The network with only the layers of these names, or with all if none is named.
    ///
    /// # Errors
    /// If it has no such layer. A treatment that no document gives is an empty layer.
    pub fn with_layers(self, wanted: &[impl AsRef<str>]) -> Result<Self> {
        let wanted: Vec<&str> = wanted.iter().map(AsRef::as_ref).collect();
        if wanted.is_empty() {
            return Ok(self);
        }
        let names: Vec<&str> = self.layers.layers().iter().map(|layer| layer.name.as_str()).collect();
        let is_treatment = |name: &str| {
            names.contains(&Treatment::Cited.as_str())
                && self.subject == Subject::Cases
                && Treatment::named(name).is_some()
        };
        if let Some(unknown) = wanted.iter().find(|name| !names.contains(name) && !is_treatment(name)) {
            return Err(Error::option(
                "layer",
                format!("must be one of {}: there is no layer \"{unknown}\"", names.join(", ")),
            ));
        }
        let mut layers = self.layers.layers().to_vec();
        for &name in &wanted {
            if layers.iter().all(|layer| layer.name != name) {
                layers.push(Layer {
                    name: name.to_owned(),
                    graph: Graph::from_edges(self.nodes.len(), Direction::Directed, []),
                });
            }
        }
        let layers = Multilayer::new(self.nodes.len(), layers).select(|name| wanted.contains(&name));
        Ok(Self { layers, ..self })
    }

    /// Changes every layer's graph, keeping its nodes.
    pub fn map_layers(&mut self, change: impl Fn(&Graph) -> Graph) {
        self.layers = self.layers.map(self.nodes.len(), change);
    }
}

impl Measurable for Network {
    fn layers(&self) -> &Multilayer {
        &self.layers
    }

    fn graph(&self) -> Cow<'_, Graph> {
        self.graph()
    }

    fn weighted_graph(&self) -> Cow<'_, Graph> {
        self.weighted_graph()
    }

    fn measured_layers(&self) -> Cow<'_, Multilayer> {
        self.measured_layers()
    }
}
