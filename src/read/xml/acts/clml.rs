//! The Crown Legislation Markup Language of legislation.gov.uk.

use super::{Element, Role};
use crate::acts;
use crate::document::{Document, Jurisdiction, Metadata, PartKind};

pub(in crate::read::xml) fn document(root: &Element) -> Document {
    let record = |name| root.child("Metadata")?.find(name);
    let is_european = root.child("EURetained").is_some();
    let metadata = Metadata {
        language: root
            .get("lang")
            .map(str::to_owned)
            .or_else(|| record("language")?.value())
            .and_then(|code| super::language(&code)),
        jurisdiction: Some(Jurisdiction::Uk),
        ..Metadata::default()
    };
    let mut document = super::document(root, &|element| role(element, is_european), metadata);
    if is_european {
        acts::read_title(&mut document);
    }
    let Metadata { name, date, .. } = &mut document.metadata;
    *name = name.take().or_else(|| record("title")?.value());
    *date = date.or_else(|| record("EnactmentDate").or_else(|| record("Made"))?.get("Date")?.parse().ok());
    document
}

fn role(element: &Element, is_european: bool) -> Role<'_> {
    let part = |kind, number, heading| Role::Part { kind, number, heading };
    let provision = if is_european { PartKind::Article } else { PartKind::Section };
    let number = element.child("Pnumber");
    match &*element.name {
        // The heading stands outside the section, in a group that usually holds no other.
        "P1group" => match element.children().filter(|child| child.name == "P1").collect::<Vec<_>>()[..] {
            [only] => part(provision, only.child("Pnumber"), element.child("Title")),
            _ => Role::Block,
        },
        "P1" => part(provision, number, None),
        "P2" => part(PartKind::Paragraph, number, None),
        "P3" | "P4" | "P5" | "P6" | "P7" => part(PartKind::Point, number, None),
        // Divisions that hold others are the chapters of a long preamble.
        "Division" if element.child("Division").is_some() && element.child("Title").is_some() => Role::Block,
        "Division" => part(PartKind::Recital, element.child("Number"), element.child("Title")),
        "Schedule" => {
            let heading = element.child("TitleBlock").unwrap_or(element).child("Title");
            part(PartKind::Annex, element.child("Number"), heading)
        }
        "BlockAmendment" | "BlockExtract" => Role::Quotation,
        "Metadata" | "Commentaries" | "Footnotes" | "Footnote" | "MarginNotes" | "Contents" | "Versions"
        | "Resources" | "ExplanatoryNotes" => Role::Unseen,
        "Character" => Role::Characters(" ".into()),
        "Text" | "Title" | "Number" | "LongTitle" | "Reference" | "DateOfEnactment" | "Para" | "td" | "th"
        | "PersonName" | "JobTitle" => Role::Block,
        _ => Role::Inline,
    }
}
