//! XML: the formats that publishers of judgments and acts use, and any other as its text.

mod acts;
mod akoma_ntoso;
mod australian;
pub(super) mod flow;
mod other;
mod rechtspraak;
mod tree;

use std::path::Path;

pub(super) use self::tree::{Element, fault_at};
use super::content::FileContent;
use super::eur_lex;
use super::graph_input::GraphInput;
use crate::error::ReadError;
use crate::graph::exchange::GraphFormat;

pub(super) fn content(path: &Path, text: String) -> Result<FileContent, ReadError> {
    let document = if australian::is_report(&text) {
        australian::document(&text).map_err(|cause| ReadError::new(path, cause))?
    } else {
        let root = Element::parse(path, &text)?;
        if let Some(content) = acts::formex::content(&root) {
            return Ok(content);
        }
        match &*root.name {
            "akomaNtoso" => acts::akoma_ntoso::document(&root).unwrap_or_else(|| akoma_ntoso::document(&root)),
            "Legislation" => acts::clml::document(&root),
            _ if acts::uslm::is_root(&root) => acts::uslm::document(&root),
            "open-rechtspraak" => rechtspraak::document(&root),
            "html" => eur_lex::document(&text),
            "graphml" => return Ok(FileContent::Graph(GraphInput::Exchange { text, format: GraphFormat::Graphml })),
            "gexf" => return Ok(FileContent::Graph(GraphInput::Exchange { text, format: GraphFormat::Gexf })),
            _ => other::document(&root),
        }
    };
    Ok(if document.text.is_empty() {
        FileContent::Other("XML without the text of a judgment")
    } else {
        document.into()
    })
}
