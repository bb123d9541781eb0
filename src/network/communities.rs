//! What names a group of nodes: its leading members, and its words.

use rayon::prelude::*;

use super::distinctive_terms::distinctive;
use super::{Network, Subject, View};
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
    ) -> Option<Vec<String>> {
        let corpus = self.input.corpus().filter(|_| matches!(network.subject, Subject::Cases | Subject::Parts))?;
        Some(distinctive(corpus, network, membership, count, progress))
    }
}
