//! `agreement`: how far people's labels agree, and the gold file that they make together.

use crate::error::{Error, Result};
use crate::learn::{Agreement, mean};
use crate::links::{Sheets, Status};
use crate::progress::Progress;
use crate::read::{Answer, Source};
use crate::table::{Column, Table};

/// The options of [`agreement`].
#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct AgreementOptions {
    /// Sheets of links that people have labelled, as CSV or xlsx
    #[cfg_attr(feature = "cli", arg(value_name = "SHEET", num_args = 2.., required = true))]
    pub sheets: Vec<Source>,
}

/// How two sheets agree on one question.
struct Question<'s> {
    label: &'s str,
    sheets: [usize; 2],
    agreement: Agreement,
    /// For a question of yes or no: both yes, only the first, only the second, and neither.
    cells: Option<[usize; 4]>,
}

impl<'s> Question<'s> {
    fn binary(label: &'s str, sheets: [usize; 2], answers: impl Iterator<Item = (bool, bool)> + Clone) -> Self {
        let cells = [(true, true), (true, false), (false, true), (false, false)];
        let cells = cells.map(|cell| answers.clone().filter(|&answer| answer == cell).count());
        Self { label, sheets, agreement: Agreement::new(answers), cells: Some(cells) }
    }
}

/// What [`agreement`] gives.
#[derive(Debug, Clone)]
pub struct SheetAgreement {
    /// For each two sheets, a row for `any link`, and if there are labels one for `all labels` and one for each:
    /// `label`, `sheet_a`, `sheet_b`, `pairs`, `percent`, `kappa`, `both`, `only_a`, `only_b` and `neither`.
    pub table: Table,
    /// The merged sheet: `source`, `target`, `label`, `status` and each sheet's answer.
    pub gold: Table,
    /// The number of pairs, at the top of `gold`, on which the sheets differ.
    pub differing: usize,
}

/// How far two or more sheets agree, and what most of them say.
pub fn agreement(options: &AgreementOptions, progress: &dyn Progress) -> Result<SheetAgreement> {
    if options.sheets.len() < 2 {
        return Err(Error::option("sheets", "must be two or more"));
    }
    let names: Vec<String> = options.sheets.iter().map(Source::to_string).collect();
    if let Some(twice) = (1..names.len()).find(|&at| names[..at].contains(&names[at])) {
        return Err(Error::Usage(format!("{} is given twice", names[twice])));
    }
    let sheets = Sheets::read(&options.sheets)?;
    let (labels, mut rows) = (sheets.labels(), Vec::new());
    for pair @ [a, b] in (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b])) {
        let mut common = sheets.common(a, b);
        rows.push(Question::binary(
            "any link",
            pair,
            common.iter().map(|(a, b)| (**a != Answer::No, **b != Answer::No)),
        ));
        // A plain yes says nothing about any label.
        common.retain(|&(a, b)| [a, b].iter().all(|answer| answer.labels().is_none_or(|labels| !labels.is_empty())));
        if !labels.is_empty() {
            let agreement = Agreement::new(common.iter().copied());
            rows.push(Question { label: "all labels", sheets: pair, agreement, cells: None });
        }
        for &label in &labels {
            let has = |answer: &Answer| answer.labels().is_some_and(|labels| labels.contains(label));
            rows.push(Question::binary(label, pair, common.iter().map(|(a, b)| (has(a), has(b)))));
        }
    }
    if rows.iter().all(|row| row.agreement.items == 0) {
        return Err(Error::NoResult("no pair is labelled in more than one of the sheets".into()));
    }
    let overall = rows.iter().step_by(1 + labels.len() + usize::from(!labels.is_empty()));
    match mean(&overall.filter_map(|row| row.agreement.kappa()).collect::<Vec<_>>()) {
        None => progress.note("There is no kappa for any link: it needs both yes and no among the answers."),
        Some(kappa) if names.len() > 2 => progress.note(&format!("The mean kappa for any link is {kappa:.2}.")),
        Some(_) => {}
    }
    let (gold, differing) = gold(&sheets, &names);
    let floats = |of: fn(Agreement) -> Option<f64>| {
        Column::Float(rows.iter().map(|row| of(row.agreement).unwrap_or(f64::NAN)).collect())
    };
    let table = Table::default()
        .with("label", Column::text(rows.iter().map(|row| row.label)))
        .with("sheet_a", Column::text(rows.iter().map(|row| &names[row.sheets[0]])))
        .with("sheet_b", Column::text(rows.iter().map(|row| &names[row.sheets[1]])))
        .with("pairs", Column::Count(rows.iter().map(|row| row.agreement.items).collect()))
        .with("percent", floats(|comparison| comparison.observed().map(|share| 100.0 * share)))
        .with("kappa", floats(Agreement::kappa));
    let cell = |at: usize| Column::Integer(rows.iter().map(|row| row.cells.map(|cells| cells[at] as i64)).collect());
    let table =
        (0..).zip(["both", "only_a", "only_b", "neither"]).fold(table, |table, (at, name)| table.with(name, cell(at)));
    Ok(SheetAgreement { table, gold, differing })
}

/// The merged sheet, and the number of pairs at its top on which the answers differ.
fn gold(sheets: &Sheets, names: &[String]) -> (Table, usize) {
    let mut rows: Vec<_> = sheets.pairs.iter().map(|(ids, answers)| (ids, answers, Status::merge(answers))).collect();
    rows.sort_by_key(|row| row.2.1.min(Status::Single));
    let mut table = Table::default()
        .with("source", Column::text(rows.iter().map(|row| &row.0[0])))
        .with("target", Column::text(rows.iter().map(|row| &row.0[1])))
        .with("label", Column::text(rows.iter().map(|row| row.2.0.cell())))
        .with("status", Column::text(rows.iter().map(|row| row.2.1.as_str())));
    for (sheet, name) in names.iter().enumerate() {
        table = table.with(name, Column::text(rows.iter().map(|row| row.1[sheet].cell())));
    }
    (table, rows.partition_point(|row| row.2.1 < Status::Single))
}
