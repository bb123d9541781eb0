//! `add`: puts documents, or another corpus, into a corpus file.

use std::path::PathBuf;

use crate::corpus::{self, ReadOptions, Update};
use crate::error::Result;
use crate::progress::Progress;
use crate::read::Source;
use crate::util::shard::Shard;

/// The options of [`add`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct AddOptions {
    /// The corpus file, which is made if it does not exist; its name ends in .lexgraph
    #[cfg_attr(feature = "cli", arg(value_name = "CORPUS"))]
    pub corpus: PathBuf,
    /// Judgments or acts, folders or archives of them, or other corpus files
    #[cfg_attr(feature = "cli", arg(value_name = "SOURCE", required = true))]
    pub paths: Vec<Source>,
    /// Add only the Kth of N shares of the files, so that N machines can each make a corpus to merge
    #[cfg_attr(feature = "cli", arg(long, value_name = "K/N"))]
    #[serde(deserialize_with = "crate::util::options::parsed")]
    pub shard: Option<Shard>,
    /// How to read them.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub reading: ReadOptions,
}

/// Stores what the sources hold, and resolves the citations of the whole corpus. A file that cannot be read is
/// reported to `progress`, and adds nothing.
///
/// # Errors
/// If the corpus is some other file, is damaged or cannot be written, or the sources hold nothing. Whatever happens,
/// what was stored before is still there, and the same call completes the work.
pub fn add(options: &AddOptions, progress: &dyn Progress) -> Result<Update> {
    corpus::add(&options.corpus, &options.paths, options.shard, &options.reading, progress)
}
