//! CourtListener's opinion records, as its API and its bulk JSON give them.

use std::path::Path;

use serde_json::Value;

use super::html;
use crate::document::{Document, Extent, Metadata};
use crate::error::ReadError;

/// The fields that may hold the text, best first. All but the last are markup.
const TEXT_FIELDS: [&str; 7] =
    ["html_with_citations", "xml_harvard", "html_lawbox", "html_columbia", "html_anon_2020", "html", "plain_text"];

/// The opinions in one record, a list of records or a page of results; none if it is some other JSON.
pub(super) fn documents(path: &Path, json: &str) -> Result<Vec<Document>, ReadError> {
    let root: Value = serde_json::from_str(json).map_err(|error| ReadError::new(path, format!("bad JSON: {error}")))?;
    let records = root.as_array().or(root["results"].as_array()).map_or(std::slice::from_ref(&root), Vec::as_slice);
    let opinions = records.iter().filter(|record| TEXT_FIELDS.iter().any(|field| record.get(field).is_some()));
    opinions.map(|record| opinion(record).map_err(|cause| ReadError::new(path, cause))).collect()
}

fn opinion(record: &Value) -> Result<Document, String> {
    let id = scalar(&record["id"]).unwrap_or_default();
    let mut texts = TEXT_FIELDS.iter().filter_map(|&field| {
        let written = record[field].as_str()?;
        Some(if field == "plain_text" { written.to_owned() } else { html::document(written).text })
    });
    let text = texts.find(|text| !text.trim().is_empty()).ok_or_else(|| format!("opinion {id} has no text"))?;
    // What describes the decision is in the cluster, which may be nested or merged into the record.
    let field = |name: &str| Some(&record[name]).filter(|value| !value.is_null()).unwrap_or(&record["cluster"][name]);
    let date = scalar(field("date_filed")).map(|date| date.parse()).transpose();
    let metadata = Metadata {
        name: scalar(field("case_name")),
        title: record["absolute_url"].as_str().and_then(title_in_address),
        court: scalar(field("court")).filter(|court| !court.starts_with("http")),
        date: date.map_err(|cause| format!("date_filed of opinion {id}: {cause}"))?,
        citations: field("citations").as_array().into_iter().flatten().filter_map(citation).collect(),
        decision: [&record["cluster_id"], &record["cluster"]["id"], &record["cluster"]]
            .into_iter()
            .find_map(scalar)
            .map(|cluster| last_segment(&cluster).to_owned()),
        extent: extent(record["type"].as_str().unwrap_or_default()),
        id,
        ..Metadata::default()
    };
    Ok(Document { metadata, text })
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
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
fn extent(opinion_type: &str) -> Extent {
    match opinion_type {
        _ if opinion_type.contains("dissent") => Extent::Dissent,
        _ if opinion_type.contains("concurrence") => Extent::Concurrence,
        _ if opinion_type.contains("lead") || opinion_type.contains("plurality") => Extent::Majority,
        _ => Extent::Whole,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Result<Vec<Document>, String> {
        documents(Path::new("a.json"), json).map_err(|error| error.to_string())
    }

    #[test]
    fn a_record_gives_its_first_text_and_its_clusters_fields() {
        let json = r#"{"results": [{"id": 7, "type": "040dissent", "html_with_citations": "", "html": "<p>No.</p>",
            "cluster": {"id": 3, "case_name": "Holt v. Marsh", "date_filed": "1994-05-02",
                        "citations": [{"volume": 512, "reporter": "U.S.", "page": "201"}]}}]}"#;
        let Document { metadata, text } = read(json).unwrap().remove(0);
        assert_eq!((&*metadata.id, &*text, metadata.extent), ("7", "No.", Extent::Dissent));
        assert_eq!((metadata.name.unwrap(), metadata.decision.unwrap()), ("Holt v. Marsh".into(), "3".into()));
        assert_eq!(
            (metadata.date.unwrap().to_string(), metadata.citations),
            ("1994-05-02".into(), vec!["512 U.S. 201".into()])
        );
    }

    #[test]
    fn other_json_holds_no_opinion_and_broken_json_says_where() {
        assert_eq!(read(r#"{"nodes": []}"#), Ok(Vec::new()));
        assert_eq!(read(r#"{"id": 7, "plain_text": " "}"#).unwrap_err(), "a.json: opinion 7 has no text");
        assert!(read("{\n\"id\": 7,\n\"html\": \"<p>cut").unwrap_err().contains("line 3"));
    }
}
