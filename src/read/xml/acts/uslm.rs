//! United States Legislative Markup: the Code, public laws, compilations and bills.

use super::{Element, Role};
use crate::document::{Document, Jurisdiction, Metadata, PartKind};

pub(in crate::read::xml) fn is_root(root: &Element) -> bool {
    matches!(&*root.name, "uscDoc" | "pLaw" | "statuteCompilation" | "lawDoc" | "bill" | "resolution")
        && root.child("meta").is_some()
}

pub(in crate::read::xml) fn document(root: &Element) -> Document {
    let record = |name| root.child("meta")?.child(name)?.value();
    // A public law's title goes on, after a colon, to say what it is for.
    let title = record("title").map(|title| title.split(": ").next().unwrap_or_default().to_owned());
    let metadata = Metadata {
        name: record("citableAsShortTitle").or(title),
        date: record("approvedDate").and_then(|date| date.parse().ok()),
        language: root
            .get("lang")
            .map(str::to_owned)
            .or_else(|| record("language"))
            .and_then(|code| super::language(&code)),
        jurisdiction: Some(Jurisdiction::Us),
        ..Metadata::default()
    };
    super::document(root, &role, metadata)
}

fn role(element: &Element) -> Role<'_> {
    let part = |kind| Role::Part { kind, number: element.child("num"), heading: element.child("heading") };
    match &*element.name {
        "section" => part(PartKind::Section),
        "subsection" => part(PartKind::Paragraph),
        "paragraph" | "subparagraph" | "clause" | "subclause" | "item" | "subitem" | "subsubitem" => {
            part(PartKind::Point)
        }
        "schedule" | "appendix" => part(PartKind::Annex),
        "quotedContent" => Role::Quotation,
        "ref" if element.get("class").is_some_and(|class| class.contains("footnoteRef")) => Role::Unseen,
        "meta" | "toc" | "note" | "notes" | "sourceCredit" | "sidenote" | "footnote" | "editorialNote" | "page"
        | "legislativeHistory" => Role::Unseen,
        "br" => Role::Characters(" ".into()),
        "p" | "num" | "heading" | "subheading" | "content" | "chapeau" | "continuation" | "td" | "th" | "docTitle"
        | "officialTitle" | "enactingFormula" | "preface" => Role::Block,
        _ => Role::Inline,
    }
}
