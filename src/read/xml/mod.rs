//! XML: the formats that publishers of judgments use, and any other as its text.

mod akoma_ntoso;
mod australian;
pub(super) mod flow;
mod other;
mod rechtspraak;
mod tree;

use std::path::Path;

pub(super) use self::tree::{Element, fault_at};
use super::file::Content;
use super::html;
use crate::error::ReadError;
use crate::exchange::GraphFormat;

pub(super) fn content(path: &Path, text: String) -> Result<Content, ReadError> {
    let document = if australian::is_report(&text) {
        australian::document(&text).map_err(|cause| ReadError::new(path, cause))?
    } else {
        let root = Element::parse(path, &text)?;
        match &*root.name {
            "akomaNtoso" => akoma_ntoso::document(&root),
            "open-rechtspraak" => rechtspraak::document(&root),
            "html" => html::document(&text),
            "graphml" => return Ok(Content::Graph { text, format: GraphFormat::Graphml }),
            "gexf" => return Ok(Content::Graph { text, format: GraphFormat::Gexf }),
            _ => other::document(&root),
        }
    };
    Ok(if document.text.is_empty() { Content::Other("XML without the text of a judgment") } else { document.into() })
}
