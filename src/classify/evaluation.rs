//! The scores, for people and for files.

use std::fmt;

use super::model::Model;
use super::options::Features;
use crate::learn::{Counts, Outcomes};
use crate::table::{Column, Table};
use crate::write::{Axis, HeatMap};

const HEAVIEST_OF_A_CLASS: usize = 5;
const HEAVIEST_OF_ALL: usize = 20;
/// A wider confusion matrix fits no terminal.
const MAX_CLASSES_SHOWN: usize = 30;

/// How well a classifier predicts the cases that it did not see. It prints as a report for people.
#[derive(Debug, Clone)]
pub struct Evaluation {
    /// The names of the classes, in the order of their counts.
    pub classes: Vec<String>,
    /// The model's accuracy and F1, and the counts of each class.
    pub outcomes: Outcomes,
    /// The scores of always predicting the commonest class.
    pub baseline: Outcomes,
    /// The scores of each kind of features, if the options asked for `ablate`.
    pub ablation: Vec<(Features, Outcomes)>,
    /// By class, the features that weigh most, if the model has weights for each class.
    pub heaviest_by_class: Vec<Vec<String>>,
    /// The features that weigh most, if the model ranks them for all classes together.
    pub heaviest: Vec<String>,
    /// How the cases were held out, in words.
    pub method: String,
    is_multiple: bool,
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["class", "cases", "precision", "recall", "F1", "weighs most"].map(String::from).to_vec();
        let row = |(class, counts): (usize, &Counts)| {
            let ratios = [counts.precision(), counts.recall(), counts.f1()].map(|ratio| format!("{ratio:.3}"));
            let heaviest = self.heaviest_by_class[class].join(", ");
            [&[self.classes[class].clone(), counts.actual.to_string()], &ratios[..], &[heaviest]].concat()
        };
        let by_class = [heading].into_iter().chain(self.outcomes.counts.iter().enumerate().map(row));
        let mut parts = vec![aligned(by_class.collect(), 1..5)];
        parts.extend((!self.heaviest.is_empty()).then(|| format!("Weighs most: {}", self.heaviest.join(", "))));
        parts.extend([self.confusion_text(), self.method.clone(), self.totals()]);
        f.write_str(&parts.join("\n\n"))
    }
}

impl Evaluation {
    pub(super) fn new(
        model: &Model,
        method: String,
        outcomes: Outcomes,
        baseline: Outcomes,
        ablation: Vec<(Features, Outcomes)>,
    ) -> Self {
        let Model { classes, space, fitted, .. } = model;
        let names = fitted.names(space, classes);
        let heaviest = |class, count| {
            fitted
                .classifier
                .heaviest(class)
                .iter()
                .take(count)
                .map(|&(column, _)| names[column as usize].clone())
                .collect()
        };
        Self {
            classes: classes.clone(),
            outcomes,
            baseline,
            ablation,
            heaviest_by_class: (0..classes.len()).map(|class| heaviest(Some(class), HEAVIEST_OF_A_CLASS)).collect(),
            heaviest: heaviest(None, HEAVIEST_OF_ALL),
            method,
            is_multiple: fitted.is_multiple,
        }
    }

    fn totals(&self) -> String {
        let third = if self.is_multiple { "micro F1" } else { "balanced accuracy" };
        let heading = ["", "accuracy", "macro F1", third, "AUC"].map(String::from).to_vec();
        let row = |(name, outcomes): (&str, &Outcomes)| {
            let third = if self.is_multiple { outcomes.micro_f1() } else { outcomes.balanced_accuracy() };
            let scores = [outcomes.accuracy(), outcomes.macro_f1(), third, outcomes.auc()].map(|it| format!("{it:.3}"));
            [&[name.to_owned()], &scores[..]].concat()
        };
        let all = [("model", &self.outcomes), ("majority baseline", &self.baseline)]
            .into_iter()
            .chain(self.ablation.iter().map(|(features, outcomes)| (features.name(), outcomes)));
        aligned([heading].into_iter().chain(all.map(row)).collect(), 1..5)
    }

    /// The headings of the confusion matrix's columns, and its values. Multiple labels have four counts to a class.
    fn confusion(&self) -> (Vec<String>, Vec<usize>) {
        if !self.is_multiple {
            return (self.classes.clone(), self.outcomes.confusion.clone());
        }
        let four = |&Counts { actual, predicted, right }: &Counts| {
            [right, actual - right, predicted - right, self.outcomes.examples + right - actual - predicted]
        };
        let headings = ["found", "missed", "wrongly given", "rightly withheld"].map(String::from);
        (headings.to_vec(), self.outcomes.counts.iter().flat_map(four).collect())
    }

    fn confusion_text(&self) -> String {
        let (mut headings, values) = self.confusion();
        let width = headings.len();
        if width > MAX_CLASSES_SHOWN {
            return "The confusion matrix is too wide to show; `confusion=FILE` writes it.".into();
        }
        if !self.is_multiple {
            headings = (1..=width).map(|number| number.to_string()).collect();
        }
        let row = |((number, class), counts): ((usize, &String), &[usize])| {
            let counts = counts.iter().map(|&count| if count == 0 { ".".into() } else { count.to_string() });
            [format!("{number:>2} {class}")].into_iter().chain(counts).collect()
        };
        headings.insert(0, "class \\ predicted".into());
        let rows = (1..).zip(&self.classes).zip(values.chunks(width)).map(row);
        aligned([headings].into_iter().chain(rows).collect(), 1..width + 1)
    }

    /// A row per class: `class`, `cases`, `precision`, `recall`, `f1`, its heaviest `features` and `auc`.
    pub fn class_table(&self) -> Table {
        let counts = &self.outcomes.counts;
        let ratios = |ratio: fn(Counts) -> f64| Column::Float(counts.iter().copied().map(ratio).collect());
        Table::default()
            .with("class", Column::text(&self.classes))
            .with("cases", Column::Count(counts.iter().map(|class| class.actual).collect()))
            .with("precision", ratios(Counts::precision))
            .with("recall", ratios(Counts::recall))
            .with("f1", ratios(Counts::f1))
            .with("features", Column::List(self.heaviest_by_class.clone()))
            .with("auc", Column::Float(self.outcomes.areas.iter().map(|area| area.unwrap_or(f64::NAN)).collect()))
    }

    /// The confusion matrix: a row per true class, and a column per predicted one.
    pub fn confusion_table(&self) -> Table {
        let (headings, values) = self.confusion();
        let classes = Table::default().with("class", Column::text(&self.classes));
        headings.iter().enumerate().fold(classes, |table, (column, heading)| {
            table.with(heading, Column::Count(values[column..].iter().copied().step_by(headings.len()).collect()))
        })
    }

    /// The confusion matrix, for [`write::heat_map`](crate::write::heat_map).
    pub fn confusion_map(&self) -> HeatMap {
        let (headings, values) = self.confusion();
        HeatMap {
            caption: self.method.clone(),
            rows: Axis { title: "class".into(), labels: self.classes.clone() },
            columns: Axis { title: "predicted".into(), labels: headings },
            quantity: "cases".into(),
            values: values.iter().map(|&count| count as f64).collect(),
            ..HeatMap::default()
        }
    }
}

/// Rows of one length as lines, with the columns in `numbers` set to the right.
fn aligned(rows: Vec<Vec<String>>, numbers: std::ops::Range<usize>) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    let cell = |(column, (cell, &width)): (usize, (&String, &usize))| {
        if numbers.contains(&column) { format!("{cell:>width$}") } else { format!("{cell:<width$}") }
    };
    let line = |row: &Vec<String>| row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
