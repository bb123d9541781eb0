//! Acts and bills in Akoma Ntoso.

use super::{Element, Role};
use crate::acts;
use crate::document::{Document, Metadata, PartKind};
use crate::read::xml::akoma_ntoso::jurisdiction;

/// A heading has no more bytes.
const LONGEST_HEADING: usize = 250;

/// The act that `root` holds, if it holds one.
pub(in crate::read::xml) fn document(root: &Element) -> Option<Document> {
    let act = ["act", "bill", "portion"].iter().find_map(|name| root.child(name)).or_else(|| collected(root))?;
    let work = |name, attribute| act.find("FRBRWork")?.child(name)?.get(attribute);
    let metadata = Metadata {
        language: act.find("FRBRlanguage").and_then(|language| super::language(language.get("language")?)),
        jurisdiction: work("FRBRcountry", "value").and_then(jurisdiction),
        ..Metadata::default()
    };
    // Where there are articles, a section is a group of them.
    let has_articles = act.child("body").or_else(|| act.child("portionBody")).is_some_and(has_articles);
    let mut document = super::document(act, &|element| role(element, has_articles), metadata);
    // A portion may be of a judgment.
    if act.name == "portion" && document.metadata.parts.is_empty() {
        return None;
    }
    let printed = |name| act.child("preface").or_else(|| act.child("coverPage"))?.find(name);
    let numbered = || Some(format!("{} {}", printed("docType")?.value()?, printed("docNumber")?.value()?));
    if work("FRBRcountry", "value").is_none_or(|country| country.eq_ignore_ascii_case("eu")) {
        acts::read_title(&mut document);
    }
    let Metadata { name, date, .. } = &mut document.metadata;
    let titled = |name| printed(name)?.value();
    *name = name.take().or_else(|| titled("shortTitle")).or_else(numbered).or_else(|| titled("docTitle"));
    *date = date
        .or_else(|| printed("docDate").and_then(|date| date.get("date")).or(work("FRBRdate", "date"))?.parse().ok());
    Some(document)
}

/// The only act or bill in a collection, which holds it beside such papers as its memorandum.
fn collected(root: &Element) -> Option<&Element> {
    root.child("documentCollection")?;
    let all = [root.find_all("act"), root.find_all("bill")].concat();
    (all.len() == 1).then(|| all[0])
}

/// Normattiva may leave an article's `heading` empty, and write it as a paragraph above the numbered ones.
fn heading(element: &Element) -> Option<&Element> {
    let marked = element.child("heading");
    if element.name != "article" || marked.is_none_or(|heading| heading.value().is_some()) {
        return marked;
    }
    let mut paragraphs = element.children().filter(|child| child.name == "paragraph");
    let is_heading = |text: String| text.len() <= LONGEST_HEADING && !text.ends_with(['.', ':', ';', ',']);
    let first = paragraphs
        .next()
        .filter(|paragraph| paragraph.child("num").is_none() && paragraph.value().is_some_and(is_heading));
    first.filter(|_| paragraphs.next().is_some()).or(marked)
}

/// Normattiva attaches each piece of an annex by itself, as "Allegato A-art. 2" or "Allegato A-Allegato".
fn annex_name(name: &str) -> &str {
    ["-art. ", "-Allegato"].iter().find_map(|piece| name.split_once(piece)).map_or(name, |(annex, _)| annex)
}

fn has_articles(element: &Element) -> bool {
    element.children().any(|child| child.name == "article" || child.name != "content" && has_articles(child))
}

fn role(element: &Element, has_articles: bool) -> Role<'_> {
    let mut numbers = element.children().filter(|child| child.name == "num");
    // The Publications Office's converter writes an article's heading as a second number.
    let mut part = |kind| Role::Part { kind, number: numbers.next(), heading: heading(element).or(numbers.next()) };
    match &*element.name {
        "recital" => part(PartKind::Recital),
        "article" => part(PartKind::Article),
        "section" | "rule" if !has_articles => part(PartKind::Section),
        "paragraph" | "subsection" => part(PartKind::Paragraph),
        "point" | "item" | "subparagraph" | "clause" | "subclause" | "level" | "indent" => part(PartKind::Point),
        "hcontainer" if matches!(element.get("name"), Some("schedule" | "annex")) => part(PartKind::Annex),
        "attachment" => {
            let mut lines =
                element.find("preface").map(|preface| preface.find_all("p")).unwrap_or_default().into_iter();
            let number = element.child("num").or_else(|| lines.next()).or(element.child("heading"));
            match element.child("doc").and_then(|doc| doc.get("name")) {
                Some(name) if number.is_none() => Role::NamedAnnex(annex_name(name)),
                _ => Role::Part { kind: PartKind::Annex, number, heading: lines.next() },
            }
        }
        "quotedStructure" | "embeddedStructure" => Role::Quotation,
        "meta" | "authorialNote" | "noteRef" | "toc" => Role::Unseen,
        "br" | "eol" => Role::Characters(" ".into()),
        "p" | "block" | "num" | "heading" | "subheading" | "crossHeading" | "listIntroduction" | "listWrapUp"
        | "li" | "td" | "th" => Role::Block,
        _ => Role::Inline,
    }
}
