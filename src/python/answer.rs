//! A command's answer, as Python sees it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use arrow_array::RecordBatchIterator;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule, PyType};

use super::arrow::batch;
use super::errors::exception;
use super::watch::watched;
use crate::classify::Evaluation;
use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::job::{self, Format, Output, check_dense};
use crate::learn::Outcomes;
use crate::progress::Progress;
use crate::table::{Column, Table};
use crate::util::options::name_of;
use crate::write::{self, TableFormat};

/// The rows and the columns of characters that a table is shown in.
const PREVIEW: TableFormat = TableFormat::Aligned { rows: 20, width: 120 };

#[pyclass(frozen, module = "lexgraph._native")]
pub(super) struct Answer {
    /// Its rows, which a picture or a file does not have.
    table: Table,
    /// The format of a picture or a file; for a table, nothing.
    #[pyo3(get)]
    format: Option<String>,
    /// That file, or a table as a terminal would show it.
    bytes: Vec<u8>,
    /// The scores of a classifier, by name.
    #[pyo3(get)]
    scores: Vec<(String, f64)>,
    /// Keeps it from being saved over what it was made from.
    guard: Guard,
}

impl Answer {
    /// The answer, unless it has gone to a file.
    pub fn new(answer: job::Answer, output: &Output, guard: Guard, progress: &dyn Progress) -> Result<Option<Self>> {
        if output.path.is_some() || matches!(answer, job::Answer::Done(_)) {
            return output.deliver(&answer, &guard, progress).map(|()| None);
        }
        let (mut bytes, fault) = (Vec::new(), |source| Error::Write { path: "memory".into(), source });
        let scores =
            if let job::Answer::Predictions(_, evaluation) = &answer { scores(evaluation) } else { Vec::new() };
        let (table, format) = match answer {
            job::Answer::Table(table) | job::Answer::Features(table, _) | job::Answer::Predictions(table, _) => {
                write::table(&table, PREVIEW, &mut bytes).map_err(fault)?;
                (table, None)
            }
            job::Answer::Hits(hits) => {
                hits.write(20, 120, false, "", &mut bytes).map_err(fault)?;
                (hits.table, None)
            }
            job::Answer::Card(card) => {
                card.write(20, 120, &mut bytes).map_err(fault)?;
                (card.to_table(), None)
            }
            job::Answer::Review(review) if output.format()? != Format::Html => {
                review.write(120, &mut bytes).map_err(fault)?;
                (review.to_table(), None)
            }
            job::Answer::Text(text) => {
                bytes = text.into_bytes();
                (Table::default(), Some(name_of(&Format::Txt)))
            }
            _ => {
                let format = output.format()?;
                output.write(&answer, format, &mut bytes).map_err(fault)?;
                (Table::default(), Some(name_of(&format)))
            }
        };
        Ok(Some(Self { table, format, bytes, scores, guard }))
    }
}

fn scores(Evaluation { outcomes, baseline, ablation, .. }: &Evaluation) -> Vec<(String, f64)> {
    let named = |prefix: String, outcomes: &Outcomes| {
        let scores = [
            ("accuracy", outcomes.accuracy()),
            ("macro_f1", outcomes.macro_f1()),
            ("micro_f1", outcomes.micro_f1()),
            ("balanced_accuracy", outcomes.balanced_accuracy()),
            ("auc", outcomes.auc()),
        ];
        scores.map(|(name, score)| (format!("{prefix}{name}"), score))
    };
    let ablated = ablation.iter().map(|(features, outcomes)| named(format!("{}_", name_of(features)), outcomes));
    [named(String::new(), outcomes), named("baseline_".into(), baseline)].into_iter().chain(ablated).flatten().collect()
}

#[pymethods]
impl Answer {
    /// Unpickles it.
    #[new]
    fn unpickled(pickled: &[u8]) -> PyResult<Self> {
        let (table, format, bytes, scores, inputs): (_, _, _, _, Vec<OsString>) = postcard::from_bytes(pickled)
            .map_err(|cause| exception(Error::Usage(format!("the pickled result is damaged: {cause}"))))?;
        Ok(Self { table, format, bytes, scores, guard: Guard::default().reading(inputs) })
    }

    /// Later releases read this too, so its fields and the variants of a column keep their order.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        let inputs = Vec::from_iter(self.guard.paths().map(Path::as_os_str));
        let pickled = postcard::to_stdvec(&(&self.table, &self.format, &self.bytes, &self.scores, inputs));
        (py.get_type::<Self>(), (pickled.expect("it has only plain data"),))
    }

    #[getter]
    fn bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.bytes)
    }

    #[getter]
    fn rows(&self) -> usize {
        self.table.row_count()
    }

    /// Each column's name, and whether it holds numbers.
    #[getter]
    fn columns(&self) -> Vec<(&str, bool)> {
        self.table.columns().map(|(name, column)| (name, column.is_numeric())).collect()
    }

    /// The columns of these names, or else all, by Arrow's C stream interface.
    #[pyo3(signature = (names=None))]
    fn stream<'py>(&self, py: Python<'py>, names: Option<Vec<String>>) -> PyResult<Bound<'py, PyCapsule>> {
        let columns = match &names {
            Some(names) => self.named(names)?,
            None => check_dense(&self.table).map(|()| self.table.columns().collect()).map_err(exception)?,
        };
        let batch = py.detach(|| batch(&columns, self.table.row_count()));
        let reader = RecordBatchIterator::new([Ok(batch.clone())], batch.schema());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), c"arrow_array_stream")
    }

    /// The columns of these names in compressed sparse form: the bytes of the values, their rows, and each column's start.
    fn sparse<'py>(&self, py: Python<'py>, names: Vec<String>) -> PyResult<[Bound<'py, PyBytes>; 3]> {
        let (mut values, mut rows, mut starts) = (Vec::new(), Vec::new(), 0_i64.to_ne_bytes().to_vec());
        for (name, column) in self.named(&names)? {
            if !column.is_numeric() {
                return Err(exception(Error::Usage(format!("the column \"{name}\" holds text"))));
            }
            column.for_each_nonzero(|row, value| {
                values.extend(value.as_number().to_ne_bytes());
                rows.extend((row as i64).to_ne_bytes());
            });
            starts.extend(((rows.len() / size_of::<i64>()) as i64).to_ne_bytes());
        }
        Ok([values, rows, starts].map(|bytes| PyBytes::new(py, &bytes)))
    }

    /// Writes a table in the format of the extension, and anything else as it is.
    fn save(&self, path: PathBuf, tell: &Bound<'_, PyAny>) -> PyResult<()> {
        watched(tell, |progress| {
            if self.format.is_some() {
                return self.guard.write(&path, &|out| out.write_all(&self.bytes));
            }
            let output = Output::file_at(path.clone());
            // The check's own advice is of `format`, which `save` does not take.
            let advice = "a table is saved as .csv, .tsv, .jsonl, .parquet or .libsvm; for a picture, use `draw`";
            output.check(&[Format::Libsvm]).map_err(|_| Error::Usage(format!("{}: {advice}", path.display())))?;
            output.deliver(&job::Answer::Features(self.table.clone(), None), &self.guard, progress)
        })
    }
}

impl Answer {
    fn named<'a>(&'a self, names: &'a [String]) -> PyResult<Vec<(&'a str, &'a Column)>> {
        if names.is_empty() {
            return Err(exception(Error::Usage("no column was chosen, or none holds numbers".into())));
        }
        let all: foldhash::HashMap<&str, &Column> = self.table.columns().collect();
        let unknown = |name| exception(Error::Usage(format!("there is no column \"{name}\"")));
        names.iter().map(|name| Ok((&**name, *all.get(&**name).ok_or_else(|| unknown(name))?))).collect()
    }
}
