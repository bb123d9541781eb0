//! Word documents, with their footnotes and endnotes, and with tracked changes accepted.

use std::path::Path;

use foldhash::HashMap;

use super::archive::Archive;
use super::decode::decode;
use super::limits;
use super::paragraphs::{Paragraphs, is_note_number};
use super::xml::Element;
use super::xml::flow::{self, Markup, Part};
use crate::document::Document;
use crate::error::ReadError;

/// How an old `.doc` file starts, and so does a DOCX file that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(super) fn document(path: &Path, bytes: &[u8]) -> Result<Document, ReadError> {
    let fault = |cause: String| ReadError::new(path, cause);
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(fault("it has a password, or is in Word's old format; save it as DOCX without one".into()));
    }
    let mut archive = Archive::open(bytes).map_err(fault)?;
    let members = archive.members(limits::DOCUMENT).map_err(fault)?;
    let mut part = |name: &str| {
        // Word for the web numbers its parts, as in `document2.xml`.
        let is_meant =
            |own: &str| own.strip_suffix(".xml").is_some_and(|own| own.trim_end_matches(char::is_numeric) == name);
        let Some(member) = members.iter().find(|member| is_meant(&member.name)) else { return Ok(None) };
        let path = path.join(&member.name);
        Element::parse(&path, &decode(&path, &archive.unpack(member).map_err(fault)?)?).map(Some)
    };
    let body = part("word/document")?.ok_or_else(|| fault("it is an archive, but not a Word document".into()))?;
    let word = Word::of(&body);
    let mut text = Paragraphs::default();
    flow::write(&body, &word, false, &mut text);
    for notes in [part("word/footnotes")?, part("word/endnotes")?].iter().flatten() {
        for note in notes.children() {
            if let Some(number) = word.number(&note.name, note) {
                text.start_note(&number);
                flow::write(note, &word, false, &mut text);
            }
        }
    }
    Ok(Document { text: text.finish(), ..Document::default() })
}

struct Word<'e> {
    /// Notes are numbered in the order of their marks, whatever their ids.
    numbers: HashMap<(&'e str, &'e str), usize>,
}

impl<'e> Word<'e> {
    fn of(body: &'e Element) -> Self {
        let mut numbers = HashMap::default();
        for (kind, mark) in [("footnote", "footnoteReference"), ("endnote", "endnoteReference")] {
            for id in marks(body, mark) {
                let next = numbers.len() + 1;
                numbers.entry((kind, id)).or_insert(next);
            }
        }
        Self { numbers }
    }

    fn number(&self, kind: &str, element: &Element) -> Option<String> {
        self.numbers.get(&(kind, element.get("id")?)).map(usize::to_string)
    }
}

/// The ids of the marks that are seen.
fn marks<'e>(element: &'e Element, name: &str) -> Vec<&'e str> {
    let of_child =
        |child: &'e Element| if child.name == name { Vec::from_iter(child.get("id")) } else { marks(child, name) };
    element.children().filter(|child| !is_unseen(child)).flat_map(of_child).collect()
}

/// Deleted text, properties, and the second copy of a text box that is kept for older programs.
fn is_unseen(element: &Element) -> bool {
    matches!(&*element.name, "del" | "moveFrom" | "pPr" | "rPr" | "Fallback")
}

/// The number in a run that was raised by hand to be a footnote mark.
fn typed_mark(run: &Element) -> Option<String> {
    run.child("rPr")?.child("vertAlign")?.get("val").filter(|&place| place == "superscript")?;
    run.child("t")?.value().filter(|text| is_note_number(text))
}

impl Markup for Word<'_> {
    fn part(&self, element: &Element, _: bool) -> Part {
        match &*element.name {
            _ if is_unseen(element) => Part::Unseen,
            "p" => Part::Block,
            "r" => typed_mark(element).map_or(Part::Inline, Part::Mark),
            "tab" | "ptab" | "sym" => Part::Characters(" ".into()),
            "noBreakHyphen" => Part::Characters("-".into()),
            "br" | "cr" => Part::LineBreak,
            "footnoteReference" => self.number("footnote", element).map_or(Part::Unseen, Part::Mark),
            "endnoteReference" => self.number("endnote", element).map_or(Part::Unseen, Part::Mark),
            _ => Part::Inline,
        }
    }

    /// Characters elsewhere are field codes and the positions of drawings.
    fn write(&self, parent: &Element, characters: &str, text: &mut Paragraphs) {
        if parent.name == "t" {
            text.write(characters);
        }
    }
}
