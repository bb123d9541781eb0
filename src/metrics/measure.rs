//! The measures that a node can have, and their options.

use super::{PageRank, Sample};
use crate::error::Result;
use crate::graph::NodeId;
use crate::table::Column;
use crate::util::options::{name_of, refuse, within};

/// A number for each node. `docs/measures.md` and `docs/networks.md` define them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "cli", value(rename_all = "snake_case"))]
pub enum Measure {
    /// Edges, in and out
    Degree,
    /// Cases that cite it
    InDegree,
    /// Cases that it cites
    OutDegree,
    /// The sum of its edges' weights
    Strength,
    /// The share of shortest paths that pass through it
    Betweenness,
    /// How near the nodes that reach it are
    Closeness,
    /// The sum of 1 / distance from every other node
    Harmonic,
    /// How often a reader who follows citations is there
    Pagerank,
    /// Cited by good hubs (HITS)
    Authority,
    /// Cites good authorities (HITS)
    Hub,
    /// Linked from nodes that score high; needs cycles, or an undirected network
    Eigenvector,
    /// The chains of citations that end at it, the longer ones counting less
    Katz,
    /// The greatest k for which it is in a group whose members each have k edges within it
    Core,
    /// The share of its possible triangles that exist
    Clustering,
    /// Edges, counted once for each layer that holds them
    MultiplexDegree,
    /// The multiplex degree, and a column degree_LAYER for each layer
    LayerDegree,
    /// Distinct neighbours, in either direction
    #[serde(alias = "neighborhood")]
    #[cfg_attr(feature = "cli", value(alias = "neighborhood"))]
    Neighbourhood,
    /// The share of its neighbours that it has in the chosen layers
    Relevance,
    /// The share of its neighbours that it has only in the chosen layers
    ExclusiveRelevance,
    /// How evenly its edges are spread over the layers
    Participation,
    /// PageRank for a reader who first picks a layer, all alike
    MultiplexPagerank,
}

impl Measure {
    /// Its values as a column.
    pub(crate) fn column(self, values: Vec<f64>) -> Column {
        if self.is_count() { Column::numbers(values) } else { Column::Float(values) }
    }

    /// Whether it needs shortest paths, and so can be estimated from a sample of their sources.
    pub(crate) fn is_by_paths(self) -> bool {
        matches!(self, Self::Betweenness | Self::Closeness | Self::Harmonic)
    }

    pub(crate) fn is_pagerank(self) -> bool {
        matches!(self, Self::Pagerank | Self::MultiplexPagerank)
    }

    /// Whether it looks at the layers one by one.
    pub(crate) fn is_across_layers(self) -> bool {
        use Measure::*;
        matches!(
            self,
            MultiplexDegree
                | LayerDegree
                | Neighbourhood
                | Relevance
                | ExclusiveRelevance
                | Participation
                | MultiplexPagerank
        )
    }

    /// The name of its column.
    pub fn name(self) -> String {
        name_of(&self)
    }

    /// Whether it counts things, and so is written without a fraction where it has none.
    pub(crate) fn is_count(self) -> bool {
        use Measure::*;
        matches!(self, Degree | InDegree | OutDegree | Strength | Core | MultiplexDegree | LayerDegree | Neighbourhood)
    }
}

/// How measures are worked out. The default is exact.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct MeasureOptions {
    /// Estimate betweenness, closeness and harmonic from so many sources, and state the error [default: exact]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub samples: Option<usize>,
    /// What each step of a chain is multiplied by in katz [default: 0.1, or less if that might not converge]
    #[cfg_attr(feature = "cli", arg(long, value_name = "X"))]
    pub alpha: Option<f64>,
    /// The chance that PageRank's walk follows an edge, and does not jump [default: 0.85]
    #[cfg_attr(feature = "cli", arg(long, value_name = "D"))]
    pub damping: Option<f64>,
    /// The nodes that PageRank's walk jumps to; by default, all.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub personalize: Vec<NodeId>,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
}

impl MeasureOptions {
    pub(crate) fn sample(&self) -> Option<Sample> {
        self.samples.map(|size| Sample { size, seed: self.seed })
    }

    /// Those that one measure uses.
    pub(crate) fn of(&self, measure: Measure) -> Self {
        let walk = if measure.is_pagerank() { self.clone() } else { Self::default() };
        let (samples, alpha) =
            (self.samples.filter(|_| measure.is_by_paths()), self.alpha.filter(|_| measure == Measure::Katz));
        Self { samples, alpha, seed: self.seed, ..walk }
    }

    pub(super) fn pagerank(&self) -> PageRank<'_> {
        PageRank { damping: self.damping.unwrap_or(PageRank::default().damping), restarts: &self.personalize }
    }

    /// Refuses a value that is out of range, or that none of `measures` would use.
    pub(crate) fn check(&self, measures: &[Measure]) -> Result<()> {
        let too_few = format!("must be at least {}", Sample::SMALLEST);
        let has_paths = measures.iter().any(|measure| measure.is_by_paths());
        let has_pagerank = measures.iter().any(|measure| measure.is_pagerank());
        within("damping", self.damping, 0.0..=0.999)?;
        refuse([
            (self.damping.is_some() && !has_pagerank, "damping", "needs `by=pagerank`"),
            (!self.personalize.is_empty() && !has_pagerank, "personalize", "needs `by=pagerank`"),
            (self.samples.is_some_and(|size| size < Sample::SMALLEST), "samples", &too_few),
            (self.samples.is_some() && !has_paths, "samples", "needs `by=betweenness, closeness or harmonic`"),
            (self.alpha.is_some_and(|alpha| !(alpha > 0.0 && alpha.is_finite())), "alpha", "must be a positive number"),
            (self.alpha.is_some() && !measures.contains(&Measure::Katz), "alpha", "needs `by=katz`"),
        ])
    }
}
