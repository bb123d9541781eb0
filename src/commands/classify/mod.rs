//! `classify`: learns classes from the text, the network or both, and says how well.

mod answers;
mod cases;
mod model;
mod places;
mod report;
mod saved;
mod terms;
mod trial;

use std::path::{Path, PathBuf};

use self::answers::{Answers, some_of};
use self::cases::Cases;
use self::model::{Described, Model, Prediction, Space};
use self::report::{Report, check_extension, has_extension};
use self::saved::{Cuts, Saved};
use self::trial::Trial;
use super::input::Input;
use super::view::{NetworkKind, NetworkOptions, View};
use super::{columns, counted};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::guard::{Fill, Guard};
use crate::learn::Learner;
use crate::progress::Progress;
use crate::table::{Column, Table};

/// What a classifier learns from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Features {
    /// The words, with the heading as a field of its own
    Text,
    /// A case's place among the citations; without citations, its stems' places in the term network
    Network,
    /// Both
    Both,
}

/// The options of [`classify`].
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ClassifyOptions {
    /// A table of ids and classes; part a case's several classes with semicolons
    #[arg(long, value_name = "CSV", required_unless_present = "apply")]
    pub labels: Option<PathBuf>,
    /// The column of classes [default: class or label, else the one after the ids]
    #[arg(long, value_name = "HEADING")]
    pub class: Option<String>,
    /// The kind of model [default: svm]
    #[arg(long, value_name = "KIND")]
    pub model: Option<Learner>,
    /// What to learn from [default: all that the source has]
    #[arg(long, value_name = "KIND")]
    pub features: Option<Features>,
    /// The most stems in a term of the body [default: 1]
    #[arg(long, value_name = "N", value_parser = super::phrase_length())]
    pub ngrams: Option<usize>,
    /// Leave out the opening of each text, where a title may give the class away
    #[arg(long)]
    pub no_headings: bool,
    /// The number of folds [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=100))]
    pub folds: Option<u16>,
    /// A column of the labels; cases with the same value in it stay in one fold
    #[arg(long, value_name = "HEADING")]
    pub group: Option<String>,
    /// In place of folds, learn from the cases up to this date and test on the later ones
    #[arg(long, value_name = "DATE", conflicts_with_all = ["folds", "group"])]
    pub train_until: Option<Date>,
    /// Score text alone, network alone and both
    #[arg(long)]
    pub ablate: bool,
    /// Write each class's scores and heaviest features, as .csv
    #[arg(long, value_name = "FILE")]
    pub scores: Option<PathBuf>,
    /// Write the confusion matrix, as .csv or .svg
    #[arg(long, value_name = "FILE")]
    pub confusion: Option<PathBuf>,
    /// Save the model that all the labels give
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Classify the sources with a saved model
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "labels", "class", "model", "features", "ngrams", "no_headings", "folds", "group", "train_until", "ablate",
        "scores", "confusion", "save",
    ])]
    pub apply: Option<PathBuf>,
    /// Decides every random choice.
    #[arg(from_global)]
    pub seed: u64,
    /// Which network.
    #[command(flatten)]
    pub network: NetworkOptions,
}

impl ClassifyOptions {
    /// The files that it reads, besides the sources.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.labels.iter().chain(&self.apply).cloned().collect()
    }

    /// The files that it writes, besides its table.
    pub fn outputs(&self) -> Vec<PathBuf> {
        [&self.scores, &self.confusion, &self.save].into_iter().flatten().cloned().collect()
    }

    fn check(&self, input: &Input) -> Result<()> {
        let meets_new_cases = self.save.is_some() || self.apply.is_some() || self.train_until.is_some();
        let problem = if meets_new_cases && self.network.kind_for(input) != NetworkKind::Citations {
            // Later cases change the other networks' edges between earlier ones.
            "--save, --apply and --train-until need --network citations: a new case is placed by what it cites"
        } else if self.apply.is_some() && Cuts::of(&self.network) != Cuts::default() {
            "--apply uses the layers, direction and weights that the model was saved with"
        } else if self.features == Some(Features::Network) && !self.ablate && self.ngrams.is_some() {
            "--ngrams needs --features text or both"
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem.into()))
    }

    fn features_for(&self, cases: &Cases<'_>) -> Result<Features> {
        let features = self.features.unwrap_or(match (cases.has_text(), cases.are_linked()) {
            (false, _) => Features::Network,
            (true, false) => Features::Text,
            (true, true) => Features::Both,
        });
        let text_options = [
            ("--ablate", self.ablate),
            ("--ngrams", self.ngrams.is_some()),
            ("--no-headings", self.no_headings),
            ("--features text or both", features != Features::Network),
        ];
        match text_options.iter().find(|option| option.1 && !cases.has_text()) {
            Some((option, _)) => Err(Error::Usage(format!("{option} needs documents, and these nodes have no text"))),
            None => Ok(features),
        }
    }
}

/// A row per case: `id`, `label`, `class`, `predicted` and `score`. A case that has a class is predicted by a model
/// that did not see it. The scores go to `progress`, and to the files that the options name.
pub fn classify(input: &Input, options: &ClassifyOptions, progress: &dyn Progress) -> Result<Table> {
    check_extension("--scores", options.scores.as_deref(), &["csv"])?;
    check_extension("--confusion", options.confusion.as_deref(), &["csv", "svg"])?;
    options.check(input)?;
    let guard = input.guard.clone().reading(options.inputs());
    match (&options.labels, &options.apply) {
        (Some(labels), None) => {
            let network = View::new(input, &options.network, progress)?.in_order_of_id().network;
            let cases = Cases::new(&network, input.corpus());
            learn(&cases, &Answers::read(labels, &cases, options, progress)?, options, &guard, progress)
        }
        (None, Some(model)) => apply(input, model, &options.network, progress),
        _ => Err(Error::Usage("give either --labels or --apply".into())),
    }
}

fn learn(
    cases: &Cases<'_>,
    answers: &Answers,
    options: &ClassifyOptions,
    guard: &Guard,
    progress: &dyn Progress,
) -> Result<Table> {
    let features = options.features_for(cases)?;
    let trial = Trial::new(cases, answers, options, progress)?;
    let all: Vec<usize> = (0..cases.count()).collect();
    let space_of =
        |known| Space::new(cases, known, if options.ablate { Features::Both } else { features }, options, progress);
    let (whole, past) = (space_of(&all)?, trial.past.as_deref().map(space_of).transpose()?);
    let run = |features| trial.run(past.as_ref().unwrap_or(&whole), features, options, progress);
    let held_out = run(features);
    let outcomes = trial.outcomes(&held_out);
    let mut others = vec![("majority baseline".to_owned(), trial.baseline())];
    for own in [Features::Text, Features::Network, Features::Both].into_iter().filter(|_| options.ablate) {
        others.push((own.name().into(), if own == features { outcomes.clone() } else { trial.outcomes(&run(own)) }));
    }

    let model = Model::fit(&whole, features, &answers.rows, &answers.labels, options);
    let (saved, described) = (
        Saved {
            classes: answers.classes.clone(),
            cuts: Cuts::of(&options.network),
            space: whole.0.only(features),
            model,
        },
        whole.1,
    );
    let unlabelled: Vec<usize> = all.iter().copied().filter(|row| answers.rows.binary_search(row).is_err()).collect();
    let (mut actual, mut predictions) = (vec![&[][..]; all.len()], vec![None; all.len()]);
    for (&row, prediction) in unlabelled.iter().zip(predict(cases, &saved, &described, &unlabelled, progress)) {
        predictions[row] = Some(prediction);
    }
    for ((&row, own), prediction) in answers.rows.iter().zip(answers.labels.rows()).zip(held_out) {
        (actual[row], predictions[row]) = (own, prediction);
    }

    let title = format!(
        "Tested on {}, by {}; {}. The weights are those of the model of all the labels.",
        counted(outcomes.examples, "case"),
        features.name(),
        trial.method
    );
    let report = Report { title, saved: &saved, is_multiple: answers.labels.is_multiple(), outcomes, others };
    progress.note(&report.text());
    let is_drawn = options.confusion.as_deref().is_some_and(|path| has_extension(path, "svg"));
    let files: [(_, Fill<'_>); 3] = [
        (&options.scores, &|out| report.write_scores(out)),
        (&options.confusion, &|out| report.write_confusion(is_drawn, out)),
        (&options.save, &|out| saved.write(out)),
    ];
    guard.write_all(&Vec::from_iter(files.into_iter().filter_map(|(path, fill)| Some((path.as_deref()?, fill)))))?;
    Ok(table(cases, &saved, &actual, &predictions))
}

fn apply(input: &Input, path: &Path, options: &NetworkOptions, progress: &dyn Progress) -> Result<Table> {
    let saved = Saved::read(path)?;
    let network = View::new(input, &saved.cuts.applied_to(options), progress)?.in_order_of_id().network;
    let cases = &Cases::new(&network, input.corpus());
    if saved.space.needs_text() && !cases.has_text() {
        return Err(Error::Usage(format!("{} needs documents, and these nodes have no text", path.display())));
    }
    let all: Vec<usize> = (0..cases.count()).collect();
    let predictions = predict(cases, &saved, &saved.space.describe(cases, progress), &all, progress);
    Ok(table(cases, &saved, &vec![&[][..]; all.len()], &predictions.into_iter().map(Some).collect::<Vec<_>>()))
}

fn predict(
    cases: &Cases<'_>,
    saved: &Saved,
    all: &Described,
    rows: &[usize],
    progress: &dyn Progress,
) -> Vec<Prediction> {
    let blank: Vec<usize> = rows.iter().copied().filter(|&row| all.is_blank(row)).collect();
    if !blank.is_empty() {
        let (count, ids) = (counted(blank.len(), "case"), some_of(blank.iter().map(|&row| cases.node(row).id.clone())));
        progress.note(&format!("Guessed for {count} with no term or edge that the model knows: {ids}."));
    }
    saved.model.predict(&saved.space, all, rows)
}

fn table(cases: &Cases<'_>, saved: &Saved, actual: &[&[u32]], predictions: &[Option<Prediction>]) -> Table {
    let column = |rows: &[&[u32]]| {
        let names = rows.iter().map(|own| own.iter().map(|&class| saved.classes[class as usize].clone()));
        if saved.model.is_multiple {
            Column::List(names.map(Iterator::collect).collect())
        } else {
            Column::Text(names.map(Iterator::collect).collect())
        }
    };
    let predicted: Vec<&[u32]> =
        predictions.iter().map(|own| own.as_ref().map_or(&[][..], |own| &own.classes)).collect();
    let scores = predictions.iter().map(|own| own.as_ref().map_or(f64::NAN, |own| own.score));
    columns::identity(cases.network, &cases.nodes)
        .with("class", column(actual))
        .with("predicted", column(&predicted))
        .with("score", Column::Float(scores.collect()))
        .beside(columns::details(cases.network, &cases.nodes))
}

impl Features {
    fn name(self) -> &'static str {
        match self {
            Self::Text => "text alone",
            Self::Network => "network alone",
            Self::Both => "text and network",
        }
    }
}
