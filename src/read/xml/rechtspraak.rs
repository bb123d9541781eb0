//! The open data of the Dutch courts: a description in RDF, and the judgment in a kind of DocBook.

use foldhash::HashMap;

use super::flow::{Markup, Part, text_of};
use super::tree::Element;
use crate::document::{Document, Jurisdiction, Metadata, PublisherLink};

/// The text is empty where only the description is published.
pub(super) fn document(root: &Element) -> Document {
    let metadata = root.find("Description").map(describe).unwrap_or_default();
    let body = root.child("uitspraak").or_else(|| root.child("conclusie"));
    Document { metadata, text: body.map(|body| text_of(body, &DocBook::of(body))).unwrap_or_default() }
}

fn describe(description: &Element) -> Metadata {
    let field = |name| description.child(name)?.value();
    let reports = description.child("hasVersion").map(|list| list.find_all("li")).unwrap_or_default();
    let reports = reports.into_iter().filter_map(Element::value).filter(|place| place.contains(char::is_numeric));
    let without_annotator = |report: String| report.split(" met annotatie").next().unwrap_or_default().to_owned();
    Metadata {
        court: field("creator"),
        date: field("date").and_then(|date| date.parse().ok()),
        citations: field("identifier").into_iter().chain(reports.map(without_annotator)).collect(),
        jurisdiction: Some(Jurisdiction::Eu),
        links: description.children().filter_map(link).collect(),
        ..Metadata::default()
    }
}

/// A relation to a later stage of the case is no citation.
fn link(field: &Element) -> Option<PublisherLink> {
    let is_later = field.get("aanleg").is_some_and(|stage| stage.ends_with("latereAanleg"));
    let is_link = matches!(&*field.name, "relation" | "references") && !is_later;
    field
        .get("resourceIdentifier")
        .filter(|id| is_link && id.starts_with("ECLI:"))
        .map(|id| PublisherLink::Citation(id.into()))
}

struct DocBook<'e> {
    /// The label of each footnote, by its id.
    labels: HashMap<&'e str, &'e str>,
}

impl<'e> DocBook<'e> {
    fn of(body: &'e Element) -> Self {
        let notes = body.find_all("footnote").into_iter();
        Self { labels: notes.filter_map(|note| note.get("id").zip(note.get("label"))).collect() }
    }
}

impl Markup for DocBook<'_> {
    fn part(&self, element: &Element, _: bool) -> Part {
        let label = |id: Option<&str>| id.and_then(|id| self.labels.get(id).copied()).unwrap_or("*").to_owned();
        match &*element.name {
            "nr" => Part::Label,
            "footnote-ref" => Part::Mark(label(element.get("linkend"))),
            "footnote" => Part::PrintedNote(label(element.get("id"))),
            "superscript" => Part::Superscript,
            "para" | "title" | "bridgehead" | "entry" | "listitem" => Part::Block,
            _ => Part::Inline,
        }
    }
}
