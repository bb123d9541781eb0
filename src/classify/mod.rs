//! Learns the classes of cases from their text, their place in a network or both, and says how well.
//!
//! [`train`] takes a [`View`] and labels, and gives predictions, scores and a [`Model`] for new cases.

mod cases;
mod class_weights;
mod evaluation;
mod examples;
mod fitted;
mod graph_features;
mod model;
mod options;
mod term_features;
mod validation;
mod vector_features;

use self::cases::Cases;
pub use self::evaluation::Evaluation;
use self::examples::{Examples, some_of};
use self::fitted::{FeatureRows, FeatureSpace, Fitted, Prediction};
use self::model::EdgeOptions;
pub use self::model::Model;
pub use self::options::{Features, TrainOptions};
use self::validation::Validation;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::network::{NetworkKind, NetworkOptions, View, columns};
use crate::progress::Progress;
use crate::read::Source;
use crate::table::{Column, Table};
use crate::util::words::counted;

/// What [`train`] gives.
#[derive(Debug)]
pub struct Training {
    /// A row per case: `id`, `label`, `class`, `predicted` and `score`. A case that has a class is predicted by a
    /// model that did not see it.
    pub predictions: Table,
    /// How good those predictions are.
    pub evaluation: Evaluation,
    /// The model of all the labels, to apply to other cases. Only a network of citations has one, since in any other a
    /// new case would change the edges between the known ones.
    pub model: Option<Model>,
}

/// Cross-validates a classifier on the labelled cases of `view`, and classifies the others.
///
/// `labels` is [a map](Source::labels), or a table of ids and classes.
///
/// # Errors
/// If the options are out of range or do not suit the network, or the labels give fewer than two classes.
pub fn train(view: View<'_>, labels: &Source, options: &TrainOptions, progress: &dyn Progress) -> Result<Training> {
    options.check()?;
    let kind = view.kind();
    options.train_until.map_or(Ok(()), |_| check_new_cases(kind))?;
    let view = view.in_order_of_id();
    let cases = &Cases::new(&view.network, view.input.corpus()?);
    let examples = Examples::read(labels, cases, options, progress)?;
    let features = options.features_for(cases)?;
    let validation = Validation::new(cases, &examples, options, progress)?;
    let all: Vec<usize> = (0..cases.count()).collect();
    let widest = if options.ablate { Features::Both } else { features };
    let space_of = |known| FeatureSpace::new(cases, known, widest, options, progress);
    let (whole, past) = (space_of(&all)?, validation.past.as_deref().map(space_of).transpose()?);
    let run = |features| validation.run(past.as_ref().unwrap_or(&whole), features, options, progress);
    let held_out = run(features)?;
    let outcomes = validation.outcomes(&held_out);
    let ablated = |kept| Ok((kept, if kept == features { outcomes.clone() } else { validation.outcomes(&run(kept)?) }));
    let kinds = [Features::Text, Features::Network, Features::Both].into_iter().filter(|_| options.ablate);
    let ablation = kinds.map(ablated).collect::<Result<_>>()?;

    let fitted =
        Fitted::fit(&whole, features, &examples.rows, (&examples.labels, &examples.weights), options, progress)?;
    let (space, rows) = whole;
    let (classes, cuts) = (examples.classes.clone(), EdgeOptions::of(&view.options));
    let model = Model { classes, cuts, space: space.only(features), fitted };
    let unlabelled: Vec<usize> = all.iter().copied().filter(|row| examples.rows.binary_search(row).is_err()).collect();
    let (mut actual, mut predictions) = (vec![&[][..]; all.len()], vec![None; all.len()]);
    for (&row, prediction) in unlabelled.iter().zip(predict(cases, &model, &rows, &unlabelled, progress)) {
        predictions[row] = Some(prediction);
    }
    for ((&row, classes), prediction) in examples.rows.iter().zip(examples.labels.rows()).zip(held_out) {
        (actual[row], predictions[row]) = (classes, prediction);
    }
    let method = format!(
        "Tested on {}, by {}; {}. The weights are those of the model of all the labels.",
        counted(outcomes.examples, "case"),
        features.name(),
        validation.method
    );
    Ok(Training {
        predictions: table(cases, &model, &actual, &predictions),
        evaluation: Evaluation::new(&model, method, outcomes, validation.baseline(), ablation),
        model: (kind == NetworkKind::Citations).then_some(model),
    })
}

/// Refuses a network in which later cases change the edges between earlier ones.
pub(crate) fn check_new_cases(kind: NetworkKind) -> Result<()> {
    let problem = "`save`, `apply` and `train_until` need `network=citations`: a new case is placed by what it cites";
    if kind == NetworkKind::Citations { Ok(()) } else { Err(Error::Usage(problem.into())) }
}

impl Model {
    /// Classifies the cases of other sources, in the columns of [`Training::predictions`].
    ///
    /// # Errors
    /// If `network` chooses other edges than the model was trained on, or it needs text and there is none.
    pub fn apply(&self, input: &Input, network: &NetworkOptions, progress: &dyn Progress) -> Result<Table> {
        check_new_cases(network.kind_for(input))?;
        if EdgeOptions::of(network) != EdgeOptions::default() {
            return Err(Error::option("apply", "uses the layers, direction and weights that the model was saved with"));
        }
        let network = View::new(input, &self.cuts.applied_to(network), progress)?.in_order_of_id().network;
        let cases = &Cases::new(&network, input.corpus()?);
        if self.space.needs_text() && !cases.has_text() {
            return Err(Error::Usage("the model needs documents, and these nodes have no text".into()));
        }
        let (all, rows) = (Vec::from_iter(0..cases.count()), self.space.describe(cases, progress)?);
        progress.check()?;
        let predictions = Vec::from_iter(predict(cases, self, &rows, &all, progress).into_iter().map(Some));
        Ok(table(cases, self, &vec![&[][..]; all.len()], &predictions))
    }
}

fn predict(
    cases: &Cases<'_>,
    model: &Model,
    all: &FeatureRows,
    rows: &[usize],
    progress: &dyn Progress,
) -> Vec<Prediction> {
    let blank: Vec<usize> = rows.iter().copied().filter(|&row| all.is_blank(row)).collect();
    if !blank.is_empty() {
        let (count, ids) = (counted(blank.len(), "case"), some_of(blank.iter().map(|&row| cases.node(row).id.clone())));
        progress.note(&format!("Guessed for {count} with no term or edge that the model knows: {ids}."));
    }
    model.fitted.predict(&model.space, all, rows)
}

fn table(cases: &Cases<'_>, model: &Model, actual: &[&[u32]], predictions: &[Option<Prediction>]) -> Table {
    let column = |rows: &[&[u32]]| {
        let names = rows.iter().map(|classes| classes.iter().map(|&class| model.classes[class as usize].clone()));
        if model.fitted.is_multiple {
            Column::List(names.map(Iterator::collect).collect())
        } else {
            Column::Text(names.map(Iterator::collect).collect())
        }
    };
    let predicted: Vec<&[u32]> =
        predictions.iter().map(|row| row.as_ref().map_or(&[][..], |prediction| &prediction.classes)).collect();
    let scores = predictions.iter().map(|row| row.as_ref().map_or(f64::NAN, |prediction| prediction.score));
    columns::identity(cases.network, &cases.nodes)
        .with("class", column(actual))
        .with("predicted", column(&predicted))
        .with("score", Column::Float(scores.collect()))
        .beside(columns::details(cases.network, &cases.nodes))
}
