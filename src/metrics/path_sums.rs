//! Exact betweenness and closeness in shards, for several machines.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::betweenness;
use super::closeness::{self, Arrivals, Closeness};
use super::paths::SECTIONS;
use crate::graph::Graph;
use crate::progress::Progress;
use crate::util::shard::Shard;

/// What the shortest paths from some of a graph's nodes add to the scores. At most 32 shards have any work.
///
/// ```
/// use lexgraph::graph::{Direction, Graph};
/// use lexgraph::metrics::{PathSums, betweenness};
/// use lexgraph::progress::Silent;
///
/// let ring = Graph::from_edges(99, Direction::Directed, (0..99).map(|node| (node, (node + 1) % 99)));
/// let shares = ["2/2", "1/2"].map(|shard| PathSums::new(shard.parse().unwrap()).with_betweenness(&ring, &Silent));
/// let whole = PathSums::joined(shares.into()).unwrap();
/// assert_eq!(whole.betweenness(&ring), Some(betweenness(&ring, &Silent)));
/// ```
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PathSums {
    sections: Range<usize>,
    /// The sums of each section, unless that measure was not wanted.
    dependencies: Vec<Vec<f64>>,
    arrivals: Vec<Vec<Arrivals>>,
}

impl PathSums {
    /// A shard's sources, with no sums yet.
    pub fn new(shard: Shard) -> Self {
        Self { sections: shard.of(SECTIONS), ..Self::default() }
    }

    /// Adds the sums for [`betweenness`](Self::betweenness).
    pub fn with_betweenness(self, graph: &Graph, progress: &dyn Progress) -> Self {
        Self { dependencies: betweenness::sums(graph, self.sections.clone(), progress), ..self }
    }

    /// Adds the sums for [`closeness`](Self::closeness).
    pub fn with_closeness(self, graph: &Graph, progress: &dyn Progress) -> Self {
        Self { arrivals: closeness::sums(graph, self.sections.clone(), progress), ..self }
    }

    /// The sums of all sources, if the shares hold each just once.
    pub fn joined(mut shares: Vec<Self>) -> Option<Self> {
        shares.sort_by_key(|share| (share.sections.start, share.sections.end));
        let join = |mut all: Self, share: Self| {
            all.dependencies.extend(share.dependencies);
            all.arrivals.extend(share.arrivals);
            (all.sections.end == share.sections.start).then_some(Self { sections: 0..share.sections.end, ..all })
        };
        shares.into_iter().try_fold(Self::default(), join).filter(|all| all.sections.end == SECTIONS)
    }

    /// The same scores as one machine would give, if it has the sums of all sections.
    pub fn betweenness(&self, graph: &Graph) -> Option<Vec<f64>> {
        (self.dependencies.len() == SECTIONS).then(|| betweenness::from_sums(graph, &self.dependencies))
    }

    /// As [`betweenness`](Self::betweenness).
    pub fn closeness(&self, graph: &Graph) -> Option<Closeness> {
        (self.arrivals.len() == SECTIONS).then(|| closeness::from_sums(graph, &self.arrivals))
    }
}
