//! Turns elements into paragraphs, by the part that each plays in its format.

use super::tree::{Element, Node};
use crate::read::paragraphs::Paragraphs;

/// What an element is to the text.
pub(in crate::read) enum Part {
    Block,
    /// A paragraph that has this number.
    Numbered(String),
    Inline,
    /// A paragraph's number.
    Label,
    /// It stands for these characters.
    Characters(String),
    LineBreak,
    Superscript,
    /// The mark of a footnote that is elsewhere.
    Mark(String),
    /// A footnote at the place of its mark.
    Note(String),
    /// A footnote at the place where it is printed.
    PrintedNote(String),
    Unseen,
}

/// How a format lays out its text.
pub(in crate::read) trait Markup {
    /// `among_text` says whether the element's parent holds text directly.
    fn part(&self, element: &Element, among_text: bool) -> Part;

    /// Writes the characters that `parent` holds.
    fn write(&self, _parent: &Element, characters: &str, text: &mut Paragraphs) {
        text.write(characters);
    }
}

/// The text of what `element` holds.
pub(in crate::read) fn text_of(element: &Element, markup: &dyn Markup) -> String {
    let mut text = Paragraphs::default();
    write(element, markup, false, &mut text);
    text.finish()
}

/// Writes what `element` holds. `is_inline` says that it stands within a paragraph.
pub(in crate::read) fn write(element: &Element, markup: &dyn Markup, is_inline: bool, text: &mut Paragraphs) {
    let among_text =
        is_inline || element.nodes().any(|node| matches!(node, Node::Text(words) if !words.trim().is_empty()));
    for node in element.nodes() {
        match node {
            Node::Text(characters) => markup.write(element, characters, text),
            Node::Element(child) => write_element(child, markup, among_text, text),
        }
    }
}

/// Writes an element as its part demands. `among_text` says whether its parent holds text directly.
pub(in crate::read) fn write_element(element: &Element, markup: &dyn Markup, among_text: bool, text: &mut Paragraphs) {
    match markup.part(element, among_text) {
        Part::Block => {
            text.end();
            write(element, markup, false, text);
            text.end();
        }
        Part::Numbered(number) => {
            text.label(&number);
            write(element, markup, false, text);
            text.end_numbered();
        }
        Part::Inline => write(element, markup, true, text),
        Part::Label => text.label(&element.text()),
        Part::Characters(characters) => text.write(&characters),
        Part::LineBreak => text.break_line(),
        Part::Superscript => text.superscript(&element.text()),
        Part::Mark(mark) => text.mark(&mark),
        Part::Note(mark) => text.note(&mark, |note| write(element, markup, false, note)),
        Part::PrintedNote(mark) => {
            text.start_note(&mark);
            write(element, markup, false, text);
            text.end();
        }
        Part::Unseen => {}
    }
}
