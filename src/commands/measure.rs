//! The measures that a node can have, and their options.

use crate::error::{Error, Result};
use crate::metrics::Sample;
use crate::table::Column;
use crate::value_name::value_name;

/// A number for each node. `docs/measures.md` and `docs/layers.md` define them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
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
    /// Linked from nodes that score high; needs cycles, or --undirected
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
    #[value(alias = "neighborhood")]
    Neighbourhood,
    /// The share of its neighbours that it has in the layers of --layer
    Relevance,
    /// The share of its neighbours that it has only in the layers of --layer
    ExclusiveRelevance,
    /// How evenly its edges are spread over the layers
    Participation,
    /// PageRank for a reader who first picks a layer, all alike
    MultiplexPagerank,
}

impl Measure {
    /// Its values as a column.
    pub(super) fn column(self, values: Vec<f64>) -> Column {
        if self.is_count() { Column::numbers(values) } else { Column::Float(values) }
    }

    /// Whether it needs shortest paths, and so can be estimated from a sample of their sources.
    pub(super) fn is_by_paths(self) -> bool {
        matches!(self, Self::Betweenness | Self::Closeness | Self::Harmonic)
    }

    /// The name of its column.
    pub fn name(self) -> String {
        value_name(&self)
    }

    /// Whether it counts things, and so is written without a fraction where it has none.
    pub fn is_count(self) -> bool {
        use Measure::*;
        matches!(self, Degree | InDegree | OutDegree | Strength | Core | MultiplexDegree | LayerDegree | Neighbourhood)
    }
}

/// How measures are worked out. The default is exact.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct MeasureOptions {
    /// Estimate betweenness, closeness and harmonic from so many sources, and state the error [default: exact]
    #[arg(long, value_name = "N")]
    pub samples: Option<usize>,
    /// What each step of a chain is multiplied by in katz [default: 0.1, or less if that might not converge]
    #[arg(long, value_name = "X")]
    pub alpha: Option<f64>,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
}

impl MeasureOptions {
    pub(super) fn sample(&self) -> Option<Sample> {
        self.samples.map(|size| Sample { size, seed: self.seed })
    }

    /// Refuses a value that is out of range, or that none of `measures` would use.
    pub(super) fn check(&self, measures: &[Measure]) -> Result<()> {
        let problem = match (self.samples, self.alpha) {
            (Some(size), _) if size < Sample::SMALLEST => format!("--samples must be at least {}", Sample::SMALLEST),
            (Some(_), _) if !measures.iter().any(|measure| measure.is_by_paths()) => {
                "--samples needs --by betweenness, closeness or harmonic".into()
            }
            (_, Some(alpha)) if !(alpha > 0.0 && alpha.is_finite()) => "--alpha must be a positive number".into(),
            (_, Some(_)) if !measures.contains(&Measure::Katz) => "--alpha needs --by katz".into(),
            _ => return Ok(()),
        };
        Err(Error::Usage(problem))
    }
}
