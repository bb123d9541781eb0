//! Holds cases out, and predicts them.

use rayon::prelude::*;

use super::cases::Cases;
use super::examples::{Examples, some_of};
use super::fitted::{FeatureRows, FeatureSpace, Fitted, Prediction};
use super::{Features, TrainOptions};
use crate::document::Date;
use crate::error::{Error, Result};
use crate::learn::{Fold, Outcomes, decide};
use crate::progress::Progress;
use crate::util::words::counted;

const FOLDS: usize = 10;

pub(super) struct Validation<'a> {
    examples: &'a Examples,
    folds: Vec<Fold>,
    /// How the cases were held out, in words.
    pub method: String,
    /// In a split by date, the only rows that may shape the features.
    pub past: Option<Vec<usize>>,
}

impl<'a> Validation<'a> {
    pub fn new(
        cases: &Cases<'_>,
        examples: &'a Examples,
        options: &TrainOptions,
        progress: &dyn Progress,
    ) -> Result<Self> {
        if let Some(date) = options.train_until {
            return Self::by_date(cases, examples, date, progress);
        }
        let count = options.folds.unwrap_or(FOLDS);
        let sizes = examples.classes.iter().zip(examples.labels.sizes());
        let small: Vec<_> =
            sizes.filter(|class| class.1 < count).map(|(name, size)| format!("\"{name}\" ({size})")).collect();
        if !small.is_empty() {
            let small = some_of(small.into_iter());
            progress.note(&format!("Fewer cases than the {count} folds, so their scores are unsure: {small}."));
        }
        let (folds, kind) = match options.group {
            Some(_) => (Fold::grouped(&examples.groups, count), "grouped fold"),
            None => (Fold::stratified(&examples.labels, count, options.seed), "stratified fold"),
        };
        match (folds.len(), &options.group) {
            (1, Some(_)) => {
                Err(Error::NoResult(format!("`group`: there is only one group, \"{}\"", examples.groups[0])))
            }
            (1, None) => Err(Error::NoResult("only one case has a class".into())),
            (count, _) => Ok(Self { examples, folds, method: counted(count, kind), past: None }),
        }
    }

    fn by_date(cases: &Cases<'_>, examples: &'a Examples, date: Date, progress: &dyn Progress) -> Result<Self> {
        let is_past = |row: usize| cases.node(row).date?.is_by(date);
        let those =
            |side| (0..examples.rows.len()).filter(|&at| is_past(examples.rows[at]) == side).collect::<Vec<_>>();
        let (train, test, undated) = (those(Some(true)), those(Some(false)), those(None).len());
        if undated > 0 {
            let undated = counted(undated, "labelled case");
            progress
                .note(&format!("Left out {undated} with no date, or one too coarse to place; `nodes` can give dates."));
        }
        if train.is_empty() || test.is_empty() {
            let side = if train.is_empty() { "by" } else { "after" };
            return Err(Error::NoResult(format!("`train_until`: no labelled case is dated {side} {date}")));
        }
        if examples.labels.select(&train).sizes().iter().filter(|&&size| size > 0).count() < 2 {
            return Err(Error::NoResult(format!("`train_until`: the cases up to {date} have only one class")));
        }
        let method = format!("trained on the {} up to {date}", counted(train.len(), "case"));
        let past = Some((0..cases.count()).filter(|&row| is_past(row) == Some(true)).collect());
        Ok(Self { examples, folds: vec![Fold { train, test }], method, past })
    }

    /// The prediction for each example that is held out.
    pub fn run(
        &self,
        space: &(FeatureSpace, FeatureRows),
        features: Features,
        options: &TrainOptions,
        progress: &dyn Progress,
    ) -> Result<Vec<Option<Prediction>>> {
        progress.start("Training", self.folds.len() as u64);
        let predict = |Fold { train, test }: &Fold| {
            progress.check()?;
            let labels = self.examples.labels.select(train);
            let model = Fitted::fit(
                space,
                features,
                &self.examples.rows_of(train),
                (&labels, &self.examples.weights),
                options,
                progress,
            )?;
            progress.advance(1);
            Ok(model.predict(&space.0, &space.1, &self.examples.rows_of(test)))
        };
        let mut all = vec![None; self.examples.rows.len()];
        for (fold, predictions) in
            self.folds.iter().zip(self.folds.par_iter().map(predict).collect::<Result<Vec<_>>>()?)
        {
            fold.test.iter().zip(predictions).for_each(|(&example, prediction)| all[example] = Some(prediction));
        }
        Ok(all)
    }

    pub fn outcomes(&self, predictions: &[Option<Prediction>]) -> Outcomes {
        let pairs = self.examples.labels.rows().iter().zip(predictions);
        let pairs = Vec::from_iter(pairs.filter_map(|(actual, given)| Some((&actual[..], given.as_ref()?))));
        let outcomes =
            Outcomes::new(pairs.iter().map(|pair| (pair.0, &pair.1.classes[..])), self.examples.classes.len());
        outcomes.with_areas(&Vec::from_iter(pairs.iter().map(|pair| (pair.0, &pair.1.scores[..]))))
    }

    /// The outcomes of always giving the commonest class of a fold's training cases, and any that most of them have.
    pub fn baseline(&self) -> Outcomes {
        let mut all = vec![None; self.examples.rows.len()];
        for Fold { train, test } in &self.folds {
            let labels = self.examples.labels.select(train);
            let shares: Vec<f64> = labels.sizes().iter().map(|&size| size as f64 / train.len() as f64).collect();
            let guess = Prediction {
                classes: decide(&shares, labels.is_multiple()),
                score: 0.0,
                scores: vec![0.0; shares.len()],
            };
            test.iter().for_each(|&example| all[example] = Some(guess.clone()));
        }
        self.outcomes(&all)
    }
}
