//! Each case's authority over time.

use rayon::prelude::*;

use crate::graph::NodeId;
use crate::metrics;
use crate::network::{Network, Subject};
use crate::progress::Progress;

const MAX_YEARS: i16 = 16;
const STEPS: [i16; 8] = [1, 2, 5, 10, 20, 25, 50, 100];

/// A lower score is a zero that the iteration has not quite reached.
const MIN_AUTHORITY: f64 = 1e-9;

pub(super) struct History {
    pub years: Vec<i16>,
    /// For each node, its place in each year from 1, or 0 where it has no authority.
    pub ranks: Vec<Vec<u32>>,
}

/// The places of the `kept` nodes by HITS authority, from the citations that had been made by the end of each year.
pub(super) fn of(network: &Network, kept: &[NodeId], progress: &dyn Progress) -> History {
    let graph = network.graph();
    let year = |node: NodeId| network.node(node).date.map(|date| date.year());
    let citing = || graph.nodes().filter(|&node| graph.outgoing().degree(node) > 0).filter_map(year);
    let is_of_citations = graph.is_directed() && matches!(network.subject, Subject::Cases | Subject::Listed);
    let years = match (citing().min(), citing().max()) {
        (Some(first), Some(last)) if is_of_citations && first < last => {
            let step = STEPS.into_iter().find(|step| (last - first) / step < MAX_YEARS).unwrap_or(1000);
            (first..last).filter(|year| year % step == 0).chain([last]).collect()
        }
        _ => Vec::new(),
    };
    progress.start("Following authority", years.len() as u64);
    let ranks_in = |&end: &i16| -> Vec<u32> {
        let then =
            graph.filter_edges(|from, to| year(from).is_some_and(|decided| decided <= end) && year(to) <= Some(end));
        let scores = metrics::hits(&then).ok().filter(|_| then.edge_count() > 0).map(|found| found.authority);
        progress.advance(1);
        let Some(scores) = scores else { return vec![0; kept.len()] };
        let places = metrics::places(&scores);
        kept.iter().map(|&node| if scores[node as usize] < MIN_AUTHORITY { 0 } else { places[node as usize] }).collect()
    };
    let by_year: Vec<Vec<u32>> = years.par_iter().map(ranks_in).collect();
    History { years, ranks: (0..kept.len()).map(|node| by_year.iter().map(|ranks| ranks[node]).collect()).collect() }
}
