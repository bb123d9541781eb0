//! A card: what the sources say of one case.

mod cited_for;
mod part;
mod provision;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::cite::Voice;
use crate::cite::treatment::{Treatment, citator};
use crate::corpus::totals::Count;
use crate::corpus::{Authority, AuthorityId, Corpus, Library, StoredCorpus};
use crate::error::Result;
use crate::graph::{Graph, NodeId};
use crate::input::Input;
use crate::metrics;
use crate::network::parts::{PartLevel, containing_id};
use crate::network::{self, CaseMention, CitationEvidence, Fall, Network};
use crate::network::{NetworkKind, NetworkOptions, View};
use crate::progress::Progress;
use crate::similar::summary::{opinions_of, summary};
use crate::text::one_line;
use crate::util::words::counted;
use crate::write::{Card, CardEntry, Relation};

/// The sentences of a case's summary that head its card.
const SUMMARY: usize = 2;

/// A case's names and rank, any sign that it or its authorities have fallen, its history, who cites it, and what it cites.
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
        return part::card(&view, corpus, view.find(name)?);
    }
    let view = View::new(input, &NetworkOptions { unweighted: !input.has_documents(), ..network }, progress)?;
    let case = match (view.find(name), input.corpus()?) {
        (Err(error), Some(corpus)) => return provision::card(corpus, network::find_provision(corpus, name, error)?),
        (case, _) => case?,
    };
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
    near.extend(stored.appeals_around(case)?);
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

/// "5 cases: 1 overruled, 4 cited". A case counts once, under the first of its entries, which is the gravest.
fn by_treatment(citing: &[CardEntry]) -> String {
    let mut seen = BTreeSet::new();
    let first = Vec::from_iter(citing.iter().filter(|entry| seen.insert(&entry.id)));
    let counts =
        first.chunk_by(|a, b| a.treatment == b.treatment).map(|same| format!("{} {}", same.len(), same[0].treatment));
    let colon = if first.is_empty() { "" } else { ": " };
    format!("{}{colon}{}", counted(first.len(), "case"), Vec::from_iter(counts).join(", "))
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
        let mut entries = self.warnings(case, Treatment::Overruled)?;
        entries.extend(self.warnings(case, Treatment::Reversed)?);
        entries.extend(self.appeals(case, Relation::AppealedTo)?);
        entries.extend(self.appeals(case, Relation::AppealFrom)?);
        for &cited in self.network.graph().outgoing().neighbours(case) {
            entries.extend(self.reliance_on_overruled(case, cited)?);
        }
        let citing = self.links(case, Relation::CitedBy)?;
        let counts = by_treatment(&citing);
        entries.extend(citing);
        if let Some((corpus, evidence)) = &self.evidence {
            entries.extend(cited_for::entries(corpus, self.network, evidence, case)?);
        }
        entries.extend(self.links(case, Relation::Cites)?);
        self.add_citator(case, &mut entries)?;
        entries.sort_by_key(|entry| entry.relation);
        let opinions = self.authority(case).map(|(corpus, case)| opinions_of(corpus, case)).transpose()?;
        let sentences = summary(&opinions.unwrap_or_default(), SUMMARY);
        let summary = (!sentences.is_empty()).then(|| ("summary", sentences.join(" … ")));
        let node = self.network.node(case);
        let given = |count| format!("the {} given show", counted(count, "document"));
        let scope = standing.documents.map_or("this network shows".into(), given);
        Ok(Card {
            id: node.id.clone(),
            title: node.label_with_year(),
            facts: summary.into_iter().chain([("cited by", counts)]).chain(self.facts(case, standing)?).collect(),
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

    fn authority(&self, case: NodeId) -> Option<(&'a Corpus, &'a Authority)> {
        let corpus = self.evidence.as_ref()?.0;
        Some((corpus, &corpus.authorities()[corpus.authority(self.id(case))? as usize]))
    }

    fn facts(&self, case: NodeId, standing: &Standing) -> Result<Vec<(&'static str, String)>> {
        let (node, [by_citations, by_pagerank]) = (self.network.node(case), standing.places);
        let outcome = self.authority(case).map(|(corpus, authority)| corpus.outcome(authority)).transpose()?.flatten();
        let files = self.authority(case).map(|(corpus, authority)| {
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
            ("court", self.authority(case).and_then(|(_, authority)| authority.court.clone())),
            (
                "date",
                node.date
                    .map(|date| date.to_string())
                    .or(node.years.map(|(first, last)| format!("between {first} and {last}, by its volume"))),
            ),
            ("outcome", outcome.map(|found| found.0.as_str().to_owned())),
            ("documents", files),
            ("rank", Some(format!("of {all}, number {by_citations} by times cited and {by_pagerank} by PageRank"))),
        ];
        Ok(facts.into_iter().filter_map(|(name, value)| Some((name, value.filter(|it| !it.is_empty())?))).collect())
    }

    fn entry(
        &self,
        relation: Relation,
        other: NodeId,
        treatment: &str,
        found: Option<CaseMention<'a>>,
    ) -> Result<CardEntry> {
        let node = self.network.node(other);
        let entry = CardEntry::new(relation, &node.id, node.label_with_year(), treatment);
        let Some((found, (corpus, _))) = found.zip(self.evidence.as_ref()) else { return Ok(entry) };
        let ([sentence, place], document) =
            (found.evidence(corpus)?.quoted(corpus)?, &corpus.entries()[found.document]);
        Ok(CardEntry {
            opinion: found.reading.voice.as_str(),
            document: document.metadata.id.clone(),
            sentence,
            place,
            ..entry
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

    fn layer(&self, treatment: Treatment) -> Option<&'a Graph> {
        self.network.layers.layers().iter().find(|layer| layer.name == treatment.as_str()).map(|layer| &layer.graph)
    }

    /// The decisions that overrule or reverse a case or, if there is none, the first that reports such a `fall`.
    fn warnings(&self, case: NodeId, fall: Treatment) -> Result<Vec<CardEntry>> {
        let (done, reported) = match fall {
            Treatment::Overruled => (Relation::OverruledBy, Relation::ReportedOverruledIn),
            _ => (Relation::ReversedBy, Relation::ReportedReversedIn),
        };
        let entry = |Fall { by, is_reported, mention }| {
            let treatment = mention.map_or(fall, |it: CaseMention<'a>| it.reading.treatment);
            self.entry(if is_reported { reported } else { done }, by, treatment.as_str(), mention)
        };
        network::falls(self.network, self.evidence.as_ref().map(|it| &it.1), case, fall)?
            .into_iter()
            .map(entry)
            .collect()
    }

    /// The chain of appeals above a case or below it, the nearest first. Each label is what the higher court did.
    fn appeals(&self, case: NodeId, relation: Relation) -> Result<Vec<CardEntry>> {
        let (mut entries, mut reached, mut next) = (Vec::new(), vec![case], 0);
        while let Some(&step) = reached.get(next) {
            for treatment in [Treatment::Affirmed, Treatment::Reversed] {
                let Some(graph) = self.layer(treatment) else { continue };
                let edges = if relation == Relation::AppealedTo { graph.incoming() } else { graph.outgoing() };
                for &other in edges.neighbours(step) {
                    let (above, below) = if relation == Relation::AppealedTo { (other, step) } else { (step, other) };
                    if !reached.contains(&other) {
                        let found = self.best(above, below, Some(treatment.as_str()))?;
                        entries.push(self.entry(relation, other, treatment.as_str(), found)?);
                        reached.push(other);
                    }
                }
            }
            next += 1;
        }
        Ok(entries)
    }

    /// Adds the later cases that the citator of the case's own report lists.
    fn add_citator(&self, case: NodeId, entries: &mut Vec<CardEntry>) -> Result<()> {
        let Some((corpus, authority)) = self.authority(case) else { return Ok(()) };
        for document in authority.texts.iter().map(|copies| copies[0]) {
            let text = corpus.text(document)?;
            entries.extend(citator(&text).into_iter().map(|listed| CardEntry {
                relation: if listed.treatment == Treatment::Overruled {
                    Relation::OverruledBy
                } else {
                    Relation::CitedBy
                },
                id: listed.citation.clone(),
                label: listed.citation,
                treatment: listed.treatment.as_str().to_owned(),
                opinion: Voice::Reporter.as_str(),
                document: corpus.entries()[document].metadata.id.clone(),
                sentence: one_line(&text[listed.span]),
                place: String::new(),
            }));
        }
        Ok(())
    }

    /// A warning if the court in `case` cites an overruled case without rejecting it or noting that it was overruled.
    fn reliance_on_overruled(&self, case: NodeId, cited: NodeId) -> Result<Option<CardEntry>> {
        let mentions = self.mentions(case, cited)?;
        let found =
            mentions.iter().copied().filter(|it| it.is_of_court()).min_by_key(|it| Reverse(it.reading.treatment));
        let treatment = match self.evidence {
            Some(_) => found.map(|found| found.reading.treatment),
            None => Treatment::ALL.into_iter().rfind(|&it| self.layer(it).is_some_and(|it| it.has_edge(case, cited))),
        };
        let (relation, treatment) = match treatment {
            Some(treatment @ Treatment::Cited) => (Relation::CitesOverruled, treatment),
            Some(treatment @ (Treatment::Applied | Treatment::Followed)) => (Relation::LeansOnOverruled, treatment),
            _ => return Ok(None),
        };
        let is_aware = |it: &CaseMention<'_>| it.is_of_court() && it.reading.reported == Some(Treatment::Overruled);
        if mentions.iter().any(is_aware) || self.warnings(cited, Treatment::Overruled)?.is_empty() {
            return Ok(None);
        }
        self.entry(relation, cited, treatment.as_str(), found).map(Some)
    }
}
