//! The options that name files beside a command's own output.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::output::Output;
use crate::classify::Training;
use crate::commands::{ClassifyOptions, LinksOptions, SheetAgreement};
use crate::error::{Error, Result};
use crate::guard::{Fill, Guard};
use crate::progress::Progress;
use crate::read::{Answer, read_answers, read_rows};
use crate::table::Table;
use crate::util::options::{exclude, refuse};
use crate::util::words::counted;
use crate::write::{self, TableFormat};

#[derive(Debug, Clone, clap::Args, Deserialize)]
pub struct LibsvmTarget {
    /// The column that starts each line of a libsvm file [default: linked for pairs; otherwise each starts with 0]
    #[arg(long, value_name = "COLUMN")]
    pub target: Option<String>,
}

#[derive(Debug, Clone, clap::Args, Deserialize)]
pub struct ClassifyFiles {
    /// Write each class's scores and heaviest features, as .csv
    #[arg(long, value_name = "FILE")]
    scores: Option<PathBuf>,
    /// Write the confusion matrix, as .csv or .svg
    #[arg(long, value_name = "FILE")]
    confusion: Option<PathBuf>,
    /// Save the model that all the labels give
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl ClassifyFiles {
    /// Their paths, unless they cannot be written.
    pub(super) fn checked(&self, options: &ClassifyOptions) -> Result<Vec<PathBuf>> {
        let files = [("scores", &self.scores), ("confusion", &self.confusion), ("save", &self.save)];
        exclude(("apply", options.apply.is_some()), &files.map(|(option, path)| (option, path.is_some())))?;
        for (option, path, extensions) in
            [("scores", &self.scores, &["csv"][..]), ("confusion", &self.confusion, &["csv", "svg"])]
        {
            if let Some(path) =
                path.as_ref().filter(|path| !extensions.iter().any(|wanted| has_extension(path, wanted)))
            {
                return Err(Error::option(option, format!("{}: use .{}", path.display(), extensions.join(" or ."))));
            }
        }
        Ok(files.into_iter().filter_map(|(_, path)| path.clone()).collect())
    }

    pub(super) fn write(&self, Training { evaluation, model, .. }: &Training, guard: &Guard) -> Result<()> {
        let confusion: Fill<'_> = match &self.confusion {
            Some(path) if has_extension(path, "svg") => &|out| write::heat_map(&evaluation.confusion_map(), out),
            _ => &|out| write::table(&evaluation.confusion_table(), TableFormat::Csv, out),
        };
        let files: [(_, Fill<'_>); 3] = [
            (&self.scores, &|out| write::table(&evaluation.class_table(), TableFormat::Csv, out)),
            (&self.confusion, confusion),
            (&self.save, &|out| model.as_ref().expect("the network was checked").write(out)),
        ];
        guard.write_all(&Vec::from_iter(files.into_iter().filter_map(|(path, fill)| Some((path.as_deref()?, fill)))))
    }
}

#[derive(Debug, Clone, clap::Args, Deserialize)]
pub struct SheetOptions {
    /// Write candidate pairs with both texts to this CSV file, for people to label
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
    /// The number of pairs in the sheet for each recital [default: 3]
    #[arg(long, value_name = "N")]
    pub candidates: Option<usize>,
}

impl SheetOptions {
    /// The path of the sheet, unless it cannot be written.
    pub(super) fn checked(&self, options: &LinksOptions, output: &Output, guard: &Guard) -> Result<Vec<PathBuf>> {
        refuse([(self.candidates.is_some() && self.sheet.is_none(), "candidates", "needs `sheet`")])?;
        LinksOptions::check_candidates(self.candidates)?;
        let others = [
            ("labels", options.labels.is_some()),
            ("min_score", options.min_score.is_some()),
            ("output", output.path.is_some()),
        ];
        exclude(("sheet", self.sheet.is_some()), &others)?;
        let is_sheet = |path: &&PathBuf| {
            path.is_file()
                && read_rows(&path.as_path().into()).is_ok_and(|rows| rows[0].cells.contains(&"source_text".into()))
        };
        output.file().filter(is_sheet).map(|path| without_labels(path, "output", guard)).transpose()?;
        self.sheet.iter().map(|path| without_labels(path, "sheet", guard)).collect()
    }
}

/// Writes a sheet to be labelled, and says so.
pub(super) fn save_sheet(path: &Path, sheet: &Table, guard: &Guard) -> Result<String> {
    save_for_excel(path, sheet, guard)?;
    let (pairs, path) = (counted(sheet.row_count(), "pair"), path.display());
    Ok(format!("Wrote {pairs} to {path}. Under label, put yes, no, or your own labels."))
}

#[derive(Debug, Clone, clap::Args, Deserialize)]
pub struct GoldFile {
    /// Merge the sheets into this CSV file, with the disagreements first
    #[arg(long, value_name = "FILE")]
    gold: Option<PathBuf>,
}

impl GoldFile {
    /// Its path, unless it cannot be written.
    pub(super) fn checked(&self, guard: &Guard) -> Result<Vec<PathBuf>> {
        self.gold.iter().map(|path| without_labels(path, "gold", guard)).collect()
    }

    pub(super) fn write(
        &self,
        SheetAgreement { gold, differing, .. }: &SheetAgreement,
        guard: &Guard,
        progress: &dyn Progress,
    ) -> Result<()> {
        let Some(path) = &self.gold else { return Ok(()) };
        save_for_excel(path, gold, guard)?;
        let pairs = counted(gold.row_count(), "pair");
        progress.note(&format!("Wrote {pairs} to {}; the sheets differ on the first {differing}.", path.display()));
        Ok(())
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The value of `option`, if a sheet may be written there without the loss of anyone's labels.
fn without_labels(path: &Path, option: &str, guard: &Guard) -> Result<PathBuf> {
    guard.check(&[path])?;
    let refuse = |problem: &str| Err(Error::Usage(format!("{}{problem}", path.display())));
    if path.extension().is_some() && !has_extension(path, "csv") {
        return refuse(": a sheet is written as .csv; a spreadsheet may then save it as .xlsx");
    }
    let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    match has_content.then(|| read_answers(&path.into())) {
        Some(Ok(rows)) if rows.iter().any(|row| row.1 != Answer::Blank) => {
            refuse(&format!(" already holds labels; choose another `{option}`"))
        }
        // One mistyped label makes a whole sheet unreadable.
        Some(Err(_)) => refuse(&format!(" exists and may hold labels; choose another `{option}`")),
        _ => Ok(path.to_owned()),
    }
}

/// Without a byte order mark, Excel does not read UTF-8.
fn save_for_excel(path: &Path, sheet: &Table, guard: &Guard) -> Result<()> {
    guard.write(path, &|out| out.write_all("\u{feff}".as_bytes()).and(write::table(sheet, TableFormat::Csv, out)))
}
