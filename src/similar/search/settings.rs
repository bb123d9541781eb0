//! The options that tune a similarity method.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::metrics::WalkOptions;
use crate::similar::{Method, Settings, Signal};
use crate::text::Gram;
use crate::util::options::within;

/// What the similarity methods may be told.
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Methods"))]
pub struct MethodOptions {
    /// Leave these signals out of the hybrid
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIGNAL,…", value_enum, value_delimiter = ','))]
    pub without: Vec<Signal>,
    /// The most words in a phrase, for tfidf, bm25, passages and citing-text [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub ngrams: Option<usize>,
    /// A GloVe, fastText or word2vec file, for `method=vectors`
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub vectors: Option<PathBuf>,
    /// A sentence-transformer's folder or hub name, for `method=transformer`
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub model: Option<String>,
    /// Decides every random choice.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub seed: u64,
    /// The walks of the methods that take any, and the length of vectors.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub walks: WalkOptions,
}

impl MethodOptions {
    /// The settings for `methods`. An option that none of them would use is refused.
    pub(crate) fn checked(&self, methods: &[Method]) -> Result<Settings> {
        use Method::*;
        within("ngrams", self.ngrams, 1..=Gram::LONGEST)?;
        let WalkOptions { dimensions, walks, length, window, p, q, directed } = self.walks;
        let users: [(&'static str, bool, &[Method]); 11] = [
            ("dimensions", dimensions.is_some(), &[Lsa, Lda, Word2vec, Doc2vec, Node2vec, Deepwalk]),
            ("walks", walks.is_some(), &[Node2vec, Deepwalk]),
            ("length", length.is_some(), &[Node2vec, Deepwalk]),
            ("window", window.is_some(), &[Node2vec, Deepwalk]),
            ("p", p.is_some(), &[Node2vec, Deepwalk]),
            ("q", q.is_some(), &[Node2vec, Deepwalk]),
            ("directed", directed, &[Node2vec, Deepwalk]),
            ("without", !self.without.is_empty(), &[Hybrid]),
            ("ngrams", self.ngrams.is_some(), &[Tfidf, Bm25, Passages, CitingText]),
            ("vectors", self.vectors.is_some(), &[Vectors]),
            ("model", self.model.is_some(), &[Transformer]),
        ];
        for (option, is_given, users) in users {
            if is_given && !methods.iter().any(|method| users.contains(method)) {
                let names: Vec<String> = users.iter().map(|method| method.name()).collect();
                return Err(Error::option(option, format!("needs `method={}`", names.join(" or "))));
            }
        }
        let Self { without, ngrams, vectors, model, seed, walks } = self.clone();
        Ok(Settings {
            walks: walks.checked(methods == [Deepwalk], seed)?,
            dimensions: walks.dimensions,
            without,
            ngrams,
            vectors,
            model,
        })
    }
}
