//! Apache Parquet. A missing value is a null, and a list of texts is a standard three-level list.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, FloatType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::{Type, TypePtr};

use crate::table::{Column, Table, Value};

const ROWS_A_GROUP: usize = 1 << 17;

pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let fields = table.columns().map(|(name, column)| field(name, column)).collect::<Result<_>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    // The writer wants a sink that can cross threads, so each group goes through a buffer.
    let mut file = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties))?;
    for start in (0..table.row_count()).step_by(ROWS_A_GROUP) {
        let mut group = file.next_row_group()?;
        for (_, column) in table.columns() {
            let mut writer = group.next_column()?.expect("the schema has a leaf for each column");
            chunk(column, start..table.row_count().min(start + ROWS_A_GROUP), &mut writer)?;
            writer.close()?;
        }
        group.close()?;
        out.write_all(&std::mem::take(file.inner_mut()))?;
    }
    out.write_all(&file.into_inner()?)
}

fn field(name: &str, column: &Column) -> Result<TypePtr> {
    let leaf = |name, physical, repetition| {
        let logical = (physical == Physical::BYTE_ARRAY).then_some(LogicalType::String);
        let leaf = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        leaf.with_repetition(repetition).build().map(Arc::new)
    };
    let physical = match column {
        Column::Text(_) | Column::Coded { .. } => Physical::BYTE_ARRAY,
        Column::Count(_) | Column::Integer(_) => Physical::INT64,
        Column::Float(_) => Physical::DOUBLE,
        Column::Single(_) | Column::Sparse { .. } => Physical::FLOAT,
        Column::Bool(_) => Physical::BOOLEAN,
        Column::List(_) => {
            let element = leaf("element", Physical::BYTE_ARRAY, Repetition::REQUIRED)?;
            let items = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
            let items = Arc::new(items.with_fields(vec![element]).build()?);
            let list = Type::group_type_builder(name).with_logical_type(Some(LogicalType::List));
            return list.with_repetition(Repetition::REQUIRED).with_fields(vec![items]).build().map(Arc::new);
        }
    };
    leaf(name, physical, Repetition::OPTIONAL)
}

fn chunk(column: &Column, rows: Range<usize>, writer: &mut SerializedColumnWriter<'_>) -> Result<()> {
    macro_rules! cells {
        ($variant:ident) => {
            rows.map(|row| if let Value::$variant(value) = column.get(row) { Some(value) } else { None })
        };
    }
    match column {
        Column::Text(_) | Column::Coded { .. } => optional::<ByteArrayType>(cells!(Text), writer),
        Column::Count(_) | Column::Integer(_) => optional::<Int64Type>(cells!(Integer), writer),
        Column::Float(_) => optional::<DoubleType>(cells!(Float), writer),
        Column::Single(_) | Column::Sparse { .. } => optional::<FloatType>(cells!(Single), writer),
        Column::Bool(_) => optional::<BoolType>(cells!(Bool), writer),
        Column::List(all) => lists(&all[rows], writer),
    }
}

fn optional<T: DataType>(
    cells: impl Iterator<Item = Option<impl Into<T::T>>>,
    writer: &mut SerializedColumnWriter<'_>,
) -> Result<()> {
    let (mut values, mut defined) = (Vec::new(), Vec::new());
    for cell in cells {
        defined.push(i16::from(cell.is_some()));
        values.extend(cell.map(Into::into));
    }
    writer.typed::<T>().write_batch(&values, Some(&defined), None).map(drop)
}

fn lists(lists: &[Vec<String>], writer: &mut SerializedColumnWriter<'_>) -> Result<()> {
    let values: Vec<ByteArray> = lists.iter().flatten().map(|text| text.as_str().into()).collect();
    // An empty list still takes one slot, which defines no value.
    let slots = |list: &Vec<String>| {
        let defined = i16::from(!list.is_empty());
        (0..list.len().max(1)).map(move |place| (defined, i16::from(place > 0)))
    };
    let (defined, repeated): (Vec<i16>, Vec<i16>) = lists.iter().flat_map(slots).unzip();
    writer.typed::<ByteArrayType>().write_batch(&values, Some(&defined), Some(&repeated)).map(drop)
}

#[cfg(test)]
mod tests {
    use parquet::file::reader::SerializedFileReader;

    use super::*;

    fn read_back(table: &Table) -> Vec<String> {
        let mut file = tempfile::tempfile().unwrap();
        write(table, &mut file).unwrap();
        SerializedFileReader::new(file).unwrap().into_iter().map(|row| row.unwrap().to_string()).collect()
    }

    #[test]
    fn nulls_and_lists_are_read_back() {
        let table = Table::default()
            .with("id", Column::text(["=é", ""]))
            .with("stems", Column::List(vec![Vec::new(), vec!["x".into(), "y".into()]]))
            .with("score", Column::Float(vec![f64::NAN, 0.5]))
            .with("rare", Column::Sparse { len: 2, cells: vec![(1, 2.5)] });
        let expected = [
            r#"{id: "=é", stems: [], score: null, rare: 0E0}"#,
            r#"{id: null, stems: ["x", "y"], score: 0.5, rare: 2.5}"#,
        ];
        assert_eq!(read_back(&table), expected);
    }

    #[test]
    fn a_table_may_have_no_rows_or_several_groups() {
        for len in [0, ROWS_A_GROUP + 1] {
            let rows = read_back(&Table::default().with("n", Column::Count((0..len).collect())));
            assert_eq!(rows, (0..len).map(|n| format!("{{n: {n}}}")).collect::<Vec<_>>());
        }
    }
}
