//! Word documents, with their numbers, footnotes and endnotes, and with tracked changes accepted.

use std::cell::RefCell;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::archive::{Archive, Member};
use super::decode::decode;
use super::delivery::Delivery;
use super::docx_numbers::Numbering;
use super::limits;
use super::open_file::Packing;
use super::paragraphs::{Paragraphs, is_note_number};
use super::xml::Element;
use super::xml::flow::{self, Markup, Part};
use crate::error::ReadError;

/// The kinds of note, each with the name of its mark.
const NOTES: [(&str, &str); 2] = [("footnote", "footnoteReference"), ("endnote", "endnoteReference")];

/// `write_file` writes a file of another format that stands whole in the document, as those from databases do.
pub(super) fn write(
    path: &Path,
    bytes: &[u8],
    packing: &Packing,
    delivery: &mut Delivery,
    write_file: impl Fn(&Path, &[u8], &mut Delivery) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut package = Package::open(path, bytes, packing)?;
    let root = package.xml("word/document", ".xml")?;
    let root = root.ok_or_else(|| ReadError::new(path, "it is an archive, but not a Word document"))?;
    let notes = [package.xml("word/footnotes", ".xml")?, package.xml("word/endnotes", ".xml")?];
    let notes = notes.iter().flatten().flat_map(Element::children);
    let numbering = package.xml("word/numbering", ".xml")?;
    let styles = if numbering.is_some() { package.xml("word/styles", ".xml")? } else { None };
    let word = Word::of(&root, Numbering::new(numbering.as_ref(), styles.as_ref()));
    let mut notes: HashMap<usize, &Element> =
        notes.filter_map(|note| Some((word.number(&note.name, note)?, note))).collect();
    let relations =
        if root.find("altChunk").is_some() { package.xml("word/_rels/document", ".xml.rels")? } else { None };
    let relations = relations.iter().flat_map(Element::children);
    let targets: HashMap<&str, &str> =
        relations.filter_map(|relation| relation.get("Id").zip(relation.get("Target"))).collect();
    for block in root.child("body").unwrap_or(&root).children() {
        flow::write_element(block, &word, false, &mut delivery.text);
        for (kind, mark) in NOTES {
            for number in marks(block, mark).into_iter().filter_map(|id| word.numbers.get(&(kind, id))) {
                if let Some(note) = notes.remove(number) {
                    delivery.text.add_note(&number.to_string(), |text| flow::write(note, &word, false, text));
                }
            }
        }
        for chunk in if block.name == "altChunk" { vec![block] } else { block.find_all("altChunk") } {
            let target = chunk.get("id").and_then(|id| targets.get(id)).copied().unwrap_or_default();
            let name = target
                .strip_prefix('/')
                .or(target.strip_prefix("../"))
                .map_or_else(|| format!("word/{target}"), str::to_owned);
            let bytes = package.take(|member| member == name)?;
            let (path, bytes) =
                bytes.ok_or_else(|| ReadError::new(path, format!("the text that it embeds is missing ({name})")))?;
            write_file(&path, &bytes, delivery)?;
        }
        delivery.end_block();
    }
    Ok(())
}

/// The parts of a document, each of which can be taken once.
struct Package<'p> {
    path: &'p Path,
    archive: Archive<Cursor<&'p [u8]>>,
    members: Vec<Member>,
    packing: &'p Packing,
}

impl<'p> Package<'p> {
    fn open(path: &'p Path, bytes: &'p [u8], packing: &'p Packing) -> Result<Self, ReadError> {
        let fault = |cause| ReadError::new(path, cause);
        let mut archive = Archive::open(bytes).map_err(fault)?;
        Ok(Self { path, members: archive.members(limits::DOCUMENT).map_err(fault)?, archive, packing })
    }

    fn take(&mut self, is_meant: impl Fn(&str) -> bool) -> Result<Option<(PathBuf, Vec<u8>)>, ReadError> {
        let Some(place) = self.members.iter().position(|member| is_meant(&member.name)) else { return Ok(None) };
        let member = self.members.swap_remove(place);
        self.packing.spend(member.size as usize);
        let bytes = if self.packing.is_spent() {
            Err(limits::too_large(limits::COLLECTION))
        } else {
            self.archive.unpack(&member)
        };
        Ok(Some((self.path.join(&member.name), bytes.map_err(|cause| ReadError::new(self.path, cause))?)))
    }

    /// Word for the web numbers its parts, as in `document2.xml`.
    fn xml(&mut self, stem: &str, ending: &str) -> Result<Option<Element>, ReadError> {
        let is_meant =
            |name: &str| name.strip_suffix(ending).is_some_and(|name| name.trim_end_matches(char::is_numeric) == stem);
        let Some((path, bytes)) = self.take(is_meant)? else { return Ok(None) };
        let text = decode(&path, &bytes, None)?;
        drop(bytes);
        Element::parse(&path, &text).map(Some)
    }
}

struct Word<'e> {
    /// Notes are numbered in the order of their marks, whatever their ids.
    numbers: HashMap<(&'e str, &'e str), usize>,
    numbering: RefCell<Numbering<'e>>,
}

impl<'e> Word<'e> {
    fn of(body: &'e Element, numbering: Numbering<'e>) -> Self {
        let mut numbers = HashMap::default();
        for (kind, mark) in NOTES {
            for id in marks(body, mark) {
                let next = numbers.len() + 1;
                numbers.entry((kind, id)).or_insert(next);
            }
        }
        Self { numbers, numbering: numbering.into() }
    }

    fn number(&self, kind: &str, element: &Element) -> Option<usize> {
        self.numbers.get(&(kind, element.get("id")?)).copied()
    }

    fn mark(&self, kind: &str, element: &Element) -> Part {
        self.number(kind, element).map_or(Part::Unseen, |number| Part::Mark(number.to_string()))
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
            // A paragraph whose mark was deleted is part of the next.
            "p" if element.child("pPr").is_some_and(|it| it.find("del").is_some()) => Part::Block,
            "p" => self.numbering.borrow_mut().next(element).map_or(Part::Block, Part::Numbered),
            "r" => typed_mark(element).map_or(Part::Inline, Part::Mark),
            "tab" | "ptab" | "sym" => Part::Characters(" ".into()),
            "noBreakHyphen" => Part::Characters("-".into()),
            "br" | "cr" => Part::LineBreak,
            "footnoteReference" => self.mark("footnote", element),
            "endnoteReference" => self.mark("endnote", element),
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
