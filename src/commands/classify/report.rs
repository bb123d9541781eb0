//! The scores, for people and for files.

use std::io::{self, Write};
use std::path::Path;

use super::saved::Saved;
use crate::error::{Error, Result};
use crate::learn::{Counts, Outcomes};
use crate::table::{Column, Table};
use crate::write::{self, Axis, HeatMap, TableFormat};

const HEAVIEST_OF_A_CLASS: usize = 5;
const HEAVIEST_OF_ALL: usize = 20;
/// A wider confusion matrix fits no terminal.
const MOST_CLASSES_SHOWN: usize = 30;

pub(super) struct Report<'a> {
    pub title: String,
    /// The final model, whose features are shown.
    pub saved: &'a Saved,
    pub is_multiple: bool,
    pub outcomes: Outcomes,
    /// What to compare with, each under its name.
    pub others: Vec<(String, Outcomes)>,
}

impl Report<'_> {
    pub fn text(&self) -> String {
        let (classes, names) = (&self.saved.classes, self.feature_names());
        let heading = ["class", "cases", "precision", "recall", "F1", "weighs most"].map(String::from).to_vec();
        let row = |(class, counts): (usize, &Counts)| {
            let ratios = [counts.precision(), counts.recall(), counts.f1()].map(|ratio| format!("{ratio:.3}"));
            let heaviest = self.heaviest(&names, Some(class)).join(", ");
            [&[classes[class].clone(), counts.actual.to_string()], &ratios[..], &[heaviest]].concat()
        };
        let by_class = [heading].into_iter().chain(self.outcomes.counts.iter().enumerate().map(row));
        let mut parts = vec![aligned(by_class.collect(), 1..5)];
        let overall = self.heaviest(&names, None);
        parts.extend((!overall.is_empty()).then(|| format!("Weighs most: {}", overall.join(", "))));
        parts.extend([self.confusion_text(), self.title.clone(), self.totals()]);
        format!("\n{}\n", parts.join("\n\n"))
    }

    fn feature_names(&self) -> Vec<String> {
        self.saved.model.names(&self.saved.space, &self.saved.classes)
    }

    fn heaviest(&self, names: &[String], class: Option<usize>) -> Vec<String> {
        let count = if class.is_some() { HEAVIEST_OF_A_CLASS } else { HEAVIEST_OF_ALL };
        let heaviest = self.saved.model.classifier.heaviest(class);
        heaviest.iter().take(count).map(|&(column, _)| names[column as usize].clone()).collect()
    }

    fn totals(&self) -> String {
        let count = if self.is_multiple { 3 } else { 2 };
        let heading = ["", "accuracy", "macro F1", "micro F1"].map(String::from)[..=count].to_vec();
        let row = |(name, own): (&str, &Outcomes)| {
            let scores = [own.accuracy(), own.macro_f1(), own.micro_f1()].map(|score| format!("{score:.3}"));
            [&[name.to_owned()], &scores[..count]].concat()
        };
        let all = [("model", &self.outcomes)].into_iter().chain(self.others.iter().map(|own| (&*own.0, &own.1)));
        aligned([heading].into_iter().chain(all.map(row)).collect(), 1..4)
    }

    /// The headings of the confusion matrix's columns, and its values. Multiple labels have four counts to a class.
    fn confusion(&self) -> (Vec<String>, Vec<usize>) {
        if !self.is_multiple {
            return (self.saved.classes.clone(), self.outcomes.confusion.clone());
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
        if width > MOST_CLASSES_SHOWN {
            return "The confusion matrix is too wide to show; --confusion FILE writes it.".into();
        }
        if !self.is_multiple {
            headings = (1..=width).map(|number| number.to_string()).collect();
        }
        let row = |((number, class), counts): ((usize, &String), &[usize])| {
            let counts = counts.iter().map(|&count| if count == 0 { ".".into() } else { count.to_string() });
            [format!("{number:>2} {class}")].into_iter().chain(counts).collect()
        };
        headings.insert(0, "class \\ predicted".into());
        let rows = (1..).zip(&self.saved.classes).zip(values.chunks(width)).map(row);
        aligned([headings].into_iter().chain(rows).collect(), 1..width + 1)
    }

    pub fn write_scores(&self, out: &mut dyn Write) -> io::Result<()> {
        let (counts, names) = (&self.outcomes.counts, self.feature_names());
        let ratios = |ratio: fn(Counts) -> f64| Column::Float(counts.iter().copied().map(ratio).collect());
        let table = Table::default()
            .with("class", Column::text(&self.saved.classes))
            .with("cases", Column::Count(counts.iter().map(|class| class.actual).collect()))
            .with("precision", ratios(Counts::precision))
            .with("recall", ratios(Counts::recall))
            .with("f1", ratios(Counts::f1))
            .with("features", Column::List((0..counts.len()).map(|own| self.heaviest(&names, Some(own))).collect()));
        write::table(&table, TableFormat::Csv, out)
    }

    pub fn write_confusion(&self, is_drawn: bool, out: &mut dyn Write) -> io::Result<()> {
        let (headings, values) = self.confusion();
        if is_drawn {
            let map = HeatMap {
                caption: self.title.clone(),
                rows: Axis { title: "class".into(), labels: self.saved.classes.clone() },
                columns: Axis { title: "predicted".into(), labels: headings },
                quantity: "cases".into(),
                values: values.iter().map(|&count| count as f64).collect(),
                ..HeatMap::default()
            };
            return write::heat_map(&map, out);
        }
        let classes = Table::default().with("class", Column::text(&self.saved.classes));
        let table = headings.iter().enumerate().fold(classes, |table, (column, heading)| {
            table.with(heading, Column::Count(values[column..].iter().copied().step_by(headings.len()).collect()))
        });
        write::table(&table, TableFormat::Csv, out)
    }
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Fails if the file of an option has none of the extensions.
pub(super) fn check_extension(option: &str, path: Option<&Path>, extensions: &[&str]) -> Result<()> {
    match path.filter(|path| !extensions.iter().any(|extension| has_extension(path, extension))) {
        Some(path) => Err(Error::Usage(format!("{option} {}: use .{}", path.display(), extensions.join(" or .")))),
        None => Ok(()),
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
