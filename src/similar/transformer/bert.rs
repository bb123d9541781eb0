//! BERT's encoder. candle-transformers has one, but among a hundred other models that would all be compiled.
//!
//! The chunks of a batch lie end to end in one matrix and attend only to themselves, so nothing is padded.

use std::num::NonZeroUsize;

use candle_core::{Device, Module, Result, Tensor};
use candle_nn::ops::softmax_last_dim;
use candle_nn::{Embedding, LayerNorm, Linear, VarBuilder, embedding, layer_norm, linear};
use serde::Deserialize;

/// The model's `config.json`.
#[derive(Deserialize)]
pub(super) struct Config {
    vocab_size: usize,
    hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: NonZeroUsize,
    intermediate_size: usize,
    hidden_act: Activation,
    pub max_position_embeddings: usize,
    type_vocab_size: usize,
    layer_norm_eps: f64,
    /// Read only so that another kind is refused.
    #[serde(rename = "position_embedding_type")]
    _positions: Option<Positions>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Activation {
    Gelu,
    #[serde(alias = "gelu_pytorch_tanh")]
    GeluNew,
    Relu,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Positions {
    Absolute,
}

pub(super) struct Bert {
    words: Embedding,
    /// For each position, its vector plus that of the first segment.
    positions: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn load(weights: VarBuilder<'_>, config: &Config) -> Result<Self> {
        let is_nested = weights.contains_tensor("bert.embeddings.word_embeddings.weight");
        let weights = if is_nested { weights.pp("bert") } else { weights };
        let table = |rows, name| embedding(rows, config.hidden_size, weights.pp("embeddings").pp(name));
        let segment = table(config.type_vocab_size, "token_type_embeddings")?.embeddings().get(0)?;
        let positions = table(config.max_position_embeddings, "position_embeddings")?;
        let layer = |number| Layer::load(&weights.pp("encoder.layer").pp(number), config);
        Ok(Self {
            words: table(config.vocab_size, "word_embeddings")?,
            positions: positions.embeddings().broadcast_add(&segment)?,
            norm: layer_norm(config.hidden_size, config.layer_norm_eps, weights.pp("embeddings.LayerNorm"))?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
        })
    }

    /// For each chunk, a matrix with a row for each of its tokens.
    pub fn encode(&self, chunks: &[Vec<u32>]) -> Result<Vec<Tensor>> {
        let input = |tokens: &Vec<u32>| {
            self.words.forward(&Tensor::new(&tokens[..], &Device::Cpu)?)? + self.positions.narrow(0, 0, tokens.len())?
        };
        let inputs: Vec<Tensor> = chunks.iter().map(input).collect::<Result<_>>()?;
        let mut states = self.norm.forward(&Tensor::cat(&inputs, 0)?)?;
        for layer in &self.layers {
            states = layer.forward(&states, chunks)?;
        }
        split(&states, chunks)
    }
}

/// The rows of each chunk.
fn split(rows: &Tensor, chunks: &[Vec<u32>]) -> Result<Vec<Tensor>> {
    let mut end = 0;
    let next = |chunk: &Vec<u32>| {
        end += chunk.len();
        rows.narrow(0, end - chunk.len(), chunk.len())
    };
    chunks.iter().map(next).collect()
}

struct Layer {
    heads: usize,
    query: Linear,
    key: Linear,
    value: Linear,
    merge: Linear,
    attention_norm: LayerNorm,
    widen: Linear,
    activation: Activation,
    narrow: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(weights: &VarBuilder<'_>, config: &Config) -> Result<Self> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let square = |name| linear(width, width, weights.pp(name));
        let norm = |name| layer_norm(width, config.layer_norm_eps, weights.pp(name));
        Ok(Self {
            heads: config.num_attention_heads.get(),
            query: square("attention.self.query")?,
            key: square("attention.self.key")?,
            value: square("attention.self.value")?,
            merge: square("attention.output.dense")?,
            attention_norm: norm("attention.output.LayerNorm")?,
            widen: linear(width, inner, weights.pp("intermediate.dense"))?,
            activation: config.hidden_act,
            narrow: linear(inner, width, weights.pp("output.dense"))?,
            output_norm: norm("output.LayerNorm")?,
        })
    }

    fn forward(&self, states: &Tensor, chunks: &[Vec<u32>]) -> Result<Tensor> {
        let project = |by: &Linear| split(&by.forward(states)?, chunks);
        let (queries, keys, values) = (project(&self.query)?, project(&self.key)?, project(&self.value)?);
        let attend = |chunk: usize| self.attend(&queries[chunk], &keys[chunk], &values[chunk]);
        let attended: Vec<Tensor> = (0..chunks.len()).map(attend).collect::<Result<_>>()?;
        let states = self.attention_norm.forward(&(self.merge.forward(&Tensor::cat(&attended, 0)?)? + states)?)?;
        let inner = self.widen.forward(&states)?;
        let inner = match self.activation {
            Activation::Gelu => inner.gelu_erf(),
            Activation::GeluNew => inner.gelu(),
            Activation::Relu => inner.relu(),
        };
        self.output_norm.forward(&(self.narrow.forward(&inner?)? + states)?)
    }

    fn attend(&self, queries: &Tensor, keys: &Tensor, values: &Tensor) -> Result<Tensor> {
        let (tokens, width) = queries.dims2()?;
        let size = width / self.heads;
        let by_head = |rows: &Tensor| rows.reshape((tokens, self.heads, size))?.transpose(0, 1)?.contiguous();
        let scores = (by_head(queries)? / (size as f64).sqrt())?.matmul(&by_head(keys)?.t()?)?;
        softmax_last_dim(&scores)?.matmul(&by_head(values)?)?.transpose(0, 1)?.reshape((tokens, width))
    }
}
