//! An XML document as a tree. Entities that it declares are never fetched or expanded.

use std::ops::Deref;
use std::path::Path;
use std::rc::Rc;

use foldhash::HashMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::ReadError;
use crate::read::html;
use crate::read::limits::{ELEMENTS, NESTING_DEPTH};
use crate::text::one_line;

/// A file may have millions of tiny elements, so each is kept small: three words, and one allocation for all it holds.
pub(in crate::read) struct Element {
    pub name: Name,
    /// Its attributes, and then its content.
    items: Box<[Item]>,
}

enum Item {
    Attribute(Name, Box<str>),
    Text(Box<str>),
    Element(Element),
}

pub(in crate::read) enum Node<'e> {
    Text(&'e str),
    Element(&'e Element),
}

/// The name of an element or an attribute, without its namespace. All its uses share one copy.
#[derive(Clone)]
pub(in crate::read) struct Name(Rc<Box<str>>);

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

#[derive(Default)]
struct NameInterner(HashMap<Box<str>, Name>);

impl NameInterner {
    fn get(&mut self, name: &str) -> Name {
        let known = self.0.get(name).cloned();
        known.unwrap_or_else(|| self.0.entry(name.into()).or_insert(Name(Rc::new(name.into()))).clone())
    }

    /// A start tag's name and attributes.
    fn open(&mut self, tag: &BytesStart<'_>) -> (Name, Vec<Item>) {
        let mut attributes = tag.attributes();
        let attributes = attributes.with_checks(false).map_while(Result::ok).filter_map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).ok()?;
            Some(Item::Attribute(self.get(attribute.key.local_name().as_ref()), value.into()))
        });
        let items = attributes.collect();
        (self.get(tag.local_name().as_ref()), items)
    }
}

impl Element {
    /// The root of the document in `text`.
    pub fn parse(path: &Path, text: &str) -> Result<Self, ReadError> {
        let fault = |offset: u64, cause: &str| fault_at(path, text, offset as usize, cause);
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let (mut open, mut root, mut count) = (Vec::<(Name, Vec<Item>)>::new(), None, 0);
        let (mut names, mut characters) = (NameInterner::default(), String::new());
        loop {
            let offset = reader.buffer_position();
            let event = reader.read_event().map_err(|error| fault(reader.error_position(), &cause(&error)))?;
            if matches!(event, Event::Start(_) | Event::End(_)) && !characters.is_empty() {
                if let Some((_, items)) = open.last_mut() {
                    items.push(Item::Text(characters.as_str().into()));
                }
                characters.clear();
            }
            match event {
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
                    open.push(names.open(&tag));
                    count += 1;
                }
                Event::End(_) => {
                    match (open.pop().map(|(name, items)| Self { name, items: items.into() }), open.last_mut()) {
                        (Some(element), Some((_, siblings))) => siblings.push(Item::Element(element)),
                        (element, _) => root = element,
                    }
                }
                Event::Text(text) => characters.push_str(&text.xml10_content()),
                Event::CData(text) => characters.push_str(&text.xml10_content()),
                Event::GeneralRef(name) => characters.push_str(&entity(&name)),
                Event::Eof => break,
                _ => {}
            }
        }
        root.ok_or_else(|| match open.last() {
            Some((name, _)) => fault(
                text.trim_end().len() as u64,
                &format!("the file ends inside <{}>; it may have been cut short", &**name),
            ),
            None => ReadError::new(path, "it holds no XML element"),
        })
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        let mut attributes = self.items.iter().map_while(|item| match item {
            Item::Attribute(name, value) => Some((name, &**value)),
            _ => None,
        });
        attributes.find(|(name, _)| **name == attribute).map(|(_, value)| value)
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.items.iter().filter_map(|item| match item {
            Item::Attribute(..) => None,
            Item::Text(text) => Some(Node::Text(text)),
            Item::Element(child) => Some(Node::Element(child)),
        })
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.nodes().filter_map(|node| if let Node::Element(child) = node { Some(child) } else { None })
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
        let of_node = |node| match node {
            Node::Text(text) => text.to_owned(),
            Node::Element(child) => child.text(),
        };
        self.nodes().map(of_node).collect()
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
