//! Every model behind one type, for single and multiple labels, and their stack.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Bayes, Cell, Fold, Forest, Labels, Linear, Loss, Matrix, Neighbours, Tree};

/// The C of each linear model, for rows of about unit length.
const SVM_COST: f64 = 1.0;
const LOGISTIC_COST: f64 = 10.0;

const STACKED: [Learner; 6] =
    [Learner::Svm, Learner::Logistic, Learner::Bayes, Learner::Neighbours, Learner::Tree, Learner::Forest];
const STACK_FOLDS: usize = 5;

/// A kind of model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Learner {
    /// A linear support vector machine
    Svm,
    /// Logistic regression, one class against the rest
    Logistic,
    /// Naive Bayes
    Bayes,
    /// Nearest neighbours, by cosine
    #[value(alias = "neighbors", alias = "knn")]
    Neighbours,
    /// A decision tree
    Tree,
    /// A random forest
    Forest,
    /// Logistic regression on the out-of-fold scores of all the others
    Stack,
}

/// A fitted model.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Classifier {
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
}

impl Classifier {
    /// Learns the classes of the rows of `x`.
    pub fn fit(learner: Learner, x: &Matrix, labels: &Labels, seed: u64) -> Self {
        let (y, classes): (Vec<u32>, _) = (labels.rows().iter().map(|row| row[0]).collect(), labels.classes());
        match learner {
            Learner::Svm => Self::Linear(Linear::fit(x, labels, Loss::SquaredHinge, SVM_COST, seed)),
            Learner::Logistic => Self::Linear(Linear::fit(x, labels, Loss::Logistic, LOGISTIC_COST, seed)),
            Learner::Stack => Self::stack(x, labels, seed),
            _ if labels.is_multiple() => {
                let one = |class: u32| {
                    let has: Vec<u32> = labels.rows().iter().map(|row| row.contains(&class).into()).collect();
                    Self::fit(learner, x, &Labels::single(&has, 2), seed)
                };
                Self::EachClass((0..classes as u32).into_par_iter().map(one).collect())
            }
            Learner::Bayes => Self::Bayes(Bayes::fit(x, &y, classes)),
            Learner::Neighbours => Self::Neighbours(Neighbours::fit(x, &y, classes)),
            Learner::Tree => Self::Tree(Tree::fit(x, &y, classes)),
            Learner::Forest => Self::Forest(Forest::fit(x, &y, classes, seed)),
        }
    }

    fn stack(x: &Matrix, labels: &Labels, seed: u64) -> Self {
        let fit_all = |x: &Matrix, labels: &Labels| -> Vec<Self> {
            STACKED.par_iter().map(|&learner| Self::fit(learner, x, labels, seed)).collect()
        };
        let mut held_out = vec![Vec::new(); x.height()];
        for fold in Fold::stratified(labels, STACK_FOLDS, seed).iter().filter(|fold| !fold.train.is_empty()) {
            let models = fit_all(&x.select(&fold.train), &labels.select(&fold.train));
            fold.test.iter().for_each(|&row| held_out[row] = base_scores(&models, x.row(row)));
        }
        let held_out = Matrix::new(STACKED.len() * labels.classes(), held_out);
        Self::Stack(fit_all(x, labels), Linear::fit(&held_out, labels, Loss::Logistic, 1.0, seed))
    }

    /// A score from 0 to 1 for each class.
    pub fn scores(&self, row: &[Cell]) -> Vec<f64> {
        match self {
            Self::Linear(model) => model.scores(row),
            Self::Bayes(model) => model.probabilities(row),
            Self::Neighbours(model) => model.probabilities(row),
            Self::Tree(model) => model.probabilities(row),
            Self::Forest(model) => model.probabilities(row),
            Self::EachClass(models) => models.iter().map(|model| model.scores(row)[1]).collect(),
            Self::Stack(models, meta) => meta.scores(&base_scores(models, row)),
        }
    }

    /// The columns that weigh most for `class`, or for all classes if it is `None`; the heaviest first. A model
    /// supports only one of the two, and nearest neighbours neither. A stack gives its SVM's.
    pub fn heaviest(&self, class: Option<usize>) -> Vec<(u32, f64)> {
        match (self, class) {
            (Self::Linear(model), Some(class)) => {
                let mut weights: Vec<(u32, f64)> =
                    (0..).zip(model.weights(class).map(f64::from)).filter(|column| column.1 > 0.0).collect();
                weights.sort_by(|a, b| b.1.total_cmp(&a.1));
                weights
            }
            (Self::Bayes(model), None) => model.importances(),
            (Self::Tree(model), None) => model.importances(),
            (Self::Forest(model), None) => model.importances(),
            (Self::EachClass(models), Some(class)) => models[class].heaviest(None),
            (Self::Stack(models, _), _) => models[0].heaviest(class),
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
