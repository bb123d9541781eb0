//! BERT's encoder.

use std::num::NonZeroUsize;

use fearless_simd::{Level, Simd, dispatch};
use serde::Deserialize;

use super::kernels::{Linear, apply, gelu, gelu_tanh, softmax, standardise};
use super::weights::Weights;

/// The model's `config.json`.
#[derive(Deserialize)]
pub(super) struct Config {
    vocab_size: usize,
    hidden_size: NonZeroUsize,
    num_hidden_layers: usize,
    num_attention_heads: NonZeroUsize,
    intermediate_size: NonZeroUsize,
    hidden_act: Activation,
    pub max_position_embeddings: usize,
    type_vocab_size: NonZeroUsize,
    layer_norm_eps: f32,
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
    pub width: usize,
    heads: usize,
    activation: Activation,
    words: Vec<f32>,
    /// For each position, its vector plus that of the first segment.
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    merge: Linear,
    attention_norm: Norm,
    widen: Linear,
    narrow: Linear,
    output_norm: Norm,
}

struct Norm {
    scales: Vec<f32>,
    biases: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    /// Adds `more` to `states`, and normalises each row.
    #[inline(always)]
    fn add(&self, states: &mut [f32], more: &[f32]) {
        for (row, more) in states.chunks_exact_mut(self.scales.len()).zip(more.chunks_exact(self.scales.len())) {
            row.iter_mut().zip(more).for_each(|(value, more)| *value += more);
            standardise(row, self.epsilon);
            row.iter_mut().zip(&self.scales).zip(&self.biases).for_each(|((it, scale), bias)| *it = *it * scale + bias);
        }
    }
}

impl Bert {
    pub fn load(weights: &Weights<'_>, config: &Config) -> Result<Self, String> {
        let (width, inner) = (config.hidden_size.get(), config.intermediate_size.get());
        let heads = Some(config.num_attention_heads.get()).filter(|heads| width % heads == 0);
        let table = |name: &str, rows| weights.get(&format!("embeddings.{name}_embeddings.weight"), &[rows, width]);
        let norm = |name: &str| -> Result<Norm, String> {
            let part = |part| weights.get(&format!("{name}.LayerNorm.{part}"), &[width]);
            Ok(Norm { scales: part("weight")?, biases: part("bias")?, epsilon: config.layer_norm_eps })
        };
        let layer = |number: usize| {
            let linear = |name: &str, outputs, inputs| -> Result<Linear, String> {
                let part = |part, shape| weights.get(&format!("encoder.layer.{number}.{name}.{part}"), shape);
                let shape = [outputs, inputs];
                let (all, biases) = (part("weight", &shape)?, part("bias", &shape[..1])?);
                Ok(Linear::new(outputs, inputs, |output, input| all[output * inputs + input], |output| biases[output]))
            };
            Ok(Layer {
                query: linear("attention.self.query", width, width)?,
                key: linear("attention.self.key", width, width)?,
                value: linear("attention.self.value", width, width)?,
                merge: linear("attention.output.dense", width, width)?,
                attention_norm: norm(&format!("encoder.layer.{number}.attention.output"))?,
                widen: linear("intermediate.dense", inner, width)?,
                narrow: linear("output.dense", width, inner)?,
                output_norm: norm(&format!("encoder.layer.{number}.output"))?,
            })
        };
        let (segments, mut positions) =
            (table("token_type", config.type_vocab_size.get())?, table("position", config.max_position_embeddings)?);
        positions.iter_mut().zip(segments[..width].iter().cycle()).for_each(|(value, segment)| *value += segment);
        Ok(Self {
            width,
            heads: heads.ok_or("its heads do not divide its width")?,
            activation: config.hidden_act,
            words: table("word", config.vocab_size)?,
            positions,
            norm: norm("embeddings")?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_, String>>()?,
        })
    }

    /// A row for each token, unless one is not in the model's vocabulary. They are no more than it has positions.
    pub fn encode(&self, tokens: &[u32]) -> Option<Vec<f32>> {
        let vector = |&token: &u32| self.words.chunks_exact(self.width).nth(token as usize);
        let mut states = tokens.iter().map(vector).collect::<Option<Vec<_>>>()?.concat();
        dispatch!(Level::new(), simd => self.forward(simd, &mut states));
        Some(states)
    }

    #[inline(always)]
    fn forward<S: Simd>(&self, simd: S, states: &mut [f32]) {
        let (width, count, size) = (self.width, states.len() / self.width, self.width / self.heads);
        let [mut queries, mut keys, mut values, mut attended] = [(); 4].map(|()| vec![0.0; states.len()]);
        let (mut scores, mut inner, scale) = (vec![0.0; count * count], Vec::new(), (size as f32).sqrt().recip());
        self.norm.add(states, &self.positions);
        for layer in &self.layers {
            for (linear, to) in [(&layer.query, &mut queries), (&layer.key, &mut keys), (&layer.value, &mut values)] {
                linear.map(simd, count, states, to, (width, width));
            }
            for head in (0..width).step_by(size) {
                let by_key = Linear::new(count, size, |token, at| scale * keys[token * width + head + at], |_| 0.0);
                by_key.map(simd, count, &queries[head..], &mut scores, (width, count));
                for row in scores.chunks_exact_mut(count) {
                    softmax(row);
                }
                let by_value = Linear::new(size, count, |at, token| values[token * width + head + at], |_| 0.0);
                by_value.map(simd, count, &scores, &mut attended[head..], (count, width));
            }
            let (more, wide) = (&mut queries, layer.widen.outputs);
            layer.merge.map(simd, count, &attended, more, (width, width));
            layer.attention_norm.add(states, more);
            inner.resize(count * wide, 0.0);
            layer.widen.map(simd, count, states, &mut inner, (width, wide));
            match self.activation {
                Activation::Gelu => gelu(&mut inner),
                Activation::GeluNew => gelu_tanh(&mut inner),
                Activation::Relu => apply(&mut inner, |value| value.max(0.0)),
            }
            layer.narrow.map(simd, count, &inner, more, (wide, width));
            layer.output_norm.add(states, more);
        }
    }
}
