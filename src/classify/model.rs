//! A model in a file: two lines of JSON. The first names the format and holds the checksum of the second.
//!
//! Every later release must open this version. To change anything that is serialised here, or what it means, raise
//! `VERSION` and keep a reader for the old one.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::fitted::{FeatureSpace, Fitted};
use crate::error::Result;
use crate::network::NetworkOptions;
use crate::read::{self, Source};

const FORMAT: &str = "lexgraph classifier";
/// Version 2 has stems that keep more words apart, and models with class weights.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct FileHeader {
    format: String,
    version: u64,
    #[serde(default)]
    xxh3: String,
}

/// A trained classifier, with the meaning of its features. It [applies](Self::apply) to the cases of other sources.
#[derive(Serialize, Deserialize)]
pub struct Model {
    pub(super) classes: Vec<String>,
    #[serde(default)]
    pub(super) cuts: EdgeOptions,
    pub(super) space: FeatureSpace,
    #[serde(rename = "model")]
    pub(super) fitted: Fitted,
}

/// The options that decided which edges the model saw.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct EdgeOptions {
    layers: Vec<String>,
    undirected: bool,
    weighted: bool,
    unweighted: bool,
    #[serde(default)]
    layer_weights: Vec<String>,
}

impl EdgeOptions {
    pub fn of(options: &NetworkOptions) -> Self {
        let NetworkOptions { undirected, weighted, unweighted, .. } = *options;
        Self {
            layers: options.layers.clone(),
            undirected,
            weighted,
            unweighted,
            layer_weights: options.layer_weights.clone(),
        }
    }

    pub fn applied_to(&self, options: &NetworkOptions) -> NetworkOptions {
        let Self { undirected, weighted, unweighted, .. } = *self;
        NetworkOptions {
            layers: self.layers.clone(),
            undirected,
            weighted,
            unweighted,
            layer_weights: self.layer_weights.clone(),
            ..options.clone()
        }
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Model").field("classes", &self.classes).finish_non_exhaustive()
    }
}

impl Model {
    /// Saves it in a form that every later release reads.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let body = serde_json::to_string(self)?;
        let header = FileHeader { format: FORMAT.into(), version: VERSION, xxh3: checksum(&body) };
        writeln!(out, "{}\n{body}", serde_json::to_string(&header)?)
    }

    /// Reads what [`write`](Self::write) saved.
    ///
    /// # Errors
    /// If it is something else, is damaged, or comes from a later release.
    pub fn read(source: &Source) -> Result<Self> {
        Ok(Self::parse(&read::read_text(source)?).map_err(|cause| source.error(cause))?)
    }

    fn parse(text: &str) -> std::result::Result<Self, String> {
        let (first, body) = text.split_once('\n').unwrap_or((text, ""));
        let header = serde_json::from_str::<FileHeader>(first).ok().filter(|header| header.format == FORMAT);
        let FileHeader { version, xxh3, .. } = header.ok_or("it is not a model that lexgraph classify `save` wrote")?;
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
