//! Which features are wanted.

use std::ops::RangeInclusive;

use crate::document::Date;
use crate::error::Result;
use crate::learn::Weighting;
use crate::metrics::Sample;
use crate::metrics::{Measure, WalkOptions};
use crate::network::NetworkOptions;
use crate::read::Source;
use crate::text::Gram;
use crate::util::options::{exclude, refuse};

const MAX_DRAWN: usize = 10_000_000;

/// Columns that a node has by default, and that take a while.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum FeatureGroup {
    /// Its community, and that community's size
    Community,
    /// The measures of its stems in the term network
    Stems,
}

/// The options of [`table`](super::table).
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct FeatureOptions {
    /// The measures [default: the degrees, strength, pagerank, authority, hub, the path measures, core and clustering]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M,…", value_delimiter = ','))]
    pub by: Vec<Measure>,
    /// Leave these columns out
    #[cfg_attr(feature = "cli", arg(long, value_name = "GROUP,…", value_delimiter = ','))]
    pub without: Vec<FeatureGroup>,
    /// Add these columns of `nodes`
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN,…", value_delimiter = ','))]
    pub with: Vec<String>,
    /// Describe each case by the network as it stood at the end of its own year
    #[cfg_attr(feature = "cli", arg(long))]
    pub at_decision: bool,
    /// Also describe these documents, in the same columns, without letting them change the network
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH"))]
    pub new: Vec<Source>,
    /// Make the network of the cases up to this date, and describe the later ones as new; a pair is a later case and an earlier
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub train_until: Option<Date>,
    /// Add each node's node2vec vector, or the cosine of each pair's
    #[cfg_attr(feature = "cli", arg(long))]
    pub embedding: bool,
    /// Estimate betweenness, closeness and harmonic from so many sources [default: only in a large network]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub samples: Option<usize>,
    /// Never estimate, however large the network
    #[cfg_attr(feature = "cli", arg(long))]
    pub exact: bool,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// A column for each term.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub text: TextOptions,
    /// Pairs instead of nodes.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub pairs: PairOptions,
    /// The walks of the embedding.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub walks: WalkOptions,
}

/// Which features of the text get a column, and what it holds.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Text"))]
pub struct TextOptions {
    /// Add a column for each term, which is in a text tf times and in df of the n texts
    #[serde(rename = "text")]
    #[cfg_attr(feature = "cli", arg(long = "text", value_name = "WEIGHTING"))]
    pub weighting: Option<Weighting>,
    /// The most stems in a term [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub ngrams: Option<usize>,
    /// The fewest stems in a term [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_ngrams: Option<usize>,
    /// Add the columns that classify has for a text's opening words, which often name its kind
    #[cfg_attr(feature = "cli", arg(long))]
    pub headings: bool,
    /// The fewest texts that hold a term [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_texts: Option<usize>,
    /// Add each text's lengths, its counts by part of speech, and its polarity
    #[cfg_attr(feature = "cli", arg(long))]
    pub style: bool,
    /// Add each text's polarity by your own table of words and scores
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub polarity: Option<Source>,
}

impl TextOptions {
    pub(super) fn lengths(&self) -> Result<RangeInclusive<usize>> {
        Gram::lengths(self.min_ngrams, self.ngrams, 1)
    }
}

/// Which pairs get a row.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Pairs"))]
pub struct PairOptions {
    /// Describe the pairs in the first two columns of this table
    #[serde(rename = "pairs")]
    #[cfg_attr(feature = "cli", arg(long = "pairs", value_name = "CSV"))]
    pub file: Option<Source>,
    /// Describe so many linked pairs, drawn at random
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub edges: Option<usize>,
    /// Describe so many pairs that have no edge, drawn at random
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub non_edges: Option<usize>,
    /// Which pairs without an edge are drawn [default: hard with `train_until` or `new`, else random]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND"))]
    pub negatives: Option<Negatives>,
}

/// Which pairs without an edge are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Negatives {
    /// Any; most are on other subjects, and so are easy to tell
    Random,
    /// A citing case with one of the 50 most like it in words, or without text with one that is two edges away
    Hard,
}

impl PairOptions {
    pub(crate) fn are_wanted(&self) -> bool {
        self.file.is_some() || self.edges.is_some() || self.non_edges.is_some()
    }
}

impl FeatureOptions {
    pub(super) fn has_newcomers(&self) -> bool {
        !self.new.is_empty() || self.train_until.is_some()
    }

    /// Refuses a value that is out of range, would do nothing, or would describe a case by what came after its date.
    pub(crate) fn check(&self, network: &NetworkOptions) -> Result<()> {
        let TextOptions { weighting, ngrams, min_ngrams, headings, min_texts, style, .. } = self.text;
        let for_nodes = [
            ("by", !self.by.is_empty()),
            ("without", !self.without.is_empty()),
            ("with", !self.with.is_empty()),
            ("at_decision", self.at_decision),
            ("samples", self.samples.is_some()),
            ("exact", self.exact),
            ("text", weighting.is_some()),
            ("style", style),
            ("polarity", self.text.polarity.is_some()),
        ];
        let not_for_pairs = "describes nodes, and does not go with `pairs`, `edges` or `non_edges`";
        refuse(for_nodes.map(|(option, is_given)| (is_given && self.pairs.are_wanted(), option, not_for_pairs)))?;
        let for_text = [
            ("ngrams", ngrams.is_some()),
            ("min_ngrams", min_ngrams.is_some()),
            ("headings", headings),
            ("min_texts", min_texts.is_some()),
        ];
        refuse(for_text.map(|(option, is_given)| (is_given && weighting.is_none(), option, "needs `text`")))?;
        self.text.lengths()?;
        exclude(("samples", self.samples.is_some()), &[("exact", self.exact)])?;
        let has_walks = self.walks.dimensions.is_some() || self.walks.shape_walks();
        let uses_idf = matches!(weighting, Some(Weighting::Tfidf | Weighting::Sublinear)) || headings;
        let (too_many, too_few) =
            (format!("and `non_edges` must be at most {MAX_DRAWN}"), format!("must be at least {}", Sample::SMALLEST));
        refuse([
            (self.pairs.edges.max(self.pairs.non_edges) > Some(MAX_DRAWN), "edges", &too_many),
            (self.samples.is_some_and(|size| size < Sample::SMALLEST), "samples", &too_few),
            (self.pairs.negatives.is_some() && self.pairs.non_edges.is_none(), "negatives", "needs `non_edges`"),
            (has_walks && !self.embedding, "dimensions", "and the other options of walks need `embedding`"),
        ])?;
        let leaks = [
            (self.embedding, "takes no `embedding`, since vectors of different years are not comparable"),
            (uses_idf, "takes `text=count or binary` and no `headings`, since a term's rarity depends on later texts"),
            (!network.around.is_empty(), "takes no `around`, since later cases decide what is near"),
            (network.largest_component, "takes no `largest_component`, since later cases decide what is connected"),
        ];
        refuse(leaks.map(|(is_given, problem)| (is_given && self.at_decision, "at_decision", problem)))?;
        network.check_walks(&self.walks)
    }
}
