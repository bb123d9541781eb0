//! A sentence-transformer: its tokenizer, its encoder and its pooling.

use std::path::PathBuf;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use rayon::prelude::*;
use tokenizers::Tokenizer;

use super::bert::Bert;
use super::chunks;
use super::files::Files;
use super::layout::{Layout, Pooling};
use crate::error::ReadError;
use crate::progress::Progress;
use crate::similar::vectors::weighted_mean;
use crate::text::Prose;

pub(super) const DEFAULT: &str = "sentence-transformers/all-MiniLM-L6-v2";

/// The chunks that go through the encoder together. They are of one text, so that no text can change another's vector.
const BATCH: usize = 4;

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
        let bert = VarBuilder::from_buffered_safetensors(bytes, DType::F32, &Device::Cpu)
            .and_then(|weights| Bert::load(weights, &layout.config))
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
        let run = |batch: &[Vec<u32>]| {
            if progress.is_cancelled() {
                candle_core::bail!("cancelled");
            }
            let states = self.bert.encode(batch)?;
            progress.advance(batch.len() as u64);
            states.iter().map(|tokens| self.pool(tokens)).collect()
        };
        let batches: candle_core::Result<Vec<Vec<Vec<f32>>>> = chunks.par_chunks(BATCH).map(run).collect();
        let batches = batches.map_err(|error| ReadError::new(&self.name, format!("it cannot be run: {error}")))?;
        let weights = chunks.iter().map(|chunk| (chunk.len() - self.ends.len()) as f64);
        let mean = weighted_mean(batches.iter().flatten().zip(weights));
        if mean.iter().any(|value| !value.is_finite()) {
            return Err(ReadError::new(&self.name, "it gives numbers that are not finite"));
        }
        Ok(mean)
    }

    fn pool(&self, tokens: &Tensor) -> candle_core::Result<Vec<f32>> {
        let vector = match self.layout.pooling {
            Pooling::First => tokens.get(0),
            Pooling::Mean => tokens.mean(0),
            Pooling::Max => tokens.max(0),
        }?;
        if self.layout.normalizes { vector.broadcast_div(&vector.sqr()?.sum_all()?.sqrt()?)? } else { vector }.to_vec1()
    }
}

/// A tokenizer that neither cuts nor pads, and the tokens that it puts around a text.
fn tokenizer(path: &std::path::Path) -> tokenizers::Result<(Tokenizer, [u32; 2])> {
    let mut tokenizer = Tokenizer::from_file(path)?;
    tokenizer.with_padding(None).with_truncation(None)?;
    let ends = tokenizer.encode_fast("", true)?.get_ids().try_into();
    Ok((tokenizer, ends.map_err(|_| "it does not put one token before a text and one after, as BERT needs")?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;
    use crate::similar::Similarity;
    use crate::similar::dense::Dense;

    /// The sentences and the cosines are those of the quickstart in the documentation of sentence-transformers.
    #[test]
    #[ignore = "downloads a model of 90 MB"]
    fn the_default_model_gives_its_published_cosines() {
        let model = Model::load(DEFAULT, &Silent).unwrap();
        let chunks = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
            .map(|text| model.chunks(&[Prose::plain(text)]).unwrap());
        let vectors = chunks.each_ref().map(|chunks| model.embed(chunks, &Silent).unwrap());
        let dense = Dense::new(&vectors, 3);
        for (a, b, published) in [(0, 1, 0.6660), (0, 2, 0.1046), (1, 2, 0.1411)] {
            assert!((dense.score(a, b) - published).abs() < 1e-4, "{a} and {b}: {}", dense.score(a, b));
        }

        // Chunks in one batch do not see each other.
        let together = model.embed(&chunks.concat(), &Silent).unwrap();
        let apart = weighted_mean(vectors.iter().zip(chunks.iter().map(|chunks| (chunks[0].len() - 2) as f64)));
        assert!(together.iter().zip(apart).all(|(together, apart)| (together - apart).abs() < 1e-5));
    }
}
