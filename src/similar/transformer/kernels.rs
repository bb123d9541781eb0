//! The arithmetic of an encoder. Sums have a fixed order, so every processor gives the same vectors.

use fearless_simd::prelude::*;

use crate::metrics::vectors::Block;

/// The rows and the columns of a product that are summed at once. Twelve sums fit AVX2's registers.
const ROWS: usize = 6;
const COLUMNS: usize = 32;

/// x ↦ Wx + b, with W laid out in the order in which it is read.
pub(super) struct Linear {
    /// For each [`COLUMNS`] outputs: their biases, and then their weights for each input.
    panels: Vec<[Block; 2]>,
    inputs: usize,
    pub outputs: usize,
}

impl Linear {
    /// `weight` takes an output and an input.
    #[inline(always)]
    pub fn new(
        outputs: usize,
        inputs: usize,
        weight: impl Fn(usize, usize) -> f32,
        bias: impl Fn(usize) -> f32,
    ) -> Self {
        let mut panels = vec![[Block::default(); 2]; outputs.div_ceil(COLUMNS) * (inputs + 1)];
        for output in 0..outputs {
            let (panel, column) = (&mut panels[output / COLUMNS * (inputs + 1)..][..=inputs], output % COLUMNS);
            for (place, row) in panel.iter_mut().enumerate() {
                row[column / 16].0[column % 16] = if place == 0 { bias(output) } else { weight(output, place - 1) };
            }
        }
        Self { panels, inputs, outputs }
    }

    /// Maps each of `count` rows. They start `strides.0` apart in `from`, and `strides.1` apart in `to`.
    #[inline(always)]
    pub fn map<S: Simd>(&self, simd: S, count: usize, from: &[f32], to: &mut [f32], strides: (usize, usize)) {
        let (lanes, pieces) = (S::f32s::LEN, Block::pieces::<S>());
        for (panel, first) in self.panels.chunks_exact(self.inputs + 1).zip((0..).step_by(COLUMNS)) {
            let (biases, weights) = (&panel[0], &panel[1..=self.inputs]);
            for (top, piece) in (0..count).step_by(ROWS).flat_map(|top| (0..pieces).map(move |piece| (top, piece))) {
                // Rows past the end repeat the last one.
                let row = |row: usize| (top + row).min(count - 1) * strides.0;
                // Written out, so that the compiler sees their length and checks no bounds below.
                let rows = [
                    &from[row(0)..][..weights.len()],
                    &from[row(1)..][..weights.len()],
                    &from[row(2)..][..weights.len()],
                    &from[row(3)..][..weights.len()],
                    &from[row(4)..][..weights.len()],
                    &from[row(5)..][..weights.len()],
                ];
                let mut sums = [[biases[0].piece(simd, piece), biases[1].piece(simd, piece)]; ROWS];
                for input in 0..weights.len() {
                    let (left, right) = (weights[input][0].piece(simd, piece), weights[input][1].piece(simd, piece));
                    for row in 0..ROWS {
                        let value = S::f32s::splat(simd, rows[row][input]);
                        sums[row] =
                            [left.mul_add_precise(value, sums[row][0]), right.mul_add_precise(value, sums[row][1])];
                    }
                }
                for (row, half) in (0..ROWS.min(count - top)).flat_map(|row| [(row, 0), (row, 1)]) {
                    let (column, sum) = (first + 16 * half + piece * lanes, sums[row][half]);
                    let (start, room) = ((top + row) * strides.1 + column, self.outputs.saturating_sub(column));
                    if room >= lanes {
                        sum.store_slice(&mut to[start..][..lanes]);
                    } else if room > 0 {
                        to[start..][..room].copy_from_slice(&sum.as_slice()[..room]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn apply(values: &mut [f32], function: impl Fn(f32) -> f32) {
    for value in values {
        *value = function(*value);
    }
}

/// Folds a row in sixteen lanes, so that the compiler can vectorise it.
#[inline(always)]
fn folded(row: &[f32], start: f32, map: impl Fn(f32) -> f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let ((chunks, rest), mut lanes) = (row.as_chunks::<16>(), [start; 16]);
    for chunk in chunks {
        for lane in 0..16 {
            lanes[lane] = join(lanes[lane], map(chunk[lane]));
        }
    }
    lanes.into_iter().chain(rest.iter().map(|&value| map(value))).fold(start, &join)
}

/// e to a power of at most 0, to a relative 1e-6: a power of two, times a Taylor series for the rest.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves it in the last bits.
    const SHIFT: f32 = 12_582_912.0;
    let x = if x < -60.0 { -60.0 } else { x };
    let shifted = x * std::f32::consts::LOG2_E + SHIFT;
    let r = (x - (shifted - SHIFT) * 0.693_359_4) + (shifted - SHIFT) * 2.121_944_4e-4;
    let series =
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0))))));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub(super) fn softmax(row: &mut [f32]) {
    let most = folded(row, f32::MIN, |value| value, |a, b| if a > b { a } else { b });
    apply(row, |value| exp(value - most));
    let share = folded(row, 0.0, |value| value, |a, b| a + b).recip();
    apply(row, |value| value * share);
}

/// Gives a row the mean 0 and the variance 1.
#[inline(always)]
pub(super) fn standardise(row: &mut [f32], epsilon: f32) {
    let mean = folded(row, 0.0, |value| value, |a, b| a + b) / row.len() as f32;
    let variance = folded(row, 0.0, |value| (value - mean) * (value - mean), |a, b| a + b) / row.len() as f32;
    let scale = (variance + epsilon).sqrt().recip();
    apply(row, |value| (value - mean) * scale);
}

/// Multiplies each x by the normal distribution up to x, which is from formula 7.1.26 of Abramowitz and Stegun.
#[inline(always)]
pub(super) fn gelu(values: &mut [f32]) {
    for x in values {
        let t = 1.0 / (1.0 + 0.327_591_1 * std::f32::consts::FRAC_1_SQRT_2 * x.abs());
        let series = t * (0.254_829_6 + t * (-0.284_496_72 + t * (1.421_413_8 + t * (-1.453_152_1 + t * 1.061_405_4))));
        let tail = 0.5 * series * exp(-0.5 * *x * *x);
        *x *= if *x < 0.0 { tail } else { 1.0 - tail };
    }
}

/// The form of [`gelu`] that some models were trained with, by tanh.
#[inline(always)]
pub(super) fn gelu_tanh(values: &mut [f32]) {
    for x in values {
        let odds = exp(-1.595_769 * (*x + 0.044_715 * *x * *x * *x).abs());
        *x *= if *x < 0.0 { odds } else { 1.0 } / (1.0 + odds);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_product_of_any_shape_is_the_plain_one_on_every_instruction_set() {
        let value = |a: usize, b: usize| ((a * 31 + b * 17) % 13) as f32 - 6.0;
        for (count, inputs, outputs) in [(1, 1, 1), (7, 5, 37), (12, 33, 64)] {
            let (linear, from) = (
                Linear::new(outputs, inputs, value, |it| it as f32),
                Vec::from_iter((0..count * 40).map(|it| value(it, 3))),
            );
            let cell = |row: usize, output: usize| {
                (0..inputs).map(|input| from[row * 40 + input] * value(output, input)).sum::<f32>() + output as f32
            };
            let plain = Vec::from_iter((0..count * outputs).map(|it| cell(it / outputs, it % outputs)));
            for level in [Level::new(), Level::baseline()] {
                let mut to = vec![0.0; count * outputs];
                dispatch!(level, simd => linear.map(simd, count, &from, &mut to, (40, outputs)));
                assert_eq!(to, plain);
            }
        }
    }

    #[test]
    fn rows_are_normalised_as_defined() {
        let (mut odds, mut numbers) =
            (Vec::from_iter((1..=19).map(|it| (it as f32).ln())), Vec::from_iter((1..=19).map(|it| it as f32)));
        softmax(&mut odds);
        standardise(&mut numbers, 0.0);
        for (it, (share, score)) in (1..).zip(odds.iter().zip(numbers)) {
            assert!(
                (share - it as f32 / 190.0).abs() < 1e-6 && (score - (it - 10) as f32 / 30_f32.sqrt()).abs() < 1e-6
            );
        }
    }

    #[test]
    fn the_curves_have_their_known_values() {
        assert!((0..500).map(|it| it as f32 / -10.0).all(|x| (exp(x) / x.exp() - 1.0).abs() < 1e-6));
        for (x, normal) in [(-2.0, 0.022_750_13), (0.5, 0.691_462_46), (3.0, 0.998_650_1_f32)] {
            let by_tanh = 0.5 * x * (1.0 + (0.797_884_6_f32 * (x + 0.044_715 * x * x * x)).tanh());
            let (mut exact, mut near) = ([x], [x]);
            gelu(&mut exact);
            gelu_tanh(&mut near);
            assert!((exact[0] - x * normal).abs() < 1e-6 && (near[0] - by_tanh).abs() < 1e-6, "{x}");
        }
    }
}
