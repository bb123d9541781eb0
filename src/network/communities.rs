//! What names a group of nodes: its leading members, and its words.

use rayon::prelude::*;

use super::distinctive_terms;
use super::{Network, Subject, View};
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::progress::Progress;

/// The nodes by community, and within each by the weight that they receive from it.
pub(crate) fn leaders_first(graph: &Graph, membership: &[u32]) -> Vec<NodeId> {
    let community = |node: NodeId| membership[node as usize];
    let mut received = vec![0.0_f64; graph.node_count()];
    let within = graph.outgoing().arcs().filter(|&(from, to, _)| community(from) == community(to));
    within.for_each(|(_, to, weight)| received[to as usize] += weight);
    let mut order: Vec<NodeId> = graph.nodes().collect();
    order.par_sort_by(|&a, &b| {
        community(a).cmp(&community(b)).then(received[b as usize].total_cmp(&received[a as usize]))
    });
    order
}

impl View<'_> {
    /// The most distinctive terms of each of `count` groups of the nodes of `network`: the view's, or a part of it.
    /// There are none unless the nodes are cases or parts that were read from documents.
    pub(crate) fn terms_of_groups(
        &self,
        network: &Network,
        membership: &[u32],
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Option<Vec<String>>> {
        let terms = match network.subject {
            Subject::Cases => {
                self.input.library().map(|it| distinctive_terms::of_cases(it, network, membership, count, progress))
            }
            Subject::Parts => {
                self.input.corpus()?.map(|it| distinctive_terms::of_parts(it, network, membership, count, progress))
            }
            _ => None,
        };
        terms.transpose()
    }
}
