//! Which cases the sources show to be overruled or reversed.

use std::collections::BTreeSet;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{CaseMention, CitationEvidence, Network};
use crate::cite::treatment::Treatment;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;

/// How the sources show that a case was overruled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overruling {
    /// This case overrules it.
    By(NodeId),
    /// A document says so, and the network has no edge from the case that did it.
    Reported,
}

impl Overruling {
    /// What to tell a reader of the overruled case.
    pub(crate) fn warning_by(self, name: impl FnOnce(NodeId) -> Result<String>) -> Result<String> {
        match self {
            Self::By(case) => Ok(format!("OVERRULED by {}", name(case)?)),
            Self::Reported => Ok("reported as OVERRULED".to_owned()),
        }
    }
}

/// For each node, any sign that it was overruled. Cutting layers or cases from the network hides none.
///
/// # Errors
/// If the corpus file is damaged, or the work is cancelled.
pub fn overrulings(
    network: &Network,
    corpus: Option<&Corpus>,
    progress: &dyn Progress,
) -> Result<Vec<Option<Overruling>>> {
    let mut said = HashSet::default();
    if let Some(corpus) = corpus {
        let fallen = corpus.cites(progress)?.iter().flatten().filter(|cite| cite.is_said_overruled);
        said.extend(fallen.map(|cite| corpus.authorities()[cite.case as usize].id.as_str()));
    }
    let mut layers = network.layers.layers().iter().chain(network.layers.unselected());
    let layer = layers.find(|layer| layer.name == Treatment::Overruled.as_str() && layer.graph.is_directed());
    let overruling = |(node, case): (NodeId, &super::Node)| {
        let by = layer.and_then(|layer| layer.graph.incoming().neighbours(node).first());
        by.map(|&case| Overruling::By(case)).or(said.contains(case.id.as_str()).then_some(Overruling::Reported))
    };
    Ok((0..).zip(&network.nodes).map(overruling).collect())
}

/// A decision that overrules or reverses a case, or says that another did.
pub(crate) struct Fall<'c> {
    pub by: NodeId,
    pub is_reported: bool,
    /// Where it says so, if there are documents.
    pub mention: Option<CaseMention<'c>>,
}

/// The decisions that do `fall` to a case or, if there is none, the first that reports it.
pub(crate) fn falls<'c>(
    network: &Network,
    evidence: Option<&CitationEvidence<'c>>,
    case: NodeId,
    fall: Treatment,
) -> Result<Vec<Fall<'c>>> {
    let (layers, id) = (network.layers.layers(), |node: NodeId| network.node(node).id.as_str());
    let done =
        layers.iter().filter(|layer| layer.name == fall.as_str()).flat_map(|it| it.graph.incoming().neighbours(case));
    let of = |&by: &NodeId| {
        let mention = evidence.map(|it| it.best(id(by), id(case), Some(fall.as_str()))).transpose()?.flatten();
        Ok(Fall { by, is_reported: false, mention })
    };
    let done: Vec<Fall<'c>> = done.map(of).collect::<Result<_>>()?;
    let Some(evidence) = evidence.filter(|_| done.is_empty()) else { return Ok(done) };
    for &by in BTreeSet::from_iter(layers.iter().flat_map(|layer| layer.graph.incoming().neighbours(case))) {
        if let Some(&found) = evidence.all(id(by), id(case))?.iter().find(|it| it.reading.reported == Some(fall)) {
            return Ok(vec![Fall { by, is_reported: true, mention: Some(found) }]);
        }
    }
    Ok(Vec::new())
}
