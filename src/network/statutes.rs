//! Which cases cite which provisions, and which acts those belong to.

use std::collections::BTreeSet;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Evidence, Network, Node, NodeKind, Subject};
use crate::corpus::{Corpus, DocumentId};
use crate::error::Result;
use crate::graph::{Direction, Graph, Layer, Multilayer, NodeId};
use crate::progress::Progress;

/// The held cases, then the provisions, then their acts. The layer `cites` leads from a case to a provision, weighted
/// by the number of mentions, and `part-of` from a provision to its act.
///
/// # Errors
/// If the corpus file is damaged.
pub fn statutes(corpus: &Corpus, progress: &dyn Progress) -> Result<Network> {
    corpus.cache().try_get_or_make("statute network", progress, || of_mentions(corpus, progress))
}

fn of_mentions(corpus: &Corpus, progress: &dyn Progress) -> Result<Network> {
    progress.start("Finding statutes", 1);
    let statutes = corpus.statutes()?;
    let (cases, provisions) = (corpus.held(), statutes.provisions());
    progress.advance(1);
    let acts = Vec::from_iter(provisions.iter().map(|provision| provision.act.as_str()).collect::<BTreeSet<_>>());
    let node = |id: &str, kind| Node { id: id.to_owned(), kind, ..Node::default() };
    let mut nodes: Vec<Node> = cases.iter().map(super::citations::node).collect();
    nodes.extend(provisions.iter().map(|provision| node(&provision.id, NodeKind::Provision)));
    nodes.extend(acts.iter().map(|act| node(act, NodeKind::Act)));

    let provision_node = |provision: usize| (cases.len() + provision) as NodeId;
    let act_node = |act: &str| provision_node(provisions.len() + acts.partition_point(|&other| other < act));
    let mut cites = Vec::new();
    for (case, authority) in (0..).zip(cases) {
        let cited = |copy| statutes.mentions(copy).iter().filter_map(|cite| Some((cite.provision?, cite)));
        let mentions = authority.texts.iter().flat_map(|copies| crate::corpus::fullest_mentions(copies, cited));
        cites.extend(mentions.map(|(provision, mentions)| (case, provision_node(provision), mentions.len() as f64)));
    }
    let part_of = provisions.iter().enumerate().map(|(at, cited)| (provision_node(at), act_node(&cited.act), 1.0));
    let layer = |name: &str, edges: Vec<_>| Layer {
        name: name.to_owned(),
        graph: Graph::from_weighted_edges(nodes.len(), Direction::Directed, edges),
    };
    let layers = Multilayer::new(nodes.len(), vec![layer("cites", cites), layer("part-of", part_of.collect())]);
    Ok(Network { subject: Subject::Statutes, nodes, layers, measures_use_weights: false })
}

/// The first sentence behind each edge of a statute network.
#[derive(Debug)]
pub struct StatuteEvidence<'c>(HashMap<(&'c str, &'c str), Evidence>);

impl<'c> StatuteEvidence<'c> {
    /// Indexes the mentions that lead to a provision.
    pub fn new(corpus: &'c Corpus) -> Result<Self> {
        let statutes = corpus.statutes()?;
        let documents: Vec<DocumentId> = corpus.held().iter().flat_map(|case| case.texts.concat()).collect();
        let of_document = |&document: &DocumentId| -> Result<Vec<(usize, Evidence)>> {
            let mentions = statutes.mentions(document);
            if mentions.is_empty() {
                return Ok(Vec::new());
            }
            let (text, readings) = (corpus.text(document)?, corpus.statute_readings(document)?);
            let found = mentions.iter().zip(readings).filter_map(|(statute, reading)| {
                Some((statute.provision?, Evidence::within(&text, document, &statute.mention.span, &reading.passage)))
            });
            Ok(found.collect())
        };
        let mut first = HashMap::default();
        for (place, evidence) in
            documents.par_iter().map(of_document).collect::<Result<Vec<_>>>()?.into_iter().flatten()
        {
            let case = corpus.authorities()[corpus.entries()[evidence.document].case as usize].id.as_str();
            let provision = &statutes.provisions()[place];
            for edge in [(case, provision.id.as_str()), (&provision.id, &provision.act)] {
                first.entry(edge).or_insert_with(|| evidence.clone());
            }
        }
        Ok(Self(first))
    }

    /// The sentence behind the edge between the nodes with these ids, whichever way it leads.
    pub fn between(&self, a: &'c str, b: &'c str) -> Option<Evidence> {
        self.0.get(&(a, b)).or_else(|| self.0.get(&(b, a))).cloned()
    }
}
