//! One class of tokens in the role of centres: gathers their pairs into tiles, and draws the negatives.

use fearless_simd::{Level, Simd, dispatch};

use super::pairs::TokenPair;
use super::tile::{CONTEXTS, Descent, Targets};
use crate::metrics::sampling::{AliasSlot, Generator, alias_table, draw_weighted, shares};
use crate::metrics::vectors::Matrix;

/// A tile is also full once it has one context so often. Longer steps would overshoot around a hub, ever further.
const REPEATS: u8 = 4;

/// The distinct contexts that wait for a centre's next tile.
#[derive(Debug, Clone, Copy)]
struct Waiting {
    contexts: [u32; CONTEXTS],
    counts: [u8; CONTEXTS],
    len: u8,
}

impl Waiting {
    const EMPTY: Self = Self { contexts: [u32::MAX; CONTEXTS], counts: [0; CONTEXTS], len: 0 };

    /// Tells whether the tile is now full.
    #[inline(always)]
    fn add(&mut self, context: u32) -> bool {
        let equal =
            (0..CONTEXTS).fold(1_u32 << self.len, |bits, it| bits | u32::from(self.contexts[it] == context) << it);
        let place = equal.trailing_zeros() as usize % CONTEXTS;
        self.contexts[place] = context;
        self.counts[place] += 1;
        self.len += u8::from(place == usize::from(self.len));
        usize::from(self.len) == CONTEXTS || self.counts[place] == REPEATS
    }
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
            waiting: vec![Waiting::EMPTY; frequencies.len()],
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
                let is_due = if gathering { waiting.add(pair.context) } else { waiting.len > 0 };
                if is_due {
                    let len = usize::from(waiting.len);
                    let targets = self.noise.targets(pair.centre, &mut self.random);
                    descent.step(simd, (&waiting.contexts[..len], &waiting.counts[..len]), &targets);
                    *waiting = Waiting::EMPTY;
                }
            }
        }
    }
}
