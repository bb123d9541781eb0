//! The options that choose a network.

use crate::commands::input::Input;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::network::TermWeight;
use crate::network::parts::PartLevel;

/// What an edge means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TermUnit {
    /// A sentence
    #[value(alias = "sentences")]
    Sentence,
    /// A recital, an article or an annex; with --level paragraph, a paragraph
    #[value(alias = "parts")]
    Part,
}

/// Which network to work on.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Network")]
pub struct NetworkOptions {
    /// What an edge means [default: parts if the sources are all acts, else citations]
    #[arg(long = "network", value_name = "KIND", value_enum)]
    pub kind: Option<NetworkKind>,
    /// The finest parts of an act that count by themselves [default: article]
    #[arg(long, value_enum)]
    pub level: Option<PartLevel>,
    /// What two stems share in a term network [default: sentence]
    #[arg(long, value_enum)]
    pub unit: Option<TermUnit>,
    /// The least that two nodes share to get an edge [default: 4 sentences for terms, 2 stems for parts, 1 case otherwise]
    #[arg(long, value_name = "N")]
    pub min_shared: Option<u32>,
    /// In co-citation, leave out the cases that cite more than N; in coupling, the authorities that more than N cite [default: only as a large network needs]
    #[arg(long, value_name = "N")]
    pub max_group: Option<usize>,
    /// What a term edge weighs
    #[arg(long, value_enum, default_value_t)]
    pub weight: TermWeight,
    /// Keep these layers only
    #[arg(long = "layer", value_name = "NAME,…", value_delimiter = ',')]
    pub layers: Vec<String>,
    /// Keep one node, by its id, citation or name, and those near it
    #[arg(long, value_name = "CASE")]
    pub around: Option<String>,
    /// How many edges away from --around to go [default: 1]
    #[arg(long, value_name = "N", requires = "around")]
    pub depth: Option<usize>,
    /// Leave out the cases that are cited but not among the documents
    #[arg(long)]
    pub held_only: bool,
    /// Ignore the direction of edges
    #[arg(long)]
    pub undirected: bool,
    /// Let measures weigh a citation by its number of mentions
    #[arg(long, conflicts_with = "unweighted")]
    pub weighted: bool,
    /// Ignore all weights
    #[arg(long)]
    pub unweighted: bool,
}

impl NetworkOptions {
    /// The network that was asked for, or else the one that suits `input`.
    pub(in crate::commands) fn kind_for(&self, input: &Input) -> NetworkKind {
        let is_of_acts = |corpus: &Corpus| corpus.act_count() == corpus.entries().len();
        let is_of_parts = input.links.is_some() || input.corpus().is_some_and(is_of_acts);
        self.kind.unwrap_or(if is_of_parts { NetworkKind::Parts } else { NetworkKind::Citations })
    }
}

/// An option that would do nothing is refused, so that nobody believes that it did something.
pub(super) fn check(kind: NetworkKind, options: &NetworkOptions, has_links: bool) -> Result<()> {
    let (is_of_parts, is_of_terms) = (kind == NetworkKind::Parts, kind == NetworkKind::Terms);
    let is_by_part = options.unit == Some(TermUnit::Part) && !has_links;
    let has_groups = matches!(kind, NetworkKind::Cocitation | NetworkKind::Costatutes | NetworkKind::Coupling);
    let problem = match (kind, options.min_shared, options.weight) {
        (_, Some(0), _) => "--min-shared must be at least 1",
        (NetworkKind::Citations | NetworkKind::Statutes | NetworkKind::Acts, Some(_), _) => {
            "--min-shared needs --network terms, parts, cocitation, costatutes or coupling"
        }
        (kind, _, TermWeight::Npmi) if kind != NetworkKind::Terms => "--weight npmi needs --network terms",
        _ if options.max_group.is_some() && !has_groups => {
            "--max-group needs --network cocitation, costatutes or coupling"
        }
        _ if options.unit.is_some() && !is_of_terms => "--unit needs --network terms",
        _ if has_links && !is_of_parts && !is_of_terms => "--links needs --network parts or terms",
        _ if has_links && options.unit == Some(TermUnit::Sentence) => "--links joins parts, so it needs --unit part",
        _ if options.level.is_some() && !is_of_parts && !is_by_part => {
            "--level needs --network parts, or --network terms --unit part without --links"
        }
        _ => return Ok(()),
    };
    Err(Error::Usage(problem.into()))
}
