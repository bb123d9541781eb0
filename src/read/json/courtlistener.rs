//! CourtListener's records of opinions and of their clusters.

use serde_json::Value;

use super::{list, scalar};
use crate::document::Cluster;
use crate::document::{Document, Extent, Link, Metadata};
use crate::read::attributes::parse_date;
use crate::read::html;

/// The fields that may hold the text, best first. All but the last are markup.
pub(in crate::read) const TEXT_FIELDS: [&str; 7] =
    ["html_with_citations", "xml_harvard", "html_lawbox", "html_columbia", "html_anon_2020", "html", "plain_text"];

pub(super) fn is_opinion(record: &Value) -> bool {
    TEXT_FIELDS.iter().any(|field| record.get(field).is_some())
}

pub(super) fn is_cluster(record: &Value) -> bool {
    record["sub_opinions"].is_array()
}

/// An opinion, whose text is empty if it has none.
pub(in crate::read) fn opinion(record: &Value) -> Result<Document, String> {
    let mut texts = TEXT_FIELDS.iter().filter_map(|&field| {
        let written = record[field].as_str()?;
        Some(if field == "plain_text" { written.to_owned() } else { html::document(written).text })
    });
    let text = texts.find(|text| !text.trim().is_empty()).unwrap_or_default();
    let mut metadata = Metadata {
        id: scalar(&record["id"]).unwrap_or_default(),
        title: record["absolute_url"].as_str().and_then(title_in_address),
        decision: [&record["cluster_id"], &record["cluster"]["id"], &record["cluster"]].into_iter().find_map(key),
        extent: extent(record["type"].as_str().unwrap_or_default()),
        links: list(&record["opinions_cited"]).iter().filter_map(key).map(Link::Document).collect(),
        ..Metadata::default()
    };
    // What describes the decision is in the cluster, which may be merged into the record or nested.
    for fields in [record, &record["cluster"]] {
        cluster(fields)?.describe(&mut metadata);
    }
    Ok(Document { metadata, text })
}

/// The record of a decision, which its opinions share.
pub(in crate::read) fn cluster(record: &Value) -> Result<Cluster, String> {
    let id = scalar(&record["id"]).unwrap_or_default();
    let date = scalar(&record["date_filed"]).map(|date| parse_date(&date)).transpose();
    Ok(Cluster {
        rank: Cluster::RANK_IN_JSON,
        name: ["case_name", "case_name_full", "case_name_short"].iter().find_map(|field| scalar(&record[field])),
        court: scalar(&record["court"]).filter(|court| !court.starts_with("http")),
        date: date.map_err(|cause| format!("date_filed of record {id}: {cause}"))?,
        citations: list(&record["citations"]).iter().filter_map(citation).collect(),
        id,
    })
}

/// The id in a field that holds either it or the record's address.
fn key(value: &Value) -> Option<String> {
    scalar(value).map(|address| last_segment(&address).to_owned())
}

fn citation(value: &Value) -> Option<String> {
    let part = |name| scalar(&value[name]);
    scalar(value).or_else(|| Some([part("volume")?, part("reporter")?, part("page")?].join(" ")))
}

fn last_segment(address: &str) -> &str {
    address.trim_end_matches('/').rsplit('/').next().unwrap_or(address)
}

/// "/opinion/7/holt-v-marsh/" gives "HOLT v. MARSH": the address has lost the case of its letters, as captions do.
fn title_in_address(address: &str) -> Option<String> {
    let (first, second) = last_segment(address).split_once("-v-")?;
    Some(format!("{} v. {}", first.to_uppercase(), second.to_uppercase()).replace('-', " "))
}

/// Types are written as `020lead` in bulk files and as `lead-opinion` in search results.
pub(in crate::read) fn extent(opinion_type: &str) -> Extent {
    match opinion_type {
        _ if opinion_type.contains("dissent") => Extent::Dissent,
        _ if opinion_type.contains("concurrence") => Extent::Concurrence,
        _ if opinion_type.contains("lead") || opinion_type.contains("plurality") => Extent::Majority,
        _ => Extent::Whole,
    }
}
