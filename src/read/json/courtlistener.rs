//! What CourtListener's records hold beyond the fields of a table: clusters, dockets, and links by address.

use serde_json::Value;

use super::{list, scalar};
use crate::document::{Cluster, Metadata, PublisherLink};
use crate::read::columns::OPINION_TEXT;
use crate::read::delimited::heading;
use crate::read::workbook::quoted;

pub(super) fn is_opinion(fields: &[&str]) -> bool {
    fields.iter().any(|field| OPINION_TEXT.contains(&&*heading(field)))
}

/// Adds what an opinion says of its decision and of the cases that it cites.
pub(super) fn describe(record: &Value, opinion: &mut Metadata) {
    opinion.title = record["absolute_url"].as_str().and_then(title_in_address);
    opinion.decision =
        opinion.decision.take().or_else(|| key(&record["cluster"]["id"]).or_else(|| key(&record["cluster"])));
    opinion.links = list(&record["opinions_cited"]).iter().filter_map(key).map(PublisherLink::Document).collect();
    opinion.citations.extend(citations(record));
}

/// The record of a decision, whose usual fields gave `metadata`.
pub(super) fn cluster(record: &Value, metadata: Metadata) -> Cluster {
    let docket = key(&record["docket_id"]).or_else(|| key(&record["docket"]));
    let mut cluster = Cluster::of(Cluster::RANK_IN_JSON, metadata, docket.as_deref());
    cluster.citations.extend(citations(record));
    cluster
}

/// What a record says of a court, if it is that of a docket.
pub(super) fn docket(record: &Value) -> Option<Cluster> {
    record.get("docket_number").and(record.get("clusters"))?;
    Some(Cluster::docket(&key(&record["id"])?, &key(&record["court_id"]).or_else(|| key(&record["court"]))?))
}

/// Records of `opinions-cited` as a citation map, if that is what they all are.
pub(super) fn citation_map(records: &[Value]) -> Option<String> {
    let row = |record: &Value| {
        let [citing, cited] = ["citing_opinion", "cited_opinion"].map(|field| key(&record[field])?.parse::<u64>().ok());
        Some(format!("{},{},{}\n", citing?, cited?, quoted(&scalar(&record["depth"]).unwrap_or_default())))
    };
    let header = records.first().map(|_| "citing_opinion_id,cited_opinion_id,depth\n".to_owned());
    std::iter::once(header).chain(records.iter().map(row)).collect()
}

/// The id in a field that holds either it or the record's address.
fn key(value: &Value) -> Option<String> {
    scalar(value).map(|address| last_segment(&address).to_owned())
}

fn citations(record: &Value) -> impl Iterator<Item = String> {
    list(&record["citations"]).iter().filter_map(|citation| {
        let part = |name| scalar(&citation[name]);
        scalar(citation).or_else(|| Some([part("volume")?, part("reporter")?, part("page")?].join(" ")))
    })
}

fn last_segment(address: &str) -> &str {
    address.trim_end_matches('/').rsplit('/').next().unwrap_or(address)
}

/// "/opinion/7/holt-v-marsh/" gives "HOLT v. MARSH": the address has lost the case of its letters, as captions do.
fn title_in_address(address: &str) -> Option<String> {
    let (first, second) = last_segment(address).split_once("-v-")?;
    Some(format!("{} v. {}", first.to_uppercase(), second.to_uppercase()).replace('-', " "))
}
