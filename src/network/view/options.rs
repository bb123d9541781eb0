//! The options that choose a network.

use std::sync::Arc;

use crate::corpus::StoredCorpus;
use crate::corpus::totals::{Count, Totals};
use crate::document::Date;
use crate::error::Result;
use crate::input::Input;
use crate::metrics::WalkOptions;
use crate::network::condition::Condition;
use crate::network::layer_weights::layer_weight;
use crate::network::parts::PartLevel;
use crate::network::{TermWeight, VocabularyOptions};
use crate::search::Query;
use crate::util::options::refuse;

/// What an edge means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum NetworkKind {
    /// One case cites another
    Citations,
    /// Two cases are cited together
    Cocitation,
    /// Two cases cite the same authority
    Coupling,
    /// A case cites a provision, which is part of an act
    Statutes,
    /// Two provisions are cited together
    Costatutes,
    /// Two stems share sentences
    Terms,
    /// One part of an act cites another, shares its terms, or defines them
    Parts,
    /// One act cites another
    Acts,
}

/// What two stems share in a term network.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum TermUnit {
    /// A sentence
    #[serde(alias = "sentences")]
    #[cfg_attr(feature = "cli", value(alias = "sentences"))]
    Sentence,
    /// A recital, an article or an annex; at the level of paragraphs, a paragraph
    #[serde(alias = "parts")]
    #[cfg_attr(feature = "cli", value(alias = "parts"))]
    Part,
}

/// Which network to work on. The default is that of citations, or of parts if the sources are acts.
#[derive(Debug, Clone, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Network"))]
pub struct NetworkOptions {
    /// What an edge means [default: parts if the sources are all acts, else citations]
    #[serde(rename = "network")]
    #[cfg_attr(feature = "cli", arg(long = "network", value_name = "KIND", value_enum))]
    pub kind: Option<NetworkKind>,
    /// The finest parts of an act that count by themselves [default: article]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub level: Option<PartLevel>,
    /// What two stems share in a term network [default: sentence]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub unit: Option<TermUnit>,
    /// The least that two nodes share to get an edge [default: 4 sentences for terms, 2 stems for parts, 1 case otherwise]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_shared: Option<u32>,
    /// In co-citation, leave out the cases that cite more than N; in coupling, the authorities that more than N cite [default: only as a large network needs]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_group: Option<usize>,
    /// What a term edge weighs
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub weight: TermWeight,
    /// Keep these layers only
    #[serde(rename = "layer")]
    #[cfg_attr(feature = "cli", arg(long = "layer", value_name = "NAME,…", value_delimiter = ','))]
    pub layers: Vec<String>,
    /// Let the edges of some layers count for more or less than 1, as in overruled=0,followed=2
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=X,…", value_delimiter = ','))]
    pub layer_weights: Vec<String>,
    /// Keep the cases whose text matches a query, as in search, and what they cite that is not among the documents
    #[cfg_attr(feature = "cli", arg(long, value_name = "QUERY"))]
    pub matching: Option<String>,
    /// Keep the nodes for which it holds, as in 'year>=1953'; in a network of terms or statutes, the cases. May be repeated
    #[serde(rename = "where")]
    #[cfg_attr(feature = "cli", arg(long = "where", value_name = "CONDITION"))]
    pub conditions: Vec<String>,
    /// Count only the citations and the words of the cases that were decided on this date or later
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub citing_since: Option<Date>,
    /// Keep only the largest set of connected nodes
    #[cfg_attr(feature = "cli", arg(long))]
    pub largest_component: bool,
    /// Keep one node, by its id, citation or name, and those near it; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "CASE"))]
    pub around: Vec<String>,
    /// How many edges away from `around` to go [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub depth: Option<usize>,
    /// Leave out the cases that are cited but not among the documents
    #[cfg_attr(feature = "cli", arg(long))]
    pub held_only: bool,
    /// Ignore the direction of edges
    #[cfg_attr(feature = "cli", arg(long))]
    pub undirected: bool,
    /// Let measures weigh a citation by its number of mentions
    #[cfg_attr(feature = "cli", arg(long))]
    pub weighted: bool,
    /// Ignore all weights
    #[cfg_attr(feature = "cli", arg(long))]
    pub unweighted: bool,
    /// What a term is, in a network of terms.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub vocabulary: VocabularyOptions,
}

impl NetworkOptions {
    /// The whole network of this kind.
    pub fn of(kind: NetworkKind) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub(crate) fn query(&self) -> Result<Option<Query>> {
        self.matching.as_deref().map(str::parse).transpose()
    }

    /// The corpus file that `input` is, if the network is all its citations as they are.
    pub(crate) fn whole_file<'i>(&self, input: &'i Input) -> Option<&'i Arc<StoredCorpus>> {
        let is_whole = self.kind_for(input) == NetworkKind::Citations && input.links.is_none();
        input.stored().filter(|_| is_whole && *self == Self { kind: self.kind, ..Self::default() })
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.query()?;
        self.conditions.iter().try_for_each(|written| Condition::parse("where", written).map(drop))?;
        self.layer_weights.iter().try_for_each(|written| layer_weight(written).map(drop))?;
        refuse([
            (self.min_shared == Some(0), "min_shared", "must be at least 1"),
            (self.depth.is_some() && self.around.is_empty(), "depth", "needs `around`"),
            (self.weighted && self.unweighted, "weighted", "does not go with `unweighted`"),
        ])
    }

    /// As [`check`](Self::check), for a job that walks on the network.
    pub(crate) fn check_walks(&self, walks: &WalkOptions) -> Result<()> {
        self.check().and(refuse([(walks.directed && self.undirected, "directed", "does not go with `undirected`")]))
    }

    /// The network that was asked for, or else the one that suits `input`.
    pub(crate) fn kind_for(&self, input: &Input) -> NetworkKind {
        let is_of_acts = |totals: &Totals| totals.get(&Count::Acts) == totals.get(&Count::Documents);
        let is_of_parts = input.links.is_some() || input.totals().is_some_and(is_of_acts);
        self.kind.unwrap_or(if is_of_parts { NetworkKind::Parts } else { NetworkKind::Citations })
    }
}

/// An option that would do nothing is refused, so that nobody believes that it did something.
pub(super) fn check_kind(kind: NetworkKind, options: &NetworkOptions, has_links: bool) -> Result<()> {
    let (is_of_parts, is_of_terms) = (kind == NetworkKind::Parts, kind == NetworkKind::Terms);
    let is_by_part = options.unit == Some(TermUnit::Part) && !has_links;
    let has_groups = matches!(kind, NetworkKind::Cocitation | NetworkKind::Costatutes | NetworkKind::Coupling);
    let is_counted = !matches!(kind, NetworkKind::Citations | NetworkKind::Statutes | NetworkKind::Acts);
    refuse([
        (
            options.min_shared.is_some() && !is_counted,
            "min_shared",
            "needs `network=terms, parts, cocitation, costatutes or coupling`",
        ),
        (options.weight == TermWeight::Npmi && !is_of_terms, "weight=npmi", "needs `network=terms`"),
        (options.max_group.is_some() && !has_groups, "max_group", "needs `network=cocitation, costatutes or coupling`"),
        (
            options.matching.is_some() && (is_of_parts || is_by_part || has_links || kind == NetworkKind::Acts),
            "matching",
            "chooses cases, so it needs a network of cases, of their statutes or of their terms",
        ),
        (
            options.citing_since.is_some() && (is_of_parts || is_by_part || has_links || kind == NetworkKind::Acts),
            "citing_since",
            "chooses cases, so it needs a network of cases, of their statutes or of their terms",
        ),
        (
            !options.conditions.is_empty() && is_of_terms && (is_by_part || has_links),
            "where",
            "chooses the cases of a term network, so it does not go with `unit=part` or `links`",
        ),
        (
            !options.vocabulary.is_usual() && !is_of_terms,
            "phrases",
            "and the other options of the vocabulary need `network=terms`",
        ),
        (options.unit.is_some() && !is_of_terms, "unit", "needs `network=terms`"),
        (has_links && !is_of_parts && !is_of_terms, "links", "needs `network=parts or terms`"),
        (has_links && options.unit == Some(TermUnit::Sentence), "links", "joins parts, so it needs `unit=part`"),
        (
            options.level.is_some() && !is_of_parts && !is_by_part,
            "level",
            "needs `network=parts`, or `network=terms` `unit=part` without `links`",
        ),
    ])
}
