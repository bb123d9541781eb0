//! Supervised term weighting (Debole and Sebastiani, 2003): a column is weighted by how well it predicts the classes.

use serde::{Deserialize, Serialize};

use super::{Cell, Labels, Matrix};

/// A factor for each column: the root of its χ² against the classes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ChiSquaredWeights(Vec<f32>);

impl ChiSquaredWeights {
    /// Learns from rows with no negative value.
    pub fn fit(x: &Matrix, labels: &Labels) -> Self {
        let mut members = vec![Vec::new(); labels.classes()];
        for (row, classes) in x.rows().zip(labels.rows()) {
            classes.iter().for_each(|&class| members[class as usize].push(row));
        }
        let all: usize = members.iter().map(Vec::len).sum();
        // χ² = Σ observed² / (share × total) − total, so only one class's sums are held at a time.
        let (mut totals, mut squares) = (vec![0.0; x.width()], vec![0.0; x.width()]);
        for rows in members.iter().filter(|rows| !rows.is_empty()) {
            let mut sums = vec![0.0; x.width()];
            rows.iter().copied().flatten().for_each(|&(column, value)| sums[column as usize] += f64::from(value));
            for ((total, square), sum) in totals.iter_mut().zip(&mut squares).zip(sums) {
                *total += sum;
                *square += sum * sum * all as f64 / rows.len() as f64;
            }
        }
        let factor =
            |(total, square): (f64, f64)| if total > 0.0 { (square / total - total).max(0.0).sqrt() } else { 0.0 };
        Self(totals.into_iter().zip(squares).map(|column| factor(column) as f32).collect())
    }

    /// A row with its columns weighed, at length 1.
    pub fn weigh(&self, row: &[Cell]) -> Vec<Cell> {
        unit(row.iter().filter_map(|&(column, value)| Some((column, value * self.0.get(column as usize)?))).collect())
    }
}

/// A row at length 1, without its zeros.
pub fn unit(mut row: Vec<Cell>) -> Vec<Cell> {
    row.retain(|cell| cell.1 != 0.0);
    let length = row.iter().map(|cell| f64::from(cell.1).powi(2)).sum::<f64>().sqrt() as f32;
    row.iter_mut().for_each(|cell| cell.1 /= length);
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_that_all_classes_have_alike_counts_for_nothing() {
        let x = Matrix::from_dense(4, [[1.0, 4.0, 0.0, 0.0], [1.0, 0.0, 1.0, 0.0]]);
        let emphasis = ChiSquaredWeights::fit(&x, &Labels::single(&[0, 1], 3));
        assert_eq!(emphasis.0, [0.0, 2.0, 1.0, 0.0]);
        assert_eq!(emphasis.weigh(&[(0, 9.0), (1, 2.0), (2, 3.0)]), [(1, 0.8), (2, 0.6)]);
    }
}
