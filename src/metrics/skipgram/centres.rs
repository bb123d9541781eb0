//! One class of tokens in the role of centres: gathers their pairs into tiles, and draws the negatives.

use fearless_simd::{Level, Simd, dispatch};

use super::pairs::TokenPair;
use super::tile::{CONTEXTS, Descent, Targets};
use crate::metrics::sampling::{AliasSlot, Generator, alias_table, draw_weighted, shares};
use crate::metrics::vectors::Matrix;

/// The contexts that wait for a centre's next tile.
#[derive(Debug, Clone, Copy, Default)]
struct Waiting {
    len: u32,
    contexts: [u32; CONTEXTS],
}

/// The distribution of negatives.
#[derive(Clone)]
pub(super) struct Noise(Vec<AliasSlot>);

impl Noise {
    pub(super) fn new(frequencies: &[u64]) -> Self {
        // The power 3/4, by square roots: unlike `powf`, they round alike everywhere.
        let noise = frequencies.iter().map(|&frequency| (frequency as f64).sqrt()).map(|root| root * root.sqrt());
        Self(alias_table(shares(noise)))
    }

    /// `centre`, and negatives for it.
    #[inline(always)]
    pub(super) fn targets(&self, centre: u32, random: &mut Generator) -> Targets {
        let mut targets: Targets = [centre; _];
        targets[1..].fill_with(|| draw_weighted(&self.0, random) as u32);
        targets
    }
}

/// The output vectors of one class, and all else that the thread which trains them needs.
pub(super) struct Centres {
    outputs: Matrix,
    noise: Noise,
    waiting: Vec<Waiting>,
    random: Generator,
}

impl Centres {
    /// Zero vectors for tokens of the given `frequencies`.
    pub(super) fn new(frequencies: &[u64], dimensions: usize, random: Generator) -> Self {
        Self {
            outputs: Matrix::zeros(frequencies.len(), dimensions),
            noise: Noise::new(frequencies),
            waiting: vec![Waiting::default(); frequencies.len()],
            random,
        }
    }

    /// Trains on every pair of `lists`, whose contexts are rows of `inputs`.
    pub(super) fn train<'a>(
        &mut self,
        inputs: &mut Matrix,
        lists: impl Iterator<Item = &'a [TokenPair]> + Clone,
        rate: f32,
    ) {
        dispatch!(Level::new(), simd => self.train_with(simd, inputs, lists, rate));
    }

    #[inline(always)]
    fn train_with<'a, S: Simd>(
        &mut self,
        simd: S,
        inputs: &mut Matrix,
        lists: impl Iterator<Item = &'a [TokenPair]> + Clone,
        rate: f32,
    ) {
        let mut descent = Descent::new(inputs, &mut self.outputs, rate);
        // The first pass trains each tile as it fills. The second finds those left part full.
        for gathering in [true, false] {
            for pair in lists.clone().flatten() {
                let waiting = &mut self.waiting[pair.centre as usize];
                if gathering {
                    waiting.contexts[waiting.len as usize] = pair.context;
                    waiting.len += 1;
                }
                if waiting.len as usize >= if gathering { CONTEXTS } else { 1 } {
                    let targets = self.noise.targets(pair.centre, &mut self.random);
                    descent.step(simd, &waiting.contexts[..waiting.len as usize], &targets);
                    waiting.len = 0;
                }
            }
        }
    }
}
