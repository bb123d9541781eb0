//! A card: what the sources say of one case.

use std::collections::BTreeSet;

use crate::cite::Voice;
use crate::cite::treatment::{Reading, Treatment};
use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::input::Input;
use crate::metrics;
use crate::network::parts::{PartLevel, containing_id};
use crate::network::{CitationEvidence, Evidence, Network};
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::shelf::Shelf;
use crate::text::one_line;
use crate::util::words::counted;
use crate::write::{Card, CardEntry, Relation};

/// A case's names and rank, any sign that it or its authorities were overruled, who cites it, and what it cites.
///
/// # Errors
/// If `name`, which is an id, a citation or a name, fits several cases or parts, or none.
pub fn card(input: &Input, name: &str, progress: &dyn Progress) -> Result<Card> {
    let mut network = NetworkOptions::default();
    // Among judgments, a part's name chooses the network of parts.
    let corpus = input.corpus().filter(|corpus| corpus.document(name).is_none());
    let containing_part = corpus.and_then(|corpus| containing_id(corpus, name));
    network.kind = Some(if containing_part.is_some() { NetworkKind::Parts } else { network.kind_for(input) });
    if let (NetworkKind::Parts, Some(corpus)) = (network.kind_for(input), input.corpus()) {
        let id = containing_part.as_deref().unwrap_or(name);
        let is_paragraph = id.rsplit('#').next().is_some_and(|id| id.contains('.'));
        network.level = is_paragraph.then_some(PartLevel::Paragraph);
        let view = View::new(input, &network, progress)?;
        return Ok(super::part_card::card(&view, corpus, view.find(name)?));
    }
    let view = View::new(input, &NetworkOptions { unweighted: input.corpus().is_none(), ..network }, progress)?;
    let (case, graph) = (view.find(name)?, view.graph_to_browse(progress));
    let places = view.cache.get_or_make("places", progress, || places(&graph));
    let evidence = input.corpus().map(|corpus| (corpus, CitationEvidence::new(corpus)));
    let builder = CardBuilder { network: &view.network, evidence };
    let mut entries = builder.overrulings(case);
    entries.extend(
        graph.outgoing().neighbours(case).iter().filter_map(|&cited| builder.reliance_on_overruled(case, cited)),
    );
    entries.extend(builder.links(case, Relation::CitedBy));
    entries.extend(builder.links(case, Relation::Cites));
    entries.sort_by_key(|entry| entry.relation);
    let node = view.network.node(case);
    let scope = input.corpus().map_or("this network shows".into(), |corpus| {
        format!("the {} given show", counted(corpus.entries().len(), "document"))
    });
    Ok(Card {
        id: node.id.clone(),
        title: node.label_with_year(),
        facts: builder.facts(case, places[case as usize]),
        entries,
        caveat: format!("This is only what {scope}. Other decisions may have changed the law."),
    })
}

/// Each node's place by times cited and by PageRank, from 1. Equals share a place.
fn places(graph: &Graph) -> Shelf<[u32; 2]> {
    let cited = metrics::in_degree(graph).into_iter().map(|count| count as f64).collect();
    let [cited, pagerank] = [cited, metrics::pagerank(graph)].map(|scores: Vec<f64>| metrics::places(&scores));
    cited.into_iter().zip(pagerank).map(<[u32; 2]>::from).collect()
}

struct CardBuilder<'a> {
    network: &'a Network,
    evidence: Option<(&'a Corpus, CitationEvidence<'a>)>,
}

impl<'a> CardBuilder<'a> {
    fn id(&self, node: NodeId) -> &'a str {
        &self.network.node(node).id
    }

    fn facts(&self, case: NodeId, [by_citations, by_pagerank]: [u32; 2]) -> Vec<(&'static str, String)> {
        let node = self.network.node(case);
        let corpus = self.evidence.as_ref().map(|evidence| evidence.0);
        let authority = corpus.and_then(|corpus| Some(&corpus.authorities()[corpus.authority(&node.id)? as usize]));
        let files = corpus.zip(authority).map(|(corpus, authority)| {
            let origins = authority
                .texts
                .concat()
                .into_iter()
                .map(|document| corpus.entries()[document].metadata.origin.display().to_string());
            if authority.is_held() {
                origins.collect::<Vec<_>>().join("; ")
            } else {
                "none: it is only cited, so what it cites is unknown".into()
            }
        });
        let all = counted(self.network.nodes.len(), self.network.subject.noun());
        let facts = [
            ("citations", Some(node.citations.join("; "))),
            ("court", authority.and_then(|authority| authority.court.clone())),
            (
                "date",
                node.date
                    .map(|date| date.to_string())
                    .or(node.years.map(|(first, last)| format!("between {first} and {last}, by its volume"))),
            ),
            ("documents", files),
            ("rank", Some(format!("of {all}, number {by_citations} by times cited and {by_pagerank} by PageRank"))),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value.filter(|value| !value.is_empty())?))).collect()
    }

    fn entry(
        &self,
        relation: Relation,
        other: NodeId,
        treatment: &str,
        found: Option<(&Reading, Evidence)>,
    ) -> CardEntry {
        let (node, found) = (self.network.node(other), found.zip(self.evidence.as_ref()));
        let source = found.map(|((reading, Evidence { document, sentence }), (corpus, _))| {
            (
                reading.voice.as_str(),
                corpus.entries()[document].metadata.id.clone(),
                one_line(&corpus.text(document)[sentence]),
            )
        });
        let (opinion, document, sentence) = source.unwrap_or_default();
        CardEntry {
            relation,
            id: node.id.clone(),
            label: node.label_with_year(),
            treatment: treatment.to_owned(),
            opinion,
            document,
            sentence,
        }
    }

    /// The edges into or out of a case: by layer, the last first, and then by date.
    fn links(&self, case: NodeId, relation: Relation) -> Vec<CardEntry> {
        let mut entries = Vec::new();
        for layer in self.network.layers.layers().iter().rev() {
            let edges = if relation == Relation::Cites { layer.graph.outgoing() } else { layer.graph.incoming() };
            let mut others = edges.neighbours(case).to_vec();
            others.sort_by_key(|&other| self.network.node(other).date);
            for other in others {
                let (source, target) = if relation == Relation::Cites { (case, other) } else { (other, case) };
                // That a case is also merely cited adds nothing to its being followed or overruled.
                let strongest =
                    self.evidence.as_ref().and_then(|(_, index)| index.best(self.id(source), self.id(target), None));
                if layer.name != Treatment::Cited.as_str()
                    || strongest.is_none_or(|(reading, _)| reading.treatment == Treatment::Cited)
                {
                    let found = self
                        .evidence
                        .as_ref()
                        .and_then(|(_, index)| index.best(self.id(source), self.id(target), Some(&layer.name)));
                    entries.push(self.entry(relation, other, &layer.name, found));
                }
            }
        }
        entries
    }

    /// The decisions that overrule a case or, if there is none, the first that reports it as overruled.
    fn overrulings(&self, case: NodeId) -> Vec<CardEntry> {
        let overruled = Treatment::Overruled.as_str();
        let layer = self.network.layers.layers().iter().find(|layer| layer.name == overruled);
        let by = layer.into_iter().flat_map(|layer| layer.graph.incoming().neighbours(case));
        let index = self.evidence.as_ref().map(|evidence| &evidence.1);
        let best = |other| index.and_then(|index| index.best(self.id(other), self.id(case), Some(overruled)));
        let acts: Vec<CardEntry> =
            by.map(|&other| self.entry(Relation::OverruledBy, other, overruled, best(other))).collect();
        let report = |&other: &NodeId| {
            let found = index?.all(self.id(other), self.id(case)).find(|(reading, _)| reading.is_reported_overruled)?;
            Some(self.entry(Relation::ReportedOverruledIn, other, found.0.treatment.as_str(), Some(found)))
        };
        if !acts.is_empty() {
            return acts;
        }
        let citing = self.network.layers.layers().iter().flat_map(|layer| layer.graph.incoming().neighbours(case));
        BTreeSet::from_iter(citing).into_iter().find_map(report).into_iter().collect()
    }

    /// A warning if the court in `case` cites an overruled case without rejecting it or noting that it was overruled.
    fn reliance_on_overruled(&self, case: NodeId, cited: NodeId) -> Option<CardEntry> {
        let supports = |name: &str| {
            [Treatment::Cited, Treatment::Applied, Treatment::Followed].iter().any(|kind| kind.as_str() == name)
        };
        let layers = self.network.layers.layers().iter().filter(|layer| layer.graph.has_edge(case, cited));
        let strongest = layers.clone().next_back().filter(|_| layers.clone().all(|layer| supports(&layer.name)))?;
        let found = match &self.evidence {
            Some((_, index)) => {
                let (source, target) = (self.id(case), self.id(cited));
                let is_aware = index.all(source, target).any(|(reading, _)| reading.is_reported_overruled);
                let of_court =
                    index.all(source, target).filter(|(reading, _)| reading.voice == Voice::Majority && !is_aware);
                Some(of_court.min_by_key(|(reading, _)| std::cmp::Reverse(reading.treatment))?)
            }
            None => None,
        };
        let treatment = found.as_ref().map_or(strongest.name.as_str(), |found| found.0.treatment.as_str());
        let relation =
            if treatment == Treatment::Cited.as_str() { Relation::CitesOverruled } else { Relation::LeansOnOverruled };
        (!self.overrulings(cited).is_empty()).then(|| self.entry(relation, cited, treatment, found))
    }
}
