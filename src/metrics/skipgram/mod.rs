//! Skip-gram with negative sampling (Mikolov et al., 2013), on any sequences of tokens.
//!
//! Tokens fall into classes. In a round, each class's output vectors train against the input vectors of
//! a different class, so no two threads touch one row, and the result does not depend on their timing.

mod centres;
mod classes;
mod pairs;
mod paragraphs;
mod passes;
mod tile;

use std::sync::atomic::{AtomicU64, Ordering};

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::centres::Centres;
use self::classes::Classes;
use self::pairs::Batch;
pub(crate) use self::paragraphs::Paragraphs;
pub(crate) use self::passes::Passes;
use super::sampling::generator;
use super::vectors::Matrix;
use crate::graph::NodeId;
use crate::progress::Progress;

/// The learning rate at the start. It falls in a straight line to zero.
/// word2vec's 0.025 suits several passes, and leaves a single one undertrained.
const FIRST_RATE: f32 = 0.05;

/// The fewest batches in a run: the pairs of classes must take turns often.
const MIN_BATCHES: usize = 32;

/// About the most pairs held at once, at eight bytes each.
const MAX_BATCH_PAIRS: u64 = 1 << 24;

/// What the trainer learns from. It keeps no sequence.
pub(crate) trait Sequences: Sync {
    /// Tokens are the numbers below this.
    fn token_count(&self) -> usize;

    fn sequence_count(&self) -> usize;

    /// The first so many sequences have every token that occurs, in about its true share.
    fn sample_count(&self) -> usize {
        self.sequence_count()
    }

    /// Replaces `tokens` with sequence `number`, which is the same each time.
    fn write(&self, number: usize, tokens: &mut Vec<u32>);
}

/// A vector for each node.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Embedding {
    dimensions: usize,
    values: Vec<f32>,
}

impl Embedding {
    /// The length of each vector.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// A node's vector, which is all zeros if nothing was learnt about the node.
    ///
    /// # Panics
    /// If the embedded graph has no such node.
    pub fn vector(&self, node: NodeId) -> &[f32] {
        &self.values[node as usize * self.dimensions..][..self.dimensions]
    }

    /// Every node's vector, by [`NodeId`].
    pub fn vectors(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.dimensions)
    }

    /// The cosine of the angle between two nodes' vectors, which is 0 if either is all zeros.
    pub fn cosine(&self, a: NodeId, b: NodeId) -> f64 {
        let dot =
            |a, b| self.vector(a).iter().zip(self.vector(b)).map(|(&x, &y)| f64::from(x) * f64::from(y)).sum::<f64>();
        let lengths = (dot(a, a) * dot(b, b)).sqrt();
        if lengths > 0.0 { dot(a, b) / lengths } else { 0.0 }
    }

    /// Up to `top` other nodes with their cosines to `node`, the greatest first. A node without a vector is near none.
    pub fn nearest(&self, node: NodeId, top: usize) -> Vec<(NodeId, f64)> {
        let others =
            (0..(self.values.len() / self.dimensions) as NodeId).into_par_iter().filter(|&other| other != node);
        let mut found: Vec<_> =
            others.map(|other| (other, self.cosine(node, other))).filter(|found| found.1 != 0.0).collect();
        found.par_sort_by(|a, b| b.1.total_cmp(&a.1));
        found.truncate(top);
        found
    }

    /// The weighted mean of some nodes' vectors, which is all zeros if there are none.
    pub fn mean(&self, nodes: &[(NodeId, f64)]) -> Vec<f32> {
        let total: f64 = nodes.iter().map(|node| node.1).sum();
        let mut mean = vec![0.0; self.dimensions];
        for &(node, weight) in nodes {
            mean.iter_mut().zip(self.vector(node)).for_each(|(sum, value)| *sum += (weight / total) as f32 * value);
        }
        mean
    }
}

/// The trainer's options. The sizes are at least 1.
pub(crate) struct SkipGram {
    pub(crate) dimensions: usize,
    pub(crate) window: usize,
    pub(crate) seed: u64,
}

impl SkipGram {
    /// The input vectors after one pass over `sequences`. A token that never occurs gets the zero vector.
    pub(crate) fn train(&self, sequences: &impl Sequences, progress: &dyn Progress) -> Embedding {
        let frequencies = frequencies(sequences, progress);
        let mut values = vec![0.0; frequencies.len() * self.dimensions];
        if progress.is_cancelled() {
            return Embedding { dimensions: self.dimensions, values };
        }
        let classes = Classes::new(&frequencies);
        let inputs = self.trained_inputs(sequences, &frequencies, &classes, progress);
        for (members, matrix) in classes.members().iter().zip(inputs) {
            for (row, &token) in (0..).zip(members) {
                let vector = &mut values[token as usize * self.dimensions..][..self.dimensions];
                vector.iter_mut().zip(matrix.values(row)).for_each(|(cell, value)| *cell = value);
            }
        }
        Embedding { dimensions: self.dimensions, values }
    }

    /// Each class's input vectors, or none if the work is cancelled.
    fn trained_inputs(
        &self,
        sequences: &impl Sequences,
        frequencies: &[u64],
        classes: &Classes,
        progress: &dyn Progress,
    ) -> Vec<Matrix> {
        let start = |(class, members): (usize, &Vec<u32>)| {
            let frequencies: Vec<_> = members.iter().map(|&token| frequencies[token as usize]).collect();
            let centres = Centres::new(&frequencies, self.dimensions, generator(self.seed, "negatives", class));
            (self.random_inputs(class, members.len()), centres)
        };
        let (mut inputs, mut centres): (Vec<_>, Vec<_>) = classes.members().par_iter().enumerate().map(start).unzip();

        let total = sequences.sequence_count();
        let expected_pairs = frequencies.iter().sum::<u64>()
            * (self.window as u64 + 1)
            * (total / sequences.sample_count().max(1)) as u64;
        let batch_len = (total / MIN_BATCHES.max(expected_pairs.div_ceil(MAX_BATCH_PAIRS) as usize)).max(1);
        let rounds = total.div_ceil(batch_len) * classes.count();
        progress.start("Training", rounds as u64);

        let mut batch = Batch::new(classes);
        for round in 0..rounds {
            if progress.is_cancelled() {
                // Within a batch, the matrices are not at their classes' places.
                return Vec::new();
            }
            if round % classes.count() == 0 {
                let first = round / classes.count() * batch_len;
                batch.fill(sequences, first..total.min(first + batch_len), self);
            }
            let rate = FIRST_RATE * (1.0 - round as f32 / rounds as f32);
            centres.par_iter_mut().zip(&mut inputs).enumerate().with_max_len(1).for_each(
                |(class, (centres, inputs))| {
                    centres.train(inputs, batch.lists(class, (class + round) % classes.count()), rate);
                },
            );
            // Each class meets the next one. A whole batch brings the matrices back to their places.
            inputs.rotate_left(1);
            progress.advance(1);
        }
        inputs
    }

    fn random_inputs(&self, class: usize, rows: usize) -> Matrix {
        let mut random = generator(self.seed, "inputs", class);
        let mut matrix = Matrix::zeros(rows, self.dimensions);
        for row in 0..rows as u32 {
            matrix.set(row, (0..self.dimensions).map(|_| (random.random::<f32>() - 0.5) / self.dimensions as f32));
        }
        matrix
    }
}

/// How often each token occurs in the sample.
fn frequencies(sequences: &impl Sequences, progress: &dyn Progress) -> Vec<u64> {
    let counts: Vec<_> = (0..sequences.token_count()).map(|_| AtomicU64::new(0)).collect();
    let sample = sequences.sample_count();
    progress.start("Counting", sample as u64);
    (0..sample).into_par_iter().chunks(256).for_each_init(Vec::new, |tokens, numbers| {
        progress.advance(numbers.len() as u64);
        for &number in numbers.iter().take_while(|_| !progress.is_cancelled()) {
            sequences.write(number, tokens);
            for &token in tokens.iter() {
                counts[token as usize].fetch_add(1, Ordering::Relaxed);
            }
        }
    });
    counts.into_iter().map(AtomicU64::into_inner).collect()
}
