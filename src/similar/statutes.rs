//! The provisions that each case cites, and the cosine between them.

use std::collections::BTreeMap;

use super::profiles::{Profile, Profiles};
use crate::corpus::{AuthorityId, Corpus, Draft};
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::{self, Network, NodeKind};
use crate::progress::{Progress, Silent};
use crate::store::Cache;

/// What the nodes and drafts of a collection cite, as nodes of the corpus's network of statutes.
#[derive(Debug)]
pub(super) struct Provisions {
    pub network: Network,
    /// For each node and draft, its provisions in order, each with its number of mentions.
    pub cited: Vec<Profile>,
    known: usize,
    cache: Cache,
}

impl Provisions {
    /// `cases` gives the authority that each node is, and `cache` is keyed by those nodes.
    pub fn new(
        corpus: &Corpus,
        cases: impl ExactSizeIterator<Item = Option<AuthorityId>>,
        drafts: &[Draft],
        cache: &Cache,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (network, first_provision, known) =
            (network::statutes(corpus, progress)?, corpus.held_count(), cases.len());
        let mut cited: Vec<Profile> = cache.get_or_make("provisions", progress, || {
            let edges = network.layers.flatten();
            let of_node = |case: Option<AuthorityId>| {
                let case = case.filter(|&case| (case as usize) < first_provision);
                case.map_or_else(Profile::new, |case| edges.outgoing().weighted(case).collect())
            };
            cases.map(of_node).collect()
        });
        if !drafts.is_empty() {
            let of_draft = |mentions: Vec<usize>| {
                sum_by_node(mentions.into_iter().map(|place| ((first_provision + place) as NodeId, 1.0)))
            };
            cited.extend(corpus.statutes()?.in_drafts(drafts).into_iter().map(of_draft));
        }
        Ok(Self { cited, known, network, cache: cache.clone() })
    }

    pub fn is_provision(&self, node: NodeId) -> bool {
        self.network.node(node).kind == NodeKind::Provision
    }

    /// Each provision and each act counts by the logarithm of its mentions, and for more the fewer cases cite it.
    pub fn profiles(&self) -> Profiles {
        let weighed = |mut profile: Profile, idfs: &Vec<f64>| {
            profile.iter_mut().for_each(|(cited, value)| *value = (1.0 + value.ln()) * idfs[*cited as usize]);
            profile
        };
        let (profiles, idfs) = self.cache.get_or_make("statute profiles", &Silent, || {
            let counts: Vec<Profile> = (0..self.known).map(|node| self.with_acts(node)).collect();
            let mut citing = vec![0.0; self.network.nodes.len()];
            counts.iter().flatten().for_each(|&(cited, _)| citing[cited as usize] += 1.0);
            let all = counts.iter().filter(|profile| !profile.is_empty()).count() as f64;
            let idfs = citing.into_iter().map(|citing| (1.0 + all.max(1.0) / f64::max(citing, 1.0)).ln()).collect();
            (Profiles::new(counts.into_iter().map(|profile| weighed(profile, &idfs)).collect()), idfs)
        });
        profiles.with_drafts((self.known..self.cited.len()).map(|draft| weighed(self.with_acts(draft), &idfs)))
    }

    /// The one act that a provision is part of.
    pub fn acts_of(&self, provision: NodeId) -> impl Iterator<Item = NodeId> {
        self.network.layers.layers().iter().flat_map(move |layer| layer.graph.outgoing().neighbours(provision)).copied()
    }

    /// The mentions of each provision and each act by a node or a draft.
    fn with_acts(&self, item: usize) -> Profile {
        let with_act = |&(provision, count): &(NodeId, f64)| {
            self.acts_of(provision).chain([provision]).map(move |cited| (cited, count))
        };
        sum_by_node(self.cited[item].iter().flat_map(with_act))
    }
}

/// The sum for each node, in order.
pub(super) fn sum_by_node(entries: impl Iterator<Item = (NodeId, f64)>) -> Profile {
    let mut sums: BTreeMap<NodeId, f64> = BTreeMap::new();
    entries.for_each(|(node, value)| *sums.entry(node).or_default() += value);
    sums.into_iter().collect()
}
