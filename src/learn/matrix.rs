//! Sparse features, a row for each example.

use crate::table::Table;
use crate::util::lists::Lists;

/// A feature's column and its value. A row lists them in order of column, and leaves out zeros.
pub type Cell = (u32, f32);

/// Sparse rows of one width.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Matrix {
    rows: Lists<Cell>,
    width: usize,
}

impl Matrix {
    /// Takes rows whose columns are in order and below `width`.
    pub fn new(width: usize, rows: impl IntoIterator<Item = impl AsRef<[Cell]>>) -> Self {
        Self { rows: rows.into_iter().collect(), width }
    }

    /// Takes rows of `width` values each.
    ///
    /// # Panics
    /// If a row has another length.
    pub fn from_dense(width: usize, rows: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Self {
        let sparse = |row: &[f32]| {
            assert_eq!(row.len(), width, "a row's length is not the width");
            (0..).zip(row.iter().copied()).filter(|cell| cell.1 != 0.0).collect::<Vec<Cell>>()
        };
        Self::new(width, rows.into_iter().map(|row| sparse(row.as_ref())))
    }

    /// The numeric columns of a table whose names are `wanted`, in order and not scaled. A missing value becomes 0.
    pub fn from_table(table: &Table, wanted: impl Fn(&str) -> bool) -> Self {
        let (mut rows, mut width) = (vec![Vec::new(); table.row_count()], 0);
        for (_, column) in table.columns().filter(|(name, column)| column.is_numeric() && wanted(name)) {
            column.for_each_nonzero(|row, value| rows[row].push((width, value.as_number() as f32)));
            width += 1;
        }
        Self::new(width as usize, rows)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// One row.
    pub fn row(&self, row: usize) -> &[Cell] {
        self.rows.get(row)
    }

    /// Every row, in order.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.rows.iter()
    }

    /// These rows, in this order.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self::new(self.width, rows.iter().map(|&row| self.row(row)))
    }

    /// Its columns, and then those of another matrix of the same height.
    pub fn beside(&self, other: &Self) -> Self {
        assert_eq!(self.height(), other.height(), "the matrices differ in height");
        let mut rows = Lists::default();
        for (left, right) in self.rows().zip(other.rows()) {
            let moved = right.iter().map(|&(column, value)| (self.width as u32 + column, value));
            rows.push_from(left.iter().copied().chain(moved));
        }
        Self { rows, width: self.width + other.width }
    }
}
