//! What GraphML and GEXF share: the start of a file, its text and its types.

use std::borrow::Cow;
use std::io::{self, Write};

use percent_encoding::percent_encode_byte;
use serde_json::Value;

use super::{GraphFile, ValueType};
use crate::graph::exchange::{ENCODED_COMMENT, text_of};

/// Makes text safe in an element or between quotation marks.
pub(super) struct Escaper {
    /// Whether the file has a character that XML forbids even as a reference.
    is_encoded: bool,
}

impl Escaper {
    /// Writes the XML declaration.
    pub fn start(file: &GraphFile, out: &mut dyn Write) -> io::Result<Self> {
        let is_encoded = file.names().any(|name| name.contains(is_forbidden))
            || file.texts().any(|text| text.contains(is_forbidden));
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        if is_encoded {
            writeln!(out, "{ENCODED_COMMENT}")?;
        }
        Ok(Self { is_encoded })
    }

    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let escaped = quick_xml::escape::escape(text);
        if !escaped.contains(|c: char| c < ' ' || c == '%' || is_forbidden(c)) {
            return escaped;
        }
        let written = |character: char| match character {
            // A parser turns these into spaces unless they are references.
            '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
            _ if self.is_encoded && (character == '%' || is_forbidden(character)) => {
                character.to_string().bytes().map(percent_encode_byte).collect()
            }
            _ => character.into(),
        };
        escaped.chars().map(written).collect::<String>().into()
    }

    pub fn value(&self, value: &Value) -> String {
        self.text(&text_of(value)).into_owned()
    }
}

fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

pub(super) fn type_name(kind: ValueType) -> &'static str {
    match kind {
        ValueType::Boolean => "boolean",
        ValueType::Long => "long",
        ValueType::Double => "double",
        ValueType::Text => "string",
    }
}

pub(super) fn direction(file: &GraphFile) -> &'static str {
    if file.is_directed() { "directed" } else { "undirected" }
}
