//! Dense vectors laid out for vector instructions.
//!
//! The number of lanes and the order of every sum are fixed, and every multiply-add rounds once,
//! so that all processors give the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const LANES: usize = 16;

/// The vectors in a [`Panel`]. Six running sums and an operand fit AVX2's sixteen registers.
pub(crate) const PANEL_WIDTH: usize = 6;

/// A piece of a vector that fills one cache line.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
#[derive(Serialize, Deserialize)]
pub(crate) struct Block(pub(crate) [f32; LANES]);

impl Block {
    /// So many of the processor's own vectors fill it.
    #[inline(always)]
    pub(crate) fn pieces<S: Simd>() -> usize {
        LANES / S::f32s::LEN
    }

    /// One of those. They suit work that mixes no lanes and needs many registers.
    #[inline(always)]
    pub(crate) fn piece<S: Simd>(&self, simd: S, piece: usize) -> S::f32s {
        S::f32s::from_slice(simd, &self.0[piece * S::f32s::LEN..][..S::f32s::LEN])
    }

    #[inline(always)]
    pub(crate) fn store_piece<S: Simd>(&mut self, piece: usize, values: S::f32s) {
        values.store_slice(&mut self.0[piece * S::f32s::LEN..][..S::f32s::LEN]);
    }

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

    /// Brings some rows into the cache. In a loop of their own, they come from memory together.
    #[inline(always)]
    pub(crate) fn fetch(&self, rows: &[u32]) {
        rows.iter().flat_map(|&row| self.row(row)).for_each(|block| _ = std::hint::black_box(block.0[0]));
    }

    /// Sets both to their mean.
    pub(crate) fn meet(&mut self, other: &mut Self) {
        self.blocks.par_iter_mut().zip(&mut other.blocks).with_min_len(1 << 12).for_each(|(a, b)| {
            a.0.iter_mut().zip(b.0).for_each(|(a, b)| *a = 0.5 * (*a + b));
            *b = *a;
        });
    }

    /// Where a row starts among [`all_blocks`](Self::all_blocks).
    #[inline(always)]
    pub(crate) fn start(&self, row: u32) -> usize {
        row as usize * self.blocks_per_row
    }

    #[inline(always)]
    pub(crate) fn all_blocks(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    /// The dot product of `vector` with each of some rows, in the first [`PANEL_WIDTH`] lanes.
    #[inline(always)]
    pub(crate) fn dots<S: Simd>(simd: S, vector: &[Block], [a, b, c, d, e, f]: [&[Block]; PANEL_WIDTH]) -> f32x8<S> {
        let (mut sums, length) = ([f32x16::splat(simd, 0.0); PANEL_WIDTH], vector.len());
        let rows = [&a[..length], &b[..length], &c[..length], &d[..length], &e[..length], &f[..length]];
        for (at, block) in vector.iter().enumerate() {
            let block = block.load(simd);
            for (sum, row) in sums.iter_mut().zip(rows) {
                *sum = block.mul_add_precise(row[at].load(simd), *sum);
            }
        }
        totals(sums)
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
        totals(sums)
    }
}

/// Folding the six sums together takes far fewer shuffles than folding each alone.
#[inline(always)]
fn totals<S: Simd>([a, b, c, d, e, f]: [f32x16<S>; PANEL_WIDTH]) -> f32x8<S> {
    let (first, second, third) = (add_halves(a, b), add_halves(c, d), add_halves(e, f));
    add_pairs(add_pairs(first, second), add_pairs(third, third))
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
