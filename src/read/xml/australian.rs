//! The Australian Legal Case Reports. No file of them is well-formed, so their tags are only searched for.

use crate::document::{Date, Document, Jurisdiction, Metadata};
use crate::read::{html, paragraphs};

pub(super) fn is_report(xml: &str) -> bool {
    let start = &xml.as_bytes()[..xml.len().min(4000)];
    [&b"<case>"[..], b"<AustLII>"].iter().all(|tag| memchr::memmem::find(start, tag).is_some())
}

/// Each sentence is a paragraph. The catchphrases are an editor's, and the corpus's files of citations have no text.
pub(super) fn document(xml: &str) -> Result<Document, &'static str> {
    if !xml.contains("</case>") {
        return Err("the file ends inside <case>; it may have been cut short");
    }
    // "Holt v Marsh [2006] FCA 1001 (4 August 2006)"
    let title =
        xml.split_once("<name>").and_then(|(_, rest)| rest.split_once("</name>")).map(|(title, _)| unescaped(title));
    let title = title.unwrap_or_default();
    let (name, rest) = title.split_at(title.rfind('[').unwrap_or(title.len()));
    let citation = rest.split('(').next().unwrap_or_default().trim();
    let is_federal = citation.split(' ').nth(1).is_some_and(|court| court.starts_with("FCA"));
    let metadata = Metadata {
        name: Some(name.trim().to_owned()).filter(|name| !name.is_empty()),
        court: is_federal.then(|| "Federal Court of Australia".to_owned()),
        date: Date::last_in(rest),
        citations: (!citation.is_empty()).then(|| citation.to_owned()).into_iter().collect(),
        jurisdiction: Some(Jurisdiction::Au),
        ..Metadata::default()
    };
    let sentences =
        xml.split("<sentence ").skip(1).filter_map(|rest| rest.split_once('>')?.1.split_once("</sentence>"));
    Ok(Document { metadata, text: paragraphs::from_lines(sentences.map(|(sentence, _)| unescaped(sentence))) })
}

fn unescaped(text: &str) -> String {
    html::document(&text.replace('<', "&lt;")).text
}
