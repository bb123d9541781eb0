//! Tables as Arrow.

use std::sync::Arc;

use arrow_array::builder::{LargeListBuilder, LargeStringBuilder};
use arrow_array::{ArrayRef, BooleanArray, Float32Array, Float64Array, Int64Array, LargeStringArray, RecordBatch};

use crate::table::{Column, Value};

/// Missing values are null. Whole numbers are nullable only where a command may leave one out.
pub(super) fn batch(columns: &[(&str, &Column)], rows: usize) -> RecordBatch {
    let field = |&(name, column): &(&'_ str, &Column)| {
        (name.to_owned(), array(column, rows), !matches!(column, Column::Count(_)))
    };
    RecordBatch::try_from_iter_with_nullable(columns.iter().map(field)).expect("some columns, all of one length")
}

fn array(column: &Column, rows: usize) -> ArrayRef {
    let cells = (0..rows).map(|row| Some(column.get(row)).filter(|&value| value != Value::Missing));
    match column {
        Column::Text(_) | Column::Coded { .. } => {
            Arc::new(LargeStringArray::from_iter(cells.map(|cell| cell.map(Value::as_text))))
        }
        Column::List(lists) => {
            let mut builder = LargeListBuilder::new(LargeStringBuilder::new());
            lists.iter().for_each(|list| builder.append_value(list.iter().map(Some)));
            Arc::new(builder.finish())
        }
        Column::Count(counts) => Arc::new(Int64Array::from_iter_values(counts.iter().map(|&count| count as i64))),
        Column::Integer(values) => Arc::new(Int64Array::from_iter(values)),
        Column::Float(_) => Arc::new(Float64Array::from_iter(cells.map(|cell| cell.map(Value::as_number)))),
        Column::Single(values) => Arc::new(Float32Array::from(values.clone())),
        Column::Sparse { cells, .. } => {
            let mut values = vec![0.0; rows];
            cells.iter().for_each(|&(row, value)| values[row as usize] = value);
            Arc::new(Float32Array::from(values))
        }
        Column::Bool(values) => Arc::new(BooleanArray::from(values.clone())),
    }
}
