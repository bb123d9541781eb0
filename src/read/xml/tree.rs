//! An XML document as a tree. Entities that it declares are never fetched or expanded.

use std::path::Path;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::ReadError;
use crate::read::html;
use crate::read::limits::{ELEMENTS, NESTING_DEPTH};
use crate::text::one_line;

/// Names of elements and attributes are without their namespace.
pub(in crate::read) struct Element {
    pub name: String,
    pub nodes: Vec<Node>,
    attributes: Vec<(String, String)>,
}

pub(in crate::read) enum Node {
    Text(String),
    Element(Element),
}

impl Element {
    /// The root of the document in `text`.
    pub fn parse(path: &Path, text: &str) -> Result<Self, ReadError> {
        let fault = |offset: u64, cause: &str| fault_at(path, text, offset as usize, cause);
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let (mut open, mut root, mut count) = (Vec::<Self>::new(), None, 0);
        loop {
            let offset = reader.buffer_position();
            let event = reader.read_event();
            let characters = match event.map_err(|error| fault(reader.error_position(), &cause(&error)))? {
                Event::Start(_) if root.is_some() => {
                    return Err(fault(offset, "bad XML: there is a second root element"));
                }
                Event::Start(_) if open.len() == NESTING_DEPTH => {
                    return Err(fault(offset, &format!("elements are nested more than {NESTING_DEPTH} deep")));
                }
                Event::Start(_) if count == ELEMENTS => {
                    return Err(fault(offset, &format!("there are more than {ELEMENTS} elements")));
                }
                Event::Start(tag) => {
                    open.push(Self::new(&tag));
                    count += 1;
                    continue;
                }
                Event::End(_) => {
                    match (open.pop(), open.last_mut()) {
                        (Some(element), Some(parent)) => parent.nodes.push(Node::Element(element)),
                        (element, _) => root = element,
                    }
                    continue;
                }
                Event::Text(text) => text.xml10_content().into_owned(),
                Event::CData(text) => text.xml10_content().into_owned(),
                Event::GeneralRef(name) => entity(&name),
                Event::Eof => break,
                _ => continue,
            };
            if let Some(element) = open.last_mut() {
                element.add_text(characters);
            }
        }
        root.ok_or_else(|| match open.last() {
            Some(Self { name, .. }) => fault(
                text.trim_end().len() as u64,
                &format!("the file ends inside <{name}>; it may have been cut short"),
            ),
            None => ReadError::new(path, "it holds no XML element"),
        })
    }

    fn new(tag: &BytesStart<'_>) -> Self {
        let mut attributes = tag.attributes();
        let attributes = attributes.with_checks(false).map_while(Result::ok).filter_map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).ok()?;
            Some((attribute.key.local_name().as_ref().to_owned(), value.into_owned()))
        });
        Self { name: tag.local_name().as_ref().to_owned(), nodes: Vec::new(), attributes: attributes.collect() }
    }

    fn add_text(&mut self, text: String) {
        match self.nodes.last_mut() {
            Some(Node::Text(before)) => before.push_str(&text),
            _ => self.nodes.push(Node::Text(text)),
        }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| if let Node::Element(child) = node { Some(child) } else { None })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children().find(|child| child.name == name)
    }

    /// The first element of this name, at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children().find_map(|child| if child.name == name { Some(child) } else { child.find(name) })
    }

    /// The outermost elements of this name, at any depth.
    pub fn find_all(&self, name: &str) -> Vec<&Self> {
        self.children().flat_map(|child| if child.name == name { vec![child] } else { child.find_all(name) }).collect()
    }

    /// All the characters in it, as written.
    pub fn text(&self) -> String {
        let of_node = |node: &Node| match node {
            Node::Text(text) => text.clone(),
            Node::Element(child) => child.text(),
        };
        self.nodes.iter().map(of_node).collect()
    }

    /// Its text on one line, if it has any.
    pub fn value(&self) -> Option<String> {
        Some(one_line(&self.text())).filter(|text| !text.is_empty())
    }
}

fn cause(error: &quick_xml::Error) -> String {
    match error {
        quick_xml::Error::Syntax(_) => "bad XML: markup is left open; the file may have been cut short".into(),
        _ => format!("bad XML: {error}"),
    }
}

/// Publishers use HTML's entities without declaring them. Any other stays as it is written.
fn entity(name: &str) -> String {
    let written = format!("&{name};");
    let character = quick_xml::escape::unescape(&written).map(|text| text.into_owned());
    Some(character.unwrap_or_else(|_| html::document(&written).text))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| " ".into())
}

/// Programs often write XML on one line, so the column matters too.
pub(in crate::read) fn fault_at(path: &Path, text: &str, offset: usize, cause: &str) -> ReadError {
    let before = String::from_utf8_lossy(&text.as_bytes()[..offset.min(text.len())]);
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    ReadError::at(path, before.matches('\n').count() + 1, format!("{cause} (column {column})"))
}
