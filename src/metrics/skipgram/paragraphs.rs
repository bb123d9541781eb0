//! Paragraph vectors with distributed memory, PV-DM (Le and Mikolov, 2014): the mean of a text's vector and of the
//! vectors in a window predicts the token at its centre. Without the text's vector, that is word2vec's CBOW.
//!
//! A window mixes tokens of all classes, so two threads each train a copy of the model on half the text, and the
//! copies are averaged at intervals. Texts can then be inferred on any number.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rayon::prelude::*;

use super::centres::Noise;
use super::tile::Descent;
use super::{Embedding, FIRST_RATE, Passes, Sequences, SkipGram, frequencies};
use crate::metrics::sampling::{Generator, draw_uniform, generator};
use crate::metrics::vectors::{Block, Matrix};
use crate::progress::{Progress, Silent};

/// Inference reads a text as often as makes about this many tokens, within the two limits.
const INFERENCE_BUDGET: usize = 20_000;
const MIN_READINGS: usize = 3;
const MAX_READINGS: usize = 50;

/// Lower than in training: at that rate a vector would remember little but the end of a long text.
const INFERENCE_RATE: f32 = 0.01;

/// How often the copies are averaged.
const ROUNDS: usize = 20;

/// So many centres in a row share their negatives, whose vectors then come from memory only once.
const SHARING: usize = 8;

/// The trained vectors of the tokens, from which any text's vector can be inferred.
#[derive(Clone)]
pub(crate) struct Paragraphs<'a> {
    options: &'a SkipGram,
    passes: &'a Passes<'a>,
    inputs: Matrix,
    outputs: Matrix,
    noise: Noise,
}

impl<'a> Paragraphs<'a> {
    /// Trains on `passes`.
    pub(crate) fn train(options: &'a SkipGram, passes: &'a Passes<'a>, progress: &dyn Progress) -> Self {
        Self::train_with(true, options, passes, progress)
    }

    /// The tokens' vectors by CBOW.
    pub(crate) fn cbow(options: &'a SkipGram, passes: &'a Passes<'a>, progress: &dyn Progress) -> Embedding {
        let (inputs, dimensions) = (Self::train_with(false, options, passes, progress).inputs, options.dimensions);
        let values = (0..passes.token_count() as u32).flat_map(|token| inputs.values(token).take(dimensions));
        Embedding { dimensions, values: values.collect() }
    }

    fn train_with(has_texts: bool, options: &'a SkipGram, passes: &'a Passes<'a>, progress: &dyn Progress) -> Self {
        let model = Self {
            options,
            passes,
            inputs: options.random_inputs(0, passes.token_count()),
            outputs: Matrix::zeros(passes.token_count(), options.dimensions),
            noise: Noise::new(&frequencies(passes, &Silent)),
        };
        let (first, total) = ((model, options.random_inputs(1, passes.text_count())), passes.sequence_count());
        let mut copies = [first.clone(), first];
        progress.start("Training", total as u64);
        for round in (0..ROUNDS).take_while(|_| !progress.is_cancelled()) {
            copies.par_iter_mut().enumerate().for_each(|(copy, (model, texts))| {
                let (mut tokens, mut random) = (Vec::new(), generator(options.seed, "paragraphs", 2 * round + copy));
                let numbers = (round * total / ROUNDS..(round + 1) * total / ROUNDS).skip(copy).step_by(2);
                for number in numbers.take_while(|_| !progress.is_cancelled()) {
                    passes.write(number, &mut tokens);
                    let text = if has_texts { texts.row_mut(passes.text_of(number)) } else { &mut [] };
                    let rate = FIRST_RATE * share_left(number, total);
                    dispatch!(Level::new(), simd => model.learn(simd, text, &tokens, rate, &mut random));
                    progress.advance(1);
                }
            });
            let [(one, texts), (other, other_texts)] = &mut copies;
            one.inputs.meet(&mut other.inputs);
            one.outputs.meet(&mut other.outputs);
            texts.meet(other_texts);
        }
        let [(model, _), _] = copies;
        model
    }

    /// The vector that best helps to predict a text. It depends on the tokens alone, so equal texts get equal vectors.
    pub(crate) fn infer(&self, text: &[u32]) -> Vec<f32> {
        let mut vector = Matrix::zeros(1, self.options.dimensions);
        let (mut tokens, mut random) = (Vec::new(), generator(self.options.seed, "inference", 0));
        let readings = (INFERENCE_BUDGET / text.len().max(1)).clamp(MIN_READINGS, MAX_READINGS);
        for reading in 0..readings {
            self.passes.thin(text, &mut random, &mut tokens);
            let rates = |at| INFERENCE_RATE * share_left(reading * tokens.len() + at, readings * tokens.len());
            dispatch!(Level::new(), simd => self.adapt(simd, vector.row_mut(0), &tokens, rates, &mut random));
        }
        vector.values(0).take(self.options.dimensions).collect()
    }

    /// Moves the text's vector, which is empty for CBOW, and those of its tokens.
    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, text: &mut [Block], tokens: &[u32], rate: f32, random: &mut Generator) {
        let mut mean = Matrix::zeros(1, self.options.dimensions);
        let mut window = Window::new(mean.row(0));
        let drawn = Vec::from_iter(tokens.chunks(SHARING).map(|_| self.noise.targets(0, random)));
        self.inputs.fetch(tokens);
        self.outputs.fetch(tokens);
        self.outputs.fetch(drawn.as_flattened());
        let mut descent = Descent::new(&mut mean, &mut self.outputs, rate);
        for (at, &centre) in tokens.iter().enumerate() {
            let mut targets = drawn[at / SHARING];
            targets[0] = centre;
            window.place(tokens, at, 1 + draw_uniform(self.options.window, random));
            window.average(simd, text, &self.inputs, descent.inputs.row_mut(0));
            descent.step(simd, (&[0], &[1]), &targets);
            window.follow(simd, descent.inputs.row(0), text);
            for &token in &window.tokens {
                window.follow(simd, descent.inputs.row(0), self.inputs.row_mut(token));
            }
        }
    }

    /// Moves the text's vector alone, at a rate for each position.
    #[inline(always)]
    fn adapt<S: Simd>(
        &self,
        simd: S,
        text: &mut [Block],
        tokens: &[u32],
        rates: impl Fn(usize) -> f32,
        random: &mut Generator,
    ) {
        let mut mean = Matrix::zeros(1, self.options.dimensions);
        let mut window = Window::new(mean.row(0));
        let mut descent = Descent::new(&mut mean, &self.outputs, 0.0);
        for (at, &centre) in tokens.iter().enumerate() {
            descent.rate = rates(at);
            window.place(tokens, at, 1 + draw_uniform(self.options.window, random));
            window.average(simd, text, &self.inputs, descent.inputs.row_mut(0));
            descent.step_input(simd, 0, &self.noise.targets(centre, random));
            window.follow(simd, descent.inputs.row(0), text);
        }
    }
}

fn share_left(step: usize, steps: usize) -> f32 {
    1.0 - step as f32 / steps as f32
}

/// The tokens around a centre, and the mean of their vectors and the text's.
struct Window {
    tokens: Vec<u32>,
    mean: Vec<Block>,
}

impl Window {
    fn new(mean: &[Block]) -> Self {
        Self { tokens: Vec::new(), mean: mean.to_vec() }
    }

    #[inline(always)]
    fn place(&mut self, tokens: &[u32], centre: usize, reach: usize) {
        self.tokens.clear();
        self.tokens.extend(&tokens[centre.saturating_sub(reach)..centre]);
        self.tokens.extend(&tokens[centre + 1..tokens.len().min(centre + 1 + reach)]);
    }

    /// Takes the mean, and writes a `copy` for the descent to move.
    #[inline(always)]
    fn average<S: Simd>(&mut self, simd: S, text: &[Block], inputs: &Matrix, copy: &mut [Block]) {
        match text {
            [] => self.mean.iter_mut().for_each(|sum| sum.store(f32x16::splat(simd, 0.0))),
            _ => self.mean.copy_from_slice(text),
        }
        for &token in &self.tokens {
            for (sum, block) in self.mean.iter_mut().zip(inputs.row(token)) {
                sum.store(sum.load(simd) + block.load(simd));
            }
        }
        let share = 1.0 / (usize::from(!text.is_empty()) + self.tokens.len()).max(1) as f32;
        for (mean, copy) in self.mean.iter_mut().zip(copy) {
            mean.store(mean.load(simd) * share);
            *copy = *mean;
        }
    }

    /// Moves `vector` as far as the copy of the mean has `moved`: in word2vec each part takes the whole step.
    #[inline(always)]
    fn follow<S: Simd>(&self, simd: S, moved: &[Block], vector: &mut [Block]) {
        for ((block, moved), mean) in vector.iter_mut().zip(moved).zip(&self.mean) {
            block.store(block.load(simd) + (moved.load(simd) - mean.load(simd)));
        }
    }
}
