//! Every model behind one type, for single and multiple labels, and their stack and blend.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::shares::shares;
use super::{Bayes, Cell, Fold, Forest, Labels, Linear, Loss, Matrix, Neighbours, Tree, blend, decide};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// The C of each linear model, for rows of about unit length.
const SVM_COST: f64 = 1.0;
const LOGISTIC_COST: f64 = 10.0;

const STACKED: [Learner; 6] =
    [Learner::Svm, Learner::Logistic, Learner::Bayes, Learner::Neighbours, Learner::Tree, Learner::Forest];
const STACK_FOLDS: usize = 5;

/// A kind of model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Learner {
    /// A linear support vector machine
    Svm,
    /// Logistic regression, one class against the rest
    Logistic,
    /// Naive Bayes
    Bayes,
    /// Nearest neighbours, by cosine
    #[serde(alias = "neighbors", alias = "knn")]
    #[cfg_attr(feature = "cli", value(alias = "neighbors", alias = "knn"))]
    Neighbours,
    /// A decision tree
    Tree,
    /// A random forest
    Forest,
    /// Logistic regression on the out-of-fold scores of the first six
    Stack,
    /// A weighted mean of the first six, with the weights that do best on a held-out fifth
    Blend,
}

/// A fitted model. It can be saved with serde.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Classifier(Fitted);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Fitted {
    /// Logistic regression or an SVM.
    Linear(Linear),
    /// Naive Bayes.
    Bayes(Bayes),
    /// Nearest neighbours.
    Neighbours(Neighbours),
    /// A decision tree.
    Tree(Tree),
    /// A random forest.
    Forest(Forest),
    /// For multiple labels: by class, a model of no and yes.
    EachClass(Vec<Classifier>),
    /// The base models, and the meta-model that reads their scores.
    Stack(Vec<Classifier>, Linear),
    /// Some models, each with its weight.
    Blend(Vec<(Classifier, f64)>),
    /// A model of probabilities, and the weight of each class that they are multiplied by.
    Weighted(Box<Classifier>, Vec<f64>),
}

impl Classifier {
    /// Learns the classes of the rows of `x`. The linear models suit rows of about unit length.
    ///
    /// # Errors
    /// If there is not a label for each row, or a value is NaN or infinite.
    pub fn fit(learner: Learner, x: &Matrix, labels: &Labels, seed: u64, progress: &dyn Progress) -> Result<Self> {
        if x.height() != labels.rows().len() {
            return Err(Error::Usage(format!(
                "the rows number {}, and the labels {}",
                x.height(),
                labels.rows().len()
            )));
        }
        for (row, cells) in x.rows().enumerate() {
            if let Some((column, value)) = cells.iter().find(|cell| !cell.1.is_finite()) {
                return Err(Error::Usage(format!(
                    "row {row}, column {column} is {value}, and a feature must be finite"
                )));
            }
        }
        let classifier = Self::of_checked(learner, x, labels, seed, progress);
        progress.check().map(|()| classifier)
    }

    pub(crate) fn of_checked(
        learner: Learner,
        x: &Matrix,
        labels: &Labels,
        seed: u64,
        progress: &dyn Progress,
    ) -> Self {
        let (y, classes): (Vec<u32>, _) = (labels.rows().iter().map(|row| row[0]).collect(), labels.classes());
        Self(match learner {
            Learner::Svm => Fitted::Linear(Linear::fit(x, labels, Loss::SquaredHinge, SVM_COST, seed, progress)),
            Learner::Logistic => Fitted::Linear(Linear::fit(x, labels, Loss::Logistic, LOGISTIC_COST, seed, progress)),
            Learner::Stack => Self::stack(x, labels, seed, progress),
            Learner::Blend => Self::blend(x, labels, seed, progress),
            _ if labels.is_multiple() => {
                let one = |class: u32| {
                    let has: Vec<u32> = labels.rows().iter().map(|row| row.contains(&class).into()).collect();
                    let weights = vec![1.0, labels.weights()[class as usize]];
                    Self::of_checked(learner, x, &Labels::single(&has, 2).weighted(weights), seed, progress)
                };
                Fitted::EachClass((0..classes as u32).into_par_iter().map(one).collect())
            }
            _ if labels.weights().iter().any(|&weight| weight != 1.0) => {
                let plain = Self::of_checked(learner, x, &Labels::single(&y, classes), seed, progress);
                Fitted::Weighted(plain.into(), labels.weights().to_vec())
            }
            Learner::Bayes => Fitted::Bayes(Bayes::fit(x, &y, classes)),
            Learner::Neighbours => Fitted::Neighbours(Neighbours::fit(x, &y, classes)),
            Learner::Tree => Fitted::Tree(Tree::fit(x, &y, classes)),
            Learner::Forest => Fitted::Forest(Forest::fit(x, &y, classes, seed)),
        })
    }

    fn stack(x: &Matrix, labels: &Labels, seed: u64, progress: &dyn Progress) -> Fitted {
        let fit_all = |x: &Matrix, labels: &Labels| -> Vec<Self> {
            STACKED.par_iter().map(|&learner| Self::of_checked(learner, x, labels, seed, progress)).collect()
        };
        let mut held_out = vec![Vec::new(); x.height()];
        for fold in Fold::stratified(labels, STACK_FOLDS, seed).iter().filter(|fold| !fold.train.is_empty()) {
            let models = fit_all(&x.select(&fold.train), &labels.select(&fold.train));
            fold.test.iter().for_each(|&row| held_out[row] = base_scores(&models, x.row(row)));
        }
        let held_out = Matrix::new(STACKED.len() * labels.classes(), held_out);
        Fitted::Stack(fit_all(x, labels), Linear::fit(&held_out, labels, Loss::Logistic, 1.0, seed, progress))
    }

    /// The models that earn a weight are then fitted again to all the rows.
    fn blend(x: &Matrix, labels: &Labels, seed: u64, progress: &dyn Progress) -> Fitted {
        let fit = |learner, x: &Matrix, labels: &Labels| Self::of_checked(learner, x, labels, seed, progress);
        let Some(Fold { train, test }) =
            Fold::stratified(labels, STACK_FOLDS, seed).into_iter().find(|fold| !fold.train.is_empty())
        else {
            return fit(STACKED[0], x, labels).0;
        };
        let (known, known_labels) = (x.select(&train), labels.select(&train));
        let held_out = |&learner: &Learner| {
            let model = fit(learner, &known, &known_labels);
            Vec::from_iter(test.iter().map(|&row| model.scores(x.row(row))))
        };
        let weights = blend::weights(&STACKED.par_iter().map(held_out).collect::<Vec<_>>(), &labels.select(&test));
        let chosen = STACKED.into_par_iter().zip(weights).filter(|model| model.1 > 0.0);
        Fitted::Blend(chosen.map(|(learner, weight)| (fit(learner, x, labels), weight)).collect())
    }

    /// Logistic regression with another C, for rows that are not of unit length.
    pub(crate) fn logistic(x: &Matrix, labels: &Labels, cost: f64, seed: u64, progress: &dyn Progress) -> Self {
        Self(Fitted::Linear(Linear::fit(x, labels, Loss::Logistic, cost, seed, progress)))
    }

    /// The likeliest class of each row, whose values must be finite.
    pub fn predict(&self, x: &Matrix) -> Vec<u32> {
        (0..x.height()).into_par_iter().map(|row| decide(&self.scores(x.row(row)), false)[0]).collect()
    }

    /// A score from 0 to 1 for each class.
    pub fn scores(&self, row: &[Cell]) -> Vec<f64> {
        match &self.0 {
            Fitted::Linear(model) => model.scores(row),
            Fitted::Bayes(model) => model.probabilities(row),
            Fitted::Neighbours(model) => model.probabilities(row),
            Fitted::Tree(model) => model.probabilities(row),
            Fitted::Forest(model) => model.probabilities(row),
            Fitted::EachClass(models) => models.iter().map(|model| model.scores(row)[1]).collect(),
            Fitted::Stack(models, meta) => meta.scores(&base_scores(models, row)),
            Fitted::Blend(models) => models.iter().fold(Vec::new(), |sums, (model, weight)| {
                let sums = sums.into_iter().chain(std::iter::repeat(0.0));
                model.scores(row).iter().zip(sums).map(|(score, sum)| (sum + weight * score).min(1.0)).collect()
            }),
            Fitted::Weighted(model, weights) => {
                shares(model.scores(row).iter().zip(weights).map(|(a, b)| a * b).collect(), &[])
            }
        }
    }

    /// The columns that weigh most for `class`, or for all classes if it is `None`; the heaviest first. A model
    /// supports only one of the two, and nearest neighbours neither. A stack gives its SVM's, and a blend its first model's.
    pub fn heaviest(&self, class: Option<usize>) -> Vec<(u32, f64)> {
        match (&self.0, class) {
            (Fitted::Linear(model), Some(class)) => {
                let mut weights: Vec<(u32, f64)> =
                    (0..).zip(model.weights(class).map(f64::from)).filter(|column| column.1 > 0.0).collect();
                weights.sort_by(|a, b| b.1.total_cmp(&a.1));
                weights
            }
            (Fitted::Bayes(model), None) => model.importances(),
            (Fitted::Tree(model), None) => model.importances(),
            (Fitted::Forest(model), None) => model.importances(),
            (Fitted::EachClass(models), Some(class)) => models[class].heaviest(None),
            (Fitted::Stack(models, _), _) => models[0].heaviest(class),
            (Fitted::Blend(models), _) => models[0].0.heaviest(class),
            (Fitted::Weighted(model, _), _) => model.heaviest(class),
            _ => Vec::new(),
        }
    }
}

/// The scores of all the models, as one row.
fn base_scores(models: &[Classifier], row: &[Cell]) -> Vec<Cell> {
    let scores = models.iter().flat_map(|model| model.scores(row)).map(|score| score as f32);
    // Naive Bayes gives scores so near to 0 that arithmetic on them is slow.
    (0..).zip(scores).filter(|cell| cell.1 > 1e-6).collect()
}
