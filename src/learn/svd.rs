//! Truncated singular value decomposition of a sparse matrix, by randomised subspace iteration (Halko, Martinsson and
//! Tropp, 2011).
//!
//! The right singular vectors are as long as the matrix is wide, so they exist only a strip at a time.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rayon::prelude::*;

use crate::metrics::linear::{Sparse, add_scaled};
use crate::metrics::sampling::generator;
use crate::progress::Progress;

/// Extra directions beyond those asked for, which help the last of those converge.
const OVERSAMPLING: usize = 16;
const ITERATIONS: usize = 7;

/// The dense columns that share one pass over the sparse matrix.
const STRIP: usize = 16;

/// A squared singular value below this share of the largest is rounding.
const NEGLIGIBLE: f64 = 1e-6;

/// The leading right singular vectors of a matrix, each as a combination of its rows.
pub(crate) struct Svd<'a> {
    rows: &'a [&'a Sparse],
    width: usize,
    /// U / Σ, by falling singular value.
    combinations: Vec<DVector<f64>>,
}

impl<'a> Svd<'a> {
    /// Finds `rank` vectors, or as many as the matrix has. Positions in `rows` are below `width`.
    pub(crate) fn new(rows: &'a [&'a Sparse], width: usize, rank: usize, seed: u64, progress: &dyn Progress) -> Self {
        let mut svd = Self { rows, width, combinations: Vec::new() };
        let followed = rank.saturating_add(OVERSAMPLING).min(rows.len());
        if followed == 0 {
            return svd;
        }
        // A basis of the whole space has nothing to converge to.
        let iterations = if followed == rows.len() { 1 } else { ITERATIONS };
        progress.start("Decomposing", iterations as u64);
        let mut random = generator(seed, "svd", 0);
        let mut image = DMatrix::from_fn(rows.len(), followed, |_, _| random.random_range(-1.0..1.0));
        let mut basis = DMatrix::zeros(0, 0);
        for _ in 0..iterations {
            basis = image.qr().q();
            image = svd.products(rows, &basis);
            progress.advance(1);
            if progress.is_cancelled() {
                break;
            }
        }

        let eigen = basis.tr_mul(&image).symmetric_eigen();
        let squares = &eigen.eigenvalues;
        let mut order: Vec<usize> = (0..followed).filter(|&at| squares[at] > NEGLIGIBLE * squares.max()).collect();
        order.sort_by(|&a, &b| squares[b].total_cmp(&squares[a]));
        let combination = |&at: &usize| &basis * eigen.eigenvectors.column(at) / squares[at].sqrt();
        svd.combinations = order.iter().take(rank).map(combination).collect();
        svd
    }

    /// The coordinates of any `vectors` along the right singular vectors. For the matrix's own rows, that is U Σ.
    pub(crate) fn project(&self, vectors: &[&Sparse]) -> Vec<Vec<f32>> {
        if self.combinations.is_empty() {
            return vec![Vec::new(); vectors.len()];
        }
        let coordinates = self.products(vectors, &DMatrix::from_columns(&self.combinations));
        coordinates.row_iter().map(|row| row.iter().map(|&value| value as f32).collect()).collect()
    }

    /// `left` × the transposed matrix × `right`.
    fn products(&self, left: &[&Sparse], right: &DMatrix<f64>) -> DMatrix<f64> {
        let mut products = DMatrix::zeros(left.len(), right.ncols());
        let strips = products.as_mut_slice().par_chunks_mut(STRIP * left.len().max(1));
        strips.zip(right.as_slice().par_chunks(STRIP * self.rows.len())).for_each(|(products, right)| {
            let mut inner = vec![[0.0; STRIP]; self.width];
            for (number, row) in self.rows.iter().enumerate() {
                let cell = |column| right.get(column * self.rows.len() + number).map_or(0.0, |&value| value as f32);
                let factors: [f32; STRIP] = std::array::from_fn(cell);
                row.iter().for_each(|&(at, value)| add_scaled(&mut inner[at as usize], value, &factors));
            }
            for (number, row) in left.iter().enumerate() {
                let mut sums = [0.0; STRIP];
                row.iter().for_each(|&(at, value)| add_scaled(&mut sums, value, &inner[at as usize]));
                products.chunks_mut(left.len()).zip(sums).for_each(|(column, sum)| column[number] = f64::from(sum));
            }
        });
        products
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    /// Two cells in three are zero, and the columns shrink, as the counts of words do.
    fn random_matrix(height: usize, width: usize) -> DMatrix<f64> {
        let mut random = generator(height as u64, "test", width);
        let cell = |_, column| f64::from(random.random_range(-2.0..1.0f32).max(0.0)) / (1 + column) as f64;
        DMatrix::from_fn(height, width, cell)
    }

    fn projected(matrix: &DMatrix<f64>, rank: usize) -> DMatrix<f64> {
        let sparse = |row: usize| (0..).zip(matrix.row(row).iter().map(|&value| value as f32)).collect();
        let mut rows: Vec<Vec<(u32, f32)>> = (0..matrix.nrows()).map(sparse).collect();
        rows.iter_mut().for_each(|row| row.retain(|cell| cell.1 != 0.0));
        let rows: Vec<&Sparse> = rows.iter().map(Vec::as_slice).collect();
        let found = Svd::new(&rows, matrix.ncols(), rank, 1, &Silent).project(&rows);
        DMatrix::from_fn(found.len(), found[0].len(), |row, column| f64::from(found[row][column]))
    }

    #[test]
    fn it_agrees_with_the_dense_decomposition() {
        for (height, width, rank) in [(70, 50, 5), (60, 90, 20), (40, 6, 10), (5, 30, 100), (1, 20, 3)] {
            let matrix = random_matrix(height, width);
            let (found, dense) = (projected(&matrix, rank), matrix.svd(true, false));
            assert_eq!(found.ncols(), rank.min(height).min(width));
            for (at, found) in found.column_iter().enumerate() {
                let expected = dense.u.as_ref().unwrap().column(at) * dense.singular_values[at];
                let error = (found - &expected).norm().min((found + &expected).norm());
                assert!(error < 0.01 * expected.norm(), "{height} by {width}, vector {at}: {error}");
            }
        }
    }

    #[test]
    fn there_are_no_more_vectors_than_the_rank() {
        assert_eq!(projected(&DMatrix::from_element(30, 4, 0.5), 3).ncols(), 1);
        assert_eq!(projected(&DMatrix::zeros(3, 4), 3).ncols(), 0);
    }
}
