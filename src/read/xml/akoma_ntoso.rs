//! Akoma Ntoso, as The National Archives and the legal information institutes publish judgments in it.

use super::flow::{Markup, Part, text_of};
use super::tree::Element;
use crate::document::{Document, Jurisdiction, Metadata, PublisherLink};
use crate::text::one_line;

pub(super) fn document(root: &Element) -> Document {
    let work = |name, attribute| root.find("FRBRWork")?.child(name)?.get(attribute);
    let publishers = root.find("proprietary").and_then(|fields| fields.child("cite"));
    // Later neutral citations in the header are those of the decisions under appeal.
    let citation = publishers.or_else(|| root.find("header")?.find("neutralCitation"));
    let metadata = Metadata {
        name: work("FRBRname", "value").map(one_line).filter(|name| !name.is_empty()),
        court: work("FRBRauthor", "href").and_then(|author| organization(root, author)),
        // The National Archives date a judgment to the year 1000 where they do not know, and say so.
        date: work("FRBRdate", "date")
            .filter(|_| work("FRBRdate", "name") != Some("dummy"))
            .and_then(|date| date.parse().ok()),
        citations: citation.and_then(Element::value).into_iter().collect(),
        jurisdiction: work("FRBRcountry", "value").and_then(jurisdiction),
        links: root.find_all("ref").into_iter().filter_map(link).collect(),
        ..Metadata::default()
    };
    Document { metadata, text: text_of(root, &AkomaNtoso) }
}

fn organization(root: &Element, reference: &str) -> Option<String> {
    let is_meant = |organization: &&Element| organization.get("eId") == reference.strip_prefix('#');
    root.find_all("TLCOrganization").into_iter().find(is_meant)?.get("showAs").map(one_line)
}

pub(super) fn jurisdiction(country: &str) -> Option<Jurisdiction> {
    Some(match &*country.split('-').next()?.to_ascii_lowercase() {
        "gb" | "uk" => Jurisdiction::Uk,
        "us" => Jurisdiction::Us,
        "in" => Jurisdiction::In,
        "au" => Jurisdiction::Au,
        "ca" => Jurisdiction::Ca,
        "nz" => Jurisdiction::Nz,
        "eu" => Jurisdiction::Eu,
        _ => return None,
    })
}

fn link(reference: &Element) -> Option<PublisherLink> {
    reference.get("type").filter(|&kind| kind == "case")?;
    reference.get("canonical").map(one_line).or_else(|| reference.value()).map(PublisherLink::Citation)
}

struct AkomaNtoso;

impl Markup for AkomaNtoso {
    fn part(&self, element: &Element, _: bool) -> Part {
        let is_raised = || element.get("style").is_some_and(|style| style.contains("vertical-align:super"));
        match &*element.name {
            "meta" => Part::Unseen,
            "num" => Part::Label,
            "br" | "eol" => Part::LineBreak,
            "marker" => Part::Characters(" ".into()),
            "authorialNote" => Part::Note(element.get("marker").unwrap_or("*").into()),
            "noteRef" => Part::Mark(element.get("marker").unwrap_or("*").into()),
            "sup" => Part::Superscript,
            "span" if is_raised() => Part::Superscript,
            "p" | "block" | "heading" | "subheading" | "crossHeading" | "listIntroduction" | "listWrapUp" | "item"
            | "li" | "td" | "th" | "tocItem" | "paragraph" | "level" => Part::Block,
            _ => Part::Inline,
        }
    }
}
