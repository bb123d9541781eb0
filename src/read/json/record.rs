//! The documents in one record, which may hold a case's opinions as a list of further records.

use std::borrow::Cow;

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::{caselaw_access, courtlistener, fields, list, scalar};
use crate::document::{Document, Metadata};
use crate::read::columns::head_documents;
use crate::read::content::Request;
use crate::read::dates::BadDates;
use crate::read::record::Roles;
use crate::read::records::Records;
use crate::read::tables;

/// The fields that may hold records with the text.
pub(super) const NESTED: [&str; 3] = ["sub_opinions", "opinions", "casebody"];

/// What a record holds.
pub(super) fn read(record: &Value, request: Request<'_>) -> Records {
    let (mut found, headings) = (Records::default(), fields(record));
    let Records { documents, clusters, bad_dates, .. } = &mut found;
    let has_text = |opinion: &&Value| head_documents(&fields(opinion), request.columns);
    let nested: Vec<&Value> = NESTED.iter().flat_map(|field| list(&record[field])).filter(has_text).collect();
    let is_row = tables::are_of_documents(&headings, request);
    if record["casebody"].is_object() {
        *documents = caselaw_access::opinions(record, bad_dates);
    } else if record["sub_opinions"].is_array() {
        let cluster = courtlistener::cluster(record, document(record, request, bad_dates).metadata);
        for opinion in nested {
            let mut opinion = document(opinion, request, bad_dates);
            opinion.metadata.decision = Some(cluster.id.clone()).filter(|id| !id.is_empty());
            cluster.describe(&mut opinion.metadata);
            documents.push(opinion);
        }
        clusters.push(cluster);
    } else if !nested.is_empty() && !is_row {
        *documents = opinions(record, &nested, request, bad_dates);
    } else if is_row {
        documents.push(document(record, request, bad_dates));
    } else if record["opinions"].as_array().is_some_and(Vec::is_empty) {
        // It counts among the records that have no text.
        documents.push(Document::default());
    } else {
        clusters.extend(courtlistener::docket(record));
    }
    found
}

/// A document for each opinion of a case. Those without an id get the case's, and then `id-2` and so on.
fn opinions(case: &Value, nested: &[&Value], request: Request<'_>, bad_dates: &mut BadDates) -> Vec<Document> {
    let cluster = courtlistener::cluster(case, document(case, request, bad_dates).metadata);
    let mut opinions: Vec<Document> = nested.iter().map(|opinion| document(opinion, request, bad_dates)).collect();
    // The case's id may be missing, or be that of another case in another file.
    let decision = format!("{}-{:x}", cluster.id, xxh3_64(format!("{cluster:?}{}", opinions[0].text).as_bytes()));
    for (number, Document { metadata, .. }) in (1..).zip(&mut opinions) {
        // An opinion's own name is that of its author.
        *metadata = Metadata { name: None, decision: Some(decision.clone()), ..std::mem::take(metadata) };
        cluster.describe(metadata);
        if metadata.id.is_empty() && !cluster.id.is_empty() {
            metadata.id = if number == 1 { cluster.id.clone() } else { format!("{}-{number}", cluster.id) };
        }
    }
    opinions
}

fn document(record: &Value, request: Request<'_>, bad_dates: &mut BadDates) -> Document {
    let headings = fields(record);
    let mut found = Roles::of(&headings, request.columns).document(|column| cell(&record[headings[column]]), bad_dates);
    if request.columns.is_empty() && courtlistener::is_opinion(&headings) {
        courtlistener::describe(record, &mut found.metadata);
        let cluster = &record["cluster"];
        if cluster.is_object() {
            courtlistener::cluster(cluster, document(cluster, request, bad_dates).metadata)
                .describe(&mut found.metadata);
        }
    }
    found
}

/// A field as the cell of a table. The items of a list are its paragraphs.
fn cell(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Bool(flag) => Some(flag.to_string().into()),
        Value::Array(items) => Some(items.iter().filter_map(scalar).collect::<Vec<_>>().join("\n\n").into()),
        _ => scalar(value).map(Cow::Owned),
    }
}
