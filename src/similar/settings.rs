//! The options of the similarity methods.

use std::path::PathBuf;

use super::Signal;
use crate::metrics::Node2Vec;

/// What the methods may be told. Each takes only what concerns it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    /// The walks of node2vec and DeepWalk. Its seed decides every method's random choices.
    pub walks: Node2Vec,
    /// The length of a text's vector, where the method has a choice. Each has a default of its own.
    pub dimensions: Option<usize>,
    /// The most words in a phrase; 2 by default.
    pub ngrams: Option<usize>,
    /// A GloVe, fastText or word2vec file, for [`Method::Vectors`](super::Method::Vectors).
    pub vectors: Option<PathBuf>,
    /// A sentence-transformer's folder or hub name, for [`Method::Transformer`](super::Method::Transformer).
    pub model: Option<String>,
    /// The signals that [`Method::Hybrid`](super::Method::Hybrid) leaves out.
    pub without: Vec<Signal>,
}
