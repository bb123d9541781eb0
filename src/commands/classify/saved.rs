//! A model in a file: two lines of JSON. The first names the format and holds the checksum of the second.
//!
//! Every later release must open this version. To change anything that is serialised here, or what it means, raise
//! `VERSION` and keep a reader for the old one.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::model::{Model, Space};
use crate::commands::view::NetworkOptions;
use crate::error::{ReadError, Result};
use crate::read;

const FORMAT: &str = "lexgraph classifier";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    #[serde(default)]
    xxh3: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub classes: Vec<String>,
    #[serde(default)]
    pub cuts: Cuts,
    pub space: Space,
    pub model: Model,
}

/// The options that decided which edges the model saw.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cuts {
    layers: Vec<String>,
    undirected: bool,
    weighted: bool,
    unweighted: bool,
}

impl Cuts {
    pub fn of(options: &NetworkOptions) -> Self {
        let NetworkOptions { undirected, weighted, unweighted, .. } = *options;
        Self { layers: options.layers.clone(), undirected, weighted, unweighted }
    }

    pub fn applied_to(&self, options: &NetworkOptions) -> NetworkOptions {
        let Self { undirected, weighted, unweighted, .. } = *self;
        NetworkOptions { layers: self.layers.clone(), undirected, weighted, unweighted, ..options.clone() }
    }
}

impl Saved {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let body = serde_json::to_string(self)?;
        let header = Header { format: FORMAT.into(), version: VERSION, xxh3: checksum(&body) };
        writeln!(out, "{}\n{body}", serde_json::to_string(&header)?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = read::read_text(path)?;
        Ok(Self::parse(&text).map_err(|cause| ReadError::new(path, cause))?)
    }

    fn parse(text: &str) -> std::result::Result<Self, String> {
        let (first, body) = text.split_once('\n').unwrap_or((text, ""));
        let header = serde_json::from_str::<Header>(first).ok().filter(|header| header.format == FORMAT);
        let Header { version, xxh3, .. } = header.ok_or("it is not a model that lexgraph classify --save wrote")?;
        if version > VERSION {
            return Err(format!(
                "its format is version {version}, and this lexgraph reads up to {VERSION}; upgrade it"
            ));
        }
        if xxh3 != checksum(body.trim()) {
            return Err("the model is damaged: it has been cut short or changed since it was saved".into());
        }
        serde_json::from_str(body).map_err(|cause| format!("the model is damaged: {cause}"))
    }
}

fn checksum(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.as_bytes()))
}
