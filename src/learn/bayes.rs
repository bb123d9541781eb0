//! Naive Bayes: multinomial on columns of counts, and Gaussian on columns of measures.

use serde::{Deserialize, Serialize};

use super::shares::{class_sizes, inverted, ranked, shares, value};
use super::{Cell, Matrix};

/// What is added to each class's total in a column of counts, as a share of the mean cell. Adding 1, as is usual for
/// whole counts, would drown TF-IDF weights.
const SMOOTHING: f64 = 0.1;

/// A naive Bayes classifier.
///
/// A column that is ever negative, or never zero, is a measure, with a normal distribution in each class. The others
/// are counts or weights of terms, with one multinomial distribution in each class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SavedBayes")]
pub struct Bayes(SavedBayes);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedBayes {
    class_sizes: Vec<u32>,
    smoothing: f64,
    /// By class, its total over the columns of counts.
    class_totals: Vec<f64>,
    /// In order of column, its total in each class that has any.
    counts: Vec<(u32, Vec<(u32, f32)>)>,
    /// A column, and its distribution in each class.
    measures: Vec<(u32, Vec<Normal>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Normal {
    mean: f64,
    variance: f64,
}

impl TryFrom<SavedBayes> for Bayes {
    type Error = &'static str;

    fn try_from(saved: SavedBayes) -> Result<Self, Self::Error> {
        let classes = saved.class_sizes.len();
        let is_whole = classes > 0
            && saved.class_totals.len() == classes
            && saved.counts.is_sorted_by(|a, b| a.0 < b.0)
            && saved.counts.iter().flat_map(|column| &column.1).all(|total| (total.0 as usize) < classes)
            && saved.measures.iter().all(|column| column.1.len() == classes);
        if is_whole { Ok(Self(saved)) } else { Err("the naive Bayes model is damaged") }
    }
}

impl Bayes {
    /// Learns the class `y`, below `classes`, of each row of `x`. Nothing is random.
    pub fn fit(x: &Matrix, y: &[u32], classes: usize) -> Self {
        let class_sizes = class_sizes(x, y, classes);
        let (mut counts, mut measures) = (Vec::new(), Vec::new());
        let (mut class_totals, mut cell_count) = (vec![0.0; classes], 0);
        for (column, cells) in (0..).zip(inverted(x).iter()).filter(|column| !column.1.is_empty()) {
            let mut cells: Vec<(u32, f32)> = cells.iter().map(|&(row, value)| (y[row as usize], value)).collect();
            if cells.len() == y.len() || cells.iter().any(|cell| cell.1 < 0.0) {
                measures.extend(normals(&cells, &class_sizes).map(|normals| (column, normals)));
                continue;
            }
            cell_count += cells.len();
            cells.iter().for_each(|&(class, value)| class_totals[class as usize] += f64::from(value));
            cells.sort_by_key(|cell| cell.0);
            let total = |run: &[(u32, f32)]| (run[0].0, run.iter().map(|cell| f64::from(cell.1)).sum::<f64>() as f32);
            counts.push((column, cells.chunk_by(|a, b| a.0 == b.0).map(total).collect()));
        }
        let smoothing = SMOOTHING * class_totals.iter().sum::<f64>() / cell_count.max(1) as f64;
        Self(SavedBayes { class_sizes, smoothing, class_totals, counts, measures })
    }

    /// The number of classes.
    #[cfg(test)]
    pub fn classes(&self) -> usize {
        self.0.class_sizes.len()
    }

    /// The probability of each class. Columns that were all zero in training are passed over.
    pub fn probabilities(&self, row: &[Cell]) -> Vec<f64> {
        let SavedBayes { class_sizes, smoothing, counts, measures, .. } = &self.0;
        let mut logs: Vec<f64> = class_sizes.iter().map(|&size| f64::from(size).ln()).collect();
        // Each count is first taken as unseen in every class, so that only the classes that saw it need a visit.
        let mut length = 0.0;
        for &(column, count) in row {
            let Ok(place) = counts.binary_search_by_key(&column, |entry| entry.0) else { continue };
            let count = f64::from(count.max(0.0));
            length += count;
            for &(class, total) in &counts[place].1 {
                logs[class as usize] += count * (f64::from(total) / smoothing).ln_1p();
            }
        }
        if length > 0.0 {
            (0..).zip(&mut logs).for_each(|(class, log)| *log += length * self.unseen_rate(class).ln());
        }
        for (column, normals) in measures {
            let value = f64::from(value(row, *column));
            for (log, Normal { mean, variance }) in logs.iter_mut().zip(normals) {
                *log -= (variance.ln() + (value - mean).powi(2) / variance) / 2.0;
            }
        }
        let greatest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        shares(logs.iter().map(|log| (log - greatest).exp()).collect(), class_sizes)
    }

    /// Each column's share of what the columns tell of the class, the greatest first: how far its distribution in an
    /// example's class is from that over all classes, by Kullback–Leibler divergence.
    pub fn importances(&self) -> Vec<(u32, f64)> {
        let SavedBayes { class_sizes, class_totals, counts, measures, .. } = &self.0;
        let whole: f64 = class_totals.iter().sum();
        let of_counts = counts.iter().map(|(column, totals)| {
            let rate = totals.iter().map(|total| f64::from(total.1)).sum::<f64>() / whole;
            let excess = |&(class, total): &(u32, f32)| {
                f64::from(total) * (f64::from(total) / class_totals[class as usize] / rate).ln()
            };
            (*column, totals.iter().map(excess).sum())
        });
        let examples: f64 = class_sizes.iter().map(|&size| f64::from(size)).sum();
        let of_measures = measures.iter().map(|(column, normals)| {
            let sum = |of: &dyn Fn(&Normal) -> f64| {
                normals.iter().zip(class_sizes).map(|(normal, &size)| f64::from(size) * of(normal)).sum::<f64>()
            };
            let mean = sum(&|normal| normal.mean) / examples;
            let variance = sum(&|normal| normal.variance + (normal.mean - mean).powi(2)) / examples;
            (*column, sum(&|normal| (variance / normal.variance).ln() / 2.0))
        });
        ranked(of_counts.chain(of_measures))
    }

    /// The share of a class's counts that falls to a column in which it has none.
    fn unseen_rate(&self, class: usize) -> f64 {
        self.0.smoothing / (self.0.class_totals[class] + self.0.smoothing * self.0.counts.len() as f64)
    }
}

/// A measure's distribution in each class, from the class and value of each of its cells; none if it is constant.
///
/// Each variance is smoothed by the whole column's, as one more example, so that a class of one has a spread too.
fn normals(cells: &[(u32, f32)], class_sizes: &[u32]) -> Option<Vec<Normal>> {
    let examples: u32 = class_sizes.iter().sum();
    let whole = moments(cells.iter().map(|cell| (0, cell.1)), &[examples])[0].1 / f64::from(examples);
    let normal = |((mean, squares), &size)| Normal { mean, variance: (squares + whole) / (f64::from(size) + 1.0) };
    (whole > 0.0)
        .then(|| moments(cells.iter().copied(), class_sizes).into_iter().zip(class_sizes).map(normal).collect())
}

/// By group, the mean and the sum of squared deviations, where the members that have no cell are zero.
fn moments(cells: impl Iterator<Item = (u32, f32)> + Clone, sizes: &[u32]) -> Vec<(f64, f64)> {
    let (mut moments, mut zeros) = (vec![(0.0, 0.0); sizes.len()], sizes.to_vec());
    for (group, value) in cells.clone() {
        moments[group as usize].0 += f64::from(value);
        zeros[group as usize] -= 1;
    }
    for (((mean, squares), &size), zeros) in moments.iter_mut().zip(sizes).zip(zeros) {
        *mean /= f64::from(size.max(1));
        *squares = f64::from(zeros) * *mean * *mean;
    }
    for (group, value) in cells {
        let (mean, squares) = &mut moments[group as usize];
        *squares += (f64::from(value) - *mean).powi(2);
    }
    moments
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNTS: [[f32; 2]; 4] = [[3.0, 0.0], [1.0, 1.0], [0.0, 3.0], [0.0, 2.0]];
    const MEASURES: [[f32; 1]; 4] = [[-3.0], [-1.0], [0.0], [4.0]];

    fn odds(x: &Matrix, row: &[Cell]) -> f64 {
        let found = Bayes::fit(x, &[0, 0, 1, 1], 2).probabilities(row);
        found[0] / found[1]
    }

    #[test]
    fn the_odds_of_counts_and_of_measures_are_those_worked_by_hand_and_multiply() {
        let (counts, measures) = (Matrix::from_dense(2, COUNTS), Matrix::from_dense(1, MEASURES));
        // The mean cell is 2, so 0.2 is added to the totals [4, 1] and [0, 5].
        let of_counts = (4.2 / 0.2) * (1.2_f64 / 5.2).powi(2);
        assert!((odds(&counts, &[(0, 1.0), (1, 2.0)]) / of_counts - 1.0).abs() < 1e-12);
        // The means are -2 and 2, and the whole's variance is 6.5.
        let density = |gap: f64, variance: f64| (-gap * gap / variance / 2.0).exp() / variance.sqrt();
        let of_measures = density(3.0, (2.0 + 6.5) / 3.0) / density(1.0, (8.0 + 6.5) / 3.0);
        assert!((odds(&measures, &[(0, 1.0)]) / of_measures - 1.0).abs() < 1e-12);
        let both = odds(&counts.beside(&measures), &[(0, 1.0), (1, 2.0), (2, 1.0)]);
        assert!((both / (of_counts * of_measures) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_column_that_parts_the_classes_matters_most_and_a_constant_not_at_all() {
        let x = Matrix::from_dense(3, [[7.0, -1.0, 1.0], [7.0, 1.0, 1.1], [7.0, -1.1, 5.0], [7.0, 1.2, 5.1]]);
        let found = Bayes::fit(&x, &[0, 0, 1, 1], 2).importances();
        assert!(found[0].0 == 2 && found[0].1 > 0.9 && found.iter().all(|column| column.0 != 0), "{found:?}");
    }
}
