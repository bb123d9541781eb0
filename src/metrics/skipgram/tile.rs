//! One step of gradient descent, on a few contexts against one centre and the negatives that they share.
//!
//! Sharing turns many dot products, each waiting for memory, into three small matrix products.

use std::ops::Deref;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};

use crate::metrics::vectors::{Matrix, PANEL_WIDTH, Panel};

/// The most contexts in a tile.
pub(super) const CONTEXTS: usize = 8;

/// The rows of the output matrix in a tile: the centre, then the negatives.
pub(super) type Targets = [u32; PANEL_WIDTH];

/// For each context, how far it and each target move towards each other.
type Gradients = [[f32; 8]; CONTEXTS];

/// The two matrices that tiles train, with the learning rate.
pub(super) struct Descent<'a, Outputs> {
    pub(super) inputs: &'a mut Matrix,
    outputs: Outputs,
    pub(super) rate: f32,
    /// The targets as they were before the step.
    panel: Panel,
}

impl Descent<'_, &mut Matrix> {
    /// Trains up to [`CONTEXTS`] input rows against `targets`. Every gradient is taken before any row moves.
    #[inline(always)]
    pub(super) fn step<S: Simd>(&mut self, simd: S, contexts: &[u32], targets: &Targets) {
        self.panel.fill(self.outputs, targets);
        let gradients = self.gradients(simd, contexts, targets);
        self.move_targets(simd, contexts, targets, &gradients);
        self.move_contexts(simd, contexts, &gradients);
    }

    #[inline(always)]
    fn move_targets<S: Simd>(&mut self, simd: S, contexts: &[u32], targets: &Targets, gradients: &Gradients) {
        let mut rows = [&[][..]; CONTEXTS];
        for (row, &context) in rows.iter_mut().zip(contexts) {
            *row = self.inputs.row(context);
        }
        for block in 0..self.panel.blocks().len() {
            let mut moves = [f32x16::splat(simd, 0.0); PANEL_WIDTH];
            for (row, gradients) in rows[..contexts.len()].iter().zip(gradients) {
                let context = row[block].load(simd);
                for (sum, &gradient) in moves.iter_mut().zip(gradients) {
                    *sum = context.mul_add_precise(gradient, *sum);
                }
            }
            for (&target, sum) in targets.iter().zip(moves) {
                let target = &mut self.outputs.row_mut(target)[block];
                target.store(target.load(simd) + sum);
            }
        }
    }
}

impl<'a, Outputs: Deref<Target = Matrix>> Descent<'a, Outputs> {
    pub(super) fn new(inputs: &'a mut Matrix, outputs: Outputs, rate: f32) -> Self {
        Self { inputs, outputs, rate, panel: Panel::default() }
    }

    /// As [`step`](Descent::step), but the targets stay where they are.
    #[inline(always)]
    pub(super) fn step_inputs<S: Simd>(&mut self, simd: S, contexts: &[u32], targets: &Targets) {
        self.panel.fill(&self.outputs, targets);
        let gradients = self.gradients(simd, contexts, targets);
        self.move_contexts(simd, contexts, &gradients);
    }

    #[inline(always)]
    fn gradients<S: Simd>(&self, simd: S, contexts: &[u32], targets: &Targets) -> Gradients {
        let mut gradients = Gradients::default();
        for (gradient, &context) in gradients.iter_mut().zip(contexts) {
            self.panel.dots(simd, self.inputs.row(context)).store_array(gradient);
        }
        let labels = f32x8::load_array(simd, [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        let mut rates = [self.rate; 8];
        for (rate, &negative) in rates.iter_mut().zip(targets).skip(1) {
            // A negative sample that is the centre itself is ignored.
            *rate = if negative == targets[0] { 0.0 } else { self.rate };
        }
        let rates = f32x8::load_array(simd, rates);
        for gradient in &mut gradients[..contexts.len()] {
            ((labels - sigmoid(simd, f32x8::load_array_ref(simd, gradient))) * rates).store_array(gradient);
        }
        gradients
    }

    #[inline(always)]
    fn move_contexts<S: Simd>(&mut self, simd: S, contexts: &[u32], gradients: &Gradients) {
        for (&context, &gradients) in contexts.iter().zip(gradients) {
            for (block, targets) in self.inputs.row_mut(context).iter_mut().zip(self.panel.blocks()) {
                let mut sum = block.load(simd);
                for (target, gradient) in targets.iter().zip(gradients) {
                    sum = target.load(simd).mul_add_precise(gradient, sum);
                }
                block.store(sum);
            }
        }
    }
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
        let negatives = targets.iter().filter(|&&target| target != targets[0]).map(|&target| (target, 0.0));
        for (target, label) in negatives.chain([(targets[0], 1.0)]) {
            for &context in contexts {
                let (input, output) = (&inputs[context as usize], &outputs[target as usize]);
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
            let step = |level| {
                let [mut inputs, mut outputs] = before.clone();
                dispatch!(level, simd => Descent::new(&mut inputs, &mut outputs, RATE).step(simd, &contexts, &targets));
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
