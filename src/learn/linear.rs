//! Logistic regression and linear SVM, one class against the rest.
//!
//! Both minimise ½‖w‖² + C × Σ loss, with the intercept among the weights, as LIBLINEAR does, and by its method: descent
//! on one example's dual variable at a time (Hsieh et al., 2008; Yu et al., 2011). All classes share a pass over a row.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Cell, Labels, Matrix};
use crate::metrics::linear::add_scaled;
use crate::metrics::sampling::generator;
use crate::progress::Progress;

/// Training ends when no example's margin is further than this from its optimality condition.
const TOLERANCE: f64 = 0.02;
const MAX_PASSES: usize = 1000;

/// What a margin m costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    /// ln(1 + exp(−m)): logistic regression.
    Logistic,
    /// max(0, 1 − m)²: a support vector machine.
    SquaredHinge,
}

/// A weight for each column and class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Linear {
    loss: Loss,
    is_multiple: bool,
    intercepts: Vec<f32>,
    /// Column after column, each with a weight for every class.
    weights: Vec<f32>,
}

impl Linear {
    /// Learns the classes of the rows of `x`. A greater `cost`, which is C, fits them more closely.
    /// Columns far above unit scale slow it down.
    pub fn fit(x: &Matrix, labels: &Labels, loss: Loss, cost: f64, seed: u64, progress: &dyn Progress) -> Self {
        assert_eq!(x.height(), labels.rows().len(), "a label for each row");
        let (classes, is_multiple) = (labels.classes(), labels.is_multiple());
        let mut model =
            Self { loss, is_multiple, intercepts: vec![0.0; classes], weights: vec![0.0; x.width() * classes] };
        let square = |row: &[Cell]| 1.0 + row.iter().map(|cell| f64::from(cell.1).powi(2)).sum::<f64>();
        let squares: Vec<f64> = x.rows().map(square).collect();
        let mut duals = vec![0.0; x.height() * classes];
        let mut order: Vec<usize> = (0..x.height()).collect();
        let mut random = generator(seed, "linear", 0);
        for _ in (0..MAX_PASSES).take_while(|_| !progress.is_cancelled()) {
            order.shuffle(&mut random);
            let mut worst: f64 = 0.0;
            for &row in &order {
                let mut steps = model.margins(x.row(row));
                for ((class, step), dual) in (0..).zip(&mut steps).zip(&mut duals[row * classes..]) {
                    let sign = if labels.rows()[row].contains(&class) { 1.0 } else { -1.0 };
                    let cost = cost * labels.cost(row, class);
                    let change = loss.best_dual(*dual, sign * f64::from(*step), squares[row], cost) - *dual;
                    worst = worst.max(change.abs() * (squares[row] + loss.least_curvature(cost)));
                    *dual += change;
                    *step = (sign * change) as f32;
                }
                model.add(x.row(row), &steps);
            }
            if worst < TOLERANCE {
                break;
            }
        }
        model
    }

    fn column(&self, column: u32) -> std::ops::Range<usize> {
        column as usize * self.intercepts.len()..(column as usize + 1) * self.intercepts.len()
    }

    fn margins(&self, row: &[Cell]) -> Vec<f32> {
        let mut margins = self.intercepts.clone();
        for &(column, value) in row {
            add_scaled(&mut margins, value, self.weights.get(self.column(column)).unwrap_or_default());
        }
        margins
    }

    fn add(&mut self, row: &[Cell], steps: &[f32]) {
        add_scaled(&mut self.intercepts, 1.0, steps);
        for &(column, value) in row {
            let column = self.column(column);
            add_scaled(&mut self.weights[column], value, steps);
        }
    }

    /// A score from 0 to 1 for each class. Logistic regression gives probabilities, which for single labels sum to 1.
    /// An SVM gives the logistic function of twice the margin.
    pub fn scores(&self, row: &[Cell]) -> Vec<f64> {
        let slope = if self.loss == Loss::Logistic { 1.0 } else { 2.0 };
        let scores: Vec<f64> = self.margins(row).iter().map(|&margin| logistic(slope * f64::from(margin))).collect();
        let is_shared = self.loss == Loss::Logistic && !self.is_multiple;
        let total = if is_shared { scores.iter().sum::<f64>().max(f64::MIN_POSITIVE) } else { 1.0 };
        scores.iter().map(|score| score / total).collect()
    }

    /// Each column's weight for one class.
    pub fn weights(&self, class: usize) -> impl Iterator<Item = f32> {
        self.weights.iter().copied().skip(class).step_by(self.intercepts.len())
    }
}

impl Loss {
    /// The best value for an example's dual variable, which is now `dual`; `square` is its row's squared length.
    fn best_dual(self, dual: f64, margin: f64, square: f64, cost: f64) -> f64 {
        if self == Self::SquaredHinge {
            let curvature = self.least_curvature(cost);
            return (dual - (margin - 1.0 + curvature * dual) / (square + curvature)).max(0.0);
        }
        // The answer is C × logistic(t), at the root of t + square × C × logistic(t) + rest. That is convex below 0
        // and concave above, so Newton's method cannot overshoot from between 0 and the root.
        let (rest, reach) = (margin - square * dual, square * cost);
        let mut t = (-rest).min(0.0).max(-rest - reach);
        loop {
            let share = logistic(t);
            let step = (t + reach * share + rest) / (1.0 + reach * share * (1.0 - share));
            if step.abs() < 1e-4 || !step.is_finite() {
                return cost * share;
            }
            t -= step;
        }
    }

    /// The least second derivative of the loss's dual.
    fn least_curvature(self, cost: f64) -> f64 {
        if self == Self::Logistic { 4.0 / cost } else { 0.5 / cost }
    }
}

fn logistic(value: f64) -> f64 {
    1.0 / (1.0 + (-value).exp())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    #[test]
    fn weights_and_probabilities_are_those_of_scikit_learn() {
        let x = Matrix::from_dense(2, (0..30).map(|at| [(at % 7) as f32 / 3.0, (at * at % 11) as f32 / 5.0 - 1.0]));
        let labels = Labels::single(&(0..30).map(|at| (at % 7 + at % 2) / 3).collect::<Vec<_>>(), 3);
        for (loss, theirs) in
            [(Loss::Logistic, [-2.094, -0.131, 1.046, 0.311]), (Loss::SquaredHinge, [-1.746, 0.044, 1.193, 0.146])]
        {
            let model = Linear::fit(&x, &labels, loss, 1.0, 0, &Silent);
            let ours: Vec<f32> = model.weights(0).chain(model.weights(2)).collect();
            assert!(ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 0.02), "{ours:?}");
        }
        let ours = Linear::fit(&x, &labels, Loss::Logistic, 1.0, 0, &Silent).scores(x.row(5));
        assert!(ours.iter().zip([0.09, 0.51, 0.399]).all(|(a, b)| (a - b).abs() < 0.01), "{ours:?}");
    }

    #[test]
    fn an_example_of_linear() {
        let x = Matrix::from_dense(1, [[-2.0], [-1.0], [1.0], [2.0]]);
        let model = Linear::fit(&x, &Labels::single(&[0, 0, 1, 1], 2), Loss::Logistic, 1.0, 0, &Silent);
        assert!(model.scores(&[(0, 1.5)])[1] > 0.8);
    }
}
