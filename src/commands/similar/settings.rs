//! The options that tune a similarity method.

use std::path::PathBuf;

use crate::commands::embed::WalkOptions;
use crate::error::{Error, Result};
use crate::read::{self, Skipped, Source};
use crate::similar::{Method, Settings, Signal};

/// What the similarity methods may be told.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Methods")]
pub struct MethodOptions {
    /// Leave these signals out of the hybrid
    #[arg(long, value_name = "SIGNAL,…", value_enum, value_delimiter = ',')]
    pub without: Vec<Signal>,
    /// The most words in a phrase, for tfidf, bm25, passages and citing-text [default: 2]
    #[arg(long, value_name = "N", value_parser = crate::commands::phrase_length())]
    pub ngrams: Option<usize>,
    /// A GloVe, fastText or word2vec file, for --method vectors
    #[arg(long, value_name = "FILE")]
    pub vectors: Option<PathBuf>,
    /// A sentence-transformer's folder or hub name, for --method transformer
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// The walks of the methods that take any, and the length of vectors.
    #[command(flatten)]
    pub walks: WalkOptions,
}

impl MethodOptions {
    /// The file of vectors, and all those in a model's folder.
    pub(in crate::commands) fn inputs(&self) -> Vec<PathBuf> {
        let model = read::list(&Vec::from_iter(self.model.iter().map(Source::from)), &mut Skipped::default());
        model.into_iter().flatten().map(|file| file.path().to_owned()).chain(self.vectors.clone()).collect()
    }

    /// The settings for `methods`. An option that none of them would use is refused.
    pub(in crate::commands) fn checked(&self, methods: &[Method]) -> Result<Settings> {
        use Method::*;
        let WalkOptions { dimensions, walks, length, window, p, q, directed } = self.walks;
        let users: [(&str, bool, &[Method]); 11] = [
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
                return Err(Error::Usage(format!("--{option} needs --method {}", names.join(" or "))));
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
