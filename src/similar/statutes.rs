//! The provisions that each case cites, and the cosine between them.

use std::collections::BTreeMap;

use super::Collection;
use super::profiles::{Profile, Profiles};
use crate::corpus::Corpus;
use crate::graph::NodeId;
use crate::network::{self, Network, NodeKind};
use crate::progress::Progress;

/// What the nodes and drafts of a collection cite, as nodes of the corpus's network of statutes.
#[derive(Debug)]
pub(super) struct Provisions {
    pub network: Network,
    /// For each node and draft, its provisions in order, each with its number of mentions.
    pub cited: Vec<Profile>,
    known: usize,
}

impl Provisions {
    pub fn new(collection: &Collection<'_>, corpus: &Corpus, progress: &dyn Progress) -> Self {
        let network = network::statutes(corpus, progress);
        let (edges, first_provision) = (network.layers.flatten(), corpus.held().len());
        let of_node = |node: NodeId| {
            let case = collection.authority_of(node).filter(|&case| (case as usize) < first_provision);
            case.map_or_else(Profile::new, |case| edges.outgoing().weighted(case).collect())
        };
        let of_draft =
            |mentions: Vec<usize>| tally(mentions.into_iter().map(|own| ((first_provision + own) as NodeId, 1.0)));
        let drafts = corpus.statutes().in_drafts(collection.drafts()).into_iter().map(of_draft);
        let cited = collection.graph().nodes().map(of_node).chain(drafts).collect();
        Self { cited, known: collection.known(), network }
    }

    pub fn is_provision(&self, node: NodeId) -> bool {
        self.network.node(node).kind == NodeKind::Provision
    }

    /// Each provision and each act counts by the logarithm of its mentions, and for more the fewer cases cite it.
    pub fn profiles(&self) -> Profiles {
        let edges = self.network.layers.flatten();
        let with_act = |&(provision, count): &(NodeId, f64)| {
            let acts = edges.outgoing().neighbours(provision).iter().map(move |&act| (act, count));
            acts.chain([(provision, count)])
        };
        let mut profiles: Vec<Profile> = self.cited.iter().map(|own| tally(own.iter().flat_map(with_act))).collect();
        let mut citing = vec![0.0; edges.node_count()];
        profiles[..self.known].iter().flatten().for_each(|&(cited, _)| citing[cited as usize] += 1.0);
        let all = profiles[..self.known].iter().filter(|own| !own.is_empty()).count() as f64;
        for (cited, value) in profiles.iter_mut().flatten() {
            *value = (1.0 + value.ln()) * (1.0 + all.max(1.0) / f64::max(citing[*cited as usize], 1.0)).ln();
        }
        Profiles::new(profiles, self.known)
    }
}

/// The sum for each node, in order.
pub(super) fn tally(entries: impl Iterator<Item = (NodeId, f64)>) -> Profile {
    let mut sums: BTreeMap<NodeId, f64> = BTreeMap::new();
    entries.for_each(|(node, value)| *sums.entry(node).or_default() += value);
    sums.into_iter().collect()
}
