//! Random draws. A generator is so cheap to make that every phrase and citation has its own.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

pub struct SeededRng(SplitMix64);

/// Keeps the generators of different things apart.
#[derive(Clone, Copy)]
pub enum Purpose {
    Judgment,
    Case,
    Citation,
    Phrase,
    Graph,
}

impl SeededRng {
    /// The generator of the thing that `keys` name.
    pub fn new(purpose: Purpose, keys: [u64; 2]) -> Self {
        let mixed = |state: u64| SplitMix64::seed_from_u64(state).next_u64();
        Self(SplitMix64::seed_from_u64(keys.iter().fold(mixed(purpose as u64), |state, key| mixed(state ^ key))))
    }

    /// Above 0 and at most 1.
    pub fn fraction(&mut self) -> f64 {
        ((self.0.next_u64() >> 11) + 1) as f64 / (1_u64 << 53) as f64
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() <= probability
    }

    pub fn below(&mut self, end: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(end)) >> 64) as u64
    }

    /// Below `end`, and the more often low the higher the `power`.
    pub fn skewed(&mut self, end: u64, power: i32) -> u64 {
        ((self.fraction().powi(power) * end as f64) as u64).min(end - 1)
    }

    /// A rank by the Zipf–Mandelbrot law, half of them below `median`. There is no last rank, and the number of
    /// distinct ones grows as the square root of the number of draws, as Heaps' law has it.
    pub fn rank(&mut self, median: f64) -> u64 {
        (median * (self.fraction().recip() - 1.0)) as u64
    }

    /// A log-normal factor, whose median is 1.
    pub fn spread(&mut self, deviation: f64) -> f64 {
        let normal = (-2.0 * self.fraction().ln()).sqrt() * (std::f64::consts::TAU * self.fraction()).cos();
        (deviation * normal).exp()
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }
}
