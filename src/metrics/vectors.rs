//! Dense vectors laid out for vector instructions.
//!
//! The number of lanes and the order of every sum are fixed, and every multiply-add rounds once,
//! so that all processors give the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};
use serde::{Deserialize, Serialize};

const LANES: usize = 16;

/// The vectors in a [`Panel`]. Six running sums and an operand fit AVX2's sixteen registers.
pub(crate) const PANEL_WIDTH: usize = 6;

/// A piece of a vector that fills one cache line.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
#[derive(Serialize, Deserialize)]
pub(crate) struct Block([f32; LANES]);

impl Block {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, values: f32x16<S>) {
        values.store_array(&mut self.0);
    }
}

/// Vectors of one length, each padded with zeros to whole blocks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Matrix {
    blocks_per_row: usize,
    blocks: Vec<Block>,
}

impl Matrix {
    pub(crate) fn zeros(rows: usize, dimensions: usize) -> Self {
        let blocks_per_row = dimensions.div_ceil(LANES);
        Self { blocks_per_row, blocks: vec![Block::default(); rows * blocks_per_row] }
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: u32) -> &[Block] {
        &self.blocks[row as usize * self.blocks_per_row..][..self.blocks_per_row]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: u32) -> &mut [Block] {
        &mut self.blocks[row as usize * self.blocks_per_row..][..self.blocks_per_row]
    }

    /// A row's numbers, and then its padding.
    pub(crate) fn values(&self, row: u32) -> impl Iterator<Item = f32> {
        self.row(row).iter().flat_map(|block| block.0)
    }

    pub(crate) fn set(&mut self, row: u32, values: impl IntoIterator<Item = f32>) {
        let cells = self.row_mut(row).iter_mut().flat_map(|block| &mut block.0);
        cells.zip(values).for_each(|(cell, value)| *cell = value);
    }
}

/// A copy of a few rows, interleaved by block, so that one pass over a vector meets them all.
#[derive(Debug, Default)]
pub(crate) struct Panel(Vec<[Block; PANEL_WIDTH]>);

impl Panel {
    /// Replaces the first `rows.len()` vectors of the panel.
    #[inline(always)]
    pub(crate) fn fill(&mut self, matrix: &Matrix, rows: &[u32]) {
        self.0.resize(matrix.blocks_per_row, Default::default());
        for (place, &row) in rows.iter().enumerate() {
            for (blocks, block) in self.0.iter_mut().zip(matrix.row(row)) {
                blocks[place] = *block;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> &[[Block; PANEL_WIDTH]] {
        &self.0
    }

    /// The dot product of `vector` with each vector of the panel, in the first [`PANEL_WIDTH`] lanes.
    #[inline(always)]
    pub(crate) fn dots<S: Simd>(&self, simd: S, vector: &[Block]) -> f32x8<S> {
        let mut sums = [f32x16::splat(simd, 0.0); PANEL_WIDTH];
        for (block, others) in vector.iter().zip(&self.0) {
            let block = block.load(simd);
            for (sum, other) in sums.iter_mut().zip(others) {
                *sum = block.mul_add_precise(other.load(simd), *sum);
            }
        }
        // Folding the six sums together takes far fewer shuffles than folding each alone.
        let [a, b, c, d, e, f] = sums;
        let (first, second, third) = (add_halves(a, b), add_halves(c, d), add_halves(e, f));
        add_pairs(add_pairs(first, second), add_pairs(third, third))
    }
}

/// Four partial sums of `low`, then four of `high`.
#[inline(always)]
fn add_halves<S: Simd>(low: f32x16<S>, high: f32x16<S>) -> f32x8<S> {
    let ((a, b), (c, d)) = (low.split(), high.split());
    let ((a, b), (c, d)) = ((a + b).split(), (c + d).split());
    a.combine(c) + b.combine(d)
}

/// The sums of neighbouring lanes: those of `low`, then those of `high`.
#[inline(always)]
fn add_pairs<S: Simd>(low: f32x8<S>, high: f32x8<S>) -> f32x8<S> {
    let (even, odd) = low.deinterleave(high);
    even + odd
}
