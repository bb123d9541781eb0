//! The options of the similarity methods.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::{Signal, Subject, TreeMeasure};
use crate::error::Result;
use crate::metrics::Node2Vec;
use crate::text::Gram;

/// The stems in a phrase, unless the user says.
pub(super) const USUAL_LENGTHS: RangeInclusive<usize> = 1..=2;

/// What the methods may be told. Each takes only what concerns it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    /// The walks of node2vec and DeepWalk. Its seed decides every method's random choices.
    pub walks: Node2Vec,
    /// The length of a text's vector, where the method has a choice. Each has a default of its own.
    pub dimensions: Option<usize>,
    /// The most words in a phrase; 2 by default.
    pub ngrams: Option<usize>,
    /// The fewest; 1 by default.
    pub min_ngrams: Option<usize>,
    /// Whether [`Method::Word2vec`](super::Method::Word2vec) is trained by CBOW and not by skip-gram.
    pub cbow: bool,
    /// The tree of [`Method::Taxonomy`](super::Method::Taxonomy). Without one, it is that of the cited provisions.
    pub subjects: Vec<Subject>,
    /// How two of its subjects are compared.
    pub measure: TreeMeasure,
    /// A GloVe, fastText or word2vec file, for [`Method::Vectors`](super::Method::Vectors).
    pub vectors: Option<PathBuf>,
    /// A sentence-transformer's folder or hub name, for [`Method::Transformer`](super::Method::Transformer).
    pub model: Option<String>,
    /// The signals that [`Method::Hybrid`](super::Method::Hybrid) leaves out.
    pub without: Vec<Signal>,
}

impl Settings {
    pub(super) fn lengths(&self) -> Result<RangeInclusive<usize>> {
        Gram::lengths(self.min_ngrams, self.ngrams, *USUAL_LENGTHS.end())
    }
}
