//! Formex, in which the Publications Office of the European Union sets the Official Journal.

use super::{Element, Role};
use crate::acts;
use crate::document::{Jurisdiction, Metadata, PartKind};
use crate::read::content::FileContent;
use crate::read::records::Records;

/// What a file of Formex holds, if `root` is that of one.
pub(in crate::read::xml) fn content(root: &Element) -> Option<FileContent> {
    let has = |name| root.child(name).is_some();
    match &*root.name {
        "NOTICE" if has("WORK") || has("EXPRESSION") || has("MANIFESTATION") => {
            Some(FileContent::Other("a metadata notice about an act, not the act itself; download its HTML or Formex"))
        }
        "DOC" if has("BIB.DOC") || has("FMX") => {
            Some(FileContent::Other("a metadata notice about a Formex act, not the act itself"))
        }
        "PUBLICATION" if has("OJ") => Some(FileContent::Other("the Official Journal's table of contents, not an act")),
        "ACT" | "ANNEX" if has("BIB.INSTANCE") || has("ENACTING.TERMS") => Some(act(root)),
        "CONS.ACT" => Some(act(root)),
        _ => None,
    }
}

fn act(root: &Element) -> FileContent {
    let act = root.child("CONS.DOC").unwrap_or(root);
    let record = |name| act.child("BIB.INSTANCE")?.child(name);
    let metadata = Metadata {
        language: record("LG.DOC").and_then(|code| super::language(&code.text())),
        jurisdiction: Some(Jurisdiction::Eu),
        ..Metadata::default()
    };
    let mut document = super::document(act, &role, metadata);
    acts::read_title(&mut document);
    let publication = record("DOCUMENT.REF").and_then(|reference| reference.get("FILE")).map(str::to_owned);
    FileContent::Records(Records { documents: vec![document], publication, ..Records::default() })
}

fn role(element: &Element) -> Role<'_> {
    let part = |kind, number, heading| Role::Part { kind, number, heading };
    match &*element.name {
        "CONSID" => part(PartKind::Recital, element.child("NP").and_then(|paragraph| paragraph.child("NO.P")), None),
        "ARTICLE" => part(PartKind::Article, element.child("TI.ART"), element.child("STI.ART")),
        "PARAG" => part(PartKind::Paragraph, element.child("NO.PARAG"), None),
        "NP" => part(PartKind::Point, element.child("NO.P"), None),
        "DLIST.ITEM" => part(PartKind::Point, element.child("PREFIX"), None),
        "ANNEX" | "CONS.ANNEX" => {
            let title = |name| element.child("TITLE")?.child(name);
            let mut lines = title("TI").into_iter().flat_map(Element::children);
            part(PartKind::Annex, lines.next(), title("STI").or(lines.next()))
        }
        "QUOT.S" => Role::Quotation,
        "QUOT.START" | "QUOT.END" => {
            let code = element.get("CODE").and_then(|code| u32::from_str_radix(code, 16).ok());
            Role::Characters(code.and_then(char::from_u32).unwrap_or('"').into())
        }
        "DEFINITION" => Role::Cell,
        "BIB.INSTANCE" | "FAM.COMP" | "NOTE" | "GR.NOTES" | "TOC" | "GR.ANNOTATION" => Role::Unseen,
        "P" | "ALINEA" | "TI" | "STI" | "VISA" | "ITEM" | "CELL" | "PREAMBLE.INIT" | "PREAMBLE.FINAL"
        | "GR.CONSID.INIT" => Role::Block,
        _ => Role::Inline,
    }
}
