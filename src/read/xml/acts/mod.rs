//! Acts in XML. Each format says what its elements are, and one walk writes the text and notes the parts.

pub(super) mod akoma_ntoso;
pub(super) mod clml;
pub(super) mod formex;
pub(super) mod uslm;

use super::tree::{Element, Node};
use crate::acts::Outline;
use crate::document::{Document, Metadata, PartKind};
use crate::read::paragraphs::Paragraphs;

/// What an element is to an act.
enum Role<'e> {
    /// A part, unless it is quoted or has no number. Its number and heading may lie at any depth in it.
    Part {
        kind: PartKind,
        number: Option<&'e Element>,
        heading: Option<&'e Element>,
    },
    /// An annex whose label is not in its text. Neighbours with one label are one annex.
    NamedAnnex(&'e str),
    /// Text for another act.
    Quotation,
    Block,
    Inline,
    /// It stays in its line, after a space.
    Cell,
    /// It stands for these characters.
    Characters(String),
    /// Metadata, notes and tables of contents.
    Unseen,
}

/// The act in `root`, with the rest of its `metadata`.
fn document(root: &Element, role: &dyn Fn(&Element) -> Role<'_>, metadata: Metadata) -> Document {
    let mut walk = Walk {
        role,
        text: Paragraphs::default(),
        outline: Outline::default(),
        written: Vec::new(),
        quotations: 0,
        named_annex: None,
    };
    walk.element(root);
    Document { text: walk.text.finish(), metadata: Metadata { parts: walk.outline.finish(), ..metadata } }
}

/// Two letters for "EN", "en-GB" or "eng".
fn language(code: &str) -> Option<String> {
    let code = code.trim().split('-').next()?.to_ascii_lowercase();
    let short = match &*code {
        "spa" | "esp" => "es",
        "ger" => "de",
        "dut" => "nl",
        "gre" => "el",
        "pol" => "pl",
        "por" => "pt",
        "swe" => "sv",
        "ces" | "cze" => "cs",
        "slk" | "slo" => "sk",
        "slv" => "sl",
        "est" => "et",
        "lav" => "lv",
        "lit" => "lt",
        "bul" => "bg",
        "gle" => "ga",
        "mlt" => "mt",
        "rum" => "ro",
        "eng" | "fra" | "fre" | "deu" | "ita" | "nld" | "ell" | "dan" | "fin" | "hun" | "hrv" | "ron" | "rus" => {
            &code[..2]
        }
        _ => &code,
    };
    (short.len() == 2).then(|| short.to_owned())
}

struct Walk<'e> {
    role: &'e dyn Fn(&Element) -> Role<'_>,
    text: Paragraphs,
    outline: Outline,
    /// The numbers and headings of the open parts, which were written ahead of their place.
    written: Vec<&'e Element>,
    quotations: usize,
    /// The label of the last part, if that is a [`Role::NamedAnnex`].
    named_annex: Option<&'e str>,
}

impl<'e> Walk<'e> {
    fn is_written(&self, element: &Element) -> bool {
        self.written.iter().any(|&written| std::ptr::eq(written, element))
    }

    fn element(&mut self, element: &'e Element) {
        match (self.role)(element) {
            _ if self.is_written(element) => {}
            Role::Part { number: Some(number), .. } if self.is_written(number) => self.block(element),
            Role::Part { kind, number, heading } => {
                let written = self.written.len();
                let (label, heading) = (self.take(number), self.take(heading));
                self.part(element, kind, &label, &heading);
                self.written.truncate(written);
            }
            Role::NamedAnnex(_) if self.quotations > 0 || self.outline.within().is_some() => self.block(element),
            Role::NamedAnnex(label) if self.named_annex == Some(label) => {
                self.outline.reopen();
                self.block(element);
                self.outline.close(self.text.as_str().trim_end().len());
            }
            Role::NamedAnnex(label) => {
                self.part(element, PartKind::Annex, label, "");
                self.named_annex = Some(label);
            }
            Role::Quotation => {
                self.quotations += 1;
                self.contents(element);
                self.quotations -= 1;
            }
            Role::Block => self.block(element),
            Role::Cell => {
                self.text.write(" ");
                self.contents(element);
            }
            Role::Inline => self.contents(element),
            Role::Characters(characters) => self.text.write(&characters),
            Role::Unseen => {}
        }
    }

    fn block(&mut self, element: &'e Element) {
        self.text.end();
        self.contents(element);
        self.text.end();
    }

    fn contents(&mut self, element: &'e Element) {
        for node in element.nodes() {
            match node {
                Node::Text(text) if text.is_ascii() => self.text.write(text),
                Node::Text(text) => self.text.write(text),
                Node::Element(child) => self.element(child),
            }
        }
    }

    /// The words of a number or a heading, which are then left out where they stand.
    fn take(&mut self, element: Option<&'e Element>) -> String {
        let main = std::mem::take(&mut self.text);
        self.quotations += 1;
        element.into_iter().for_each(|element| self.contents(element));
        self.quotations -= 1;
        self.written.extend(element);
        crate::text::one_line(&std::mem::replace(&mut self.text, main).finish())
    }

    fn part(&mut self, element: &'e Element, kind: PartKind, label: &str, heading: &str) {
        let is_inner = matches!(kind, PartKind::Paragraph | PartKind::Point);
        let own_kind = match self.outline.within() {
            _ if self.quotations > 0 => None,
            None => Some(kind).filter(|_| !is_inner),
            Some(PartKind::Recital | PartKind::Annex) => None,
            Some(PartKind::Article | PartKind::Section) => Some(kind).filter(|_| is_inner),
            Some(PartKind::Paragraph | PartKind::Point) => Some(PartKind::Point).filter(|_| is_inner),
        };
        self.text.end();
        let start = self.text.as_str().len();
        // The UK leaves the brackets to the style sheet.
        let is_bare = is_inner && !label.is_empty() && label.chars().all(char::is_alphanumeric);
        if is_inner || kind == PartKind::Recital {
            self.text.label(&if is_bare { format!("({label})") } else { label.into() });
        } else {
            self.text.line(label);
        }
        let body = self.text.as_str().len();
        let is_open = own_kind.is_some_and(|kind| self.outline.open_labelled(kind, label, start, body));
        if !heading.is_empty() {
            self.text.line(heading);
        }
        if is_open {
            self.outline.head(heading);
            self.named_annex = None;
        }
        self.block(element);
        if is_open {
            self.outline.close(self.text.as_str().trim_end().len());
        }
    }
}
