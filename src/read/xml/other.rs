//! XML of no known format. An element among words is part of their paragraph, and any other is a paragraph.

use super::flow::{Markup, Part, text_of};
use super::tree::Element;
use crate::document::Document;
use crate::read::paragraphs::Paragraphs;

pub(super) fn document(root: &Element) -> Document {
    Document { text: text_of(root, &Unknown), ..Document::default() }
}

struct Unknown;

impl Markup for Unknown {
    fn part(&self, element: &Element, among_text: bool) -> Part {
        match &*element.name.to_ascii_lowercase() {
            "style" | "script" => Part::Unseen,
            "br" => Part::LineBreak,
            "sup" | "superscript" | "footnotemark" => Part::Superscript,
            "page-number" => Part::Characters(format!(" {} ", element.text())),
            "num" | "nr" | "no.p" | "pnumber" if !among_text => Part::Label,
            "footnote" => element.get("label").map_or(Part::Block, |label| Part::PrintedNote(label.into())),
            "p" | "para" | "paragraph" | "div" | "blockquote" | "li" => Part::Block,
            "a" | "b" | "i" | "u" | "em" | "strong" | "span" | "emphasis" | "italic" => Part::Inline,
            _ if among_text => Part::Inline,
            _ => Part::Block,
        }
    }

    /// Plain text that was only annotated keeps its paragraphs by empty lines.
    fn write(&self, _: &Element, characters: &str, text: &mut Paragraphs) {
        for (place, line) in characters.split_inclusive('\n').enumerate() {
            if place > 0 && line.ends_with('\n') && line.trim().is_empty() {
                text.end();
            }
            text.write(line);
        }
    }
}
