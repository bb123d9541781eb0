//! The sparse text format of LIBSVM: `target column:value…`, with columns from 1 and in order.
//!
//! LIBSVM's own reader allows no comments, so the names of the columns and of the rows go into files of their own.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::table::{Column, Table, Value};
use crate::text::one_line;

/// A table whose numbers are features, but for one column that is the target.
#[derive(Debug)]
pub struct Libsvm<'t> {
    features: Vec<(&'t str, &'t Column)>,
    /// By row. A row that has none is not written.
    targets: Vec<Option<f64>>,
    /// The text columns of the rows that are written.
    rows: Table,
}

impl<'t> Libsvm<'t> {
    /// Without a `target`, each row's is 0. The classes of a text column are numbered from 0 in order.
    ///
    /// # Errors
    /// If the table has no such column, or no value in it.
    pub fn new(table: &'t Table, target: Option<&str>, progress: &dyn Progress) -> Result<Self> {
        let count = table.row_count();
        let named = |name| match table.column(name).map(|column| targets(column, count)) {
            Some(targets) if count == 0 || targets.iter().any(Option::is_some) => Ok(targets),
            Some(_) => Err(Error::NoResult(format!("`target`: no row has a value for \"{name}\""))),
            None => Err(Error::Usage(format!("`target`: there is no column \"{name}\"; `with` adds one of `nodes`"))),
        };
        let targets = target.map_or_else(|| Ok(vec![Some(0.0); count]), named)?;
        let kept: Vec<usize> = (0..count).filter(|&row| targets[row].is_some()).collect();
        if kept.len() < count {
            progress.note(&format!("Wrote {} of {count} rows; the others have no target.", kept.len()));
        }
        let texts = table.columns().filter(|(_, column)| !column.is_numeric());
        let rows = texts.fold(Table::default(), |rows, (name, column)| {
            rows.with(name, Column::text(kept.iter().map(|&row| column.get(row).as_text())))
        });
        let features = table.columns().filter(|&(name, column)| column.is_numeric() && Some(name) != target).collect();
        Ok(Self { features, targets, rows })
    }

    /// `path`, and the files beside it that name its columns and its rows.
    pub fn files(path: &Path) -> [PathBuf; 3] {
        ["", ".columns", ".rows"].map(|ending| {
            let mut name = path.as_os_str().to_owned();
            name.push(ending);
            name.into()
        })
    }

    /// Writes the names of the columns, one a line.
    pub fn write_columns(&self, out: &mut dyn Write) -> io::Result<()> {
        self.features.iter().try_for_each(|(name, _)| writeln!(out, "{}", one_line(name)))
    }

    /// Writes the text columns of the rows, as CSV.
    pub fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        super::csv::write(&self.rows, b',', out)
    }

    /// Writes the numbers.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut lines: Vec<Vec<u8>> = vec![Vec::new(); self.targets.len()];
        for (place, (_, column)) in (1_usize..).zip(&self.features) {
            column.for_each_nonzero(|row, value| {
                let (mut whole, mut float) = (itoa::Buffer::new(), zmij::Buffer::new());
                let digits = if let Value::Single(narrow) = value {
                    float.format(narrow)
                } else {
                    float.format(value.as_number())
                };
                for part in [" ", whole.format(place), ":", digits.strip_suffix(".0").unwrap_or(digits)] {
                    lines[row].extend(part.as_bytes());
                }
            });
        }
        for (target, line) in self.targets.iter().zip(lines).filter_map(|(target, line)| Some(((*target)?, line))) {
            write!(out, "{target}")?;
            out.write_all(&line)?;
            out.write_all(b"\n")?;
        }
        Ok(())
    }
}

fn targets(column: &Column, count: usize) -> Vec<Option<f64>> {
    let values = || (0..count).map(|row| column.get(row));
    let classes = Vec::from_iter(values().filter_map(text).collect::<BTreeSet<_>>());
    let class = |value| Some(classes.binary_search(&text(value)?).ok()? as f64);
    values().map(|value| Some(value.as_number()).filter(|number| !number.is_nan()).or_else(|| class(value))).collect()
}

fn text(value: Value<'_>) -> Option<&str> {
    Some(value.as_text()).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    #[test]
    fn zeros_gaps_and_rows_without_a_target_are_left_out() {
        let table = Table::default()
            .with("id", Column::text(["a", "b", "c"]))
            .with("year", Column::Integer(vec![Some(1950), Some(1960), None]))
            .with("area", Column::text(["tax", "", "land"]))
            .with("word", Column::Sparse { len: 3, cells: vec![(2, 0.1)] });
        let libsvm = Libsvm::new(&table, Some("area"), &Silent).unwrap();
        let written = [Libsvm::write, Libsvm::write_columns, Libsvm::write_rows].map(|write| {
            let mut bytes = Vec::new();
            write(&libsvm, &mut bytes).unwrap();
            String::from_utf8(bytes).unwrap()
        });
        assert_eq!(written, ["1 1:1950\n0 2:0.1\n", "year\nword\n", "id,area\na,tax\nc,land\n"]);
    }
}
