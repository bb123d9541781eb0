//! Walks an XML file one element at a time, and keeps the attributes that it declares.

use std::collections::BTreeMap;
use std::path::Path;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::Value;

use super::typed;
use crate::error::ReadError;
use crate::graph::exchange::Properties;
use crate::read::limits::NESTING_DEPTH;
use crate::read::xml::fault_at;

pub(super) struct Element {
    /// Without its namespace.
    pub name: String,
    pub text: String,
    children: Vec<Element>,
    attributes: Vec<(String, String)>,
    /// The byte at which it starts.
    offset: usize,
}

impl Element {
    fn new(tag: &BytesStart<'_>, offset: usize) -> Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Explicit1_0)?;
            attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
        }
        Ok(Self {
            name: tag.local_name().as_ref().to_owned(),
            text: String::new(),
            children: Vec::new(),
            attributes,
            offset,
        })
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub fn need(&self, attribute: &str) -> Result<&str, String> {
        self.get(attribute).ok_or_else(|| format!("<{}> has no {attribute}", self.name))
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// The text of the first element of this name inside it that has any.
    pub fn first_with_text(&self, name: &str) -> Option<&str> {
        let own = Some(self.text.trim()).filter(|text| self.name == name && !text.is_empty());
        own.or_else(|| self.children.iter().find_map(|child| child.first_with_text(name)))
    }

    pub fn children(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }
}

/// The value of `attribute` on the innermost of `ancestors` that has it.
pub(super) fn inherited<'e>(ancestors: &'e [Element], attribute: &str) -> Option<&'e str> {
    ancestors.iter().rev().find_map(|ancestor| ancestor.get(attribute))
}

/// Calls `visit` at the end of each element that is `wanted`, with its ancestors. Its parent then forgets it.
pub(super) fn walk(
    path: &Path,
    text: &str,
    root: &str,
    wanted: &[&str],
    mut visit: impl FnMut(&Element, &[Element]) -> Result<(), String>,
) -> Result<(), ReadError> {
    let fault = |offset: usize, cause: &dyn ToString| fault_at(path, text, offset, &cause.to_string());
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut has_root) = (Vec::<Element>::new(), false);
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| fault(reader.error_position() as usize, &error))? {
            Event::Start(_) if open.len() == NESTING_DEPTH => {
                return Err(fault(offset, &"elements are nested too deeply"));
            }
            Event::Start(tag) => {
                let element = Element::new(&tag, offset).map_err(|error| fault(offset, &error))?;
                if open.is_empty() && element.name != root {
                    return Err(fault(offset, &format!("expected <{root}>, but found <{}>", element.name)));
                }
                has_root = true;
                open.push(element);
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(element), _) if wanted.contains(&&*element.name) => {
                    visit(&element, &open).map_err(|cause| fault(element.offset, &cause))?;
                }
                (Some(element), Some(parent)) => parent.children.push(element),
                _ => {}
            },
            Event::Eof => break,
            event => {
                let characters = characters(&event).map_err(|error| fault(offset, &error))?;
                open.last_mut().into_iter().for_each(|element| element.text.push_str(&characters));
            }
        }
    }
    match open.last() {
        Some(element) => Err(fault(
            text.trim_end().len(),
            &format!("the file ends inside <{}>; it may have been cut short", element.name),
        )),
        None if has_root => Ok(()),
        None => Err(fault(0, &format!("expected <{root}>, but found no XML element"))),
    }
}

fn characters(event: &Event<'_>) -> Result<String, quick_xml::escape::EscapeError> {
    Ok(match event {
        Event::Text(text) => text.xml10_content().into_owned(),
        Event::CData(text) => text.xml10_content().into_owned(),
        Event::GeneralRef(name) => quick_xml::escape::unescape(&format!("&{};", &**name))?.into_owned(),
        _ => String::new(),
    })
}

/// The attributes that a file declares for its nodes, or for its edges.
#[derive(Default)]
pub(super) struct Declarations {
    /// The name and the type of each, by its key.
    by_key: BTreeMap<String, (String, String)>,
    pub defaults: Properties,
}

impl Declarations {
    pub fn add(&mut self, declaration: &Element, name: Option<&str>, kind: Option<&str>) -> Result<(), String> {
        let key = declaration.need("id")?;
        self.by_key.insert(key.to_owned(), (name.unwrap_or(key).to_owned(), kind.unwrap_or("string").to_owned()));
        for default in declaration.children("default") {
            self.defaults.extend([self.property(key, &default.text)?]);
        }
        Ok(())
    }

    pub fn property(&self, key: &str, text: &str) -> Result<(String, Value), String> {
        let (name, kind) = self.by_key.get(key).ok_or_else(|| format!("the attribute \"{key}\" is not declared"))?;
        Ok((name.clone(), typed(text, kind)?))
    }
}
