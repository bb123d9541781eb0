//! Typed columns: what every analysis returns.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The values of one column.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Column {
    /// Text; an empty string is a missing value.
    Text(Vec<String>),
    /// Text that repeats, stored once: row `i` holds `values[rows[i]]`.
    Coded {
        /// The distinct texts.
        values: Arc<[String]>,
        /// Each row's place in `values`.
        rows: Vec<u32>,
    },
    /// A list of texts in each row.
    List(Vec<Vec<String>>),
    /// Whole numbers.
    Count(Vec<usize>),
    /// Whole numbers that may be missing.
    Integer(Vec<Option<i64>>),
    /// Double-precision numbers; NaN is a missing value.
    Float(Vec<f64>),
    /// Single-precision numbers.
    Single(Vec<f32>),
    /// Single-precision numbers, most of which are 0.
    Sparse {
        /// The number of rows.
        len: usize,
        /// Each row that is not 0, in order, with its value.
        cells: Vec<(u32, f32)>,
    },
    /// Yes or no.
    Bool(Vec<bool>),
}

/// Columns are equal if their cells are, however they are stored.
impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.row_count() == other.row_count() && (0..self.row_count()).all(|row| self.get(row) == other.get(row))
    }
}

/// One cell.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value<'t> {
    /// No value.
    Missing,
    /// Text, never empty.
    Text(&'t str),
    /// A list of texts.
    List(&'t [String]),
    /// A whole number.
    Integer(i64),
    /// A double-precision number.
    Float(f64),
    /// A single-precision number.
    Single(f32),
    /// Yes or no.
    Bool(bool),
}

impl<'t> Value<'t> {
    /// Its text, which is empty if it is none.
    pub fn as_text(self) -> &'t str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// Its number, which is NaN if it is none.
    pub fn as_number(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
            Self::Single(value) => value.into(),
            Self::Bool(value) => value.into(),
            _ => f64::NAN,
        }
    }
}

/// As in a CSV file: a missing value is empty, and semicolons part the items of a list.
impl std::fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => items.join("; ").fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Single(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
        }
    }
}

impl Column {
    /// A text column.
    pub fn text<T: Into<String>>(values: impl IntoIterator<Item = T>) -> Self {
        Self::Text(values.into_iter().map(Into::into).collect())
    }

    /// Numbers, as whole numbers if they all are.
    pub fn numbers(values: Vec<f64>) -> Self {
        if values.iter().all(|&value| f64::from(value as u32) == value) {
            Self::Count(values.into_iter().map(|value| value as usize).collect())
        } else {
            Self::Float(values)
        }
    }

    fn row_count(&self) -> usize {
        match self {
            Self::Text(values) => values.len(),
            Self::Coded { rows, .. } => rows.len(),
            Self::List(values) => values.len(),
            Self::Count(values) => values.len(),
            Self::Integer(values) => values.len(),
            Self::Float(values) => values.len(),
            Self::Single(values) => values.len(),
            Self::Sparse { len, .. } => *len,
            Self::Bool(values) => values.len(),
        }
    }

    /// These rows, in this order.
    pub fn select(&self, rows: &[u32]) -> Self {
        fn picked<T: Clone>(values: &[T], rows: &[u32]) -> Vec<T> {
            rows.iter().map(|&row| values[row as usize].clone()).collect()
        }
        match self {
            Self::Text(values) => Self::Text(picked(values, rows)),
            Self::Coded { values, rows: codes } => Self::Coded { values: values.clone(), rows: picked(codes, rows) },
            Self::List(values) => Self::List(picked(values, rows)),
            Self::Count(values) => Self::Count(picked(values, rows)),
            Self::Integer(values) => Self::Integer(picked(values, rows)),
            Self::Float(values) => Self::Float(picked(values, rows)),
            Self::Bool(values) => Self::Bool(picked(values, rows)),
            Self::Single(_) | Self::Sparse { .. } => {
                Self::Single(rows.iter().map(|&row| self.get(row as usize).as_number() as f32).collect())
            }
        }
    }

    /// Whether it holds numbers or truth values.
    pub fn is_numeric(&self) -> bool {
        !matches!(self, Self::Text(_) | Self::Coded { .. } | Self::List(_))
    }

    /// Calls `visit` with each row that holds a number other than 0, and that number.
    pub fn for_each_nonzero(&self, mut visit: impl FnMut(usize, Value<'_>)) {
        let mut offer = |row, value: Value<'_>| {
            if value.as_number().abs() > 0.0 {
                visit(row, value);
            }
        };
        match self {
            Self::Sparse { cells, .. } => cells.iter().for_each(|&(row, x)| offer(row as usize, Value::Single(x))),
            _ => (0..self.row_count()).for_each(|row| offer(row, self.get(row))),
        }
    }

    /// The cell in `row`.
    #[inline]
    pub fn get<'t>(&'t self, row: usize) -> Value<'t> {
        let text = |text: &'t String| if text.is_empty() { Value::Missing } else { Value::Text(text) };
        match self {
            Self::Text(values) => text(&values[row]),
            Self::Coded { values, rows } => text(&values[rows[row] as usize]),
            Self::List(values) => Value::List(&values[row]),
            Self::Count(values) => Value::Integer(values[row] as i64),
            Self::Integer(values) => values[row].map_or(Value::Missing, Value::Integer),
            Self::Float(values) if values[row].is_nan() => Value::Missing,
            Self::Float(values) => Value::Float(values[row]),
            Self::Single(values) => Value::Single(values[row]),
            Self::Sparse { cells, .. } => {
                Value::Single(cells.binary_search_by_key(&row, |cell| cell.0 as usize).map_or(0.0, |at| cells[at].1))
            }
            Self::Bool(values) => Value::Bool(values[row]),
        }
    }
}

/// Named columns of equal length. [`write::table`](crate::write::table) writes it.
///
/// ```
/// use lexgraph::table::{Column, Table};
///
/// let table = Table::default().with("id", Column::text(["mapp", "wolf"])).with("cited", Column::Count(vec![7, 4]));
/// assert_eq!((table.cell(1, "id").as_text(), table.cell(1, "cited").as_number()), ("wolf", 4.0));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    columns: Vec<(String, Column)>,
}

impl Table {
    /// Adds a column on the right.
    ///
    /// # Panics
    /// If its length differs from the others'.
    pub fn with(mut self, name: &str, column: Column) -> Self {
        assert!(self.columns.is_empty() || column.row_count() == self.row_count(), "column {name} has another length");
        self.columns.push((name.to_owned(), column));
        self
    }

    /// Adds all of another table's columns on the right.
    pub fn beside(self, other: Self) -> Self {
        other.columns.into_iter().fold(self, |table, (name, column)| table.with(&name, column))
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |(_, column)| column.row_count())
    }

    /// The columns' names, from left to right.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    /// The columns with their names, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &Column)> {
        self.columns.iter().map(|(name, column)| (name.as_str(), column))
    }

    /// The column of this name.
    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|(own, _)| own == name).map(|(_, column)| column)
    }

    /// The cell in a row of the column of this name, which is missing if there is no such column.
    pub fn cell(&self, row: usize, name: &str) -> Value<'_> {
        self.column(name).map_or(Value::Missing, |column| column.get(row))
    }

    /// The cells of one row, from left to right.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Value<'_>> {
        self.columns.iter().map(move |(_, column)| column.get(row))
    }
}

/// Whether `cell` is how R, pandas, SQL or a spreadsheet marks a missing value.
pub(crate) fn marks_missing(cell: &str) -> bool {
    matches!(cell, "NA" | "<NA>" | "N/A" | "#N/A" | "NaN" | "NULL")
}

/// Whether a spreadsheet would run `text` as a formula. In CSV such text gets an apostrophe in front, and so does
/// text that has apostrophes before a formula, so that [`unguarded`] restores either.
pub(crate) fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err()
}

/// A CSV cell without the apostrophe that kept it from being a formula.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
