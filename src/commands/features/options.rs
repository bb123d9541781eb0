//! The options of `features`.

use std::path::PathBuf;

use crate::commands::{Measure, NetworkOptions, WalkOptions};
use crate::error::{Error, Result};
use crate::learn::Weighting;
use crate::metrics::Sample;

const MOST_DRAWN: usize = 10_000_000;

/// Columns that a node has by default, and that take a while.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum FeatureGroup {
    /// Its community, and that community's size
    Community,
    /// The measures of its stems in the term network
    Stems,
}

/// The options of [`features`](super::features).
#[derive(Debug, Clone, Default, clap::Args)]
pub struct FeaturesOptions {
    /// The measures [default: the degrees, strength, pagerank, authority, hub, the path measures, core and clustering]
    #[arg(long, value_name = "M,…", value_delimiter = ',')]
    pub by: Vec<Measure>,
    /// Leave these columns out
    #[arg(long, value_name = "GROUP,…", value_delimiter = ',')]
    pub without: Vec<FeatureGroup>,
    /// Add these columns of --nodes
    #[arg(long, value_name = "COLUMN,…", value_delimiter = ',')]
    pub with: Vec<String>,
    /// Describe each case by the network as it stood at the end of its own year
    #[arg(long)]
    pub at_decision: bool,
    /// Add each node's node2vec vector, or the cosine of each pair's
    #[arg(long)]
    pub embedding: bool,
    /// Estimate betweenness, closeness and harmonic from so many sources [default: only in a large network]
    #[arg(long, value_name = "N", conflicts_with = "exact")]
    pub samples: Option<usize>,
    /// Never estimate, however large the network
    #[arg(long)]
    pub exact: bool,
    /// The column that starts each line of a libsvm file [default: linked for pairs; otherwise each starts with 0]
    #[arg(long, value_name = "COLUMN")]
    pub target: Option<String>,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// A column for each term.
    #[command(flatten)]
    pub text: TextOptions,
    /// Pairs instead of nodes.
    #[command(flatten)]
    pub pairs: PairOptions,
    /// The walks of the embedding.
    #[command(flatten)]
    pub walks: WalkOptions,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

/// Which terms get a column, and what it holds.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Text")]
pub struct TextOptions {
    /// Add a column for each term, which is in a text tf times and in df of the n texts
    #[arg(long = "text", value_name = "WEIGHTING")]
    pub weighting: Option<Weighting>,
    /// The most stems in a term [default: 1]
    #[arg(long, value_name = "N", requires = "weighting", value_parser = crate::commands::phrase_length())]
    pub ngrams: Option<usize>,
    /// Add the columns that classify has for a text's opening words, which often name its kind
    #[arg(long, requires = "weighting")]
    pub headings: bool,
    /// The fewest texts that hold a term [default: 2]
    #[arg(long, value_name = "N", requires = "weighting")]
    pub min_texts: Option<usize>,
}

/// Which pairs get a row.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Pairs")]
pub struct PairOptions {
    /// Describe the pairs in the first two columns of this table
    #[arg(long = "pairs", value_name = "CSV")]
    pub file: Option<PathBuf>,
    /// Describe so many linked pairs, drawn at random
    #[arg(long, value_name = "N")]
    pub edges: Option<usize>,
    /// Describe so many pairs that have no edge, drawn at random
    #[arg(long, value_name = "N")]
    pub non_edges: Option<usize>,
}

impl PairOptions {
    pub(super) fn are_wanted(&self) -> bool {
        self.file.is_some() || self.edges.is_some() || self.non_edges.is_some()
    }
}

impl FeaturesOptions {
    /// The column that a model is to predict, if one is named or implied.
    pub fn target(&self) -> Option<&str> {
        self.target.as_deref().or(self.pairs.are_wanted().then_some("linked"))
    }

    /// Refuses a value that is out of range, would do nothing, or would let the future in.
    pub(super) fn check(&self) -> Result<()> {
        let for_nodes = [
            ("--by", !self.by.is_empty()),
            ("--without", !self.without.is_empty()),
            ("--with", !self.with.is_empty()),
            ("--at-decision", self.at_decision),
            ("--samples", self.samples.is_some()),
            ("--exact", self.exact),
            ("--text", self.text.weighting.is_some()),
        ];
        let WalkOptions { dimensions, walks, length, window, p, q, directed } = self.walks;
        let has_walks = dimensions.or(walks).or(length).or(window).is_some() || p.or(q).is_some() || directed;
        let weighs_rarity =
            matches!(self.text.weighting, Some(Weighting::Tfidf | Weighting::Sublinear)) || self.text.headings;
        let problem = if let Some((name, _)) = for_nodes.iter().find(|own| own.1 && self.pairs.are_wanted()) {
            format!("{name} describes nodes, and does not go with --pairs, --edges or --non-edges")
        } else if self.pairs.edges.max(self.pairs.non_edges) > Some(MOST_DRAWN) {
            format!("--edges and --non-edges must be at most {MOST_DRAWN}")
        } else if self.samples.is_some_and(|size| size < Sample::SMALLEST) {
            format!("--samples must be at least {}", Sample::SMALLEST)
        } else if has_walks && !self.embedding {
            "--dimensions and the other options of walks need --embedding".into()
        } else if self.at_decision && self.embedding {
            "--at-decision takes no --embedding, since vectors of different years are not comparable".into()
        } else if self.at_decision && weighs_rarity {
            "--at-decision takes --text count or binary and no --headings, since a term's rarity depends on later texts"
                .into()
        } else if self.at_decision && self.network.around.is_some() {
            "--at-decision takes no --around, since later cases decide what is near".into()
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem))
    }
}
