//! The decision and the sentence behind each warning that a case was overruled.

use super::quotes::Quotes;
use crate::cite::treatment::Treatment;
use crate::error::Result;
use crate::graph::NodeId;
use crate::network::{self, CaseMention, CitationEvidence, Network, Overruling, Subject, View};
use crate::progress::Progress;
use crate::write::page::PageWarning;

/// The warning of each of the `kept` nodes, if it has one.
pub(super) fn of(
    view: &View<'_>,
    kept: &[NodeId],
    quotes: &mut Quotes,
    progress: &dyn Progress,
) -> Result<Vec<Option<PageWarning>>> {
    let network = &view.network;
    let corpus = view.input.corpus()?.filter(|_| matches!(network.subject, Subject::Cases | Subject::Statutes));
    let (overrulings, evidence) = (network::overrulings(network, corpus, progress)?, corpus.map(CitationEvidence::new));
    let mut warning = |case: NodeId| {
        let Some(overruling) = overrulings[case as usize] else { return Ok(None) };
        let (source, mention) = match (overruling, &evidence) {
            (Overruling::By(source), Some(evidence)) => {
                let [from, to] = [source, case].map(|node| network.node(node).id.as_str());
                (Some(source), evidence.best(from, to, Some(Treatment::Overruled.as_str()))?)
            }
            (Overruling::By(source), None) => (Some(source), None),
            (Overruling::Reported, Some(evidence)) => first_report(network, evidence, case)?.unzip(),
            (Overruling::Reported, None) => (None, None),
        };
        let quote = mention.zip(corpus).map(|(mention, corpus)| {
            quotes.add_sentence(corpus, mention.evidence(corpus)?, Some(mention.reading.voice))
        });
        Ok(Some(PageWarning {
            reported: overruling == Overruling::Reported,
            source: source.and_then(|source| kept.iter().position(|&node| node == source)),
            name: source.map(|source| network.node(source).label_with_year()).unwrap_or_default(),
            year: source.and_then(|source| network.node(source).date).map(|date| date.year()),
            quote: quote.transpose()?,
        }))
    };
    kept.iter().map(|&case| warning(case)).collect()
}

/// The earliest case which says that `case` was overruled, and where it says so.
fn first_report<'c>(
    network: &Network,
    evidence: &CitationEvidence<'c>,
    case: NodeId,
) -> Result<Option<(NodeId, CaseMention<'c>)>> {
    let layers = network.layers.layers().iter().chain(network.layers.unselected());
    let mut citing: Vec<NodeId> = layers.flat_map(|layer| layer.graph.incoming().neighbours(case)).copied().collect();
    citing.sort_by_key(|&source| network.node(source).date);
    for source in citing {
        let mentions = evidence.all(&network.node(source).id, &network.node(case).id)?;
        if let Some(&report) = mentions.iter().find(|mention| mention.reading.reported == Some(Treatment::Overruled)) {
            return Ok(Some((source, report)));
        }
    }
    Ok(None)
}
