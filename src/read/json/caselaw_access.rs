//! The Caselaw Access Project's cases, as its static files and its former API give them.

use serde_json::Value;

use super::{list, scalar};
use crate::document::{Document, Extent, Jurisdiction, Metadata, PublisherLink};
use crate::read::dates::BadDates;
use crate::read::{html, paragraphs};

/// A document for each opinion. The first has the case's id and its head matter, and the others are `id-2` and so on.
pub(super) fn opinions(case: &Value, bad_dates: &mut BadDates) -> Vec<Document> {
    let id = scalar(&case["id"]).unwrap_or_default();
    let shared = Metadata {
        name: scalar(&case["name_abbreviation"]).or_else(|| scalar(&case["name"])),
        court: scalar(&case["court"]["name"]),
        date: scalar(&case["decision_date"]).and_then(|date| bad_dates.read(&date)),
        citations: list(&case["citations"]).iter().filter_map(|citation| scalar(&citation["cite"])).collect(),
        // CourtListener's keys are numbers too.
        decision: (!id.is_empty()).then(|| format!("cap-{id}")),
        jurisdiction: Some(Jurisdiction::Us),
        id,
        ..Metadata::default()
    };
    let body = case["casebody"].get("data").unwrap_or(&case["casebody"]);
    let opinions = list(&body["opinions"]);
    let mut documents = Vec::new();
    for place in 0..opinions.len().max(1) {
        let opinion = opinions.get(place).unwrap_or(&Value::Null);
        let head_matter = body["head_matter"].as_str().filter(|_| place == 0);
        let lines = head_matter.into_iter().chain(opinion["text"].as_str()).flat_map(str::lines);
        let text = body.as_str().map_or_else(|| paragraphs::from_lines(lines), |markup| html::document(markup).text);
        let mut metadata = Metadata { extent: extent(opinion, opinions.len()), ..shared.clone() };
        if place > 0 && !shared.id.is_empty() {
            metadata.id = format!("{}-{}", shared.id, place + 1);
        }
        documents.push(Document { metadata, text });
    }
    for cited in list(&case["cites_to"]) {
        // The head matter has the index -1.
        let place =
            cited["opinion_index"].as_u64().map(|place| place as usize).filter(|&place| place < documents.len());
        documents[place.unwrap_or(0)].metadata.links.extend(scalar(&cited["cite"]).map(PublisherLink::Citation));
    }
    documents
}

fn extent(opinion: &Value, count: usize) -> Extent {
    match opinion["type"].as_str().unwrap_or_default() {
        kind if kind.contains("dissent") => Extent::Dissent,
        kind if kind.contains("concurrence") => Extent::Concurrence,
        "majority" | "plurality" if count > 1 => Extent::Majority,
        _ => Extent::Whole,
    }
}
