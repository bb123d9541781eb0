//! A card: what the sources say of one case.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::cite::Voice;
use crate::cite::treatment::Treatment;
use crate::corpus::totals::Count;
use crate::corpus::{AuthorityId, Corpus, Library, StoredCorpus};
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::input::Input;
use crate::metrics;
use crate::network::parts::{PartLevel, containing_id};
use crate::network::{self, CaseMention, CitationEvidence, Evidence, Network};
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::text::one_line;
use crate::util::words::counted;
use crate::write::{Card, CardEntry, Relation};

/// A case's names and rank, any sign that it or its authorities were overruled, who cites it, and what it cites.
///
/// # Errors
/// If `name`, which is an id, a citation or a name, fits several cases or parts, or none.
pub fn card(input: &Input, name: &str, progress: &dyn Progress) -> Result<Card> {
    let mut network = NetworkOptions::default();
    let has_acts = input.totals().is_some_and(|totals| totals.get(&Count::Acts) > 0);
    if let Some(stored) = network.whole_file(input).filter(|_| !has_acts)
        && let Some(case) = network::find_in_file(stored, name)?
    {
        return in_file(stored, case, progress);
    }
    // Among judgments, a part's name chooses the network of parts.
    let acts = if has_acts { input.corpus()? } else { None };
    let containing_part = acts.filter(|it| it.document(name).is_none()).and_then(|it| containing_id(it, name));
    network.kind = Some(if containing_part.is_some() { NetworkKind::Parts } else { network.kind_for(input) });
    if network.kind == Some(NetworkKind::Parts)
        && let Some(corpus) = input.corpus()?
    {
        let id = containing_part.as_deref().unwrap_or(name);
        let is_paragraph = id.rsplit('#').next().is_some_and(|id| id.contains('.'));
        network.level = is_paragraph.then_some(PartLevel::Paragraph);
        let view = View::new(input, &network, progress)?;
        return super::part_card::card(&view, corpus, view.find(name)?);
    }
    let view = View::new(input, &NetworkOptions { unweighted: !input.has_documents(), ..network }, progress)?;
    let case = view.find(name)?;
    let standing = Standing {
        places: view.cache.get_or_make("places", progress, || places(&view.network.graph()))[case as usize],
        nodes: view.network.nodes.len(),
        documents: input.totals().map(|totals| totals.get(&Count::Documents)),
    };
    CardBuilder::new(&view.network, input.corpus()?).card(case, &standing)
}

/// The same card, from only those cases of a corpus file that can bear on it.
fn in_file(stored: &Arc<StoredCorpus>, case: AuthorityId, progress: &dyn Progress) -> Result<Card> {
    let mut near = BTreeSet::from_iter(stored.citing(case, true)?.into_iter().chain([case]));
    for cited in stored.cited_by(case, true)? {
        near.extend(stored.overruling(cited)?.into_iter().flatten().chain([cited]));
    }
    let corpus = stored.load_only(&Vec::from_iter(near))?;
    let network = network::citations(&corpus, progress)?;
    let by_number = stored.cache().try_get_or_make("places", progress, || {
        let (whole, numbers) = network::citations_in_file(stored)?;
        let mut by_number = vec![[0; 2]; stored.case_limit()];
        numbers.into_iter().zip(places(&whole.graph())).for_each(|(case, places)| by_number[case as usize] = places);
        Ok(by_number)
    })?;
    let totals = stored.totals();
    let standing = Standing {
        places: by_number[case as usize],
        nodes: totals.held() + totals.get(&Count::OnlyCited),
        documents: Some(totals.get(&Count::Documents)),
    };
    let node = corpus.numbering().and_then(|numbering| numbering.position(case)).expect("the case was loaded");
    CardBuilder::new(&network, Some(&corpus)).card(node, &standing)
}

/// What a card says that depends on all of the sources.
struct Standing {
    places: [u32; 2],
    nodes: usize,
    documents: Option<usize>,
}

/// Each node's place by times cited and by PageRank, from 1. Equals share a place.
fn places(graph: &Graph) -> Vec<[u32; 2]> {
    let cited = metrics::in_degree(graph).into_iter().map(|count| count as f64).collect();
    let [cited, pagerank] = [cited, metrics::pagerank(graph)].map(|scores: Vec<f64>| metrics::places(&scores));
    cited.into_iter().zip(pagerank).map(<[u32; 2]>::from).collect()
}

struct CardBuilder<'a> {
    network: &'a Network,
    evidence: Option<(&'a Corpus, CitationEvidence<'a>)>,
}

impl<'a> CardBuilder<'a> {
    fn new(network: &'a Network, corpus: Option<&'a Corpus>) -> Self {
        Self { network, evidence: corpus.map(|corpus| (corpus, CitationEvidence::new(corpus))) }
    }

    fn card(&self, case: NodeId, standing: &Standing) -> Result<Card> {
        let mut entries = self.overrulings(case)?;
        for &cited in self.network.graph().outgoing().neighbours(case) {
            entries.extend(self.reliance_on_overruled(case, cited)?);
        }
        entries.extend(self.links(case, Relation::CitedBy)?);
        entries.extend(self.links(case, Relation::Cites)?);
        entries.sort_by_key(|entry| entry.relation);
        let node = self.network.node(case);
        let given = |count| format!("the {} given show", counted(count, "document"));
        let scope = standing.documents.map_or("this network shows".into(), given);
        Ok(Card {
            id: node.id.clone(),
            title: node.label_with_year(),
            facts: self.facts(case, standing),
            entries,
            caveat: format!("This is only what {scope}. Other decisions may have changed the law."),
        })
    }

    fn id(&self, node: NodeId) -> &'a str {
        &self.network.node(node).id
    }

    fn mentions(&self, source: NodeId, target: NodeId) -> Result<&[CaseMention<'a>]> {
        self.evidence.as_ref().map_or(Ok(&[]), |(_, index)| index.all(self.id(source), self.id(target)))
    }

    fn best(&self, source: NodeId, target: NodeId, layer: Option<&str>) -> Result<Option<CaseMention<'a>>> {
        self.evidence.as_ref().map_or(Ok(None), |(_, index)| index.best(self.id(source), self.id(target), layer))
    }

    fn facts(&self, case: NodeId, standing: &Standing) -> Vec<(&'static str, String)> {
        let (node, [by_citations, by_pagerank]) = (self.network.node(case), standing.places);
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
        let all = counted(standing.nodes, self.network.subject.noun());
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
        found: Option<CaseMention<'a>>,
    ) -> Result<CardEntry> {
        let (opinion, document, sentence) = match found.zip(self.evidence.as_ref()) {
            Some((found, (corpus, _))) => {
                let Evidence { document, sentence } = found.evidence(corpus)?;
                let id = corpus.entries()[document].metadata.id.clone();
                (found.reading.voice.as_str(), id, one_line(&corpus.text(document)?[sentence]))
            }
            None => Default::default(),
        };
        let (node, treatment) = (self.network.node(other), treatment.to_owned());
        Ok(CardEntry {
            relation,
            id: node.id.clone(),
            label: node.label_with_year(),
            treatment,
            opinion,
            document,
            sentence,
        })
    }

    /// The edges into or out of a case: by layer, the last first, and then by date.
    fn links(&self, case: NodeId, relation: Relation) -> Result<Vec<CardEntry>> {
        let mut entries = Vec::new();
        for layer in self.network.layers.layers().iter().rev() {
            let edges = if relation == Relation::Cites { layer.graph.outgoing() } else { layer.graph.incoming() };
            let mut others = edges.neighbours(case).to_vec();
            others.sort_by_key(|&other| self.network.node(other).date);
            for other in others {
                let (source, target) = if relation == Relation::Cites { (case, other) } else { (other, case) };
                // That a case is also merely cited adds nothing to its being followed or overruled.
                if layer.name != Treatment::Cited.as_str()
                    || self.best(source, target, None)?.is_none_or(|it| it.reading.treatment == Treatment::Cited)
                {
                    let found = self.best(source, target, Some(&layer.name))?;
                    entries.push(self.entry(relation, other, &layer.name, found)?);
                }
            }
        }
        Ok(entries)
    }

    /// The decisions that overrule a case or, if there is none, the first that reports it as overruled.
    fn overrulings(&self, case: NodeId) -> Result<Vec<CardEntry>> {
        let (overruled, layers) = (Treatment::Overruled.as_str(), self.network.layers.layers());
        let layer = layers.iter().find(|layer| layer.name == overruled);
        let by = layer.map_or(&[][..], |layer| layer.graph.incoming().neighbours(case));
        if !by.is_empty() {
            let entry =
                |&other| self.entry(Relation::OverruledBy, other, overruled, self.best(other, case, Some(overruled))?);
            return by.iter().map(entry).collect();
        }
        for &other in BTreeSet::from_iter(layers.iter().flat_map(|layer| layer.graph.incoming().neighbours(case))) {
            if let Some(&found) = self.mentions(other, case)?.iter().find(|it| it.reading.is_reported_overruled) {
                let treatment = found.reading.treatment.as_str();
                return Ok(vec![self.entry(Relation::ReportedOverruledIn, other, treatment, Some(found))?]);
            }
        }
        Ok(Vec::new())
    }

    /// A warning if the court in `case` cites an overruled case without rejecting it or noting that it was overruled.
    fn reliance_on_overruled(&self, case: NodeId, cited: NodeId) -> Result<Option<CardEntry>> {
        let supports = |name: &str| {
            [Treatment::Cited, Treatment::Applied, Treatment::Followed].iter().any(|kind| kind.as_str() == name)
        };
        let layers = self.network.layers.layers().iter().filter(|layer| layer.graph.has_edge(case, cited));
        let strongest = layers.clone().next_back().filter(|_| layers.clone().all(|layer| supports(&layer.name)));
        let Some(strongest) = strongest else { return Ok(None) };
        let mentions = self.mentions(case, cited)?;
        let is_aware = mentions.iter().any(|it| it.reading.is_reported_overruled);
        let of_court = mentions.iter().copied().filter(|it| it.reading.voice == Voice::Majority && !is_aware);
        let found = of_court.min_by_key(|it| Reverse(it.reading.treatment));
        if self.evidence.is_some() && found.is_none() || self.overrulings(cited)?.is_empty() {
            return Ok(None);
        }
        let treatment = found.map_or(strongest.name.as_str(), |found| found.reading.treatment.as_str());
        let relation =
            if treatment == Treatment::Cited.as_str() { Relation::CitesOverruled } else { Relation::LeansOnOverruled };
        self.entry(relation, cited, treatment, found).map(Some)
    }
}
