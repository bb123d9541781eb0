//! One step of gradient descent, on a few contexts against one centre and the negatives that they share.
//!
//! Sharing turns many dot products, each waiting for memory, into three small matrix products.

use std::ops::Deref;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::metrics::vectors::{Block, Matrix, PANEL_WIDTH};

/// The most contexts in a tile.
pub(super) const CONTEXTS: usize = 8;

/// Distinct rows of the input matrix, and how often each stood by the centre.
pub(super) type Contexts<'c> = (&'c [u32], &'c [u8]);

/// The rows of the output matrix in a tile: the centre, then the negatives.
pub(super) type Targets = [u32; PANEL_WIDTH];

/// For each context, how far it and each target move towards each other.
type Gradients = [[f32; 8]; CONTEXTS];

/// The two matrices that tiles train, with the learning rate.
pub(super) struct Descent<'a, Outputs> {
    pub(super) inputs: &'a mut Matrix,
    outputs: Outputs,
    pub(super) rate: f32,
}

impl Descent<'_, &mut Matrix> {
    /// Trains up to [`CONTEXTS`] input rows against `targets`. Every gradient is taken before any row moves.
    #[inline(always)]
    pub(super) fn step<S: Simd>(&mut self, simd: S, (contexts, counts): Contexts<'_>, targets: &Targets) {
        let gradients = self.gradients(simd, (contexts, counts), targets);
        let (length, mut starts) = (self.inputs.start(1), [0; CONTEXTS]);
        starts.iter_mut().zip(contexts).for_each(|(start, &context)| *start = self.inputs.start(context));
        let targets = targets.map(|target| self.outputs.start(target));
        let (inputs, outputs) = (self.inputs.all_blocks(), self.outputs.all_blocks());
        // One piece of each target, and its move, stay in registers while all the contexts pass.
        for block in 0..length {
            for piece in 0..Block::pieces::<S>() {
                let [mut before, mut moves] = [[S::f32s::splat(simd, 0.0); PANEL_WIDTH]; 2];
                for (values, target) in before.iter_mut().zip(targets) {
                    *values = outputs[target + block].piece(simd, piece);
                }
                for (start, gradients) in starts[..contexts.len()].iter().zip(&gradients) {
                    let context = inputs[start + block].piece(simd, piece);
                    let mut moved = context;
                    for target in 0..PANEL_WIDTH {
                        moves[target] = context.mul_add_precise(gradients[target], moves[target]);
                        moved = before[target].mul_add_precise(gradients[target], moved);
                    }
                    inputs[start + block].store_piece::<S>(piece, moved);
                }
                for (sum, target) in moves.into_iter().zip(targets) {
                    let target = &mut outputs[target + block];
                    target.store_piece::<S>(piece, target.piece(simd, piece) + sum);
                }
            }
        }
    }
}

impl<'a, Outputs: Deref<Target = Matrix>> Descent<'a, Outputs> {
    pub(super) fn new(inputs: &'a mut Matrix, outputs: Outputs, rate: f32) -> Self {
        Self { inputs, outputs, rate }
    }

    /// As [`step`](Descent::step) for one context, but the targets stay where they are.
    #[inline(always)]
    pub(super) fn step_input<S: Simd>(&mut self, simd: S, context: u32, targets: &Targets) {
        let (gradients, rows) = (self.gradients(simd, (&[context], &[1]), targets)[0], rows(&self.outputs, targets));
        for (at, block) in self.inputs.row_mut(context).iter_mut().enumerate() {
            let mut sum = block.load(simd);
            for (row, gradient) in rows.iter().zip(gradients) {
                sum = row[at].load(simd).mul_add_precise(gradient, sum);
            }
            block.store(sum);
        }
    }

    #[inline(always)]
    fn gradients<S: Simd>(&self, simd: S, (contexts, counts): Contexts<'_>, targets: &Targets) -> Gradients {
        let (mut gradients, rows) = (Gradients::default(), rows(&self.outputs, targets));
        for (gradient, &context) in gradients.iter_mut().zip(contexts) {
            Matrix::dots(simd, self.inputs.row(context), rows).store_array(gradient);
        }
        let labels = f32x8::load_array(simd, [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        let mut rates = [self.rate; 8];
        for place in 1..PANEL_WIDTH {
            // A negative that is the centre is ignored. So is one that comes again, or a hub's steps would overshoot.
            let is_repeat = targets[..place].iter().fold(false, |any, &earlier| any | (earlier == targets[place]));
            rates[place] = if is_repeat { 0.0 } else { self.rate };
        }
        let rates = f32x8::load_array(simd, rates);
        for (gradient, &count) in gradients.iter_mut().zip(counts) {
            let errors = labels - sigmoid(simd, f32x8::load_array_ref(simd, gradient));
            (errors * rates * f32::from(count)).store_array(gradient);
        }
        gradients
    }
}

#[inline(always)]
fn rows<'m>(matrix: &'m Matrix, &[a, b, c, d, e, f]: &Targets) -> [&'m [Block]; PANEL_WIDTH] {
    [matrix.row(a), matrix.row(b), matrix.row(c), matrix.row(d), matrix.row(e), matrix.row(f)]
}

/// The logistic function to within 1e-4, by arithmetic alone: `exp` rounds differently on different platforms.
#[inline(always)]
fn sigmoid<S: Simd>(simd: S, x: f32x8<S>) -> f32x8<S> {
    // exp(-x) is exp(-x / 16) squared four times, and near zero a short Taylor series will do.
    let small = (x * (-1.0 / 16.0)).max(-1.0).min(1.0);
    let mut exp = f32x8::splat(simd, 1.0 / 24.0);
    for coefficient in [1.0 / 6.0, 0.5, 1.0, 1.0] {
        exp = exp.mul_add_precise(small, coefficient);
    }
    for _ in 0..4 {
        exp *= exp;
    }
    f32x8::splat(simd, 1.0) / (exp + 1.0)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;
    use rand::RngExt;

    use super::*;
    use crate::metrics::sampling::{generator, seeded_cases};
    use crate::util::lists::counted;

    const ROWS: u32 = 9;
    const RATE: f32 = 0.25;

    fn random_matrix(seed: u64, dimensions: usize) -> Matrix {
        let mut random = generator(seed, "test", 0);
        let mut matrix = Matrix::zeros(ROWS as usize, dimensions);
        (0..ROWS).for_each(|row| matrix.set(row, (0..dimensions).map(|_| random.random_range(-1.0..1.0))));
        matrix
    }

    fn numbers(matrix: &Matrix) -> Vec<Vec<f64>> {
        (0..ROWS).map(|row| matrix.values(row).map(f64::from).collect()).collect()
    }

    /// The same step, one pair and one number at a time.
    fn plain_step(matrices: &[Matrix; 2], contexts: &[u32], targets: &Targets) -> [Vec<Vec<f64>>; 2] {
        let [inputs, outputs] = matrices.each_ref().map(numbers);
        let (mut new_inputs, mut new_outputs) = (inputs.clone(), outputs.clone());
        let mut negatives = std::collections::BTreeSet::from_iter(*targets);
        negatives.remove(&targets[0]);
        for &context in contexts {
            let input = &inputs[context as usize];
            for (target, label) in negatives.iter().map(|&target| (target, 0.0)).chain([(targets[0], 1.0)]) {
                let output = &outputs[target as usize];
                let dot: f64 = input.iter().zip(output).map(|(a, b)| a * b).sum();
                let gradient = f64::from(RATE) * (label - 1.0 / (1.0 + (-dot).exp()));
                for i in 0..input.len() {
                    new_inputs[context as usize][i] += gradient * output[i];
                    new_outputs[target as usize][i] += gradient * input[i];
                }
            }
        }
        [new_inputs, new_outputs]
    }

    /// The best instruction set of this processor, and the lesser ones that it also runs.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser = [None];
        lesser.into_iter().flatten().chain([best, Level::baseline()]).collect()
    }

    proptest! {
        #![proptest_config(seeded_cases(128))]

        #[test]
        fn every_instruction_set_takes_the_plain_step_with_the_same_bits(
            seed: u64,
            dimensions in 1..70usize,
            contexts in prop::collection::vec(0..ROWS, 1..=CONTEXTS),
            targets in prop::array::uniform(0..ROWS),
        ) {
            let before = [random_matrix(seed, dimensions), random_matrix(!seed, dimensions)];
            let (distinct, counts): (Vec<u32>, Vec<u8>) = counted(contexts.clone()).into_iter().map(|it| (it.0, it.1 as u8)).unzip();
            let step = |level| {
                let [mut inputs, mut outputs] = before.clone();
                dispatch!(level, simd => Descent::new(&mut inputs, &mut outputs, RATE).step(simd, (&distinct, &counts), &targets));
                [inputs, outputs]
            };
            let after = step(Level::new());
            prop_assert!(levels().into_iter().all(|level| step(level) == after));
            for (fast, plain) in after.iter().zip(plain_step(&before, &contexts, &targets)) {
                for (fast, plain) in numbers(fast).concat().iter().zip(plain.concat()) {
                    prop_assert!((fast - plain).abs() < 2e-4, "{fast} against {plain}");
                }
            }
        }
    }

    #[test]
    fn the_sigmoid_is_close_everywhere() {
        for x in (-400..=400).map(|tenths| tenths as f32 / 10.0).chain([f32::MIN, f32::MAX]) {
            let fast = dispatch!(Level::new(), simd => sigmoid(simd, f32x8::splat(simd, x))[0]);
            assert!((fast - 1.0 / (1.0 + (-x).exp())).abs() < 1e-4, "{x}: {fast}");
        }
    }
}
