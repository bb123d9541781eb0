//! A sentence-transformer: its tokenizer, its encoder and its pooling.

use std::path::PathBuf;

use rayon::prelude::*;
use tokenizers::Tokenizer;

use super::bert::Bert;
use super::chunks;
use super::files::Files;
use super::layout::{Layout, Pooling};
use super::weights::Weights;
use crate::error::ReadError;
use crate::metrics::linear::direction;
use crate::progress::Progress;
use crate::similar::vectors::weighted_mean;
use crate::text::Prose;

pub(super) const DEFAULT: &str = "sentence-transformers/all-MiniLM-L6-v2";

pub(super) struct Model {
    name: PathBuf,
    layout: Layout,
    tokenizer: Tokenizer,
    /// The tokens that open and close a chunk.
    ends: [u32; 2],
    bert: Bert,
}

impl Model {
    /// Loads a folder, or a model on the hub.
    pub fn load(name: &str, progress: &dyn Progress) -> Result<Self, ReadError> {
        let files = Files::new(name, progress)?;
        let layout = Layout::read(&files)?;
        let path = files.require(&format!("{}tokenizer.json", layout.folder))?;
        let (tokenizer, ends) = tokenizer(&path).map_err(|error| ReadError::new(&path, error))?;
        let path = files.require(&format!("{}model.safetensors", layout.folder))?;
        let bytes = std::fs::read(&path).map_err(|error| ReadError::io(&path, &error))?;
        let bert = Weights::new(&bytes)
            .and_then(|weights| Bert::load(&weights, &layout.config))
            .map_err(|error| ReadError::new(&path, format!("it is damaged, or does not fit config.json: {error}")))?;
        Ok(Self { name: files.name().to_owned(), layout, tokenizer, ends, bert })
    }

    /// The tokens of a text, in pieces that the encoder takes.
    pub fn chunks(&self, text: &[Prose<'_>]) -> Result<Vec<Vec<u32>>, ReadError> {
        let tokens = |sentence: String| {
            let sentence = if self.layout.lowers_case { sentence.to_lowercase() } else { sentence };
            let encoding = self.tokenizer.encode_fast(sentence, false);
            Ok(encoding.map_err(|error| ReadError::new(&self.name, error))?.get_ids().to_vec())
        };
        let sentences: Vec<_> = text.iter().flat_map(chunks::sentences).map(tokens).collect::<Result<_, _>>()?;
        let [open, close] = self.ends;
        let packed = chunks::pack(&sentences, self.layout.longest - self.ends.len());
        Ok(packed.iter().map(|chunk| [&[open], &chunk[..], &[close]].concat()).collect())
    }

    /// The mean of the chunks' vectors, each weighted by its tokens. Empty if there are none.
    pub fn embed(&self, chunks: &[Vec<u32>], progress: &dyn Progress) -> Result<Vec<f32>, ReadError> {
        let run = |chunk: &Vec<u32>| {
            let states = if progress.is_cancelled() { Vec::new() } else { self.bert.encode(chunk)? };
            progress.advance(1);
            Some((self.pool(&states), (chunk.len() - self.ends.len()) as f64))
        };
        let vectors: Option<Vec<_>> = chunks.par_iter().map(run).collect();
        let mean = weighted_mean(
            vectors.ok_or_else(|| ReadError::new(&self.name, "it lacks some of its tokenizer's tokens"))?,
        );
        if mean.iter().any(|value| !value.is_finite()) {
            return Err(ReadError::new(&self.name, "it gives numbers that are not finite"));
        }
        Ok(mean)
    }

    fn pool(&self, states: &[f32]) -> Vec<f32> {
        let rows = states.chunks_exact(self.bert.width);
        let greater = |a: Vec<f32>, b: Vec<f32>| a.iter().zip(b).map(|(a, b)| a.max(b)).collect();
        let vector = match self.layout.pooling {
            Pooling::First => weighted_mean(rows.take(1).map(|row| (row, 1.0))),
            Pooling::Mean => weighted_mean(rows.map(|row| (row, 1.0))),
            Pooling::Max => rows.map(<[f32]>::to_vec).reduce(greater).unwrap_or_default(),
        };
        direction(&vector).filter(|_| self.layout.normalizes).unwrap_or(vector)
    }
}

/// A tokenizer that neither cuts nor pads, and the tokens that it puts around a text.
fn tokenizer(path: &std::path::Path) -> tokenizers::Result<(Tokenizer, [u32; 2])> {
    let mut tokenizer = Tokenizer::from_file(path)?;
    tokenizer.with_padding(None).with_truncation(None)?;
    let ends = tokenizer.encode_fast("", true)?.get_ids().try_into();
    Ok((tokenizer, ends.map_err(|_| "it does not put one token before a text and one after, as BERT needs")?))
}
